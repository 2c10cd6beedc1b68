package io.github.retick.examples.physics;

import io.github.retick.examples.Main;
import io.github.retick.format.SnapshotCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.FixedTimestep;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One world, which is either being played and recorded, or being looked back at. */
final class YardSession {
    static final RecordingInfo INFO = RecordingInfo.of("yard", "1.0", 60, 0);

    private static final SnapshotCodec SAVES = SnapshotCodec.builder().build();

    final Yard yard = new Yard();

    private final FixedTimestep timestep = new FixedTimestep(INFO.tickRate());
    private Recorder<Yard> recorder = Recorder.start(yard, INFO);
    /** Null while the game is live. */
    private @Nullable Replayer<Yard> replayer;

    private boolean rewinding;

    void update(long elapsedNanos) {
        if (replayer != null) {
            replayer.update(elapsedNanos);
            return;
        }
        int steps = timestep.update(elapsedNanos);
        if (rewinding) {
            recorder.rewindTo(Math.max(0, recorder.tick() - 2L * steps));
        }
        for (int i = 0; i < steps && !rewinding; i++) {
            recorder.step();
        }
    }

    /** Firing or rewinding in the past plays on from there, and drops what followed. */
    void fire(double x, double y) {
        goLive();
        recorder.execute(new Yard.Fire(x, y));
    }

    void setRewinding(boolean rewinding) {
        if (rewinding) {
            goLive();
        }
        this.rewinding = rewinding;
    }

    /** Shows the tick that lies this part of the way through all that has been played. */
    void scrub(double part) {
        Replayer<Yard> past = lookBack();
        past.pause();
        // A tick past the end means the very end, with a shot that has just been fired.
        past.seek(part >= 1 ? Long.MAX_VALUE : Math.round(part * length()));
    }

    void togglePause() {
        if (replayer == null || !(replayer.isPaused() || replayer.isFinished())) {
            scrub(tick() == length() ? 1 : (double) tick() / length());
        } else if (tick() == length()) {
            goLive();
        } else {
            replayer.resume();
        }
    }

    /** Saves the tick that is shown. If that fails, the message is a sentence for the player, and the last quicksave is kept. */
    void quicksave(Path file) throws IOException {
        try {
            SAVES.writeBinary(Snapshot.of(yard.state()), file);
        } catch (IOException failure) {
            throw new IOException("The game was not saved: " + Main.describe(failure), failure);
        }
    }

    /**
     * Starts a new recording from the saved state. If that fails, the message is a sentence for the player, and the world and its
     * recording are as they were.
     */
    void quickload(Path file) throws IOException {
        try {
            SAVES.read(file).restore(yard.state());
        } catch (NoSuchFileException missing) {
            throw new IOException("There is no quicksave at " + file + ".", missing);
        } catch (IOException unreadable) {
            throw new IOException("The quicksave was not loaded: " + Main.describe(unreadable), unreadable);
        } catch (IllegalStateException misfit) {
            throw new IOException("The quicksave does not fit this game: " + misfit.getMessage(), misfit);
        }
        // No command leads to the loaded state, so the old recording cannot go on.
        recorder.stop();
        replayer = null;
        recorder = Recorder.start(yard, INFO);
    }

    /** All that has been played since the start, or since the last quickload. */
    Recording<Yard> recording() {
        return replayer == null ? recorder.recording() : replayer.recording();
    }

    boolean isLive() {
        return replayer == null;
    }

    boolean isRewinding() {
        return rewinding;
    }

    long tick() {
        return replayer == null ? recorder.tick() : replayer.tick();
    }

    long length() {
        return replayer == null ? recorder.tick() : replayer.recording().endTick();
    }

    private Replayer<Yard> lookBack() {
        if (replayer == null) {
            replayer = Replayer.open(recorder.stop(), yard);
        }
        return replayer;
    }

    private void goLive() {
        if (replayer != null) {
            recorder = replayer.takeOver();
            replayer = null;
        }
    }
}
