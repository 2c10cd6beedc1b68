package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.HeldAnswers;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@link Recorder#rerecord} and {@link Recorder#rewrite}. */
final class Rerecording<T> {
    private final Recorder<T> recorder;

    /** How often each command, or child of a macro, has been refused and not yet undone. */
    private final Map<Object, Integer> refused = new HashMap<>();

    private long leftOut;

    /** The world as the old recording sees it, if its checksums must match. */
    private final @Nullable WorldState proof;

    private long proven;

    private Rerecording(Recorder<T> recorder, @Nullable WorldState proof) {
        this.recorder = recorder;
        this.proof = proof;
    }

    static <T> Recording<T> rewrite(FrozenRecording<T> old, Simulation<T> world) {
        Restorable state = world.state();
        if (state == null || old.contents().state() == null) {
            throw new IllegalArgumentException("there is nothing to rewrite, as the "
                    + (state == null ? "simulation" : "recording") + " has no state");
        }
        loadStart(old, world);
        WorldState proof =
                new WorldState(state, new RecordingLayout(old.contents().copy(), old.info()));
        FrozenRecording<T> result = FrozenRecording.of(record(old, world, old.info(), proof));
        if (result.endTick() != old.endTick()
                || result.failure().isPresent() != old.failure().isPresent()) {
            long tick = Math.min(result.endTick(), old.endTick());
            throw new DesyncException(
                    "only one of the recording and the game fails after tick " + tick, tick, tick + 1);
        }
        return old.isComplete() || old.failure().isPresent()
                ? result
                : result.contents().copy().freeze(old.info(), old.endTick(), null, false);
    }

    static <T> Recording<T> run(FrozenRecording<T> old, Simulation<T> world, String rulesVersion, boolean loading) {
        RecordingInfo was = old.info();
        RecordingInfo info = RecordingInfo.of(was.game(), rulesVersion, was.tickRate(), was.seed())
                .withMetadata(was.metadata())
                .withMetadata("rerecordedFrom", old.contents().stateRules(was));
        if (loading) {
            loadStart(old, world);
        } else if (old.contents().origin() > 0) {
            throw new IllegalArgumentException("the recording has no command from before tick "
                    + old.contents().origin() + ", so it can be played only from its own state. Use rerecord.");
        }
        return record(old, world, info, null);
    }

    private static <T> Recording<T> record(
            FrozenRecording<T> old, Simulation<T> world, RecordingInfo info, @Nullable WorldState proof) {
        long origin = old.contents().origin();
        MutableRecording<T> contents = new MutableRecording<>();
        contents.setOrigin(origin, null);
        contents.setStart(origin);
        Recorder<T> recorder = new Recorder<>(new Timeline<>(contents, info, world, null, new TickListeners()), info);
        Rerecording<T> run = new Rerecording<>(recorder, proof);
        try {
            run.play(old);
        } catch (Throwable thrown) {
            if (recorder.isRecording() || !recorder.stop().failure().isPresent()) {
                throw thrown;
            }
        }
        Recording<T> result = recorder.stop();
        return run.leftOut == 0 ? result : result.withMetadata("rerecordedWithout", String.valueOf(run.leftOut));
    }

    private static <T> void loadStart(FrozenRecording<T> old, Simulation<T> world) {
        try {
            Replayer.open(old.opening(), world);
        } catch (IllegalStateException refusal) {
            throw new IllegalStateException(
                    "the recording's starting state does not load: " + refusal.getMessage()
                            + (old.contents().origin() > 0
                                    ? ""
                                    : ". If the world is where its game began, use rerecordFromWorld."),
                    refusal);
        }
    }

    private void play(FrozenRecording<T> old) {
        MutableRecording<T> contents = old.contents();
        proven = contents.origin();
        TickLog<Answers> answers = contents.answers().normalized();
        HeldAnswers outside = new HeldAnswers(answers);
        recorder.answerFrom(outside);
        RecordedFailure<T> failure = old.recordedFailure();
        long end = failure == null ? old.endTick() : failure.tick() + 1;
        for (long tick = contents.origin(); ; tick++) {
            if (tick == old.startTick()) {
                recorder.timeline().contents.setStart(tick);
            }
            prove(tick, contents.checksums().at(tick));
            visit(answers, tick, (index, stamped, player, changed) -> outside.set(changed));
            visit(contents.markers(), tick, (index, stamped, player, name) -> recorder.mark(name));
            visit(
                    failure != null && tick >= old.endTick() ? failure.log() : contents.commands(),
                    tick,
                    (index, stamped, player, command) -> execute(player, command));
            if (tick == end) {
                prove(tick, old.finalChecksum());
                return;
            }
            if (recorder.timeline().states != null
                    && !recorder.timeline().states.isIrreversible()) {
                recorder.setSeekPointInterval(contents.seekPoints().at(tick + 1) == null ? 0 : 1);
            }
            recorder.step();
        }
    }

    private void prove(long tick, @Nullable Integer recorded) {
        if (proof == null || recorded == null) {
            return;
        }
        proof.onChange();
        int actual = proof.checksum();
        if (actual != recorded && !proof.isComparable()) {
            throw new IllegalStateException("the recording can no longer be verified. Use rerecord." + proof.advice());
        } else if (actual != recorded || leftOut > 0) {
            throw new DesyncException(
                    Verifier.describe(
                            proven,
                            tick,
                            (leftOut > 0 ? "a command has been refused" : Verifier.describe(actual, recorded)) + "."
                                    + proof.advice()),
                    proven,
                    tick);
        }
        proven = tick;
    }

    private void execute(int player, ICommand<? super T> command) {
        if (undoesRefused(command) || !recorder.execute(player, command)) {
            leftOut++;
            count(command);
        }
    }

    private boolean undoesRefused(ICommand<?> command) {
        if (command instanceof Sequence<?> macro) {
            return macro.commands().stream().anyMatch(this::undoesRefused);
        }
        return command instanceof Undo<?> undo && refused.getOrDefault(undo.command(), 0) > 0;
    }

    private void count(ICommand<?> command) {
        if (command instanceof Sequence<?> macro) {
            macro.commands().forEach(this::count);
        } else if (command instanceof Undo<?> undo) {
            refused.merge(undo.command(), -1, Integer::sum);
        } else {
            refused.merge(command, 1, Integer::sum);
        }
    }

    private static <E> void visit(TickLog<E> log, long tick, TickLog.Visitor<E> visitor) {
        log.visit(log.indexOf(tick), tick + 1, visitor);
    }
}
