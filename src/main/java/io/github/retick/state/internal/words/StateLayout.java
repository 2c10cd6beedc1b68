package io.github.retick.state.internal.words;

/**
 * How a save writes the values of {@code RecordingCodec.stateCodec}. Layout 1 sorts nearly every set and map, and so
 * loses their order; layout 2 keeps it. A load needs no telling which it is given, but their checksums differ.
 */
public enum StateLayout {
    /** Layout 2, which refuses a value that would not come back as it is. */
    SECOND,
    /** Layout 2, which refuses nothing that it can write, as a recording that verified under a laxer check must still. */
    SECOND_UNCHECKED,

    /** Layout 2, and layout 1 for a value that it refuses, as an old recording must still play. */
    SECOND_IF_POSSIBLE,
    /** Layout 1, to compare with the checksums of an old recording. */
    FIRST
}
