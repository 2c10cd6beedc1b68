package io.github.retick.net.internal.link;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;

/**
 * Measures one link from a few bytes in each packet: the round trip, from echoed time stamps; and which side runs
 * ahead, from how far each is beyond the other's frames. The latency is in both of those, so half their difference is
 * the lead.
 */
public final class Timing {
    private static final long MILLI = 1_000_000;
    private static final double SMOOTHING = 1.0 / 16;
    private static final int MAX_ADVANTAGE = 2 * Limits.MAX_LEAD;

    /** After this long, stamps may have wrapped, and no longer tell which packet is newer. */
    private static final long FORGOTTEN = 1000 * MILLI;

    private static final int LEEWAY_MILLIS = 50;

    private boolean heard;
    private int sample = -1;
    private int lowest = -1;
    private short lastStamp;
    private long lastStampAt;
    private double pingMillis = -1;
    private double ownAdvantage;
    private double theirAdvantage;

    boolean canEcho() {
        return heard;
    }

    /** The smoothed round trip, or 0 before it is known. */
    public long pingNanos() {
        return Math.round(Math.max(0, pingMillis) * MILLI);
    }

    /** The ticks by which this side runs ahead; negative if it is behind. */
    public double lead() {
        return (ownAdvantage - theirAdvantage) / 2;
    }

    /** The echo is the last stamp heard, plus the time for which it was held here. */
    public void write(ByteSink out, long now, long advantage) {
        long clamped = Math.max(-MAX_ADVANTAGE, Math.min(advantage, MAX_ADVANTAGE));
        ownAdvantage += (clamped - ownAdvantage) * SMOOTHING;
        int echo = lastStamp + stamp(now - lastStampAt);
        out.fixed(echo << 16 | (stamp(now) & 0xffff)).signed(clamped);
    }

    /** Says whether the packet is the newest so far. */
    public boolean read(ByteReader in, boolean echoing, long now) throws BadInput {
        int stamps = in.fixed();
        long advantage = Math.max(-MAX_ADVANTAGE, Math.min(in.signed(), MAX_ADVANTAGE));
        if (heard && now - lastStampAt < FORGOTTEN && (short) (stamps - lastStamp) <= 0) {
            return false;
        }
        heard = true;
        lastStamp = (short) stamps;
        lastStampAt = now;
        theirAdvantage += (advantage - theirAdvantage) * SMOOTHING;
        int millis = (short) (stamp(now) - (stamps >> 16));
        if (echoing && millis > -LEEWAY_MILLIS) {
            sample = Math.max(0, millis);
        }
        return true;
    }

    /** Counts only an update's newest packet, and a late one only so far, since an outage leaves many behind. */
    public void settle() {
        if (sample >= 0) {
            lowest = lowest < 0 ? sample : Math.min(lowest, sample);
            double counted = Math.min(sample, 2 * pingMillis + LEEWAY_MILLIS);
            pingMillis = pingMillis < 0 ? sample : pingMillis + (counted - pingMillis) * SMOOTHING;
            pingMillis = Math.min(pingMillis, 4.0 * sample + 10 * LEEWAY_MILLIS);
            sample = -1;
        }
    }

    /** Forgets what would have been counted. */
    void discard() {
        sample = -1;
    }

    /** The shortest round trip since the last call, or a negative number. */
    long takeLowestPing() {
        long nanos = lowest * MILLI;
        lowest = -1;
        return nanos;
    }

    /** Milliseconds, which wrap after a minute. */
    private static short stamp(long nanos) {
        return (short) (nanos / MILLI);
    }
}
