package io.github.retick.replay;

/** Why a tick was run. May be shared by any threads. */
public enum TickCause {
    /** It is being played for the first time. */
    LIVE,
    /** A replay is showing it, forwards. */
    PLAYBACK,
    /** It lies on the way to a tick that was sought. */
    SEEK,
    /** It was run again, from a checkpoint, to go backwards, to cut a clip or to correct a prediction. */
    RESIMULATION;

    /** Says whether the player sees this run of the tick, so that its sounds and effects are due. */
    public boolean isShown() {
        return this == LIVE || this == PLAYBACK;
    }
}
