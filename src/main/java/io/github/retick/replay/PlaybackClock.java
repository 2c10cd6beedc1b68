package io.github.retick.replay;

import io.github.retick.sim.internal.TickClock;

/** Turns the time that passes into moves of a playhead, at a replay's speed. */
final class PlaybackClock {
    final TickClock ticks;
    long maxSteps = Long.MAX_VALUE;
    boolean paused;

    /** Whether time is running through the tick after the end, in which the last state is blended in. */
    boolean settling;

    private final Playhead<?> playhead;
    private final long start;

    PlaybackClock(Playhead<?> playhead, Recording<?> recording) {
        this.playhead = playhead;
        start = recording.startTick();
        ticks = new TickClock(recording.info().tickRate());
    }

    double alpha() {
        return playhead.isFinished() && !settling ? 1 : ticks.alpha();
    }

    void play(long elapsedNanos, long from) {
        if (paused) {
            return;
        }
        long owed = Math.max(-maxSteps, Math.min(ticks.advance(elapsedNanos), maxSteps));
        boolean moving = true;
        settling |= !playhead.isFinished();
        if (owed < 0) {
            moving = playhead.isLooping() || from + owed >= start;
            playhead.back(-owed, true);
        }
        // A listener may pause, and so stop the replay on its very tick.
        for (long left = playhead.withoutWholeLoops(owed); left > 0 && moving && !paused; left--) {
            moving = playhead.forward();
        }
        if (!moving || (playhead.isFinished() && !settling && ticks.speed() > 0)) {
            rest();
        }
    }

    void rest() {
        ticks.reset();
        settling = false;
    }
}
