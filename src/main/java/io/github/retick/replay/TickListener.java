package io.github.retick.replay;

/**
 * Hears how a game moves through time, so that it can play a sound once however often the tick is run.
 *
 * <p>It is called on the thread that moved the game. It may read anything, and pause a replay or change its speed, but
 * a call that would move the game throws. An exception from a listener reaches the caller once all have heard, and the
 * game stays on the tick that it has reached.
 */
@FunctionalInterface
public interface TickListener {
    /** Called after {@code step(tick)}, so the world is in state {@code tick + 1}. */
    void onTick(long tick, TickCause cause);

    /**
     * Called when a seek, a rewind, a step back or a loop has put the world in state {@code tick}, or the game has got its
     * world back from another. Reverse play jumps to the state before the one that it shows, and runs one tick from there.
     */
    default void onJump(long tick) {}

    /** Called once when a replay reaches its end, or a recorder stops. A replay that loops has no end. */
    default void onFinished() {}
}
