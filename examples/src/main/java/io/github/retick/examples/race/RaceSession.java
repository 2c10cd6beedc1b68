package io.github.retick.examples.race;

import io.github.retick.examples.Main;
import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.FixedTimestep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The game behind the window. One world is driven by a recorder, by a replayer, or by nothing yet. */
final class RaceSession {
    enum Mode {
        READY,
        RECORDING,
        REPLAY
    }

    static final int TICK_RATE = 60;
    static final int REWIND_SPEED = 2;

    final Keyboard keyboard = new Keyboard();
    private final FixedTimestep timestep = new FixedTimestep(TICK_RATE);
    private final List<Attempt> attempts = new ArrayList<>();
    private Circuit circuit = Circuit.CANYON;
    private Race race = circuit.newRace();
    private @Nullable Recorder<Bike> recorder;
    private @Nullable Replayer<Bike> replayer;

    /** Whether the replay is of a file that does not play as it was recorded. That is no ghost, and cannot be taken over. */
    private boolean unverified;

    // What the held keys ask of the present tick.
    private int steering;
    private boolean turbo;
    private boolean rewinding;

    /** Call it once a frame. */
    void update(long elapsedNanos) {
        for (int ticks = timestep.update(elapsedNanos); ticks > 0; ticks--) {
            steering = 0;
            turbo = false;
            rewinding = false;
            keyboard.bindings.poll(action -> action.execute(this));
            if (rewinding) {
                goBack();
            } else if (recorder != null) {
                ride(recorder);
            }
        }
        if (replayer != null && !rewinding) {
            replayer.update(elapsedNanos);
        }
    }

    private void ride(Recorder<Bike> take) {
        if (steering != 0) {
            take.execute(new Controls.Steer(steering));
        }
        if (turbo && take.execute(Controls.TURBO)) {
            take.mark("turbo");
        }
        int crashes = bike().crashes;
        take.step();
        if (bike().crashes > crashes) {
            take.mark("crash");
        }
        if (circuit.isFinished(bike())) {
            take.mark("finish");
            stop();
        }
    }

    private void goBack() {
        long earlier = Math.max(0, tick() - REWIND_SPEED);
        if (recorder != null) {
            recorder.rewindTo(earlier);
        } else if (replayer != null) {
            replayer.seek(earlier);
        }
    }

    void steer(int percent) {
        steering += percent;
    }

    void turbo() {
        turbo = true;
    }

    void rewind() {
        rewinding = mode() != Mode.READY;
    }

    /** Starts a new attempt. One that is under way becomes a ghost. */
    void record() {
        reset(circuit);
        recorder = Recorder.start(race, RecordingInfo.of(Race.GAME, Race.RULES, TICK_RATE, circuit.seed));
    }

    void nextCircuit() {
        reset(circuit.next());
    }

    private void reset(Circuit next) {
        stop();
        replayer = null;
        unverified = false;
        circuit = next;
        race = next.newRace();
    }

    /** Ends the take, and opens its replay where it ended. */
    void stop() {
        if (recorder != null) {
            Recording<Bike> take = recorder.stop();
            recorder = null;
            if (take.length() > 0) {
                attempts.add(new Attempt(attempts().size() + 1, circuit, take, circuit.isFinished(bike())));
                replayer = Replayer.open(take, race);
                replayer.seek(take.endTick());
            }
        }
        if (replayer != null) {
            replayer.pause();
        }
    }

    /** Saves the take that is being ridden or shown. If that fails, the message is a sentence for the player. */
    void save(Path file) throws IOException {
        try {
            Controls.CODEC.writeBinary(Objects.requireNonNull(recording()), file);
        } catch (IOException failure) {
            throw new IOException("The ride was not saved: " + Main.describe(failure), failure);
        }
    }

    /**
     * Plays a saved take, which then rides along as a ghost. One that does not play as it was recorded is only shown, and the result says so in a
     * sentence. A file that is refused changes nothing, and the message is a sentence too.
     */
    Optional<String> open(Path file) throws IOException {
        Recording<Bike> take;
        try {
            take = Controls.CODEC.read(file);
        } catch (IOException unreadable) {
            throw new IOException("The ride was not opened: " + Main.describe(unreadable), unreadable);
        }
        RecordingInfo info = take.info();
        Circuit its = Arrays.stream(Circuit.values())
                .filter(one -> one.seed == info.seed())
                .findAny()
                .orElse(null);
        if (its == null || !info.game().equals(Race.GAME) || take.playerCount() != 1) {
            throw new IOException(file.getFileName() + " is not a ride of one bike on one of these tracks.");
        }
        Race trial = its.newRace();
        String doubt = doubtOf(take, trial);
        if (doubt != null) {
            try {
                watchUnverified(take, its.newRace()).playToEnd();
            } catch (RuntimeException misfit) {
                throw new IOException(file.getFileName() + " does not fit this version of the game.", misfit);
            }
        }
        reset(its);
        unverified = doubt != null;
        if (unverified) {
            replayer = watchUnverified(take, race);
            return Optional.of(file.getFileName() + " " + doubt + ". It is shown unverified, and gives no ghost.");
        }
        attempts.add(new Attempt(attempts().size() + 1, its, take, its.isFinished(trial.target(0))));
        replayer = Replayer.open(take, race);
        return Optional.empty();
    }

    /** Plays a take in a new world, and says what is wrong with it, or null. */
    private static @Nullable String doubtOf(Recording<Bike> take, Race trial) {
        try {
            Replayer.openFromStart(take, trial).playToEnd();
            return null;
        } catch (DesyncException astray) {
            return "stops playing as it was recorded after " + RaceView.seconds(Math.max(0, astray.lastGoodTick()));
        } catch (RuntimeException misfit) {
            return "does not start as a ride on this track does";
        }
    }

    private static Replayer<Bike> watchUnverified(Recording<Bike> take, Race world) {
        Replayer<Bike> replay = Replayer.open(take, world);
        replay.setVerifying(false);
        return replay;
    }

    boolean isUnverified() {
        return unverified;
    }

    /** From the end that it is heading for, a replay starts over. */
    void playOrPause() {
        if (isPlaying()) {
            stop();
            return;
        }
        stop();
        if (replayer != null) {
            if (hasRunOut(replayer)) {
                replayer.seek(replayer.speed() > 0 ? 0 : replayer.recording().endTick());
            }
            replayer.resume();
        }
    }

    void toggleFast() {
        if (replayer != null) {
            replayer.setSpeed(Math.abs(speed()) == 1 ? speed() * 2 : speed() / 2);
        }
    }

    void toggleReverse() {
        if (replayer != null) {
            replayer.setSpeed(-speed());
            replayer.resume();
        }
    }

    /** Pauses a replay at a fraction of its length. */
    void scrub(double fraction) {
        if (replayer != null) {
            replayer.pause();
            replayer.seek(replayer.recording().startTick()
                    + Math.round(fraction * replayer.recording().length()));
        }
    }

    /** Rides on from this tick of the replay, as a new attempt. The old one rides on as a ghost. */
    void takeOver() {
        if (canTakeOver()) {
            recorder = replayer.takeOver();
            replayer = null;
        }
    }

    boolean canTakeOver() {
        return replayer != null && !unverified && !circuit.isFinished(bike());
    }

    boolean isPlaying() {
        return replayer != null && !replayer.isPaused() && !hasRunOut(replayer);
    }

    private static boolean hasRunOut(Replayer<Bike> replay) {
        return replay.tick()
                == (replay.speed() > 0
                        ? replay.recording().endTick()
                        : replay.recording().startTick());
    }

    boolean isRewinding() {
        return rewinding;
    }

    Mode mode() {
        return recorder != null ? Mode.RECORDING : replayer != null ? Mode.REPLAY : Mode.READY;
    }

    Circuit circuit() {
        return circuit;
    }

    Course course() {
        return race.course;
    }

    /** Ask anew on each frame: going back replaces the bike. */
    Bike bike() {
        return race.target(0);
    }

    long tick() {
        return recorder != null ? recorder.tick() : replayer != null ? replayer.tick() : 0;
    }

    /** How far the picture is into the next tick. */
    double alpha() {
        return rewinding
                ? 0
                : recorder != null
                        ? timestep.alpha()
                        : replayer != null && !replayer.isFinished() ? replayer.alpha() : 0;
    }

    double speed() {
        return replayer != null ? replayer.speed() : 1;
    }

    /** The take so far, or the one being replayed. */
    @Nullable
    Recording<Bike> recording() {
        return recorder != null ? recorder.recording() : replayer != null ? replayer.recording() : null;
    }

    long commandIndex() {
        return replayer != null
                ? replayer.commandIndex()
                : recorder != null ? recorder.recording().commandCount() : 0;
    }

    /** The ended attempts on this track, oldest first. */
    List<Attempt> attempts() {
        return attempts.stream().filter(attempt -> attempt.circuit == circuit).toList();
    }

    /** All of them but the last, if that is being replayed. */
    List<Attempt> ghosts() {
        List<Attempt> all = attempts();
        return replayer == null || unverified ? all : all.subList(0, all.size() - 1);
    }
}
