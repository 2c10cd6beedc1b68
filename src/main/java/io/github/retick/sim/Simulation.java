package io.github.retick.sim;

import io.github.retick.sim.internal.ObjectWorld;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A deterministic game: the same state and the same commands always give the same next state.
 *
 * <p>State N is the state after N steps. Commands stamped N run on state N in the order recorded, and then
 * {@code step(N)} makes state N + 1. With a {@link #state}, recordings of the game verify
 * themselves, seek and rewind. For a game that is one object, {@link #of(Object, Consumer)} makes all of it.
 *
 * <p>The library calls a simulation only from within the game's own calls, on their thread.
 *
 * @param <T> what commands act on
 */
public interface Simulation<T> {
    /**
     * Returns the world, or that player's actor. It is asked for every command, so a load may replace actors.
     *
     * @param player counted from 0
     */
    T target(int player);

    /** Advances the world by one tick. An AI that runs here executes its commands directly, not through a recorder. */
    void step(long tick);

    /** Returns what saves and loads the whole state, such as a {@code Capture}, or null if nothing does. It is asked once. */
    default @Nullable Restorable state() {
        return this instanceof Restorable restorable ? restorable : null;
    }

    /** Returns the calls to the outside that its commands and its step make, or null if they make none. It is asked once. */
    default @Nullable ExternalCalls calls() {
        return null;
    }

    /**
     * Hears that a recorder or a replay could not save the state. By default it throws the failure, which ends a recording. If
     * it returns, play goes on as in a game with no state: there are no more checksums or rewinds, and the verdict is
     * {@code UNVERIFIED}.
     */
    default void onSaveFailure(RuntimeException failure) {
        throw failure;
    }

    /**
     * Returns a world that only commands change, such as a puzzle or a document. If the target is {@link Restorable},
     * that is its state. Otherwise it goes back in time by running inverses, which must restore everything.
     *
     * @throws IllegalArgumentException if the target is itself a simulation
     */
    static <T> Simulation<T> of(T target) {
        return new ObjectWorld<>(target);
    }

    /**
     * Returns a game that is one object and a step, as in {@code Simulation.of(cart, Cart::roll)}. Every player's commands act on that
     * object. Its state is a {@link Capture} of it, unless it is {@link Restorable} itself.
     *
     * @param step moves the world on by one tick. What it changes must be reached from the world, and not from the function
     */
    static <T> Simulation<T> of(T world, Consumer<? super T> step) {
        return of(world, step, world instanceof Restorable restorable ? restorable : Capture.of(world));
    }

    /** Does the same with a state of your choice, such as a capture with hints. */
    static <T> Simulation<T> of(T world, Consumer<? super T> step, Restorable state) {
        return new ObjectWorld<>(world, step, state);
    }
}
