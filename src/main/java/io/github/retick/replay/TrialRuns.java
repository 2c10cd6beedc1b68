package io.github.retick.replay;

import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.ObjectWorld;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the experiments that find the cause of a desync, and tells their results from luck. */
final class TrialRuns<T> {
    /** Chance passes for a cause once in two to the power of this. */
    static final int TO_PROVE = 24;

    /** Enough to choose among the fields, once their kind of cause is proved. */
    static final int TO_CHOOSE = 8;

    /** A suspect that fails more seldom than once in so many runs is let go. */
    private static final int PATIENCE = 16;

    /** So many ticks show an event of 1 in 10,000 all but surely. */
    private static final long SEARCHED_TICKS = 150_000;

    /** A larger world is taken to be slower, and gets fewer ticks. */
    private static final long SEARCHED_BYTES = 50_000_000;

    private static final int MIN_SEARCHED_RUNS = 8;
    private static final int MAX_SEARCHED_RUNS = 2_500;
    private static final int WORLD_VALUES = 200_000;

    final FrozenRecording<T> frozen;
    private final Supplier<TrialWorld<T>> worlds;

    TrialRuns(FrozenRecording<T> frozen, Supplier<TrialWorld<T>> worlds) {
        this.frozen = frozen;
        this.worlds = worlds;
    }

    /**
     * Whether {@code suspect} fails so many {@code times} while {@code control}, which runs in turns with it, never does.
     * Chance strikes both alike, however rare or common it is. So each failure halves the odds that it is the cause.
     */
    static boolean failsAlone(int times, BooleanSupplier suspect, BooleanSupplier control) {
        int failures = 0;
        for (int round = 0; failures < times; round++) {
            if (round >= PATIENCE * (failures + 1)) {
                return false;
            }
            failures += suspect.getAsBoolean() ? 1 : 0;
            // The uneven rhythm keeps something that comes round regularly from always striking the suspect.
            if (control.getAsBoolean() || (Integer.bitCount(round) == 1 && control.getAsBoolean())) {
                return false;
            }
        }
        return true;
    }

    long origin() {
        return frozen.contents().origin();
    }

    /** How many runs up to {@code end} a search for a rare event may take. */
    int searchedRuns(long end, int stateBytes) {
        long ticks = Math.min(SEARCHED_TICKS, SEARCHED_BYTES / Math.max(1, stateBytes));
        return (int) Math.max(MIN_SEARCHED_RUNS, Math.min(MAX_SEARCHED_RUNS, ticks / Math.max(1, end - origin())));
    }

    TrialWorld<T> newWorld() {
        return worlds.get();
    }

    /** A new world that has played the ticks before {@code end}. */
    TrialWorld<T> straight(long end) {
        TrialWorld<T> world = newWorld();
        world.start();
        for (long tick = origin(); tick < end; tick++) {
            world.play(tick);
        }
        return world;
    }

    /** The state in which a run leaves its world, or null if the game throws. */
    static byte @Nullable [] outcome(Supplier<? extends TrialWorld<?>> run) {
        try {
            return run.get().peek();
        } catch (RuntimeException thrown) {
            return null;
        }
    }

    static byte @Nullable [] outcome(TrialWorld<?> world, long tick) {
        return outcome(() -> {
            world.play(tick);
            return world;
        });
    }

    boolean differ(byte @Nullable [] one, byte @Nullable [] other) {
        if (one == null || other == null) {
            return one != null || other != null;
        }
        return !ChainedState.same(one, other);
    }

    static FieldValues valuesOf(TrialWorld<?> world) {
        Simulation<?> game = world.simulation;
        return new FieldValues("", game instanceof ObjectWorld ? game.target(0) : game, WORLD_VALUES);
    }
}
