package io.github.retick.replay;

import io.github.retick.command.internal.ListenerList;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordingObserver;
import io.github.retick.state.internal.delta.ChainedState;

/** Saves the states of a live game as its ticks end: checksums, seek points, checkpoints, and the next origin. */
final class LiveStates {
    private final MutableRecording<?> contents;
    private final RestartPoints states;
    private final ListenerList<RecordingObserver> observers;

    /** Each is 0 for none. */
    long checksumInterval;

    long seekPointInterval;
    private long maxLength;

    LiveStates(MutableRecording<?> contents, RestartPoints states, ListenerList<RecordingObserver> observers) {
        this.contents = contents;
        this.states = states;
        this.observers = observers;
    }

    void setMaxLength(long length, long tick) {
        maxLength = length;
        contents.setStart(Math.max(contents.start(), tick - length));
    }

    /** Called on reaching {@code tick}, before any of its commands. One save serves all that is due. */
    void onStep(long tick) {
        states.world.onChange();
        states.onStep(tick);
        try {
            if (!states.isGivenUp()) {
                saveWhatIsDue(tick);
            }
        } catch (RuntimeException failure) {
            states.giveUpOrThrow(failure);
        }
    }

    private void saveWhatIsDue(long tick) {
        if (seekPointInterval > 0 && !states.isIrreversible() && tick % seekPointInterval == 0) {
            addSeekPoint(tick);
        } else if (checksumInterval > 0 && tick % checksumInterval == 0) {
            addChecksum(tick);
        }
        if (maxLength > 0) {
            keepToLength(tick);
        }
        if (tick % Checkpoints.INTERVAL == 0 && tick > states.earliestLoadable()) {
            states.checkpoints.pass(tick, tick);
        }
    }

    /** Ends with a seek point where it can, so that a desync in the last ticks can be named too. */
    void onStop(long tick, int finalChecksum) {
        Integer recorded = contents.checksums().at(tick);
        if (seekPointInterval > 0
                && !states.isIrreversible()
                && tick > Math.max(contents.origin(), contents.seekPoints().lastTick())
                && tick > contents.commands().lastTick()
                && (recorded == null || recorded == finalChecksum)) {
            addSeekPoint(tick);
        }
    }

    private void addSeekPoint(long tick) {
        Integer recorded = contents.checksums().at(tick);
        int checksum = recorded == null ? addChecksum(tick) : recorded;
        ChainedState point = states.seekPoints.add(tick, checksum, states.checkpoints.origin());
        if (point != null) {
            observers.tell(observer -> observer.onSeekPoint(point));
        }
    }

    private int addChecksum(long tick) {
        int checksum = states.world.checksum();
        contents.addChecksum(tick, checksum);
        if (!observers.isEmpty()) {
            observers.tell(observer -> observer.onChecksum(tick, checksum, contents.schema()));
        }
        return checksum;
    }

    /**
     * Pins one state, and when the start has passed it makes it the origin and pins the next. So at most twice the length
     * is in memory.
     */
    private void keepToLength(long tick) {
        setMaxLength(maxLength, tick);
        if (states.isIrreversible()) {
            return;
        }
        Checkpoint pinned = states.checkpoints.pinned();
        if (pinned != null && pinned.tick() <= contents.start()) {
            contents.dropBefore(pinned.tick(), pinned.state.toByteArray());
            states.checkpoints.advanceOrigin();
        }
        if (states.checkpoints.pinned() == null) {
            states.checkpoints.pin(tick);
        }
    }

    static void checkAtLeast(int least, long ticks, String what) {
        if (ticks < least) {
            throw new IllegalArgumentException(
                    what + (least == 0 ? " must not be negative" : " must be at least 1 tick") + ", but is " + ticks);
        }
    }
}
