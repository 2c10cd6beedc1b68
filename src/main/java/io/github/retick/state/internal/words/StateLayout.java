package io.github.retick.state.internal.words;

/**
 * How a save writes, and what it refuses. A load needs no telling which layout it is given, but their checksums differ,
 * so a recording names its own.
 *
 * @param number 1 sorts nearly every set and map of {@code RecordingCodec.stateCodec}, and so loses their order. 2 keeps
 *     it. In both, the checksum of a capture is that of its words. In 3, it is that of its content
 */
public record StateLayout(int number, Check check) {
    /** What becomes of a value that would not come back as it is. */
    public enum Check {
        /** It is refused. */
        STRICT,
        /** It is written, as a recording that verified under a laxer check must still. */
        NONE,
        /** A {@code stateCodec} writes it in layout 1, as an old recording must still play. */
        FALL_BACK
    }

    /** The layout of every new state. */
    public static final StateLayout TODAY = new StateLayout(3, Check.STRICT);

    /** For a copy of the world that is only kept to put it back. */
    public static final StateLayout BACKUP = TODAY.with(Check.FALL_BACK);

    /** To compare with the checksums of the oldest recordings. */
    public static final StateLayout FIRST = new StateLayout(1, Check.NONE);

    public StateLayout with(Check other) {
        return new StateLayout(number, other);
    }

    /** Whether equal worlds have equal checksums, whatever their words are. */
    public boolean isByContent() {
        return number >= 3;
    }
}
