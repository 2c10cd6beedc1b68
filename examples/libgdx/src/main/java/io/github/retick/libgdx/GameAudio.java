package io.github.retick.libgdx;

/** A sound or a piece of music, which is silent in frames that are not shown. */
interface GameAudio {
    /**
     * Catches up with the state after such frames.
     *
     * @param playing false while the game stands still
     */
    void settle(Frame frame, boolean playing);
}
