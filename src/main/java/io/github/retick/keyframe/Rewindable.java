package io.github.retick.keyframe;

/** What a {@link Rewind} moves through time: the world, or one entity. */
interface Rewindable {
    boolean canBegin();

    long oldest();

    long newest();

    /** Notes the present, for {@link #cancel}. If it throws, nothing has begun. */
    void begin();

    void show(double tick);

    /** Makes a tick the present. If it throws, the rewind goes on. */
    void commit(double tick);

    /** Brings back the present. If it throws, the rewind goes on. */
    void cancel();

    /** Tidies up, once the control has started or stopped. This runs the game's code. */
    void settle();
}
