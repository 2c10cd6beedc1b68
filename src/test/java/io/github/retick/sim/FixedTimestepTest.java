package io.github.retick.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FixedTimestepTest {
    private static final long MILLI = 1_000_000;

    @ParameterizedTest
    @CsvSource({"60, 1, 3600", "60, 1.5, 5400", "60, 0.25, 900", "59.94, 1, 3596", "60, 0, 0"})
    void noRemainderIsLost(double rate, double speed, long expected) {
        FixedTimestep timestep = new FixedTimestep(rate);
        timestep.setSpeed(speed);
        long ticks = 0;
        for (int i = 0; i < 60_000; i++) {
            ticks += timestep.update(MILLI);
        }
        assertEquals(expected, ticks);
        assertEquals(speed, timestep.speed());
    }

    @Test
    void aSlowFrameIsCappedAndWhatItDroppedIsReported() {
        FixedTimestep timestep = new FixedTimestep(10);
        timestep.setMaxStepsPerUpdate(5);
        assertEquals(5, timestep.update(10_000 * MILLI));
        assertEquals(95, timestep.dropped());
        assertEquals(1, timestep.update(100 * MILLI));
        assertEquals(95, timestep.dropped());
    }

    @Test
    void theDefaultCapIsAQuarterOfASecond() {
        assertEquals(15, new FixedTimestep(60).update(Long.MAX_VALUE));
        assertEquals(5, new FixedTimestep(1).update(Long.MAX_VALUE));
    }

    @Test
    void alphaIsTheWayToTheNextTick() {
        FixedTimestep timestep = new FixedTimestep(TickRate.of(5, 2));
        assertEquals(1, timestep.update(500 * MILLI));
        assertEquals(0.25, timestep.alpha());
    }

    @Test
    void badArgumentsChangeNothing() {
        FixedTimestep timestep = new FixedTimestep(10);
        timestep.update(50 * MILLI);
        assertThrows(IllegalArgumentException.class, () -> timestep.update(-1));
        assertThrows(IllegalArgumentException.class, () -> timestep.setSpeed(-1));
        assertThrows(IllegalArgumentException.class, () -> timestep.setSpeed(Double.NaN));
        assertThrows(IllegalArgumentException.class, () -> timestep.setMaxStepsPerUpdate(0));
        assertEquals(1, timestep.update(50 * MILLI));
    }

    @Test
    void aRateIsTheSimpleFractionThatWasMeant() {
        assertEquals("2997/50", TickRate.of(59.94).toString());
        assertEquals(TickRate.of(60000, 1001), TickRate.of(60000.0 / 1001));
        assertEquals("60", TickRate.of(120, 2).toString());
        assertEquals(TickRate.of(1, 3).hashCode(), TickRate.of(1.0 / 3).hashCode());
        assertNotEquals(TickRate.of(1, 3), TickRate.of(1, 2));
        assertEquals(60.0988138974405, TickRate.of(60.0988138974405).perSecond(), 1e-13);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -60, Double.NaN, Double.POSITIVE_INFINITY})
    void aRateMustBePositive(double rate) {
        assertThrows(IllegalArgumentException.class, () -> TickRate.of(rate));
        assertThrows(IllegalArgumentException.class, () -> TickRate.of(60, 0));
    }
}
