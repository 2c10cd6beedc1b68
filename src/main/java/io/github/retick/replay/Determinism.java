package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the cause of a desync. One line in a test keeps a game deterministic:
 *
 * <pre>{@code
 * Determinism.check(recording, () -> new Race(recording.info().seed()));
 * }</pre>
 *
 * <p>The methods run on the caller's thread, and keep nothing.
 */
public final class Determinism {
    private Determinism() {}

    /** Where two recordings part. Immutable, and may be shared by any threads. */
    public static final class Difference {
        private final long tick;
        private final String description;

        Difference(long tick, String description) {
            this.tick = tick;
            this.description = description;
        }

        /** The tick of the first command or checksum that differs. */
        public long tick() {
            return tick;
        }

        /** Returns the tick, and what each recording has there. */
        @Override
        public String toString() {
            return "tick " + tick + ": " + description;
        }
    }

    /**
     * Plays a recording in two worlds side by side, and compares their states at every tick. It also runs every tick
     * again after a save and a load, in a used world, in a new one and, for a {@code Capture}, in place. And it compares
     * with the recorded checksums. It builds one world a tick, so give it seconds or minutes of play, not hours.
     *
     * <p>A rare random event can show in any of those runs. So the check repeats the tick, in turns with and without
     * each suspect. It blames a load or a static field only if the tick goes wrong 24 times with it, and never without
     * it.
     *
     * <ul>
     *   <li>It sees the static fields of the world's and the commands' classes, and of the plain Java classes that
     *       their code uses. It passes over a class whose initializer might reach files, threads or native code. After
     *       a difference it sets static fields as it experiments, so run no game on another thread meanwhile.
     *   <li>If the replays agree with each other, but not with the live game, it replays up to 150,000 ticks more, to
     *       see whether chance or a static field is at work. Of the live game there are only checksums, so it gives a
     *       range of ticks, and any mutable command in it. A checksum interval of 1 narrows that to one tick. It can
     *       name a field only at a seek point.
     *   <li>It does not run the tick in which a recorded game threw.
     * </ul>
     *
     * @param worlds makes a new world each time, as for {@link Replayer#open}
     * @throws DesyncException at the first difference, with its tick, field and both values, as in {@code tick 412:
     *     units[3].hp 17, then 18}, and what running that tick again has shown of the cause: chance, a
     *     static field, a field that a load loses, or a command that has changed
     * @throws IllegalArgumentException if there is nothing to compare: no state, an empty one, or no play
     */
    public static <T> void check(Recording<T> recording, Supplier<? extends Simulation<T>> worlds) {
        new DeterminismCheck<>(FrozenRecording.of(recording), Objects.requireNonNull(worlds, "worlds")).run();
    }

    /**
     * Plays a recording, and draws the world before each tick, to see that drawing leaves the state alone. A game that fails this
     * plays otherwise at another frame rate, in a seek, and on a server.
     *
     * @throws DesyncException at the first tick where it does not, with the fields that were changed
     * @throws IllegalArgumentException if the world has no state
     */
    public static <T, S extends Simulation<T>> void checkDrawing(
            Recording<T> recording, S freshWorld, Consumer<? super S> draw) {
        Objects.requireNonNull(draw, "draw");
        Restorable state = freshWorld.state();
        if (state == null) {
            throw new IllegalArgumentException("there is nothing to compare, because "
                    + freshWorld.getClass().getName() + " has no state. Make it implement Restorable.");
        }
        Replayer<T> replayer = Replayer.open(recording, freshWorld);
        // The recorded game may have been drawn, and so have gone another way.
        replayer.setVerifying(false);
        for (boolean more = true; more; more = replayer.step()) {
            Snapshot before = Snapshot.of(state);
            draw.accept(freshWorld);
            List<String> changes = before.diff(Snapshot.of(state));
            if (!changes.isEmpty()) {
                long tick = replayer.tick();
                throw new DesyncException(
                        "tick " + tick + ": drawing has changed " + Text.list(changes)
                                + ". Move that change into the step, or leave the field out of the state.",
                        tick,
                        tick + 1);
            }
        }
    }

    /**
     * Returns the first place where two recordings differ: the starting state, a command, an answer, a checksum or the end.
     * Checksums are compared at the ticks where both have one, and commands with {@code equals}, from the later start
     * on. Metadata and markers are left out.
     */
    public static <T> Optional<Difference> compare(Recording<T> first, Recording<T> second) {
        return Optional.ofNullable(Comparison.firstDifference(FrozenRecording.of(first), FrozenRecording.of(second)));
    }
}
