package io.github.retick.sim.internal;

import io.github.retick.sim.TickRate;

/**
 * Turns elapsed time into whole ticks, at a speed that may be negative. It multiplies by the speed, the rate's
 * numerator and its denominator in turn, and carries each remainder, so nothing is lost and nothing overflows.
 */
public final class TickClock {
    private static final long MILLION = 1_000_000;
    private static final long BILLION = 1_000_000_000;
    /** About 73 years. One call counts no more than this, after the speed is applied. */
    private static final long MAX_NANOS = 1L << 61;

    private final TickRate rate;
    private double speed = 1;
    private long speedMillionths = MILLION;
    private long millionthsOfNano;
    private long billionthsOfPart;
    /** A tick has {@code rate.seconds()} parts. */
    private long parts;

    public TickClock(TickRate rate) {
        this.rate = rate;
    }

    public static void checkElapsed(long elapsedNanos) {
        if (elapsedNanos < 0) {
            throw new IllegalArgumentException("elapsed time must not be negative, but is " + elapsedNanos + " ns");
        }
    }

    public static void checkSpeed(double speed) {
        if (!(Math.abs(speed) <= MILLION)) {
            throw new IllegalArgumentException("the speed must be a number up to 1000000 in size, but is " + speed);
        }
    }

    public static int checkCap(int steps) {
        if (steps < 1) {
            throw new IllegalArgumentException("the cap must be at least 1 step, but is " + steps);
        }
        return steps;
    }

    /** A second's worth of ticks, and at least 1: the default between checksums, offline and online alike. */
    public static long ticksInSecond(TickRate rate) {
        return Math.max(1, Math.round(rate.perSecond()));
    }

    /** Sets the speed, to the nearest millionth. */
    public void setSpeed(double speed) {
        checkSpeed(speed);
        this.speed = speed;
        speedMillionths = Math.round(speed * MILLION);
    }

    public double speed() {
        return speed;
    }

    /** Returns the ticks that have become due, or a negative count when running backwards. */
    public long advance(long elapsedNanos) {
        checkElapsed(elapsedNanos);
        long millis = Math.min(elapsedNanos / MILLION, MAX_NANOS / Math.max(1, Math.abs(speedMillionths)));
        long scaled = elapsedNanos % MILLION * speedMillionths + millionthsOfNano;
        long nanos = millis * speedMillionths + Math.floorDiv(scaled, MILLION);
        millionthsOfNano = Math.floorMod(scaled, MILLION);

        long fine = nanos % BILLION * rate.ticks() + billionthsOfPart;
        long total = nanos / BILLION * rate.ticks() + Math.floorDiv(fine, BILLION) + parts;
        billionthsOfPart = Math.floorMod(fine, BILLION);

        long partsInTick = rate.seconds();
        parts = Math.floorMod(total, partsInTick);
        return Math.floorDiv(total, partsInTick);
    }

    /** How far time has gone towards the next tick: at least 0, and less than 1. */
    public double alpha() {
        return Math.min((parts + (double) billionthsOfPart / BILLION) / rate.seconds(), Math.nextDown(1.0));
    }

    /** Forgets the time that has not yet made a tick. */
    public void reset() {
        millionthsOfNano = 0;
        billionthsOfPart = 0;
        parts = 0;
    }
}
