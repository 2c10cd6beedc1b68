package io.github.retick.replay;

/** Thrown when two runs of a game that should be the same are not. May be shared by any threads. */
public final class DesyncException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The last tick whose state matched. */
    private final long lastGoodTick;

    /** The first tick whose state did not. */
    private final long firstBadTick;

    DesyncException(String message, long lastGoodTick, long firstBadTick) {
        super(message);
        this.lastGoodTick = lastGoodTick;
        this.firstBadTick = firstBadTick;
    }

    /** The same, as the reason why a call was refused. */
    DesyncException refusing(String what) {
        return new DesyncException(
                what + ". The recording, and all that the state saves, are as they were. When it was played again, "
                        + getMessage(),
                lastGoodTick,
                firstBadTick);
    }

    /** The last tick whose state is known to match. The runs parted after it. */
    public long lastGoodTick() {
        return lastGoodTick;
    }

    /** The first tick whose state is known to differ. */
    public long firstBadTick() {
        return firstBadTick;
    }
}
