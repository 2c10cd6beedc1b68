package io.github.retick.net.internal.link;

import java.util.Arrays;

/**
 * How long what is sent on a link takes to be acknowledged. That holds the ping, the jitter and the cost of lost packets in one
 * number. An update gives one sample at most, so an outage counts once, however long it was.
 */
public final class AckTimes {
    /** About four seconds of frames. */
    private static final int KEPT = 256;

    /** One sample in so many may be slower than what is allowed for. */
    private static final int EXCEPTIONS = 64;

    /** A sound link is never silent for so long. */
    private static final long GAP = 5 * Link.KEEP_ALIVE / 2;

    // A ring of what is on its way: where it ends in the stream, and when it was first sent.
    private final long[] ends = new long[KEPT];
    private final long[] sentAt = new long[KEPT];
    private long sent;
    private long answered;

    private final long[] samples = new long[KEPT];
    private final long[] sorted = new long[KEPT];
    private long sampled;
    private long sampledAt = -1;
    private long heardAt;

    /** What was sent before this gives no sample. */
    private long tainted;

    void onSent(long end, long now) {
        if (sent - answered < KEPT) {
            ends[slot(sent)] = end;
            sentAt[slot(sent++)] = now;
        }
    }

    void onAcknowledged(long offset, long now) {
        if (now - heardAt > GAP) {
            // One side has stood still, or the link has failed. What was on its way meanwhile measures only that.
            tainted = sent;
        }
        heardAt = now;
        if (answered < sent && answered >= tainted && ends[slot(answered)] <= offset && now > sampledAt) {
            samples[slot(sampled++)] = now - sentAt[slot(answered)];
            sampledAt = now;
        }
        while (answered < sent && ends[slot(answered)] <= offset) {
            answered++;
        }
    }

    /**
     * The time within which nearly every packet arrives, or -1 before it is known. It is half the usual round trip, and all that a slow
     * one takes beyond that, since that may lie on the way there alone.
     */
    public long slowTripNanos() {
        int count = (int) Math.min(sampled, KEPT);
        System.arraycopy(samples, 0, sorted, 0, count);
        Arrays.sort(sorted, 0, count);
        int exceptions = Math.max(count / EXCEPTIONS, count < 4 ? 0 : 1);
        return count == 0 ? -1 : sorted[count - 1 - exceptions] - sorted[count / 2] / 2;
    }

    private static int slot(long number) {
        return (int) (number % KEPT);
    }
}
