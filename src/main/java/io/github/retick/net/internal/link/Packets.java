package io.github.retick.net.internal.link;

import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import java.util.zip.CRC32;

/**
 * The outside of every datagram: a byte for its kind, a body, and a seal. The seal is the CRC-32 of the rest, combined
 * with a random number that the receiver chose for this match, so damage and the packets of other matches fail alike.
 */
public final class Packets {
    public static final int MAX_SIZE = 1199;
    static final int SEAL = 4;

    /** How many are read in one update, so that a flood cannot hold up a frame. */
    public static final int MAX_PER_UPDATE = 1024;

    /** Its seal has the key 0, because it is what tells the key. */
    public static final int HELLO = 0x52;
    /** The sender has closed the link, and plays on with this set of players. */
    static final int CLOSED = 0x55;

    /** A piece of the stream. The three bits below may be added. */
    static final int DATA = 0x58;

    /** The sender has had a time stamp to echo. */
    static final int ECHO = 1;

    /** It holds a {@link Hearing}. */
    static final int HEARING = 2;

    /** It holds {@link Inbox#unwantedBlocks}. */
    static final int BLOCKS = 4;

    private static final ReadLimits LIMITS = ReadLimits.defaults();

    private Packets() {}

    public static ByteReader source(byte[] bytes, int length) {
        return new ByteReader(bytes, length, new Budget(LIMITS));
    }

    public static void seal(ByteSink packet, int key) {
        packet.fixed(crc(packet.array(), packet.size()) ^ key);
    }

    /** Checks the seal, and returns all that it covers. */
    public static ByteReader open(byte[] packet, int length, int key) throws BadInput {
        if (length <= SEAL || length > MAX_SIZE) {
            throw new BadInput("a packet of " + length + " bytes");
        }
        int seal = 0;
        for (int i = 1; i <= SEAL; i++) {
            seal = seal << 8 | (packet[length - i] & 0xff);
        }
        if (seal != (crc(packet, length - SEAL) ^ (packet[0] == HELLO ? 0 : key))) {
            throw new BadInput("a broken seal");
        }
        return source(packet, length - SEAL);
    }

    private static int crc(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }
}
