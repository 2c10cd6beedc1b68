package io.github.retick.net.internal.link;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The datagrams between a player and a relay. Each ends in a seal that only a holder of the match's key can make.
 *
 * <ul>
 *   <li>{@link #UP}: the seat, its ticket, and a bundle.
 *   <li>{@link #DOWN}: a bundle.
 *   <li>{@link #TICKET}: the ticket for the address that it is sent to. It is shorter than any packet that it answers.
 * </ul>
 *
 * A bundle is a link's packets, each after the other player's number and its length. The seal of what a relay sends also covers the
 * ticket that the player has shown, so none of it is of use once that has changed.
 */
@SuppressWarnings("ByteBufferBackingArray") // Every buffer is from ByteBuffer.allocate.
public final class RelayFormat {
    public static final byte UP = 0x61;
    public static final byte DOWN = 0x62;
    public static final byte TICKET = 0x63;

    /** What comes before the bundle of an {@link #UP}. */
    public static final int UP_HEAD = 2 + Long.BYTES;

    private static final int SEAL = Long.BYTES;
    private static final int ENTRY_HEAD = 1 + Short.BYTES;
    private static final String ALGORITHM = "HmacSHA256";

    /** Takes one packet of a bundle. */
    public interface Entries {
        void take(int player, byte[] bytes, int offset, int length);
    }

    /** A datagram that is being filled. */
    public final class Draft {
        private final ByteBuffer bytes = ByteBuffer.allocate(Packets.MAX_SIZE);

        public boolean isEmpty() {
            return bytes.position() == 0;
        }

        public boolean hasRoomFor(int length) {
            return ENTRY_HEAD + length + SEAL <= bytes.remaining();
        }

        /** For what comes before the bundle. */
        public ByteBuffer head() {
            return bytes;
        }

        public void add(int player, byte[] packet, int offset, int length) {
            bytes.put((byte) player).putShort((short) length).put(packet, offset, length);
        }

        /** Seals it, and starts the next. What is returned is valid until then. */
        public ByteBuffer finish(long ticket) {
            bytes.putLong(sign(ticket, bytes.array(), bytes.position()));
            ByteBuffer whole = ByteBuffer.wrap(bytes.array(), 0, bytes.position());
            // Older Android has this method only on Buffer.
            ((Buffer) bytes).clear();
            return whole;
        }
    }

    private final Mac mac;
    private final ByteBuffer scratch = ByteBuffer.allocate(Long.BYTES);

    /** The number of players is a part of the secret, so that peers who disagree on it do not meet. */
    public RelayFormat(long key, int players) {
        try {
            mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(
                    ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                            .putLong(key)
                            .putInt(players)
                            .array(),
                    ALGORITHM));
        } catch (GeneralSecurityException absent) {
            throw new IllegalStateException("this Java has no " + ALGORITHM, absent);
        }
    }

    public Draft newDraft() {
        return new Draft();
    }

    public long sign(long context, byte[] bytes, int length) {
        mac.update(scratch.putLong(0, context).array());
        mac.update(bytes, 0, length);
        return ByteBuffer.wrap(mac.doFinal()).getLong();
    }

    /** Says whether the datagram that a buffer has been filled with is of a kind, has at least that kind's head, and is sealed. */
    public boolean isSealed(ByteBuffer packet, byte kind, int head, long ticket) {
        int end = packet.position() - SEAL;
        return end >= head
                && packet.position() <= Packets.MAX_SIZE
                && packet.get(0) == kind
                && packet.getLong(end) == sign(ticket, packet.array(), end);
    }

    /** Hands over the packets of a sealed datagram's bundle, up to the first that is malformed. Says whether none was. */
    public static boolean unpack(ByteBuffer packet, int head, int players, Entries entries) {
        int end = packet.position() - SEAL;
        int at = head;
        while (at + ENTRY_HEAD <= end) {
            int player = packet.get(at);
            int length = packet.getShort(at + 1);
            at += ENTRY_HEAD;
            if (player < 0 || player >= players || length < 0 || length > end - at) {
                return false;
            }
            entries.take(player, packet.array(), at, length);
            at += length;
        }
        return at == end;
    }
}
