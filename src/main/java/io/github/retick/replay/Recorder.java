package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.AnswerLog;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.HeldAnswers;
import io.github.retick.replay.internal.LiveRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.RecordingObserver;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.TickClock;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a live game and records it.
 *
 * <pre>{@code
 * Recorder<Bike> recorder = Recorder.start(race, RecordingInfo.of("race", "1.0", 60, seed));
 * recorder.execute(new Turn(-1));   // on each tick: the commands,
 * recorder.step();                  // then the step
 * Recording<Bike> recording = recorder.stop();
 * }</pre>
 *
 * <p>A bad argument changes nothing. An exception from a command or from the simulation ends the recording, and {@link
 * #stop} then gives the ticks completed, marked incomplete, and the {@link Recording#failure}. A command or a step that calls back into the recorder gets
 * an {@link IllegalStateException}, as does any call that would change a recording that has ended.
 *
 * <p>A recorder may share its world, or captured static fields, with a replay such as a kill cam. It gets its own state
 * back when it is next given a command, a step or a rewind. In a world without a state, those calls then throw {@link
 * IllegalStateException}, and {@link #stop} gives all that was recorded.
 *
 * <p>Not thread-safe: use it from the game loop's thread.
 *
 * @param <T> what the commands act on
 */
public final class Recorder<T> {
    private final Timeline<T> timeline;
    private final RecordingInfo info;
    private final ListenerList<RecordingObserver> observers = new ListenerList<>();

    /** Null for a world without a state. */
    private final @Nullable LiveStates states;

    private RecorderPhase phase = RecorderPhase.READY;

    private @Nullable Consumer<? super ICommand<? super T>> check;

    @SuppressWarnings("unchecked") // An invoker that feeds this recorder has commands that accept a T.
    private final FeedingInvokers invokers =
            new FeedingInvokers(this, command -> beforeInvokerRuns((ICommand<? super T>) command));

    /** Of the last command that {@link #record} was given, and so of the next that an invoker runs. */
    private int recordedPlayer;

    /** The count of answers outside a tick when an invoker last began on a command, or -1. */
    private long answersBeforeInvoker = -1;

    private @Nullable FrozenRecording<T> result;
    private @Nullable Throwable failure;

    Recorder(Timeline<T> timeline, RecordingInfo info) {
        this.timeline = timeline;
        this.info = info;
        states = timeline.states == null ? null : new LiveStates(timeline.contents, timeline.states, observers);
        setChecksumInterval(TickClock.ticksInSecond(info.tickRate()));
        timeline.dropFuture();
        timeline.verifier.forgetDesync();
        timeline.verifier.setMode(Verifier.Mode.LIVE);
        timeline.tenancy.setDriver(new Steering());
    }

    /** Starts at tick 0, from the simulation's present state. */
    public static <T> Recorder<T> start(Simulation<T> simulation, RecordingInfo info) {
        Objects.requireNonNull(info, "info");
        return new Recorder<>(
                new Timeline<>(new MutableRecording<>(), info, simulation, null, new TickListeners()), info);
    }

    /**
     * Plays the commands of an old recording in a new world, under today's rules, and records that, with fresh checksums.
     * <b>It proves nothing about the old one:</b> no checksum is compared, and play may take another course. The
     * metadata {@code rerecordedFrom} says so, and gives the old rules version.
     *
     * <p>Play starts from the old recording's state, as a replay does. If that no longer loads, this throws;
     * see {@link #rerecordFromWorld}.
     *
     * <p>A command that is now refused is left out, with its undo, and the metadata {@code rerecordedWithout} counts them.
     * The ticks of a failure are played too, and if the game throws, the result has that {@link Recording#failure}.
     */
    public static <T> Recording<T> rerecord(Recording<T> old, Simulation<T> freshWorld, String rulesVersion) {
        return Rerecording.run(FrozenRecording.of(old), freshWorld, rulesVersion, true);
    }

    /**
     * Does as {@link #rerecord}, but starts from the world as it is given, and drops the old starting state. Use it where
     * that no longer loads, or where new rules start a game otherwise.
     *
     * @throws IllegalArgumentException if the old recording lacks the commands from tick 0 on, as a clip does
     */
    public static <T> Recording<T> rerecordFromWorld(
            Recording<T> old, Simulation<T> startingWorld, String rulesVersion) {
        return Rerecording.run(FrozenRecording.of(old), startingWorld, rulesVersion, false);
    }

    /**
     * Plays a recording in a new world, and records it again with states and checksums of today's classes, in today's format.
     * Unlike {@link #rerecord}, it compares every checksum on the way, so the result is known to be the same game. Run it on
     * a captured recording that has no schema, before the classes change.
     *
     * @throws DesyncException if the game does not play as it was recorded
     * @throws IllegalStateException if the starting state does not load, or the checksums count a field that is gone
     */
    public static <T> Recording<T> rewrite(Recording<T> old, Simulation<T> freshWorld) {
        return Rerecording.rewrite(FrozenRecording.of(old), freshWorld);
    }

    /** Runs and records a command of player 0. Returns false if it was refused, and nothing changed. */
    public boolean execute(ICommand<? super T> command) {
        return execute(0, command);
    }

    /**
     * Runs and records a command. Returns false if it was refused, and nothing changed.
     *
     * <p>A macro that is refused partway is not recorded, so its inverses must put back everything, id counters and
     * random numbers too. An AI that runs outside the step issues its commands here, as a player does.
     *
     * @param player from 0 to 65,535; players need not be declared
     */
    public boolean execute(int player, ICommand<? super T> command) {
        admit(player, command);
        hold();
        T target = timeline.simulation.target(player);
        check(command, target);
        phase = RecorderPhase.BUSY;
        try {
            boolean ran = timeline.inverses == null
                    ? timeline.runner.tryLive(tick(), timeline.commandsInTick(), command, target)
                    : timeline.inverses.tryRun(command, target, timeline.nextCommand());
            if (ran) {
                tellOfAnswers();
                append(player, command);
            }
            phase = RecorderPhase.READY;
            return ran;
        } catch (Throwable thrown) {
            TickLog<ICommand<? super T>> ran = commandsOfTick();
            ran.add(tick(), player, command);
            fail(thrown, tick(), ran);
            throw thrown;
        }
    }

    /** Records a command of player 0 that has already been run, as in {@code invoker.onApplied(recorder::record)}. */
    public void record(ICommand<? super T> command) {
        record(0, command);
    }

    /**
     * Records a command that has already been run. If a journal or the command check refuses it, it is taken back, and the refusal is
     * thrown. Where it has no inverse and the world has no state, the recording ends instead.
     */
    public void record(int player, ICommand<? super T> command) {
        admit(player, command);
        if (!invokers.admit(command)) {
            return;
        }
        recordedPlayer = player;
        try {
            // Any other command may have handed its own objects to the world by now.
            boolean keepsItsObjects = !observers.isEmpty() && command instanceof UndoableCommand;
            check(command, keepsItsObjects ? timeline.simulation.target(player) : null);
            if (answersBeforeInvoker >= 0 && timeline.runner.unrecordedAnswers() != answersBeforeInvoker) {
                throw new IllegalStateException(
                        Text.show(command) + " has made a recorded call while an invoker ran it,"
                                + " so a replay would lack the answer. Ask first, and put the answer into the command.");
            }
            timeline.tenancy.onRunElsewhere();
        } catch (RuntimeException refusal) {
            takeBack(player, command, refusal);
            throw refusal;
        } finally {
            answersBeforeInvoker = -1;
        }
        if (timeline.inverses != null) {
            timeline.inverses.noteRun(command, timeline.nextCommand());
        }
        append(player, command);
    }

    /** Steps the simulation, which ends the present tick. */
    public void step() {
        checkReady();
        hold();
        phase = RecorderPhase.BUSY;
        try {
            timeline.stepLive();
            tellOfAnswers();
            if (states != null) {
                states.onStep(tick());
            }
        } catch (Throwable thrown) {
            fail(thrown, tick(), timeline.isLost() ? commandsOfTick() : null);
            throw thrown;
        }
        phase = RecorderPhase.TELLING;
        try {
            observers.tell((observer, tick, none) -> observer.onStep(tick), tick(), this);
            timeline.listeners.onTick(tick() - 1, TickCause.LIVE);
        } finally {
            stopTelling();
        }
    }

    /**
     * Goes back to the state before the commands of {@code tick}, drops all that followed, and plays on from there.
     *
     * <p>A world with a state is checked first: the recorded ticks are played on from there to the next checksum or
     * checkpoint, or to the present, and must give the same again. If that fails, or if the game or a listener throws, the world and
     * the recording are as they were, and play can go on.
     *
     * @throws DesyncException if the game would not land in the state that it had, as when {@code save} leaves out a field
     * @throws IllegalArgumentException unless the tick is from {@link #startTick} to {@link #tick}
     * @throws IllegalStateException if the simulation cannot go back that far; nothing has then changed
     */
    public void rewindTo(long tick) {
        checkReady();
        long from = tick();
        if (tick < startTick() || tick > from) {
            throw new IllegalArgumentException(
                    "cannot rewind to tick " + tick + ": the recording runs from " + startTick() + " to " + from);
        }
        invokers.checkRewind();
        hold();
        timeline.checkReachable(tick);
        Detours<T> detours = timeline.liesBehind(tick) ? timeline.detours : null;
        try {
            rerun(() -> {
                if (detours == null) {
                    timeline.moveTo(tick, TickCause.RESIMULATION, true);
                } else {
                    detours.rewind(tick);
                }
            });
        } catch (DesyncException desync) {
            throw isRecording() ? desync.refusing("cannot rewind to tick " + tick) : desync;
        }
        timeline.dropFuture();

        phase = RecorderPhase.TELLING;
        try {
            observers.tell(observer -> observer.onRewind(tick));
            invokers.onRewind(tick);
            tellOfRewind(tick, detours != null);
        } finally {
            stopTelling();
        }
    }

    /**
     * Names the present tick, so that a replay can seek it. A listener may do this too. For a tick that a rewind runs
     * again it is ignored, because that tick keeps the markers that it had.
     */
    public void mark(String name) {
        if (isTellingOfRewind()) {
            return;
        }
        checkBetweenTicks();
        timeline.contents.addMarker(tick(), name);
        observers.tell(RecordingObserver::onMarker, tick(), name);
    }

    /** The present tick, with which the next command is stamped. */
    public long tick() {
        return timeline.tick();
    }

    /** The earliest tick that is kept: 0, unless there is a maximum length or a clip was taken over. */
    public long startTick() {
        return timeline.contents.start();
    }

    /**
     * The earliest tick that {@link #rewindTo} can reach now, or the present tick if the game cannot go back. It is after
     * {@link #startTick} once the game has done something {@linkplain io.github.retick.sim.ExternalCalls#markIrreversible irreversible}.
     */
    public long rewindLimit() {
        return timeline.earliestReachable();
    }

    /** What is being recorded. */
    public RecordingInfo info() {
        return info;
    }

    /** Says whether recording goes on: it has neither been stopped nor ended in an exception. */
    public boolean isRecording() {
        return phase != RecorderPhase.ENDED;
    }

    /**
     * Returns the recording so far, without stopping. It costs one save, and commands are shared, so a timeline may ask
     * on every frame.
     *
     * <p>Under a maximum length, it makes the state of the first tick as {@link #clip} does. But when it is asked again
     * within 64 ticks, it runs nothing if it can start at a checkpoint instead, which is at most 63 ticks later.
     */
    public Recording<T> recording() {
        return result != null ? result : timeline.clips.soFar(tick(), present());
    }

    /**
     * Returns the ticks from {@code from} to {@code to}, clamped to what is kept, as a recording that plays by itself.
     * It holds no command, answer, state or marker from before its first tick, unless the game is {@linkplain
     * io.github.retick.sim.ExternalCalls#markIrreversible irreversible}.
     *
     * <p>To make that tick's state, it runs the ticks around it again in the world, and then loads the present state. Listeners
     * hear only the last two ticks once more, as {@link TickCause#RESIMULATION}, and so drop the effects that were raised.
     *
     * @throws DesyncException if those ticks do not give the same again; the recorder can go on
     * @throws IllegalStateException if the simulation has no state, and commands come before {@code from}
     * @throws IllegalArgumentException if {@code from} is after {@code to}
     */
    public Recording<T> clip(long from, long to) {
        if (result != null) {
            return timeline.clips.cut(from, to, Clips.End.of(result));
        }
        long limit = isTellingOfRewind() ? tick() : Long.MAX_VALUE;
        return timeline.clips.cut(Math.min(from, limit), Math.min(to, limit), present());
    }

    /** Stops, without a step, and returns the recording. Later calls return the same one. */
    public Recording<T> stop() {
        if (result != null) {
            return result;
        }
        checkReady();
        Integer finalChecksum;
        try {
            finalChecksum = timeline.checksum();
            if (states != null && finalChecksum != null && timeline.tenancy.lease.isHeld()) {
                states.onStop(tick(), finalChecksum);
            }
        } catch (Throwable thrown) {
            fail(thrown, tick(), null);
            throw thrown;
        }
        return end(new Clips.End<>(tick(), finalChecksum, true, null));
    }

    /**
     * Sets the ticks between checksums, or 0 for none but the final one. The default is a second's worth. A shorter
     * interval narrows down a desync, and costs one save each time.
     */
    public void setChecksumInterval(long ticks) {
        LiveStates.checkAtLeast(0, ticks, "the checksum interval");
        if (states != null) {
            states.checksumInterval = ticks;
        }
    }

    /**
     * Sets the ticks between seek points, or 0 for no more, which is the default. A seek point is a state that goes into
     * the recording and its files, so that a replay can seek at once and name the fields of a desync. Each takes the
     * memory of what has changed since the last.
     *
     * @throws IllegalStateException if the simulation has no state
     */
    public void setSeekPointInterval(long ticks) {
        LiveStates.checkAtLeast(0, ticks, "the interval of seek points");
        if (ticks > 0) {
            requireStates("a seek point").seekPointInterval = ticks;
        } else if (states != null) {
            states.seekPointInterval = 0;
        }
    }

    /**
     * Passes each command to {@code check} before it runs. With {@code codec::check}, a command that cannot be saved
     * fails when it is issued, as it does by itself while there is a journal. Null removes the check.
     */
    public void setCommandCheck(@Nullable Consumer<? super ICommand<? super T>> check) {
        this.check = check;
    }

    /**
     * Keeps only the last {@code ticks}, in constant memory.
     *
     * @throws IllegalStateException if the simulation has no state from which the rest could be replayed
     */
    public void setMaxLength(long ticks) {
        checkReady();
        LiveStates.checkAtLeast(1, ticks, "the maximum length");
        requireStates("a maximum length").setMaxLength(ticks, tick());
    }

    /** Bounds the memory of the checkpoints that rewinds and clips start from: 64 MiB by default, and 0 for none. */
    public void setCheckpointBudget(long bytes) {
        timeline.setCheckpointBudget(bytes);
    }

    /** The memory that checkpoints take now, in bytes. */
    public long checkpointBytes() {
        return timeline.checkpointBytes();
    }

    /** Adds a listener. If it throws on hearing of a rewind's ticks, other than the last, that rewind does not happen. */
    public Subscription addListener(TickListener listener) {
        return timeline.listeners.add(listener);
    }

    /**
     * The recording, to follow its every change.
     *
     * @hidden For journals. Its type is not exported, and it is not API.
     */
    public LiveRecording live() {
        return new LiveRecording() {
            @Override
            public RecordingInfo info() {
                return info;
            }

            @Override
            public Subscription observe(RecordingObserver observer) {
                checkBetweenTicks();
                observer.onAttach(timeline.clips.whole(new Clips.End<>(tick(), null, false, null)));
                return observers.add(observer);
            }
        };
    }

    /**
     * Has these answer the game's recorded calls from now on, in place of the real objects.
     *
     * @hidden For searches. Its type is not exported, and it is not API.
     */
    public void answerFrom(HeldAnswers outside) {
        timeline.runner.answerFrom(outside);
    }

    /** Its contents may reach back beyond the start. */
    Timeline<T> timeline() {
        return timeline;
    }

    /** Where the recording ends for now. During a rewind it still holds the future, of which not even this tick's commands have run. */
    private Clips.End<T> present() {
        if (isTellingOfRewind()) {
            return Clips.End.open();
        }
        checkBetweenTicks();
        return new Clips.End<>(tick(), timeline.checksum(), true, null);
    }

    /** The jump is told even if a listener throws on hearing of the last tick, because the rewind has happened. */
    private void tellOfRewind(long tick, boolean checked) {
        try {
            if (checked) {
                rerun(timeline::tellOfLanding);
            }
        } finally {
            timeline.listeners.onJump(tick);
        }
    }

    private void stopTelling() {
        // A listener's clip ends the recording if the world then fails to load.
        phase = phase == RecorderPhase.ENDED ? phase : RecorderPhase.READY;
    }

    private void hold() {
        timeline.tenancy.hold();
    }

    private void beforeInvokerRuns(ICommand<? super T> command) {
        if (!timeline.tenancy.isHeldByLiveGame()) {
            hold();
        }
        check(command, observers.isEmpty() ? null : timeline.simulation.target(recordedPlayer));
        answersBeforeInvoker = timeline.runner.unrecordedAnswers();
    }

    /** Runs ticks again. If the world is then in no known state, the recording ends. */
    private void rerun(Runnable action) {
        RecorderPhase before = phase;
        long from = tick();
        phase = RecorderPhase.REWINDING;
        try {
            action.run();
        } catch (Throwable thrown) {
            if (before != RecorderPhase.ENDED && isRecording() && (timeline.isLost() || tick() != from)) {
                fail(thrown, from, null);
            }
            throw thrown;
        } finally {
            phase = isRecording() ? before : RecorderPhase.ENDED;
        }
    }

    private void check(ICommand<? super T> command, @Nullable T target) {
        if (check != null) {
            check.accept(command);
        }
        if (!observers.isEmpty()) {
            observers.tell(observer -> observer.check(command, target));
        }
    }

    /** Puts the world back as it was before a command that has run and cannot be recorded, or else ends the recording. */
    private void takeBack(int player, ICommand<? super T> command, RuntimeException refusal) {
        if (invokers.takeBack(refusal)) {
            return;
        }
        if (states == null && !(command instanceof UndoableCommand)) {
            fail(refusal, tick(), null);
            return;
        }
        phase = RecorderPhase.REWINDING;
        try {
            if (states != null) {
                timeline.tenancy.rebuild();
            } else {
                ((UndoableCommand<? super T>) command).undo(timeline.simulation.target(player));
            }
            phase = RecorderPhase.READY;
        } catch (Throwable thrown) {
            refusal.addSuppressed(thrown);
            fail(refusal, tick(), null);
        }
    }

    private void append(int player, ICommand<? super T> command) {
        timeline.append(player, command);
        if (!observers.isEmpty()) {
            observers.tell((observer, issuer, ran) -> observer.onCommand((int) issuer, ran), player, command);
        }
    }

    private void tellOfAnswers() {
        List<Answers> changes = timeline.runner.drainChanges();
        for (int i = 0; i < changes.size() && !observers.isEmpty(); i++) {
            observers.tell((observer, none, answers) -> observer.onAnswers(answers), 0, changes.get(i));
        }
    }

    private LiveStates requireStates(String what) {
        if (timeline.states != null && timeline.states.isIrreversible()) {
            throw new IllegalStateException(
                    what + " needs a state to start from, but the game has done what no load takes back");
        } else if (states == null) {
            throw new IllegalStateException(
                    what + " needs a state to start from. Make the simulation implement Restorable.");
        }
        return states;
    }

    private TickLog<ICommand<? super T>> commandsOfTick() {
        return timeline.contents.commands().between(tick(), tick() + 1);
    }

    private boolean isTellingOfRewind() {
        return phase == RecorderPhase.REWINDING && !timeline.isLost();
    }

    private void admit(int player, ICommand<? super T> command) {
        checkReady();
        MutableRecording.checkPlayer(player);
        Objects.requireNonNull(command, "command");
    }

    /** Lets a listener pass too. */
    private void checkBetweenTicks() {
        if (phase != RecorderPhase.TELLING) {
            checkReady();
        }
    }

    private void checkReady() {
        phase.checkReady(failure);
    }

    /** Ends the recording before the commands of {@code tick}. Those that {@code ran} are given if a command or the step threw. */
    private void fail(Throwable thrown, long tick, @Nullable TickLog<ICommand<? super T>> ran) {
        if (result != null) {
            return;
        }
        failure = thrown;
        AnswerLog answers = timeline.contents.answers();
        TickLog<Answers> ofFailure = answers.since(ran == null ? Long.MAX_VALUE : tick);
        timeline.contents.rewindTo(tick);
        observers.tell(observer -> observer.onRewind(tick));
        ofFailure.visit(ofFailure.first(), Long.MAX_VALUE, (index, stamped, player, answer) -> {
            answers.add(tick, answer);
            observers.tell(observer -> observer.onAnswers(answer));
        });
        try {
            end(new Clips.End<>(
                    tick,
                    null,
                    false,
                    ran == null ? null : new RecordedFailure<>(tick, RecordedFailure.describe(thrown), ran)));
        } catch (RuntimeException fromListener) {
            thrown.addSuppressed(fromListener);
        }
    }

    private Recording<T> end(Clips.End<T> end) {
        phase = RecorderPhase.ENDED;
        FrozenRecording<T> recording = timeline.clips.wholeOrNearest(end.tick(), end);
        timeline.tenancy.retire();
        result = recording;
        invokers.release();
        observers.tell(observer -> observer.onEnd(recording));
        timeline.listeners.onFinished();
        return recording;
    }

    private final class Steering implements Tenancy.Driver {
        @Override
        public boolean isMidTick() {
            return phase == RecorderPhase.BUSY || (phase == RecorderPhase.REWINDING && timeline.isLost());
        }

        @Override
        public void rerun(Runnable action) {
            Recorder.this.rerun(action);
        }

        @Override
        public boolean isLive() {
            return isRecording();
        }
    }
}
