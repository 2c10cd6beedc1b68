package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;

/** One message of a link's stream, where it follows a number that holds its length and kind. */
public record Message(Kind kind, ByteReader body) {
    static final int MAX_BODY = Limits.MAX_COMMAND + 64;
    static final int MAX_HEADER = 4;

    private static final int KIND_BITS = 4;
    private static final Kind[] KINDS = Kind.values();

    public enum Kind {
        /** The sender's own commands for its next tick. */
        FRAME,
        /** A confirmed tick, and the checksum of its state. */
        CHECKSUM,
        /** Of a player who is being dropped: their number, their term, a frame's place in it, and the frame. */
        RELAY,
        /** For each player, how many of their terms the sender has ended. It has relayed all that it has of those. */
        ENDED,
        /** The sender leaves. To a follower, it holds whether it has finished or left, and is not out of the match against its will. */
        BYE,
        /** After a desync: whether this is the last piece of the sender's compressed state, and the piece. */
        STATE,
        /** The tick of a desync, and what has been found of it. */
        DESYNC,
        /** To a follower: the tick, the checksum and the size of a state, and who is absent in it. */
        SNAPSHOT,
        /** To a follower: some of that state, compressed. */
        PIECE,
        /** To a follower: the next player's final frame, after its event. */
        FEED,
        /** To one who would return: the sender could bring them back, and these are the members. */
        OFFER,
        /** From one who would return: send the state. */
        ASK,
        /** From one who would return: the tick that they have reached, and the members whose checksums they match. */
        READY,
        /** To one who returns: a {@code Welcome}. From here on, the stream is one between members. */
        WELCOME
    }

    /** Frames are nearly all of the traffic, so theirs is the shortest. */
    @SuppressWarnings("EnumOrdinal") // Both sides have the same version of the protocol.
    static long header(Kind kind, int length) {
        return kind == Kind.FRAME ? (long) length << 1 : ((long) length << KIND_BITS | kind.ordinal()) << 1 | 1;
    }

    public static int length(int header) {
        return (header & 1) == 0 ? header >>> 1 : header >>> (1 + KIND_BITS);
    }

    public static Kind kind(int header) throws BadInput {
        int code = (header & 1) == 0 ? 0 : (header >>> 1) % (1 << KIND_BITS);
        if (code >= KINDS.length) {
            throw new BadInput("a message is of no known kind");
        }
        return KINDS[code];
    }

    public BadInput outOfPlace() {
        return new BadInput("it sent " + kind + ", which is not its part");
    }
}
