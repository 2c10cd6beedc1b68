package io.github.retick.replay;

import io.github.retick.command.Subscription;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordedFailure;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.TickClock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays a recording into a world: at any speed, in either direction, and from any tick.
 *
 * <pre>{@code
 * Replayer<Bike> replayer = Replayer.open(recording, new Race(recording.info().seed()));
 * replayer.update(elapsedNanos);            // on each frame, or
 * Verdict verdict = replayer.playToEnd();   // all at once
 * }</pre>
 *
 * <p>Going back loads a checkpoint and runs forwards from it; a {@link Simulation#of(Object)} world without a state runs
 * inverses instead. Where neither is possible, it starts anew if it has a supplier of worlds; or else the call throws {@link
 * IllegalStateException}, and the replay stays where it was. Any call that runs ticks throws {@link DesyncException} at a checksum that does not match.
 *
 * <p>A replay may share its world, or captured static fields, with a recorder, a match or another replay. Each gets its own
 * state back when it is next moved. In a world without a state only the newest can move, and the others throw
 * {@link IllegalStateException}.
 *
 * <p>Not thread-safe: use it from the game loop's thread. Replayers of one recording are independent.
 *
 * @param <T> what the commands act on
 */
public final class Replayer<T> {
    private final FrozenRecording<T> recording;
    private final TickListeners listeners = new TickListeners();
    private final @Nullable Supplier<? extends Simulation<T>> worlds;
    private final Playhead<T> playhead;
    private final PlaybackClock clock;
    private final long firstCommand;
    private Timeline<T> timeline;
    private long checkpointBudget = -1;
    private boolean busy;
    private boolean takenOver;

    private Replayer(
            FrozenRecording<T> recording,
            Simulation<T> simulation,
            Timeline.@Nullable Referee<T> referee,
            @Nullable Supplier<? extends Simulation<T>> worlds) {
        this.worlds = worlds;
        this.recording = recording;
        timeline = new Timeline<>(recording.contents().copy(), recording.info(), simulation, referee, listeners);
        timeline.tenancy.setDriver(new Steering());
        playhead = new Playhead<>(timeline, recording, worlds == null ? null : () -> renew(worlds));
        clock = new PlaybackClock(playhead, recording);
        enter();
        try {
            timeline.run(recording.startTick(), TickCause.SEEK);
        } finally {
            busy = false;
        }
        firstCommand = timeline.nextCommand();
        setVerifying(true);
    }

    /**
     * Puts the simulation in the recording's starting state. If the recording has none, the simulation must be handed
     * over as it was when recording began.
     *
     * @throws IllegalArgumentException if the recording has a state and the simulation has none
     */
    public static <T> Replayer<T> open(Recording<T> recording, Simulation<T> simulation) {
        return new Replayer<>(FrozenRecording.of(recording), simulation, null, null);
    }

    /**
     * Opens a replay that can always go back. Where its world has no state to load, or has done something {@linkplain
     * ExternalCalls#markIrreversible irreversible}, it takes a new world, and plays from the start. Draw whichever {@link #simulation} gives.
     *
     * @param worlds makes a new world each time, as it was when recording began. The one before is never used again
     */
    public static <T> Replayer<T> open(Recording<T> recording, Supplier<? extends Simulation<T>> worlds) {
        return new Replayer<>(FrozenRecording.of(recording), worlds.get(), null, worlds);
    }

    /**
     * Opens a recording that is not to be trusted, such as an entry for a leaderboard. No state is ever loaded from it,
     * and a command that the game refuses is a desync. So is an inverse, unless it takes back a command that the same player
     * has run and not yet undone. So {@link Verdict#VERIFIED} means that its commands lead from
     * this very world to its end. The answers of its {@link ExternalCalls} are the sender's, as its commands are.
     *
     * <p>That verdict needs a world with a state, and a game that did not crash. A recording of play through an
     * invoker holds its undos and redos, which {@code canExecute} is never asked about. So this keeps a history for each
     * player, and accepts what that player's invoker could have done:
     *
     * <ul>
     *   <li>An undo takes back that player's last command, macro or merged step that has not been undone. A redo
     *       follows its undo.
     *   <li>No undo reaches past an irreversible command of that player, unless that command left the state as it was,
     *       like a chat line.
     *   <li>What runs is the inverse that this world has made, and not the one in the file.
     *   <li>A command that holds the inverse of an {@code UndoableCommand} in a field is refused, unless it is such an undo
     *       or redo itself.
     * </ul>
     *
     * <p>A recording does not show where a gesture began or was cancelled. So in rare tangles of cancelled gestures
     * and merged steps an honest redo is refused too, unless {@code canExecute} allows the merged command. Two things are
     * left to the game's rules:
     *
     * <ul>
     *   <li>The inverse that a {@code ReversibleCommand} returns is a registered command like any other: a file may hold a
     *       refund with no purchase. If it is only ever an inverse, let its {@code canExecute} return false. It is then
     *       accepted as the undo of the command that returned it, and nowhere else.
     *   <li>Any player may undo any reversible command, even some ticks later. If the game offers no undo, or a step
     *       makes a command final, write that command as a plain {@code ICommand}.
     * </ul>
     *
     * @throws IllegalArgumentException unless the recording starts at tick 0, in the state that the world is in
     */
    public static <T> Replayer<T> openFromStart(Recording<T> recording, Simulation<T> freshWorld) {
        if (recording.startTick() > 0) {
            throw new IllegalArgumentException(
                    "the recording starts at tick " + recording.startTick() + ", and not at the start of its game");
        }
        return new Replayer<>(FrozenRecording.of(recording), freshWorld, new UploadReferee<>(), null);
    }

    /**
     * Plays the ticks that {@code elapsedNanos} makes due at the present speed, unless paused.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public void update(long elapsedNanos) {
        TickClock.checkElapsed(elapsedNanos);
        enter();
        try {
            clock.play(elapsedNanos, timeline.tick());
        } finally {
            busy = false;
        }
    }

    /** Plays one tick forwards, paused or not. Returns false if the replay had finished. */
    public boolean step() {
        return timeline.stepQuickly() || stepSlowly();
    }

    private boolean stepSlowly() {
        enter();
        try {
            clock.settling = false;
            boolean moved = playhead.forward();
            timeline.allowQuickSteps(recording.endTick());
            return moved;
        } finally {
            busy = false;
        }
    }

    /** Goes one tick back, paused or not. Returns false if the replay was at its start. */
    public boolean stepBack() {
        enter();
        try {
            return playhead.back(1, false);
        } finally {
            busy = false;
        }
    }

    /** Plays all that is left, at once, and returns the {@link #verdict}. */
    public Verdict playToEnd() {
        enter();
        try {
            playhead.playToEnd();
            clock.rest();
        } finally {
            busy = false;
        }
        return verdict();
    }

    /**
     * Plays to the end, and then runs the tick that {@linkplain Recording#failure failed}, so that the game throws again.
     * The world is left as the exception left it, and any move brings it back. This never returns normally.
     *
     * @throws DesyncException if the game does not throw, as when the fault has been mended
     * @throws IllegalStateException if the recording has no failure
     */
    public void playToFailure() {
        RecordedFailure<T> failure = recording.recordedFailure();
        if (failure == null) {
            throw new IllegalStateException("the recording has no failure: no command or step threw");
        }
        enter();
        try {
            playhead.playInto(failure);
        } finally {
            busy = false;
        }
        throw new DesyncException(
                "the game did not throw again at " + failure + ". The fault has been mended, or it depends on"
                        + " something that is not recorded.",
                recording.endTick(),
                failure.tick() + 1);
    }

    /**
     * Moves to the state before the commands of {@code tick}. A tick before the recording means its start, and one
     * after it means its very end, with the tail run. Play that a seek point lets it skip is not verified.
     */
    public void seek(long tick) {
        seek(tick, TickLog.MAX_TICK, true);
    }

    /**
     * Moves to the first marker of that name.
     *
     * @throws IllegalArgumentException if there is none
     */
    public void seek(String marker) {
        seek(playhead.tickOf(marker));
    }

    /**
     * Does part of a {@link #seek(long)}, to spread it over frames: call it again until it returns 1. To verify a long
     * recording this way, seek {@code Long.MAX_VALUE}, which here uses no seek point, and then ask for the {@link #verdict}.
     *
     * @param maxSteps the most ticks to run in this call, at least 1
     * @return the part of the way that is done, from 0 to 1
     */
    public double seekGradually(long tick, int maxSteps) {
        TickClock.checkCap(maxSteps);
        return seek(tick, maxSteps == Integer.MAX_VALUE ? TickLog.MAX_TICK : maxSteps, tick != Long.MAX_VALUE);
    }

    private double seek(long tick, long maxSteps, boolean skipping) {
        enter();
        try {
            double done = playhead.seek(tick, maxSteps, skipping);
            clock.rest();
            return done;
        } finally {
            busy = false;
        }
    }

    /**
     * Turns the replay into a live recording that goes on from this position, without what followed it. The recorder
     * keeps the listeners and checkpoints, and this replayer can no longer be moved. The recording is not changed.
     * At the last tick, where {@link #progress} is 1, the tail is run first.
     *
     * <p>Play up to here that was skipped, or shown with verifying off, is verified now.
     *
     * @throws DesyncException if that play does not match, so that the new recording would not replay. Nothing has then changed
     * @throws IllegalStateException if {@code save} writes an older layout for the recording's rules version
     */
    public Recorder<T> takeOver() {
        enter();
        try {
            playhead.recover();
            if (timeline.states != null && timeline.states.world.savesLessUnderItsRules()) {
                throw new IllegalStateException(
                        "the game saves another state under the recording's rules than under today's, so a branch would lose the difference. Take over the result of Recorder.rerecord");
            }
            verifyPast();
            playhead.runTailAtEnd();
        } finally {
            busy = false;
        }
        takenOver = true;
        return new Recorder<>(timeline, recording.info());
    }

    private void verifyPast() {
        try {
            long from = timeline.verifier.unverifiedFrom(tick());
            if (from >= 0 && timeline.detours != null) {
                timeline.detours.verify(from, tick());
            }
        } catch (DesyncException desync) {
            throw desync.refusing("cannot take over at tick " + tick()
                    + ", because the new recording would not replay. Go back to tick " + desync.lastGoodTick()
                    + ", or take over the result of Recorder.rerecord");
        }
    }

    /**
     * Returns the ticks from {@code from} to {@code to}, clamped to the recording, as a recording that plays by itself.
     * It holds nothing from before its first tick. See {@link Recorder#clip} for how that tick's state is made, which is
     * fastest once this replay has been there.
     *
     * @throws DesyncException if the game does not play that part as it was recorded, even with verifying off
     * @throws IllegalStateException if the simulation has no state, and commands come before {@code from}
     * @throws IllegalArgumentException if {@code from} is after {@code to}
     */
    public Recording<T> clip(long from, long to) {
        checkOwned();
        return timeline.clips.cut(from, to, Clips.End.of(recording));
    }

    /** Makes {@link #update} do nothing until {@link #resume}. */
    public void pause() {
        clock.paused = true;
    }

    /** Ends a pause. */
    public void resume() {
        clock.paused = false;
    }

    /** Says whether the replay is paused. */
    public boolean isPaused() {
        return clock.paused;
    }

    /**
     * Sets the speed, to the nearest millionth: 0.25 is slow motion, and -1 plays in reverse.
     *
     * @throws IllegalArgumentException unless it is from -1,000,000 to 1,000,000
     * @throws IllegalStateException if it is negative, and the simulation can never go back
     */
    public void setSpeed(double speed) {
        TickClock.checkSpeed(speed);
        if (speed < 0 && worlds == null) {
            timeline.checkCanGoBack("play in reverse");
        }
        clock.ticks.setSpeed(speed);
    }

    /** The speed; 1 unless set. */
    public double speed() {
        return clock.ticks.speed();
    }

    /**
     * Makes playback go on from the other end when it reaches one.
     *
     * @throws IllegalStateException if the simulation can never go back
     */
    public void setLooping(boolean looping) {
        if (looping && worlds == null) {
            timeline.checkCanGoBack("loop");
        }
        playhead.setLooping(looping);
    }

    /** Says whether the replay loops. */
    public boolean isLooping() {
        return playhead.isLooping();
    }

    /**
     * Caps the ticks in one {@link #update}, so that the replay slows down and the frame rate holds. None by default.
     */
    public void setMaxStepsPerUpdate(int maxSteps) {
        clock.maxSteps = TickClock.checkCap(maxSteps);
    }

    /**
     * Turns the comparing of checksums off or on. Off, a replay that has desynced can be watched to its end, and each seek
     * point that it reaches puts it back on the recorded course.
     */
    public void setVerifying(boolean verifying) {
        checkOwned();
        timeline.verifier.setMode(verifying ? Verifier.Mode.THROW : Verifier.Mode.OFF);
    }

    /** Bounds the memory of the checkpoints taken while playing: 64 MiB by default, and 0 for none but the start. */
    public void setCheckpointBudget(long bytes) {
        timeline.setCheckpointBudget(bytes);
        checkpointBudget = bytes;
    }

    /** The memory that checkpoints take now, in bytes. */
    public long checkpointBytes() {
        return timeline.checkpointBytes();
    }

    /** Adds a listener. */
    public Subscription addListener(TickListener listener) {
        timeline.forbidQuickSteps();
        return timeline.listeners.add(listener);
    }

    /** What is being played. */
    public Recording<T> recording() {
        return recording;
    }

    /** The world that it plays in. That changes only if it was opened with a supplier of worlds. */
    public Simulation<T> simulation() {
        return timeline.simulation;
    }

    /** The tick whose state the world is in. */
    public long tick() {
        return timeline.tick();
    }

    /**
     * How far time has gone towards the next tick, for blending the previous state into the present one: from 0, and below 1.
     * It is 1 once a finished replay has come to rest.
     */
    public double alpha() {
        return clock.alpha();
    }

    /** How much of the recording lies behind, for a timeline: from 0 to 1. */
    public double progress() {
        if (playhead.isAtEnd()) {
            return 1;
        }
        // An exception can leave a clip inside its lead-in.
        double played = Math.max(0, tick() - recording.startTick() + alpha());
        return Math.min(
                tick() < recording.endTick() ? Math.nextDown(1.0) : 1, played / Math.max(1, recording.length()));
    }

    /** The number of commands that lie behind, which is the index of the next. */
    public long commandIndex() {
        return Math.max(0, timeline.nextCommand() - firstCommand);
    }

    /** Says whether all has been played, the tail too. A replay that loops never finishes. */
    public boolean isFinished() {
        return playhead.isFinished();
    }

    /**
     * Says how far the replay is known to match. It can be {@link Verdict#VERIFIED} only once the end has been reached.
     *
     * @throws DesyncException if a checksum has failed to match
     */
    public Verdict verdict() {
        return timeline.verifier.verdict(recording.isComplete());
    }

    private void enter() {
        if (busy || takenOver || timeline.isInQuickStep()) {
            checkOwned();
            throw new IllegalStateException("a command, a step or a listener tried to move its own replay");
        }
        busy = true;
        timeline.forbidQuickSteps();
    }

    private Timeline<T> renew(Supplier<? extends Simulation<T>> supplier) {
        Simulation<T> world = supplier.get();
        if (world == timeline.simulation) {
            throw new IllegalStateException("the supplier gave the same world twice; it must make a new one each time");
        }
        Timeline<T> old = timeline;
        old.tenancy.retire();
        timeline = new Timeline<>(recording.contents().copy(), recording.info(), world, null, listeners);
        timeline.tenancy.setDriver(new Steering());
        timeline.verifier.follow(old.verifier);
        if (checkpointBudget >= 0) {
            timeline.setCheckpointBudget(checkpointBudget);
        }
        return timeline;
    }

    private void checkOwned() {
        if (takenOver) {
            throw new IllegalStateException("the replay has been taken over; use the recorder that takeOver returned");
        }
    }

    private final class Steering implements Tenancy.Driver {
        @Override
        public boolean isMidTick() {
            return timeline.isInQuickStep() || (busy && timeline.isLost());
        }

        @Override
        public void rerun(Runnable action) {
            boolean wasBusy = busy;
            busy = true;
            try {
                action.run();
            } finally {
                busy = wasBusy;
            }
        }
    }
}
