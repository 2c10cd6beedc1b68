package io.github.retick.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.sim.internal.TickClock;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class TickClockProperties {
    @Property(seed = "1")
    void countsAsExactArithmeticDoes(
            @ForAll @IntRange(min = 1, max = 100_000) int ticks,
            @ForAll @IntRange(min = 1, max = 100_000) int seconds,
            @ForAll @IntRange(min = -8000, max = 8000) int thousandths,
            @ForAll List<@LongRange(max = 100_000_000_000L) Long> frames) {
        TickClock clock = new TickClock(TickRate.of(ticks, seconds));
        clock.setSpeed(thousandths / 1000.0);
        long counted = 0;
        long elapsed = 0;
        for (long frame : frames) {
            counted += clock.advance(frame);
            elapsed += frame;
        }
        // Time is exact to the nanosecond; what is finer is carried.
        BigDecimal exact = BigDecimal.valueOf(elapsed)
                .multiply(BigDecimal.valueOf(thousandths, 3))
                .setScale(0, RoundingMode.FLOOR)
                .multiply(BigDecimal.valueOf(ticks, 9))
                .divide(BigDecimal.valueOf(seconds), 20, RoundingMode.FLOOR);
        assertEquals(exact.setScale(0, RoundingMode.FLOOR).longValueExact(), counted);
        assertEquals(exact.subtract(BigDecimal.valueOf(counted)).doubleValue(), clock.alpha(), 1e-12);
    }

    @Property(seed = "1")
    void aSmallFractionIsRecoveredFromItsDouble(
            @ForAll @IntRange(min = 1, max = 1_000_000) int ticks,
            @ForAll @IntRange(min = 1, max = 10_000) int seconds) {
        assertEquals(TickRate.of(ticks, seconds), TickRate.of((double) ticks / seconds));
    }
}
