package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.github.retick.state.CaptureTest.Holder;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

/** A lambda comes back as the right one, or the load is refused. */
class CaptureLambdaTest {
    interface Rule extends IntUnaryOperator, Serializable {}

    static final class Machine {
        static final IntUnaryOperator NEGATE = x -> -x;
        static final IntUnaryOperator KEEP = x -> x;

        final int[] step = {1};
        IntUnaryOperator mode = KEEP;

        IntUnaryOperator plus() {
            return x -> x + step[0];
        }

        IntUnaryOperator minus() {
            return x -> x - step[0];
        }

        Rule times(int factor) {
            return x -> x * factor;
        }

        Rule over(int divisor) {
            return x -> x / divisor;
        }

        static IntSupplier counter(int[] count, long bonus) {
            return () -> count[0]++ + (int) bonus;
        }
    }

    private static Machine in(Function<Machine, IntUnaryOperator> mode) {
        Machine machine = new Machine();
        machine.mode = mode.apply(machine);
        return machine;
    }

    @Test
    void inPlaceAnyLambdaComesBackWithWhatItCaptured() {
        Machine machine = in(Machine::plus);
        Capture capture = Capture.of(machine);
        Snapshot before = Snapshot.of(capture);
        machine.mode = machine.minus();
        machine.step[0] = 5;
        before.restore(capture);
        assertEquals(11, machine.mode.applyAsInt(10));
    }

    @Test
    void ofTwoThatLookAlikeBytesNeverKeepTheWrongOne() {
        String message = Bytes.refusal(Bytes.of(Capture.of(in(Machine::plus))), Capture.of(in(Machine::minus)));
        assertSays(message, "at mode", "several lambdas of", "Machine", "where a constructor sets a final field");
    }

    @Test
    void constantsAndSerializableLambdasAreToldApart() {
        assertSame(Machine.NEGATE, Bytes.copy(in(machine -> Machine.NEGATE), new Machine()).mode);

        Machine other = in(machine -> machine.times(2));
        Capture capture = Capture.of(other);
        Snapshot.of(capture);
        other.mode = other.over(2);
        Bytes.load(Bytes.of(Capture.of(in(machine -> machine.times(7)))), capture);
        assertEquals(70, other.mode.applyAsInt(10));
    }

    @Test
    void theOnlyLambdaOfItsKindIsMadeFromBytes() {
        byte[] bytes = Bytes.of(Capture.of(
                new Holder(List.of(Machine.counter(new int[] {3}, 10), Machine.counter(new int[1], 20)))));
        Holder other = new Holder(null);
        Bytes.load(bytes, Capture.of(other));
        assertEquals(
                List.of(13, 20),
                ((List<?>) other.value)
                        .stream().map(c -> ((IntSupplier) c).getAsInt()).toList());
    }

    static final class Ladder {
        final Set<String> byLength =
                new TreeSet<>(Comparator.comparing(String::length).thenComparing(name -> name.charAt(0)));
        final Runnable clear = () -> byLength.clear();
        final Runnable fill = () -> byLength.addAll(List.of("ccc", "b", "aa"));
    }

    @Test
    void lambdasInFinalFieldsAreKept() {
        Ladder saved = new Ladder();
        saved.fill.run();
        Ladder loaded = Bytes.copy(saved, new Ladder());
        assertEquals("[b, aa, ccc]", loaded.byLength.toString());
        loaded.clear.run();
        assertEquals(List.of(0, 3), List.of(loaded.byLength.size(), saved.byLength.size()));
    }
}
