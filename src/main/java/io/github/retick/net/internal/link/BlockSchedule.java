package io.github.retick.net.internal.link;

import java.util.BitSet;

/**
 * Says what to send of a long backlog, such as a state. Each block goes once, and again if it has not come after a round trip. The
 * rate rises until the round trip grows, which shows a queue that would hold up the frames of the match too.
 */
public final class BlockSchedule {
    static final int BLOCK = 1024;
    static final int BLOCKS = 256;
    public static final int WINDOW = BLOCK * BLOCKS;

    private static final long MILLI = 1_000_000;

    // In blocks a second.
    private static final double LEAST_RATE = 32;
    private static final double FIRST_RATE = 160;
    private static final double MOST_RATE = 640;

    private static final long TOLERATED_QUEUE = 25 * MILLI;
    private static final long LONGEST_BURST = 50 * MILLI;

    /** So short a backlog is repeated as eagerly as frames are. */
    private static final int SHORT = 4 * BLOCK;

    // When each block of the window was last sent, and where it ended then.
    private final long[] sentAt = new long[BLOCKS];
    private final long[] sentTo = new long[BLOCKS];

    private BitSet unwanted = new BitSet();
    private long unwantedFrom;
    private double rate = FIRST_RATE;
    private double allowance;
    private long clock;
    private long periodFrom;
    private boolean limited;
    private boolean congested;

    /** The round trip without a queue. */
    private long usualPing;

    /** Takes {@link Inbox#unwantedBlocks}. */
    void acknowledge(long received, byte[] blocks) {
        unwantedFrom = received / BLOCK;
        if (blocks.length > 0 || !unwanted.isEmpty()) {
            unwanted = BitSet.valueOf(blocks);
        }
    }

    public void advance(long now, Timing timing, boolean busy) {
        allowance = Math.min(allowance + rate * (now - clock) / 1e9, rate * LONGEST_BURST / 1e9);
        clock = now;
        congested &= busy;
        usualPing = busy && usualPing > 0 ? Math.min(usualPing, timing.pingNanos()) : timing.pingNanos();
        if (now - periodFrom >= Math.max(usualPing, LONGEST_BURST)) {
            long lowest = timing.takeLowestPing();
            if (busy && usualPing > 0 && lowest > usualPing + TOLERATED_QUEUE) {
                rate = Math.max(LEAST_RATE, rate * 0.7);
                congested = true;
            } else if (limited && lowest >= 0) {
                rate = Math.min(MOST_RATE, rate * (congested ? 1.04 : 1.3));
            }
            periodFrom = now;
            limited = false;
        }
    }

    /** Returns the offset from which to send the rest of a block now, or -1. */
    public long take(Outbox outbox, long ping, long pace) {
        long patience = outbox.backlog() <= SHORT ? pace : ping == 0 ? 300 * MILLI : ping + ping / 4 + 50 * MILLI;
        long first = outbox.acknowledged() / BLOCK;
        for (long block = first; block < first + BLOCKS && block * BLOCK < outbox.end(); block++) {
            int slot = (int) (block % BLOCKS);
            long end = Math.min(outbox.end(), (block + 1) * BLOCK);
            boolean wanted = block - unwantedFrom >= BLOCKS || !unwanted.get((int) (block - unwantedFrom));
            if (wanted && (sentTo[slot] < end || clock - sentAt[slot] >= patience)) {
                if (allowance < 1) {
                    limited = true;
                    break;
                }
                allowance--;
                sentAt[slot] = clock;
                sentTo[slot] = end;
                return Math.max(block * BLOCK, outbox.acknowledged());
            }
        }
        return -1;
    }
}
