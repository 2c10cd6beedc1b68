package io.github.retick.replay.internal;

import io.github.retick.command.ICommand;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.CallRouting;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs the commands and the steps of one world, and meanwhile answers or records its {@link ExternalCalls}. */
public final class TickRunner<T> {
    /** Hears that the game has made a call that has no recorded answer. If it returns, play goes on. */
    public interface MissHandler {
        void onMiss(long tick, String problem);
    }

    public final Simulation<T> simulation;

    /** Null for a game that makes no such calls. */
    private final @Nullable CallRouting routing;

    private final AnswerLog log;
    private final AnswerLog.Cursor cursor;
    private final TickAnswers answers = new TickAnswers();
    private final List<Answers> changes = new ArrayList<>();
    private @Nullable HeldAnswers standIn;

    /** Whether the next live tick must store all its answers, as a journal may lack those of the tick before. */
    private boolean restating = true;

    /** Of the answers that have been recorded, those that {@link #drainChanges} is yet to give. */
    private int undrained;

    /** Only live play changes the log. */
    public TickRunner(Simulation<T> simulation, AnswerLog log) {
        this.simulation = Objects.requireNonNull(simulation, "simulation");
        this.log = log;
        ExternalCalls calls = simulation.calls();
        routing = calls == null ? null : calls.routing();
        cursor = log.cursor();
    }

    public boolean hasCalls() {
        return routing != null;
    }

    /** From now on, live ticks get their answers from here, and are not shown. */
    public void answerFrom(HeldAnswers outside) {
        standIn = outside;
    }

    /** Runs a recorded command, which is the one of that index in {@code commands}. */
    public void execute(
            TickLog<?> commands,
            long index,
            int player,
            ICommand<? super T> command,
            boolean shown,
            MissHandler handler) {
        T target = simulation.target(player);
        if (routing == null) {
            command.execute(target);
        } else {
            executeWithCalls(commands, index, command, target, shown, handler);
        }
    }

    private void executeWithCalls(
            TickLog<?> commands,
            long index,
            ICommand<? super T> command,
            T target,
            boolean shown,
            MissHandler handler) {
        long tick = commands.tick(index);
        int place = placeOf(commands, index);
        // The answers begin with those that canExecute got.
        boolean asked = cursor.at(tick).keySet().stream().anyMatch(call -> call.command() == place);
        play(tick, place, shown, handler, () -> {
            if (!asked || !command.tryExecute(target)) {
                command.execute(target);
            }
        });
    }

    /** Runs what stands for a recorded command. */
    public void executeAs(TickLog<?> commands, long index, Runnable action, boolean shown, MissHandler handler) {
        play(commands.tick(index), placeOf(commands, index), shown, handler, action);
    }

    /** Runs a recorded step. */
    public void step(long tick, boolean shown, MissHandler handler) {
        if (routing == null) {
            simulation.step(tick);
        } else {
            play(tick, 0, shown, handler, () -> simulation.step(tick));
        }
    }

    /**
     * Runs a new command, and records its answers unless it is refused.
     *
     * @param earlier the number of commands that its tick has had
     */
    public boolean tryLive(long tick, long earlier, ICommand<? super T> command, T target) {
        if (routing == null) {
            return command.tryExecute(target);
        }
        boolean ran = true;
        CallRouting.Run outer = beginLive(routing, tick, (int) earlier + 1);
        try {
            ran = command.tryExecute(target);
            return ran;
        } finally {
            routing.resume(outer);
            if (ran) {
                record(tick, 0);
            }
        }
    }

    /** Runs a new step, which follows so many commands, and records its answers. */
    public void stepLive(long tick, long commands) {
        if (routing == null) {
            simulation.step(tick);
            return;
        }
        CallRouting.Run outer = beginLive(routing, tick, 0);
        try {
            simulation.step(tick);
        } finally {
            routing.resume(outer);
            record(tick, commands);
            restating = false;
            if (routing.isMarkedIrreversible() && !log.isIrreversible()) {
                add(tick, new Answers(AnswerLog.IRREVERSIBLE, true));
            }
        }
    }

    /** Runs a command of a search, which follows so many in its tick. Its answers come from {@link #answerFrom}, and are not kept. */
    public boolean tryCommand(int earlier, ICommand<? super T> command, T target) {
        CallRouting.Run outer = beginTry(earlier + 1);
        try {
            return command.tryExecute(target);
        } finally {
            endTry(outer);
        }
    }

    /** Runs a step of a search, in the same way. */
    public void tryStep(long tick) {
        CallRouting.Run outer = beginTry(0);
        try {
            simulation.step(tick);
        } finally {
            endTry(outer);
        }
    }

    private CallRouting.@Nullable Run beginTry(int place) {
        if (routing == null) {
            return null;
        }
        answers.begin(place, Collections.emptyMap(), false, Objects.requireNonNull(standIn));
        return routing.begin(answers, false);
    }

    private void endTry(CallRouting.@Nullable Run outer) {
        if (routing != null) {
            routing.resume(outer);
        }
    }

    /** Gives the answers that the last live command or step has added to the log, once. */
    public List<Answers> drainChanges() {
        List<Answers> drained = undrained == 0 ? Collections.emptyList() : changes;
        undrained = 0;
        return drained;
    }

    /** Hears that live play goes on from an earlier tick. */
    public void onBranch() {
        restating = true;
    }

    /** How often a recorded proxy has answered outside a tick. */
    public long unrecordedAnswers() {
        return routing == null ? 0 : routing.unrecordedAnswers();
    }

    /** Whether the game has done what no load can take back, since {@link #takeIrreversible}. */
    public boolean isMarkedIrreversible() {
        return routing != null && routing.isMarkedIrreversible();
    }

    public boolean takeIrreversible() {
        boolean marked = isMarkedIrreversible();
        if (routing != null) {
            routing.clearIrreversible();
        }
        return marked;
    }

    private static int placeOf(TickLog<?> commands, long index) {
        return (int) (index - commands.indexOf(commands.tick(index))) + 1;
    }

    private void play(long tick, int place, boolean shown, MissHandler handler, Runnable action) {
        if (routing == null) {
            action.run();
            return;
        }
        answers.begin(place, cursor.at(tick), false, null);
        CallRouting.Run outer = routing.begin(answers, shown);
        try {
            action.run();
        } finally {
            routing.resume(outer);
            // If the game has thrown too, that is the likely reason.
            String miss = answers.firstMiss();
            if (miss != null) {
                handler.onMiss(tick, miss);
            }
        }
    }

    private CallRouting.@Nullable Run beginLive(CallRouting calls, long tick, int place) {
        answers.begin(place, cursor.at(tick), true, standIn);
        return calls.begin(answers, standIn == null);
    }

    private void record(long tick, long commands) {
        changes.clear();
        answers.findChanges(commands, restating, changes);
        for (int i = 0; i < changes.size(); i++) {
            log.add(tick, changes.get(i));
        }
        undrained = changes.size();
    }

    private void add(long tick, Answers more) {
        changes.add(more);
        log.add(tick, more);
        undrained++;
    }
}
