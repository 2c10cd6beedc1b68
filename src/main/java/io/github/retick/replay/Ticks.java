package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.replay.internal.TickRunner;

/** Runs recorded ticks in a world that no timeline follows. */
final class Ticks {
    private Ticks() {}

    /** Runs the ticks of a failure, from the recording's end on. */
    static <T> void runFailure(
            RecordedFailure<T> failure, TickRunner<T> runner, long end, TickRunner.MissHandler onMiss) {
        TickLog<ICommand<? super T>> commands = failure.log();
        for (long tick = end; tick <= failure.tick(); tick++) {
            commands.visit(commands.indexOf(tick), tick + 1, (index, stamped, player, command) -> {
                if (index == commands.end() - 1) {
                    // It may have been canExecute that threw.
                    runner.executeAs(
                            commands, index, () -> command.tryExecute(runner.simulation.target(player)), true, onMiss);
                } else {
                    runner.execute(commands, index, player, command, true, onMiss);
                }
            });
            runner.step(tick, true, onMiss);
        }
    }

    /** Runs a tick unseen; of the last, that is only the tail. A call that has no recorded answer throws {@link DesyncException}. */
    static <T> void run(FrozenRecording<T> recording, TickRunner<T> runner, long tick) {
        TickRunner.MissHandler onMiss = (at, problem) -> {
            throw Verifier.missedCall(at, problem);
        };
        TickLog<ICommand<? super T>> commands = recording.contents().commands();
        commands.visit(
                commands.indexOf(tick),
                tick + 1,
                (index, stamped, player, command) -> runner.execute(commands, index, player, command, false, onMiss));
        if (tick < recording.endTick()) {
            runner.step(tick, false, onMiss);
        }
    }
}
