package io.github.retick.playtest;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.HeldAnswers;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.replay.internal.TickRunner;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import org.jspecify.annotations.Nullable;

/** The world that a search plays in. It counts the steps, catches what the game throws, and records the result. */
final class Sandbox<T, S extends Simulation<T>> {
    /**
     * A state to go back to.
     *
     * @param start the objects of the starting state, which is kept anyway
     */
    record Saved(long tick, LoadableState state, ObjectTable start, HeldAnswers outside) {
        /** With the objects around it, but not those of the game. */
        long bytes() {
            return 160 + state.capacity();
        }
    }

    private static final int PROGRESS_INTERVAL = 10_000;

    private final Plan<T, S> plan;

    /** A recording of the starting state and no more. */
    private final FrozenRecording<T> opening;

    private final RecordingLayout saver;
    private final StateBuffer buffer = new StateBuffer();
    private final Runnable report;
    private final @Nullable Restorable state;
    private final @Nullable Saved start;
    private final HeldAnswers noAnswersYet;

    /** A game that does what no load takes back is played from its start for each try. */
    private boolean irreversible;

    private TickRunner<T> runner;
    private HeldAnswers outside;
    private int commandsInTick;
    private S world;
    private long tick;
    private long steps;
    private @Nullable Crash crash;

    /** Starts where {@code recording} does. */
    Sandbox(Plan<T, S> plan, FrozenRecording<T> recording, Runnable report) {
        this.plan = plan;
        this.report = report;
        opening = recording.opening();
        saver = new RecordingLayout(opening.contents().copy(), opening.info());
        noAnswersYet = new HeldAnswers(recording.contents().answers().normalized());
        irreversible = recording.contents().answers().isIrreversible();
        outside = noAnswersYet.copy();
        world = newWorld();
        runner = new TickRunner<>(world, opening.contents().answers());
        runner.answerFrom(outside);
        tick = origin();
        state = world.state();
        start = save();
    }

    S world() {
        return world;
    }

    long origin() {
        return opening.startTick();
    }

    long tick() {
        return tick;
    }

    long steps() {
        return steps;
    }

    /** What the game has thrown since it last went back. */
    @Nullable
    Crash crash() {
        return crash;
    }

    /** Null for a world without a state. */
    @Nullable
    Saved save() {
        if (state == null || isIrreversible()) {
            return null;
        }
        LoadableState saved = new LoadableState().set(saver.save(state, buffer));
        return new Saved(
                tick,
                saved,
                (start == null ? saved : start.state).objects(),
                runner.hasCalls() ? outside.copy() : outside);
    }

    /** Goes back to a state, or with null to the start. Returns false if it has gone to the start instead, as it can load nothing any more. */
    boolean restore(@Nullable Saved saved) {
        Saved from = isIrreversible() ? null : saved == null ? start : saved;
        if (from == null || state == null) {
            world = newWorld();
            runner = new TickRunner<>(world, opening.contents().answers());
        } else {
            from.state.load(state);
        }
        if (runner.hasCalls()) {
            outside = (from == null ? noAnswersYet : from.outside).copy();
            runner.answerFrom(outside);
        }
        tick = from == null ? origin() : from.tick;
        commandsInTick = 0;
        crash = null;
        return saved == null || from != null;
    }

    private boolean isIrreversible() {
        irreversible |= runner.takeIrreversible();
        return irreversible;
    }

    private S newWorld() {
        S made = plan.worlds.get();
        Replayer.open(opening, made);
        return made;
    }

    /** Returns false if the game refuses it. One that throws is not refused. */
    boolean execute(int player, ICommand<? super T> command) {
        if (command instanceof Script.Answering answering) {
            outside.set(answering.answers());
            return true;
        }
        T target = world.target(player);
        try {
            boolean ran = runner.tryCommand(commandsInTick, command, target);
            commandsInTick += ran ? 1 : 0;
            return ran;
        } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
            crash = caught(thrown, command.getClass());
            return true;
        }
    }

    /** The tick goes on even if the step throws. */
    void step() {
        try {
            runner.tryStep(tick);
        } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
            crash = caught(thrown, null);
        }
        tick++;
        commandsInTick = 0;
        countStep();
    }

    /** Counts a step, or a try that has run none, so that every search ends. */
    void countStep() {
        if (++steps % PROGRESS_INTERVAL == 0) {
            report.run();
        }
    }

    /** Plays a script in a new world, which must end as it did here: in {@code expected}, or at the goal if that is null. */
    Recording<T> record(Script<T> script, @Nullable Crash expected) {
        S fresh = plan.worlds.get();
        Recorder<T> recorder = Replayer.open(opening, fresh).takeOver();
        HeldAnswers answers = noAnswersYet.copy();
        recorder.answerFrom(answers);
        Throwable thrown = null;
        Class<?> running = null;
        try {
            for (int next = 0; next < script.size() || recorder.tick() < script.end; ) {
                if (recorder.tick() < script.tick(next)) {
                    steps++;
                    recorder.step();
                } else if (script.entries.get(next).command() instanceof Script.Answering answering) {
                    answers.set(answering.answers());
                    next++;
                } else {
                    Script.Entry<T> entry = script.entries.get(next++);
                    running = entry.command().getClass();
                    recorder.execute(entry.player(), entry.command());
                    running = null;
                }
            }
        } catch (RuntimeException | AssertionError | StackOverflowError failure) {
            thrown = failure;
        }
        boolean same = expected == null
                ? thrown == null && plan.isGoal(fresh)
                : thrown != null && isAgain(expected, new Crash(thrown, running));
        if (!same) {
            throw new IllegalStateException(
                    "what the search found at tick " + script.end + " does not happen again in a new world."
                            + " The game is not deterministic, or its state leaves something out: try Determinism.check",
                    thrown);
        }
        return recorder.stop();
    }

    /** The same script has been played, so a trace that is missing now is no reason for doubt. */
    private static boolean isAgain(Crash expected, Crash actual) {
        if (expected.isAnonymous() || actual.isAnonymous()) {
            return actual.thrown().getClass() == expected.thrown().getClass();
        }
        return actual.isSameAs(expected);
    }

    private static Crash caught(Throwable thrown, @Nullable Class<?> command) {
        Crash caught = new Crash(thrown, command);
        JitTraces.keep(caught);
        return caught;
    }
}
