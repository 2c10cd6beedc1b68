package io.github.retick.net.internal.link;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockScheduleTest {
    private static final long MILLI = 1_000_000;
    private static final int BLOCK = BlockSchedule.BLOCK;

    private final BlockSchedule schedule = new BlockSchedule();
    private final Outbox outbox = new Outbox();
    private final Timing timing = new Timing();
    private long now;

    private void fill(int bytes) {
        outbox.add(Message.Kind.FRAME, new ByteSink().raw(new byte[bytes], 0, bytes));
    }

    /** Returns the blocks that go after so many milliseconds. */
    private List<Long> sent(long millis, long pingMillis) {
        now += millis * MILLI;
        schedule.advance(now, timing, true);
        List<Long> blocks = new ArrayList<>();
        for (long from; (from = schedule.take(outbox, pingMillis * MILLI, 25 * MILLI)) >= 0; ) {
            blocks.add(from / BLOCK);
        }
        return blocks;
    }

    /** Sends for a tenth of a second on a link with this round trip, all of which arrives, and returns the blocks. */
    private int period(int pingMillis) throws BadInput {
        int blocks = 0;
        for (int i = 0; i < 10; i++) {
            TimingTest.echo(timing, now, pingMillis);
            List<Long> more = sent(10, 100);
            blocks += more.size();
            more.forEach(block -> outbox.acknowledge((block + 1) * BLOCK));
        }
        return blocks;
    }

    @ParameterizedTest
    @CsvSource({"100, 175", "0, 300"})
    void eachBlockGoesOnceAndAgainAfterARoundTripUnlessItHasCome(int ping, int patience) {
        fill(6 * BLOCK - 100);
        assertEquals(List.of(0L, 1L, 2L, 3L, 4L, 5L), sent(1000, ping));
        outbox.acknowledge(BLOCK + 10);
        schedule.acknowledge(BLOCK + 10, new byte[] {0b1010});
        assertEquals(List.of(), sent(patience - 1, ping));
        assertEquals(List.of(1L, 3L, 5L), sent(1, ping));
        fill(10);
        assertEquals(List.of(5L), sent(10, ping));
        schedule.acknowledge(BLOCK + 10, new byte[0]);
        assertEquals(List.of(2L, 4L), sent(10, ping));
    }

    @Test
    void aShortBacklogIsRepeatedAtThePaceOfFrames() {
        fill(4 * BLOCK - 2);
        assertEquals(List.of(0L, 1L, 2L, 3L), sent(1000, 100));
        assertEquals(List.of(), sent(24, 100));
        assertEquals(List.of(0L, 1L, 2L, 3L), sent(1, 100));
    }

    @Test
    void nothingGoesBeyondTheWindow() {
        fill(300 * BLOCK);
        List<Long> all = new ArrayList<>();
        for (int i = 0; i < 60; i++) {
            all.addAll(sent(50, 100_000));
        }
        assertEquals(LongStream.range(0, 256).boxed().toList(), all);
    }

    @Test
    void theRateRisesToItsTopYieldsToAQueueAndThenRisesSlowly() throws BadInput {
        fill(3000 * BLOCK);
        assertEquals(16, period(100), 1);
        assertEquals(21, period(100), 1);
        for (int i = 0; i < 6; i++) {
            period(125);
        }
        assertEquals(64, period(100), 1);
        period(126);
        assertEquals(45, period(126), 1);
        for (int i = 0; i < 12; i++) {
            period(200);
        }
        assertEquals(3, period(100), 1);
        for (int i = 0; i < 30; i++) {
            period(100);
        }
        assertEquals(11, period(100), 1);
    }
}
