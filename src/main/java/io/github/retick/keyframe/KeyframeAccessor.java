package io.github.retick.keyframe;

/**
 * How a {@link KeyframeRecorder} reads and writes a game's entities. It is called on the recorder's thread, and must
 * not change the recorder or its rewinds, except by {@code forceKey}.
 *
 * <p>The arrays hold one key of the recorder's layout. They are reused, so do not keep them.
 *
 * @param <E> the game's entity, or its id
 */
public interface KeyframeAccessor<E> {
    /** Sets every one of the values from the entity. If one is left unset, the call that asked for them is refused. */
    void read(E entity, float[] values);

    /** Sets the entity from the values. */
    void write(E entity, float[] values);

    /**
     * Called when a rewind reaches a time at which an entity must appear or vanish. One that appears is written
     * afterwards. One that vanishes may yet come back, so hide it, and do not destroy it.
     */
    default void setPresent(E entity, boolean present) {}

    /** Called once an absent entity is in no key, so that no rewind can bring it back: the game may now destroy it. */
    default void release(E entity) {}
}
