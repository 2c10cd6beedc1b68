package io.github.retick.sim;

import io.github.retick.sim.internal.TickClock;
import java.util.Objects;

/**
 * Tells a game loop how many ticks to run in this frame. Time adds up in integers, so the frame rate never changes the
 * count, and no remainder is lost.
 *
 * <pre>{@code
 * for (int n = timestep.update(elapsedNanos); n > 0; n--) {
 *     recorder.step();
 * }
 * draw(world, timestep.alpha());
 * }</pre>
 *
 * <p>Not thread-safe: use it from the game loop's thread.
 */
public final class FixedTimestep {
    private static final int LEAST_DEFAULT_CAP = 5;

    private final TickClock clock;
    private int maxSteps;
    private long dropped;

    /** Runs at {@code ticksPerSecond}, read as {@link TickRate#of(double)} reads it. */
    public FixedTimestep(double ticksPerSecond) {
        this(TickRate.of(ticksPerSecond));
    }

    /** Runs at {@code rate}. */
    public FixedTimestep(TickRate rate) {
        clock = new TickClock(Objects.requireNonNull(rate, "rate"));
        maxSteps = Math.max(LEAST_DEFAULT_CAP, (int) Math.ceil(rate.perSecond() / 4));
    }

    /**
     * Adds the time since the last frame, and returns the number of ticks to run now. Ticks beyond the cap are dropped,
     * so that a slow frame does not make the next one slower.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public int update(long elapsedNanos) {
        long due = clock.advance(elapsedNanos);
        int steps = (int) Math.min(due, maxSteps);
        dropped += due - steps;
        return steps;
    }

    /** The fraction by which to blend the previous state into the present one when drawing: from 0, and below 1. */
    public double alpha() {
        return clock.alpha();
    }

    /** How many ticks the cap has dropped, in all. */
    public long dropped() {
        return dropped;
    }

    /**
     * Caps the ticks in one frame. The default is a quarter of a second's worth, and at least 5.
     *
     * @throws IllegalArgumentException if the cap is under 1
     */
    public void setMaxStepsPerUpdate(int maxSteps) {
        this.maxSteps = TickClock.checkCap(maxSteps);
    }

    /**
     * Makes time pass faster or slower, to the nearest millionth: 0.25 is slow motion, and 0 is a pause.
     *
     * @throws IllegalArgumentException unless it is from 0 to 1,000,000
     */
    public void setSpeed(double speed) {
        if (speed < 0) {
            throw new IllegalArgumentException("a live game's speed must not be negative, but is " + speed);
        }
        clock.setSpeed(speed);
    }

    /** The speed; 1 unless set. */
    public double speed() {
        return clock.speed();
    }
}
