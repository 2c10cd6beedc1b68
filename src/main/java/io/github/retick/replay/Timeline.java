package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.replay.internal.TickRunner;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.ObjectWorld;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A world at one position in a recording, and the ways to move it. A recorder and a replayer each steer one. */
final class Timeline<T> {
    /** Runs the recorded commands of an upload, in place of their own {@code execute}. */
    interface Referee<T> {
        /** Judges and runs the next command that has never run. Returns why it is not allowed, or null. */
        @Nullable
        String judge(long index, int player, ICommand<? super T> command, Timeline<T> timeline);

        boolean hasJudged(long index);

        /** Hears that the commands from this index on are played live, and need no judging. */
        void dropFrom(long index);

        /** What has the effect that a command had, or would have if it is allowed. */
        ICommand<? super T> asRun(long index, ICommand<? super T> command);
    }

    /** A move back by at most this many ticks is taken for reverse play, and prepares for more of it. */
    private static final int SHORT_HOP = 32;

    /** Stands for the destination of such a move. */
    private static final long HOP = -1;

    // What stands in place of quickUntil during a quick step.
    private static final long IN_QUICK_STEP = -1;
    private static final long IN_LAST_QUICK_STEP = -2;

    final MutableRecording<T> contents;
    final Simulation<T> simulation;
    final TickRunner<T> runner;
    final TickListeners listeners;
    final Verifier verifier;
    /** Null for a world without a state. */
    final @Nullable RestartPoints states;
    /** Null unless the world has no state and only commands change it. */
    final @Nullable Inverses<T> inverses;

    /** Null for a world without a state. */
    final @Nullable Detours<T> detours;

    final Clips<T> clips;
    final Tenancy tenancy;

    private final TickLog<ICommand<? super T>> commands;
    private final TickLog.Visitor<ICommand<? super T>> player;
    private final TickRunner.MissHandler onMiss = this::onMiss;
    private final TickRunner.MissHandler onMissInDetour = this::onMissInDetour;
    private final TickLog.Visitor<ICommand<? super T>> rerunner = this::rerunCommand;
    private final TickLog.Window<ICommand<? super T>> window = new TickLog.Window<>();

    /** Null if the recording is trusted. */
    private final @Nullable Referee<T> referee;

    /** Listeners do not hear of the tick that leads to this state. */
    private long withheld = -1;

    /** Ticks before this one need nothing but their commands and a step. */
    private long quickUntil;

    private long tick;
    /** The index of the next command to run. */
    private long next;
    /** The next tick that may have a checksum to compare or a checkpoint to take. */
    private long due;
    /** Where the run that is under way will stop, or {@link #HOP}. */
    private long destination;

    /** Set while the game's code runs, and so still set if it has thrown, which leaves the world in no known state. */
    private boolean lost;

    /** Whether the player sees the ticks that are being run. */
    private boolean shown;

    /**
     * Puts the world in the recording's starting state; if the recording has none, the world's present state becomes it.
     *
     * @param referee given for a recording that is not trusted, from which no state is then loaded
     */
    Timeline(
            MutableRecording<T> contents,
            RecordingInfo info,
            Simulation<T> simulation,
            @Nullable Referee<T> referee,
            TickListeners listeners) {
        runner = new TickRunner<>(simulation, contents.answers());
        this.listeners = listeners;
        player = referee == null ? this::runCommand : this::runIfAllowed;
        this.referee = referee;
        this.contents = contents;
        this.simulation = simulation;
        commands = contents.commands();
        tick = contents.origin();
        next = commands.first();
        verifier = new Verifier(
                contents.checksums(),
                tick,
                this::describeDesync,
                () -> requireStates().world.isComparable());
        Restorable state = simulation.state();
        if (state == null && contents.state() != null) {
            throw new IllegalArgumentException("the recording has a starting state, which "
                    + simulation.getClass().getName() + " cannot load. Make it implement Restorable.");
        }
        tenancy = new Tenancy(this, state);
        states = state == null
                ? null
                : RestartPoints.open(contents, info, state, runner, verifier, tenancy.lease, referee == null);
        if (states == null) {
            tenancy.lease.open(new ObjectTable());
        }
        detours = states == null ? null : new Detours<>(this, states);
        clips = new Clips<>(this, info);
        inverses = state == null && simulation instanceof ObjectWorld ? new Inverses<>() : null;
        due = states == null ? Long.MAX_VALUE : tick + 1;
    }

    long tick() {
        return tick;
    }

    long nextCommand() {
        return next;
    }

    boolean isLost() {
        return lost || isInQuickStep();
    }

    /** Says that the game's code is about to run outside a move, or that the world is in the state of this position again. */
    void setLost(boolean lost) {
        this.lost = lost;
        if (states != null) {
            states.world.onChange();
        }
    }

    /** Takes up a position that it has had, whose state the caller loads. */
    void standAt(long position, long nextCommand) {
        tick = position;
        next = nextCommand;
        due = tick + 1;
    }

    RestartPoints requireStates() {
        return Objects.requireNonNull(states);
    }

    /** The checksum of the state at this position, or null if the world has no state that can be saved. */
    @Nullable
    Integer checksum() {
        if (states == null || states.isGivenUp()) {
            return null;
        }
        Integer parked = tenancy.parkedChecksum();
        if (parked != null) {
            return parked;
        }
        tenancy.hold();
        states.world.onChange();
        try {
            return states.world.checksum();
        } catch (RuntimeException failure) {
            states.giveUpOrThrow(failure);
            return null;
        }
    }

    /** Adds a command that has been run at the end of the recording, where the world stands. */
    void append(int player, ICommand<? super T> command) {
        contents.addPlayer(player);
        commands.add(tick, player, command);
        next++;
    }

    /** Runs what is left of the last tick's commands, with no step. */
    void runTail(boolean isShown) {
        tenancy.hold();
        shown = isShown;
        lost = true;
        next = commands.visit(next, tick + 1, player);
        lost = false;
    }

    /** Runs the ticks that ended in an exception, which lie beyond the end. Whatever happens, the world is then lost. */
    void runFailure(RecordedFailure<T> failure) {
        tenancy.hold();
        lost = true;
        Ticks.runFailure(failure, runner, tick, onMiss);
    }

    /** The number of commands that the present tick has had, as far as the answers of its calls need it. */
    long commandsInTick() {
        return runner.hasCalls() ? next - commands.indexOf(tick) : 0;
    }

    /** Steps a live game, whose commands have run. The recorder sees to all that is saved. */
    void stepLive() {
        lost = true;
        runner.stepLive(tick, commandsInTick());
        tick++;
        lost = false;
        due = Math.max(due, tick + 1);
    }

    /** Runs one tick, and tells no listener. */
    void step() {
        destination = tick + 1;
        runStretch(tick + 1, true);
    }

    /** Opens a short way for the ticks before {@code end} on which nothing is due and nobody listens. Any other move must close it first. */
    void allowQuickSteps(long end) {
        if (referee == null
                && inverses == null
                && !runner.hasCalls()
                && listeners.isEmpty()
                && tenancy.lease.isHeld()) {
            window.open(commands, next);
            quickUntil = Math.max(0, Math.min(window.endTick(), Math.min(end, due) - 1));
        }
    }

    void forbidQuickSteps() {
        quickUntil = isInQuickStep() ? IN_LAST_QUICK_STEP : 0;
    }

    boolean isInQuickStep() {
        return quickUntil < 0;
    }

    /** Runs a tick the short way, if that is open. Its few stores are most of its cost, so one field says both that it is under way and that it may go on. */
    boolean stepQuickly() {
        long now = tick;
        long until = quickUntil;
        if (now >= until) {
            return false;
        }
        quickUntil = IN_QUICK_STEP;
        try {
            for (long index = next; window.isAt(index, now); next = ++index) {
                T target = simulation.target(window.player(index));
                window.get(index).execute(target);
            }
            simulation.step(now);
        } catch (Throwable thrown) {
            lost = true;
            quickUntil = 0;
            throw thrown;
        }
        tick = now + 1;
        if (quickUntil == IN_QUICK_STEP) {
            quickUntil = until;
        } else {
            endQuickSteps(now);
        }
        return true;
    }

    /** The game has added a listener during a quick step, who is to hear of it. */
    private void endQuickSteps(long now) {
        quickUntil = 0;
        tenancy.rerun(() -> listeners.onTick(now, TickCause.PLAYBACK));
    }

    /** Runs every tick before {@code to}. */
    void run(long to, TickCause cause) {
        destination = to;
        runOn(to, cause);
    }

    private void runOn(long to, TickCause cause) {
        while (tick < to) {
            runStretch(listeners.isEmpty() ? Math.min(to, due) : tick + 1, cause.isShown());
            if (tick != withheld) {
                listeners.onTick(tick - 1, cause);
            }
        }
    }

    /** Throws if the simulation has no way back at all, which it needs in order to do {@code what}. */
    void checkCanGoBack(String what) {
        if (states == null && inverses == null) {
            throw new IllegalStateException(
                    "cannot " + what + ", because the simulation has no state. Make it implement"
                            + " Restorable; or, if only commands change it, use Simulation.of and reversible commands."
                            + " A replay that is opened with a supplier of worlds goes back in a new one.");
        }
    }

    /** The earliest tick that the world can be in again, or else its present one. */
    long earliestReachable() {
        long earliest = states != null
                ? states.earliestLoadable()
                : inverses == null
                        ? tick
                        : inverses.barrier() < commands.first() ? 0 : commands.tick(inverses.barrier()) + 1;
        return Math.min(tick, Math.max(contents.start(), earliest));
    }

    /** Throws if the state before the commands of {@code target} cannot be reached. */
    void checkReachable(long target) {
        tenancy.hold();
        if (!liesBehind(target)) {
            return;
        } else if (states != null) {
            states.checkLoadable(target);
            return;
        }
        if (lost) {
            throw new IllegalStateException(
                    "cannot go on after the game threw, because it has no state to load. Make it implement Restorable.");
        }
        checkCanGoBack("go back to tick " + target);
        if (inverses != null && commands.indexOf(target) <= inverses.barrier()) {
            throw new IllegalStateException("cannot go back to tick " + target + ", because the inverse of "
                    + Text.show(commands.get(inverses.barrier())) + " at tick " + commands.tick(inverses.barrier())
                    + " is not known. Execute it as a ReversibleCommand, or make the target implement Restorable.");
        }
    }

    /** Says whether {@link #checkReachable} would pass. */
    boolean canReach(long target) {
        return !liesBehind(target)
                || (states != null
                        ? target >= states.earliestLoadable()
                        : !lost && inverses != null && commands.indexOf(target) > inverses.barrier());
    }

    /** Says whether the world must go back to reach the state before the commands of {@code target}. */
    boolean liesBehind(long target) {
        return lost || target < tick || (target == tick && next > commands.indexOf(tick));
    }

    /** The tick from which a move to {@code target}, which is reachable, would begin to run. */
    long bestStart(long target, boolean skipping) {
        return states == null
                ? Math.min(tick, target)
                : states.bestStart(target, liesBehind(target) ? -1 : tick, skipping);
    }

    private void approach(long target, boolean skipping) {
        if (states != null) {
            long from = bestStart(target, skipping);
            if (from > tick || liesBehind(target)) {
                ChainedState point = states.soundSeekPoint(from);
                Checkpoint checkpoint = states.checkpoints.floor(from);
                lost = true;
                if (point == null) {
                    states.world.load(checkpoint.state, checkpoint.objects);
                } else if (!states.tryLoadSeekPoint(point)) {
                    approach(target, false);
                    return;
                }
                tick = point == null ? checkpoint.tick() : from;
                next = commands.indexOf(tick);
                due = tick + 1;
                lost = false;
            }
        } else if (inverses != null && liesBehind(target)) {
            lost = true;
            for (long stop = commands.indexOf(target); next > stop; next--) {
                inverses.takeBack(commands.get(next - 1), simulation.target(commands.player(next - 1)));
            }
            tick = target;
            lost = false;
        }
    }

    /**
     * Moves to the state before the commands of {@code target}, which is reachable.
     *
     * @param skipping whether it may start from a seek point
     */
    void moveTo(long target, TickCause cause, boolean skipping) {
        boolean shortHop = target <= tick && tick - target <= SHORT_HOP;
        approach(target, skipping);
        destination = shortHop ? HOP : target;
        if (states != null) {
            states.checkpoints.onMove(tick, shortHop);
            while (shortHop && tick < target && !states.isGivenUp()) {
                runOn(states.checkpoints.nextLanding(tick, target), cause);
                if (tick < target) {
                    tenancy.hold();
                    states.keep(tick);
                }
            }
        }
        runOn(target, cause);
        tenancy.hold();
    }

    /** Moves as a rewind does, but leaves the last tick for {@link #tellOfLanding}. */
    void moveAndWithholdLastTick(long target) {
        withheld = target;
        try {
            moveTo(target, TickCause.RESIMULATION, true);
        } finally {
            withheld = -1;
        }
    }

    /** Tells of the tick that leads to this state as run again, so that listeners drop what unseen ticks have raised. */
    void tellOfLanding() {
        listeners.onTick(Math.max(0, tick - 1), TickCause.RESIMULATION);
    }

    /** Plays on to {@code target} in the direction of a move back, whose checkpoints it leaves alone. */
    void runOnInReverse(long target) {
        destination = HOP;
        runOn(target, TickCause.RESIMULATION);
    }

    /** Runs the commands of a tick, wherever the world stands. */
    void runCommandsOf(long stamped) {
        commands.visit(commands.indexOf(stamped), stamped + 1, rerunner);
    }

    /** Runs the commands and the step of a tick, wherever the world stands. */
    void runTick(long stamped) {
        runCommandsOf(stamped);
        runner.step(stamped, false, onMissInDetour);
    }

    /** Runs those of the present tick again, if they have run. */
    void runCommandsOfPresent() {
        if (next > commands.indexOf(tick)) {
            runCommandsOf(tick);
        }
    }

    /** Makes the present position the end. */
    void dropFuture() {
        contents.dropAfter(tick, next);
        contents.branchAt(tick);
        runner.onBranch();
        if (referee != null) {
            referee.dropFrom(next);
        }
        if (states != null) {
            states.checkpoints.dropAfter(tick);
            states.seekPoints.onLive(tick);
            states.world.onLive();
        }
        if (inverses != null) {
            inverses.dropFuture();
        }
    }

    void setCheckpointBudget(long bytes) {
        if (bytes < 0) {
            throw new IllegalArgumentException("the checkpoint budget must not be negative, but is " + bytes);
        }
        if (states != null) {
            states.checkpoints.setBudget(bytes, tick);
        }
    }

    long checkpointBytes() {
        return states == null ? 0 : states.checkpoints.bytes();
    }

    /** Runs the ticks before {@code to}, between which nothing is due. */
    private void runStretch(long to, boolean isShown) {
        tenancy.hold();
        shown = isShown;
        lost = true;
        next = commands.visit(next, to, player);
        stepTo(to);
        lost = false;
        if (tick >= due) {
            arrive();
        }
    }

    private void runCommand(long index, long stamped, int player, ICommand<? super T> command) {
        stepTo(stamped);
        if (inverses == null) {
            runner.execute(commands, index, player, command, shown, onMiss);
        } else {
            inverses.run(command, simulation.target(player), index);
        }
    }

    private void runIfAllowed(long index, long stamped, int player, ICommand<? super T> command) {
        Referee<T> judge = Objects.requireNonNull(referee);
        if (judge.hasJudged(index)) {
            runCommand(index, stamped, player, inverses == null ? judge.asRun(index, command) : command);
            return;
        }
        stepTo(stamped);
        @Nullable String[] fault = {null};
        runner.executeAs(commands, index, () -> fault[0] = judge.judge(index, player, command, this), shown, onMiss);
        if (inverses != null) {
            inverses.noteRun(command, index);
        }
        if (fault[0] != null) {
            verifier.rejectCommand(stamped, player, command, fault[0]);
        }
    }

    private void rerunCommand(long index, long stamped, int player, ICommand<? super T> command) {
        ICommand<? super T> run = referee == null ? command : referee.asRun(index, command);
        runner.execute(commands, index, player, run, false, onMissInDetour);
    }

    private void stepTo(long to) {
        // Not a counted loop, which the JIT would prepare for many rounds: most often there is one, or none.
        while (tick != to) {
            runner.step(tick, shown, onMiss);
            tick++;
            if (states != null && runner.hasCalls()) {
                states.onStep(tick);
            }
        }
    }

    private void onMiss(long at, String problem) {
        verifier.rejectCall(at, problem);
    }

    private void onMissInDetour(long at, String problem) {
        if (verifier.isOn()) {
            throw Verifier.missedCall(at, problem);
        }
    }

    private void arrive() {
        RestartPoints saved = Objects.requireNonNull(states);
        try {
            if (!saved.isGivenUp()) {
                compareAndKeep(saved);
            }
        } catch (RuntimeException failure) {
            saved.giveUpOrThrow(failure);
        }
        due = saved.isGivenUp() ? Long.MAX_VALUE : due;
    }

    private void compareAndKeep(RestartPoints saved) {
        saved.world.onChange();
        saved.seekPoints.onPlayed(tick);
        boolean hasChecksum = verifier.nextDue(tick) == tick;
        due = Math.min(verifier.nextDue(tick + 1), (tick / Checkpoints.INTERVAL + 1) * Checkpoints.INTERVAL);
        if (hasChecksum && verifier.isOn()) {
            saved.seekPoints.verify(tick);
        } else if (hasChecksum) {
            follow(saved, saved.seekPoints.toFollow(tick));
        }
        boolean keeps = tick % Checkpoints.INTERVAL == 0 && tick > saved.earliestLoadable();
        if (keeps && destination == HOP) {
            saved.checkpoints.passOnHop(tick);
        } else if (keeps) {
            saved.checkpoints.pass(tick, destination);
        }
    }

    private void follow(RestartPoints saved, @Nullable ChainedState point) {
        if (point != null) {
            lost = true;
            boolean loaded = saved.tryLoadSeekPoint(point);
            lost = false;
            if (loaded) {
                listeners.onJump(tick);
            }
        }
    }

    private String describeDesync(Verifier.Mode mode) {
        lost = true;
        // A live game cannot wait for a look ahead.
        String fields = mode == Verifier.Mode.OFF
                ? ""
                : DesyncReport.fields(this, Objects.requireNonNull(states), mode != Verifier.Mode.LIVE);
        lost = false;
        return fields + Objects.requireNonNull(states).world.advice();
    }
}
