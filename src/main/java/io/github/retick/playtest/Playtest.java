package io.github.retick.playtest;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Searches a game's play for a goal or a crash, and cuts a recording down to what causes one.
 *
 * <pre>{@code
 * Playtest<Game, Game> test = Playtest.of(Game::new)
 *         .moves((game, random) -> new Stick(random.nextInt(-1, 2)))
 *         .cell(game -> List.of(game.x / 32, game.y / 32))
 *         .until(game -> game.won);
 * Recording<Game> found = test.explore(info, 1_000_000).orElseThrow();
 * Recording<Game> small = test.shrink(found, 1_000_000);
 * }</pre>
 *
 * <p>Bugs are told apart by their stack traces, which HotSpot drops from a hot method that keeps throwing. So a search
 * asks the JVM, for the rest of the process, not to give such a method of the game to its optimizing compiler. That comes too late if the game has
 * already crashed in this process, and does not cover a throw inside the JDK, or a runtime without {@code jdk.management}. A search never guesses
 * then: it passes the try over or throws, and names the flag {@code -XX:-OmitStackTraceInFastThrow}.
 *
 * <p>The game must be deterministic. One without a state is played from its start for each try, which is far slower. Each
 * option changes this object, and returns it. For one thread, on which the searches run.
 *
 * @param <T> what the commands act on
 * @param <S> the game
 */
public final class Playtest<T, S extends Simulation<T>> {
    private final Plan<T, S> plan;

    private Playtest(Supplier<S> worlds) {
        plan = new Plan<>(worlds);
    }

    /** Starts with a way to make a new world, which must be the same each time. */
    public static <T, S extends Simulation<T>> Playtest<T, S> of(Supplier<S> worlds) {
        return new Playtest<>(Objects.requireNonNull(worlds, "worlds"));
    }

    /**
     * Says what player 0 may do on a tick: a command, or null for none. To hold an input, {@link #explore} gives this the
     * same random numbers for many ticks in a row.
     *
     * <p>Draw only from the given generator. It repeats its numbers for up to 128 ticks, and the search learns how
     * long to hold an input.
     */
    public Playtest<T, S> moves(BiFunction<? super S, SeededRandom, ? extends @Nullable ICommand<? super T>> moves) {
        plan.moves = Objects.requireNonNull(moves, "moves");
        return this;
    }

    /**
     * Says which states count as different places: those whose cells are not equal. A cell is an immutable value, such as
     * a record or a list of numbers.
     *
     * <p>A search takes some 20 to 50 steps for each cell, and keeps the earliest arrival in each. If it stalls among
     * few cells, that arrival may be hopeless. Add to the cell whatever tells it from a good one, such as speed.
     */
    public Playtest<T, S> cell(Function<? super S, ?> cell) {
        plan.cell = Objects.requireNonNull(cell, "cell");
        return this;
    }

    /** Does not go on from a state of which this holds. */
    public Playtest<T, S> avoid(Predicate<? super S> deadEnd) {
        plan.avoid = Objects.requireNonNull(deadEnd, "deadEnd");
        return this;
    }

    /** Makes the goal a state of which this holds after a step, in place of any goal before. */
    public Playtest<T, S> until(Predicate<? super S> goal) {
        plan.goal = Objects.requireNonNull(goal, "goal");
        plan.wanted = null;
        return this;
    }

    /** Makes the goal such an exception from a command or a step, in place of any goal before. Others are dead ends. A failed assertion or a stack overflow always counts. */
    public Playtest<T, S> untilThrown(Predicate<? super RuntimeException> wanted) {
        plan.wanted = Objects.requireNonNull(wanted, "wanted");
        plan.goal = null;
        return this;
    }

    /**
     * Bounds the memory of what a search keeps: 256 MiB by default. With less, it runs more ticks again, and forgets some cells. A cell and a command are each taken to be a small object.
     */
    public Playtest<T, S> memoryBudget(long bytes) {
        plan.memoryBudget = atLeastZero(bytes, "the memory budget");
        return this;
    }

    /** Hears how a search is doing, every 10,000 steps and at its end. */
    public Playtest<T, S> onProgress(Consumer<? super Progress> listener) {
        plan.listener = Objects.requireNonNull(listener, "listener");
        return this;
    }

    /**
     * Plays by itself until it reaches the goal or, unless {@link #untilThrown} says otherwise, the game throws; the
     * recording then has a {@link Recording#failure}. What it finds depends only on the options and the info's seed.
     *
     * @param maxSteps the most steps to run, those that record the result included
     * @return empty if the steps ran out
     * @throws IllegalStateException if {@link #moves} or {@link #cell} has not been given; if what was found does not
     *     happen again in a new world; or if nothing was found, but {@link #untilThrown} could not be asked about an
     *     exception whose stack trace the JVM left out
     */
    public Optional<Recording<T>> explore(RecordingInfo info, long maxSteps) {
        atLeastZero(maxSteps, "maxSteps");
        Explorer<T, S> explorer = new Explorer<>(plan, Objects.requireNonNull(info, "info"), maxSteps);
        return JitTraces.during(() -> Optional.ofNullable(explorer.run()));
    }

    /**
     * Cuts a recording down until no command and no idle tick can be removed, or the steps run out. If it ends in an
     * exception, the result ends in one of the same class, by way of the same lines of the game. With no goal given,
     * that is the goal. Markers are dropped. A change in the answers of its {@code ExternalCalls} is removed as a command is,
     * and the answer before it then holds on.
     *
     * <p>If the steps run out, the result can be shrunk again. It keeps the starting state, so in a recording with a
     * maximum length, earlier causes stay hidden in that state. Shrink the journal where there is one.
     *
     * @param maxSteps the most steps to run; but the recording is always played once, and the result once more
     * @throws IllegalArgumentException if the recording does not reach the goal
     * @throws IllegalStateException if the result does not reach it in a new world, or if the JVM leaves out the stack
     *     trace of the recording's own exception
     */
    public Recording<T> shrink(Recording<T> recording, long maxSteps) {
        return JitTraces.during(
                new Shrinker<>(plan, FrozenRecording.of(recording), atLeastZero(maxSteps, "maxSteps"))::run);
    }

    private static long atLeastZero(long value, String what) {
        if (value < 0) {
            throw new IllegalArgumentException(what + " must not be negative, but is " + value);
        }
        return value;
    }

    /** How far a search has come. Immutable, and may be shared by any threads. */
    public static final class Progress {
        private final long steps;
        private final long size;
        private final long bytes;
        private final boolean outOfSteps;

        Progress(long steps, long size, long bytes, boolean outOfSteps) {
            this.steps = steps;
            this.size = size;
            this.bytes = bytes;
            this.outOfSteps = outOfSteps;
        }

        /** The steps that have been run. */
        public long steps() {
            return steps;
        }

        /** The cells that {@code explore} knows, or the commands that {@code shrink} has left. */
        public long size() {
            return size;
        }

        /** The memory that counts towards the budget. */
        public long bytes() {
            return bytes;
        }

        /** Whether the steps have run out before the search was done. A {@code shrink} with more may then give less. */
        public boolean isOutOfSteps() {
            return outOfSteps;
        }

        @Override
        public String toString() {
            return "Progress[steps=" + steps + ", size=" + size + ", bytes=" + bytes
                    + (outOfSteps ? ", out of steps]" : "]");
        }
    }
}
