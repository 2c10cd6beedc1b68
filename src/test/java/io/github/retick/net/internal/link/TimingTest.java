package io.github.retick.net.internal.link;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSink;
import org.junit.jupiter.api.Test;

class TimingTest {
    private static final long MILLI = 1_000_000;
    private final Timing timing = new Timing();

    /** Gives it a packet that echoes a stamp of so long ago. */
    static void echo(Timing timing, long now, int pingMillis) throws BadInput {
        int stamp = (int) (now / MILLI);
        read(
                timing,
                new ByteSink()
                        .fixed((stamp - pingMillis) << 16 | (stamp & 0xffff))
                        .signed(0),
                now);
        timing.settle();
    }

    private static boolean read(Timing timing, ByteSink packet, long now) throws BadInput {
        return timing.read(Packets.source(packet.array(), packet.size()), true, now);
    }

    private double pingAfter(long millis, int sample) throws BadInput {
        echo(timing, millis * MILLI, sample);
        return timing.pingNanos() / 1e6;
    }

    @Test
    void thePingIsSmoothedAndNoOutlierMovesItFar() throws BadInput {
        assertEquals(100, pingAfter(1, 100));
        assertEquals(101, pingAfter(2, 116));
        assertEquals(101 + 151 / 16.0, pingAfter(3, 30_000), 0.01);
        assertEquals(101 + 151 / 16.0, pingAfter(4, -50), 0.01);
        assertEquals(100 * MILLI, timing.takeLowestPing());
        assertTrue(timing.takeLowestPing() < 0);
        assertEquals((101 + 151 / 16.0) * 15 / 16, pingAfter(5, -49), 0.01);
        assertEquals(0, timing.takeLowestPing());
    }

    @Test
    void aFirstSampleThatIsFarTooLongIsSoonForgotten() throws BadInput {
        pingAfter(1, 20_000);
        assertEquals(900, pingAfter(2, 100));
    }

    @Test
    void anOlderStampIsStaleUntilASecondHasPassed() throws BadInput {
        assertTrue(read(timing, new ByteSink().fixed(500).signed(0), 7 * MILLI));
        assertFalse(read(timing, new ByteSink().fixed(500).signed(0), 8 * MILLI));
        assertFalse(read(timing, new ByteSink().fixed(499).signed(0), 1006 * MILLI));
        assertTrue(read(timing, new ByteSink().fixed(499).signed(0), 1007 * MILLI));
    }

    @Test
    void theLeadIsHalfTheDifferenceOfTheAdvantages() throws BadInput {
        for (int i = 1; i < 200; i++) {
            timing.write(new ByteSink(), i, 10);
            read(timing, new ByteSink().fixed(i).signed(4), i);
        }
        assertEquals(3, timing.lead(), 0.01);
    }
}
