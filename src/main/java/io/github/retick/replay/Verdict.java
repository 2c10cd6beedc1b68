package io.github.retick.replay;

/**
 * How far a replay is known to match the game that was recorded. A mismatch is a {@link DesyncException}. May be shared
 * by any threads.
 */
public enum Verdict {
    /** Every checksum matched, the one of the final state too. */
    VERIFIED,
    /** No mismatch was seen, but some of the play was not compared: checksums are missing, skipped or still ahead. */
    UNVERIFIED,
    /** No mismatch was seen, but the recording was cut short by an exception or a crash. */
    INCOMPLETE
}
