package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Puts the pieces of a stream back in order, in bounded memory, and cuts it into messages. */
final class Inbox {
    private static final int CAPACITY = 2 * BlockSchedule.WINDOW;
    private static final int LEAST = 2048;
    private static final byte[] NONE = {};

    private byte[] bytes = new byte[LEAST];

    /** Marks the bytes that have come early, beyond a gap. */
    private BitSet early = new BitSet();

    /** The offset in the stream of {@code bytes[0]}. */
    private long base;

    private long consumed;
    private long received;

    /** How much of the stream has come, with no gap. */
    long received() {
        return received;
    }

    /** A bit for each block from that of {@link #received} on, which is set if it has come, or there is no room for it yet. */
    byte[] unwantedBlocks() {
        if (early.isEmpty() && received - consumed <= CAPACITY - BlockSchedule.WINDOW) {
            return NONE;
        }
        BitSet blocks = new BitSet();
        for (int i = 1; i < BlockSchedule.BLOCKS; i++) {
            long start = (received / BlockSchedule.BLOCK + i) * BlockSchedule.BLOCK;
            long end = start + BlockSchedule.BLOCK;
            blocks.set(i, end > consumed + CAPACITY || early.nextClearBit(index(start)) >= index(end));
        }
        return blocks.toByteArray();
    }

    /** Keeps as much as fits, and says whether any of it was new. The rest will be sent again. */
    boolean accept(long offset, byte[] piece) {
        long from = Math.max(offset, received);
        long to = Math.min(offset + piece.length, consumed + CAPACITY);
        if (from >= to || early.nextClearBit(index(from)) >= index(to)) {
            return false;
        }
        if (index(to) > bytes.length) {
            int start = index(consumed);
            int needed = Math.max(index(to), early.length()) - start;
            bytes = Arrays.copyOfRange(bytes, start, start + Math.max(LEAST, 2 * needed));
            early = early.get(start, start + needed);
            base = consumed;
        }
        System.arraycopy(piece, (int) (from - offset), bytes, index(from), (int) (to - from));
        early.set(index(from), index(to));
        int whole = early.nextClearBit(index(received));
        early.clear(index(received), whole);
        received = base + whole;
        return true;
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
            if (at - consumed == Message.MAX_HEADER) {
                throw new BadInput("a message is too long");
            }
            header |= (bytes[index(at)] & 0x7f) << (7 * (at - consumed));
            more = bytes[index(at)] < 0;
        }
        int length = Message.length(header);
        if (length > Message.MAX_BODY) {
            throw new BadInput("a message is too long");
        }
        if (at + length > received) {
            return null;
        }
        consumed = at + length;
        return new Message(
                Message.kind(header), Packets.source(Arrays.copyOfRange(bytes, index(at), index(consumed)), length));
    }

    private int index(long offset) {
        return (int) (offset - base);
    }
}
