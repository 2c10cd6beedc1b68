package io.github.retick.net;

import io.github.retick.format.internal.BadInput;
import org.jspecify.annotations.Nullable;

/** Puts the pieces of a stream back in order, in a ring of fixed size, and cuts it into messages. */
final class Inbox {
    static final int CAPACITY = 1 << 15;
    private static final int KIND_BITS = 3;
    private static final int MAX_HEADER = 3;

    private final byte[] ring = new byte[CAPACITY];
    /** Marks the bytes that have come early, beyond a gap. */
    private final boolean[] early = new boolean[CAPACITY];

    private long consumed;
    private long received;

    static long header(Message.Kind kind, int length) {
        return (long) length << KIND_BITS | kind.code;
    }

    /** How much of the stream has come, with no gap. */
    long received() {
        return received;
    }

    /** Keeps as much as fits, and says whether any of it was new. The rest will be sent again. */
    boolean accept(long offset, byte[] piece) {
        boolean news = false;
        for (long at = Math.max(offset, received); at < Math.min(offset + piece.length, consumed + CAPACITY); at++) {
            news |= !early[slot(at)];
            early[slot(at)] = true;
            ring[slot(at)] = piece[(int) (at - offset)];
        }
        for (; early[slot(received)]; received++) {
            early[slot(received)] = false;
        }
        return news;
    }

    /** Returns the next message, or null if it is not all there. */
    @Nullable
    Message next() throws BadInput {
        int header = 0;
        long at = consumed;
        for (boolean more = true; more; at++) {
            if (at == received) {
                return null;
            }
            if (at - consumed == MAX_HEADER) {
                throw new BadInput("a message is too long");
            }
            header |= (ring[slot(at)] & 0x7f) << (7 * (at - consumed));
            more = ring[slot(at)] < 0;
        }
        int length = header >>> KIND_BITS;
        if (length > Message.MAX_BODY) {
            throw new BadInput("a message is too long");
        }
        if (at + length > received) {
            return null;
        }
        byte[] body = new byte[length];
        for (int i = 0; i < length; i++) {
            body[i] = ring[slot(at + i)];
        }
        consumed = at + length;
        for (Message.Kind kind : Message.Kind.values()) {
            if (header(kind, length) == header) {
                return new Message(kind, Packets.source(body, length));
            }
        }
        throw new BadInput("a message is of no known kind");
    }

    private static int slot(long offset) {
        return (int) offset & (CAPACITY - 1);
    }
}
