package io.github.retick.sim;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Ticks a second as an exact fraction, so that 59.94 or 60000/1001 never drifts. Immutable, and may be shared by any
 * threads.
 */
public final class TickRate {
    private final int ticks;
    private final int seconds;

    private TickRate(int ticks, int seconds) {
        this.ticks = ticks;
        this.seconds = seconds;
    }

    /**
     * Returns the simple fraction that {@code ticksPerSecond} stands for: 2997/50 for 59.94, and 60000/1001 for
     * {@code 60000.0 / 1001}. If no fraction of two ints equals it, this is a very close one.
     *
     * @throws IllegalArgumentException unless it is from 0.000001 to 1,000,000,000
     */
    public static TickRate of(double ticksPerSecond) {
        if (!(ticksPerSecond >= 1e-6 && ticksPerSecond <= 1e9)) {
            throw new IllegalArgumentException(
                    "the tick rate must be from 0.000001 to 1000000000 a second, but is " + ticksPerSecond);
        }
        // The convergents of the continued fraction, until one is exact or the next no longer fits.
        double ticks = Math.floor(ticksPerSecond);
        double seconds = 1;
        double earlierTicks = 1;
        double earlierSeconds = 0;
        double rest = ticksPerSecond - ticks;
        while (ticks / seconds != ticksPerSecond) {
            double term = Math.floor(1 / rest);
            rest = 1 / rest - term;
            double nextTicks = term * ticks + earlierTicks;
            double nextSeconds = term * seconds + earlierSeconds;
            if (!(Math.max(nextTicks, nextSeconds) <= Integer.MAX_VALUE)) {
                break;
            }
            earlierTicks = ticks;
            earlierSeconds = seconds;
            ticks = nextTicks;
            seconds = nextSeconds;
        }
        return of((int) ticks, (int) seconds);
    }

    /**
     * Returns the rate of {@code ticks} in every {@code seconds}.
     *
     * @throws IllegalArgumentException unless both are positive
     */
    public static TickRate of(int ticks, int seconds) {
        if (ticks < 1 || seconds < 1) {
            throw new IllegalArgumentException("the tick rate must be positive, but is " + ticks + "/" + seconds);
        }
        int common = BigInteger.valueOf(ticks).gcd(BigInteger.valueOf(seconds)).intValue();
        return new TickRate(ticks / common, seconds / common);
    }

    /** The numerator, in lowest terms. */
    public int ticks() {
        return ticks;
    }

    /** The denominator, in lowest terms. */
    public int seconds() {
        return seconds;
    }

    /** The rate as a number. */
    public double perSecond() {
        return (double) ticks / seconds;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TickRate rate && ticks == rate.ticks && seconds == rate.seconds;
    }

    @Override
    public int hashCode() {
        return 31 * ticks + seconds;
    }

    /** Returns {@code 60}, or {@code 2997/50}. */
    @Override
    public String toString() {
        return seconds == 1 ? String.valueOf(ticks) : ticks + "/" + seconds;
    }
}
