package io.github.retick.replay;

import io.github.retick.internal.Warnings;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import org.jspecify.annotations.Nullable;

/** Cuts recordings out of a timeline. Each starts with the state of its own first tick, and holds nothing earlier. */
final class Clips<T> {
    /** How a recording ends. */
    record End<T>(
            long tick,
            @Nullable Integer finalChecksum,
            boolean complete,
            @Nullable RecordedFailure<T> failure) {
        /** One that is not known to end. */
        static <T> End<T> open() {
            return new End<>(Long.MAX_VALUE, null, true, null);
        }

        static <T> End<T> of(FrozenRecording<T> recording) {
            return new End<>(
                    recording.endTick(),
                    recording.finalChecksum(),
                    recording.isComplete(),
                    recording.recordedFailure());
        }
    }

    private final Timeline<T> timeline;
    private final MutableRecording<T> contents;
    private final RecordingInfo info;

    /** The state of a tick that was the start, when it was last asked for. No rewind reaches behind the start. */
    private byte @Nullable [] startState;

    private long startStateTick = -1;

    /** The last tick when {@link #soFar} was last called. */
    private long polledAt = -1;

    private boolean warned;

    Clips(Timeline<T> timeline, RecordingInfo info) {
        this.timeline = timeline;
        this.info = info;
        contents = timeline.contents;
    }

    /**
     * Cuts a range, clamped to the recording.
     *
     * @throws DesyncException if the state of its first tick cannot be made again
     * @throws IllegalStateException if the world has no state, and commands come before that tick
     */
    FrozenRecording<T> cut(long from, long to, End<T> end) {
        if (from > to) {
            throw new IllegalArgumentException("a clip cannot run from tick " + from + " back to " + to);
        }
        long first = Math.max(contents.start(), Math.min(from, end.tick));
        boolean hasEarlierInput =
                contents.commands().indexOf(first) > contents.commands().first()
                        || contents.answers().hasAnyBefore(first);
        if (leadsIn() && hasEarlierInput && !contents.answers().isIrreversible()) {
            throw new IllegalStateException(
                    "a clip from tick " + first + " would have to hold the commands before it, and any answers,"
                            + " because the simulation has no state. Make it implement Restorable, or seek in the whole recording.");
        }
        return freeze(first, stateAt(first, end), Math.max(first, Math.min(to, end.tick)), end);
    }

    /** Cuts all that is kept. It throws {@link DesyncException} as {@link #cut} does. */
    FrozenRecording<T> whole(End<T> end) {
        return freeze(contents.start(), stateAt(contents.start(), end), end.tick, end);
    }

    /**
     * Cuts all that is kept, up to {@code last}, for a caller that may ask on every frame. While the start moves from
     * call to call, it takes a checkpoint that follows closely, and so runs no tick.
     */
    FrozenRecording<T> soFar(long last, End<T> end) {
        long start = contents.start();
        boolean polled = polledAt >= 0 && Math.abs(last - polledAt) <= Checkpoints.INTERVAL && start != startStateTick;
        polledAt = last;
        Checkpoint near = polled && !leadsIn()
                ? checkpointFrom(start + Math.min(Checkpoints.INTERVAL - 1, (last - start) / 2))
                : null;
        return near == null ? wholeOrNearest(last, end) : freeze(near.tick(), bytesOf(near), last, end);
    }

    /**
     * Cuts all that is kept, up to {@code last}. A game that cannot make the state of the start again must not lose
     * its recording, which is the means to find out why. So that starts at the nearest checkpoint instead.
     */
    FrozenRecording<T> wholeOrNearest(long last, End<T> end) {
        long start = contents.start();
        byte[] state;
        try {
            state = stateAt(start, end);
        } catch (RuntimeException | Error cannot) {
            if (!warned) {
                warned = true;
                Warnings.log(
                        Recorder.class,
                        "The recording starts at a checkpoint, and not at tick " + start + ": " + cannot.getMessage());
            }
            Checkpoint later = checkpointFrom(last);
            Checkpoint nearest =
                    later != null ? later : timeline.requireStates().checkpoints.floor(start);
            return freeze(nearest.tick(), bytesOf(nearest), last, end);
        }
        return freeze(start, state, last, end);
    }

    /** The first checkpoint from the start to {@code limit}, or null. */
    private @Nullable Checkpoint checkpointFrom(long limit) {
        return timeline.states == null ? null : timeline.states.checkpoints.first(contents.start(), limit);
    }

    private byte @Nullable [] bytesOf(Checkpoint checkpoint) {
        return checkpoint.tick() == contents.origin() ? contents.state() : checkpoint.state.toByteArray();
    }

    private byte @Nullable [] stateAt(long tick, End<T> end) {
        if (timeline.detours == null || leadsIn() || tick == contents.origin()) {
            return contents.state();
        }
        if (tick == startStateTick) {
            return startState;
        }
        byte[] state;
        try {
            state = timeline.detours.stateAt(tick, end);
        } catch (DesyncException desync) {
            long kept = timeline.requireStates().checkpoints.floor(tick).tick();
            throw desync.refusing("cannot make the state of tick " + tick + " for a clip"
                    + (timeline.verifier.vouchesFor(kept) ? ", but one can start at tick " + kept : ""));
        }
        if (tick == contents.start()) {
            startState = state;
            startStateTick = tick;
        }
        return state;
    }

    /** Whether only play can bring a world to a later tick, so that playback leads in from the origin. */
    private boolean leadsIn() {
        return timeline.states == null || timeline.states.isGivenUp() || timeline.states.isIrreversible();
    }

    private FrozenRecording<T> freeze(long first, byte @Nullable [] state, long last, End<T> end) {
        MutableRecording<T> clip =
                contents.clip(leadsIn() ? contents.origin() : first, state, first, last, last == end.tick);
        if (last == end.tick) {
            return clip.freeze(info, last, end.finalChecksum, end.complete).withFailure(end.failure);
        }
        return clip.freeze(info, last, contents.checksums().at(last), true);
    }
}
