package io.github.retick.net;

/**
 * Hears each effect of a match, such as a hit, once, however often its tick is run. Every effect is later confirmed or
 * cancelled, unless the session fails. It is called from within {@link PeerSession#update}, on its thread.
 *
 * <p>Effects are compared with {@code equals}. One that a correction only moves to another tick is the same effect.
 *
 * @param <E> what the game describes an effect with, usually a record
 */
@FunctionalInterface
public interface EffectListener<E> {
    /**
     * Called when an effect first appears. Play its sound here.
     *
     * @param confirmed false if it rests on a prediction
     */
    void onEffect(long tick, E effect, boolean confirmed);

    /** Called when an effect has become certain, also if it was so at once. Award what cannot be taken back here. */
    default void onConfirmed(long tick, E effect) {}

    /** Called when a predicted effect turns out not to have happened. */
    default void onCancelled(long tick, E effect) {}
}
