package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordedFailure;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves a timeline within the two ends of a recording: it runs the tail, loops, and announces the finish. */
final class Playhead<T> {
    private Timeline<T> timeline;

    /** Gives a timeline in a new world, in place of the present one. Null if there is only one world. */
    private final @Nullable Supplier<Timeline<T>> renewal;

    private final FrozenRecording<T> recording;
    private final long start;
    private final long end;
    private boolean looping;
    private boolean atEnd;
    /** Whether listeners have yet to hear of this arrival at the end, because of a loop or a desync. */
    private boolean owesFinish;
    /** The target of the last gradual seek, and the tick from which it began to run. */
    private long seekTarget = -1;

    private long seekFrom;

    Playhead(Timeline<T> timeline, FrozenRecording<T> recording, @Nullable Supplier<Timeline<T>> renewal) {
        this.renewal = renewal;
        this.timeline = timeline;
        this.recording = recording;
        start = recording.startTick();
        end = recording.endTick();
    }

    boolean isAtEnd() {
        return atEnd;
    }

    boolean isFinished() {
        return atEnd && !looping;
    }

    long tickOf(String marker) {
        Objects.requireNonNull(marker, "marker");
        Set<String> names = new LinkedHashSet<>();
        for (Recording.Marker candidate : recording.markers()) {
            if (candidate.name().equals(marker)) {
                return candidate.tick();
            }
            names.add(candidate.name());
        }
        throw new IllegalArgumentException(
                "there is no marker " + Text.quote(marker) + "; the recording has [" + Text.list(names) + "]");
    }

    boolean isLooping() {
        return looping;
    }

    void setLooping(boolean looping) {
        this.looping = looping;
    }

    /**
     * Shortens a run forwards by the loops that nobody would see, so that a long stall does not cost a long catch-up.
     */
    long withoutWholeLoops(long ticks) {
        long length = Math.max(1, end - start);
        return looping && ticks > 2 * length ? length + ticks % length : ticks;
    }

    /** Plays one tick, and the tail if that is the last. Returns false if nothing is left. */
    boolean forward() {
        if (atEnd) {
            if (!looping) {
                announce();
                return false;
            }
            jump(start, TickCause.SEEK);
        }
        recover();
        if (timeline.tick() < end) {
            timeline.step();
            timeline.listeners.onTick(timeline.tick() - 1, TickCause.PLAYBACK);
        }
        if (timeline.tick() == end) {
            finish(true);
        }
        return true;
    }

    void playToEnd() {
        timeline.tenancy.hold();
        if (!atEnd) {
            recover();
            timeline.run(end, TickCause.PLAYBACK);
            finish(true);
        }
        announce();
    }

    /** Plays to the end and into the failure. It returns only if the game does not throw. */
    void playInto(RecordedFailure<T> failure) {
        playToEnd();
        atEnd = false;
        timeline.runFailure(failure);
    }

    /**
     * Goes back by some ticks. Returns false if it was at the start already.
     *
     * @param blending whether to arrive by running the tick before, so that listeners have two states to blend
     */
    boolean back(long ticks, boolean blending) {
        long target = timeline.tick() - ticks;
        if (target < start && looping && end > start) {
            target = start + Math.floorMod(target - start, end - start);
        }
        boolean moves = target >= start || timeline.liesBehind(start);
        if (blending && target > start && timeline.canReach(target - 1)) {
            jump(target - 1, TickCause.RESIMULATION);
            timeline.runOnInReverse(target);
        } else if (moves) {
            jump(Math.max(target, start), TickCause.RESIMULATION);
        }
        return moves;
    }

    /** Runs at most {@code maxSteps} towards {@code tick}, and returns the part of the way that is done. */
    double seek(long tick, long maxSteps, boolean skipping) {
        long target = Math.max(start, Math.min(tick, end));
        boolean toVeryEnd =
                target == end && (tick > end || timeline.contents.commands().lastTick() < end);
        if (atEnd && toVeryEnd) {
            timeline.tenancy.hold();
            announce();
            return 1;
        }
        makeReachable(target);
        atEnd = false;
        long from = timeline.bestStart(target, skipping);
        if (target != seekTarget || from < seekFrom) {
            seekTarget = target;
            seekFrom = from;
        }
        // The lead-in of a clip is never shown, so a seek does not stop inside it.
        timeline.moveTo(Math.min(target, Math.max(start, from + maxSteps)), TickCause.SEEK, skipping);
        if (timeline.tick() < target) {
            return (double) (timeline.tick() - seekFrom) / (target - seekFrom);
        }
        seekTarget = -1;
        timeline.listeners.onJump(target);
        if (toVeryEnd) {
            finish(false);
        }
        return 1;
    }

    /** If the game's code has thrown, brings the world back to the start of the tick that it threw in. */
    void recover() {
        timeline.tenancy.hold();
        if (timeline.isLost() || timeline.tick() < start) {
            jump(Math.max(timeline.tick(), start), TickCause.RESIMULATION);
        }
    }

    /** Runs the tail, if the world stands before it at the end. Nothing is announced. */
    void runTailAtEnd() {
        if (timeline.tick() == end) {
            timeline.runTail(false);
        }
    }

    private void jump(long target, TickCause cause) {
        makeReachable(target);
        atEnd = false;
        timeline.moveTo(target, cause, true);
        timeline.listeners.onJump(target);
    }

    private void makeReachable(long target) {
        if (renewal != null && !timeline.canReach(target)) {
            timeline = renewal.get();
        }
        timeline.checkReachable(target);
    }

    private void finish(boolean shown) {
        timeline.runTail(shown);
        atEnd = true;
        owesFinish = true;
        Integer recorded = recording.finalChecksum();
        Integer actual = recorded != null && timeline.verifier.isOn() ? timeline.checksum() : null;
        if (recorded != null && actual != null) {
            timeline.verifier.compareFinal(end, recorded, actual);
        }
        announce();
    }

    private void announce() {
        if (owesFinish && !looping) {
            owesFinish = false;
            timeline.listeners.onFinished();
        }
    }
}
