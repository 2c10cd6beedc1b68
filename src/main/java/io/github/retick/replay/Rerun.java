package io.github.retick.replay;

/** The ways in which {@link Determinism#check} takes a world back, to run a tick again. */
enum Rerun {
    /** A captured world that has just run the tick is restored in place. */
    IN_PLACE,
    /** A new world loads the state, and lacks whatever was not saved. */
    NEW_WORLD,
    /** A world that has run the tick before this one loads it, and keeps what was not saved. */
    USED_WORLD,
    /** That world loads it once more, now that it has run this tick too. */
    USED_AGAIN
}
