package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.Simulation;
import java.util.HashMap;
import java.util.Map;

/** {@link Recorder#rerecord}. */
final class Rerecording<T> {
    private final Recorder<T> recorder;

    /** How often each command, or child of a macro, has been refused and not yet undone. */
    private final Map<Object, Integer> refused = new HashMap<>();

    private long leftOut;

    private Rerecording(Recorder<T> recorder) {
        this.recorder = recorder;
    }

    static <T> Recording<T> run(FrozenRecording<T> old, Simulation<T> world, String rulesVersion, boolean loading) {
        RecordingInfo was = old.info();
        RecordingInfo info = RecordingInfo.of(was.game(), rulesVersion, was.tickRate(), was.seed())
                .withMetadata(was.metadata())
                .withMetadata("rerecordedFrom", old.contents().stateRules(was));
        long origin = old.contents().origin();
        if (loading) {
            loadStart(old, world);
        } else if (origin > 0) {
            throw new IllegalArgumentException("the recording has no command from before tick " + origin
                    + ", so it can be played only from its own state. Use rerecord.");
        }
        MutableRecording<T> contents = new MutableRecording<>();
        contents.setOrigin(origin, null);
        contents.setStart(origin);
        Recorder<T> recorder = new Recorder<>(new Timeline<>(contents, info, world, null), info);
        Rerecording<T> run = new Rerecording<>(recorder);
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
        RecordedFailure<T> failure = old.recordedFailure();
        long end = failure == null ? old.endTick() : failure.tick() + 1;
        for (long tick = contents.origin(); ; tick++) {
            if (tick == old.startTick()) {
                recorder.timeline().contents.setStart(tick);
            }
            visit(contents.markers(), tick, (index, stamped, player, name) -> recorder.mark(name));
            visit(
                    failure != null && tick >= old.endTick() ? failure.log() : contents.commands(),
                    tick,
                    (index, stamped, player, command) -> execute(player, command));
            if (tick == end) {
                return;
            }
            if (recorder.timeline().states != null) {
                recorder.setSeekPointInterval(contents.seekPoints().at(tick + 1) == null ? 0 : 1);
            }
            recorder.step();
        }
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
