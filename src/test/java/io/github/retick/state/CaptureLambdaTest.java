package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.github.retick.state.CaptureTest.Holder;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    record Job(int due, String name, String owner) {}

    static final class Worker {
        static final Comparator<Job> BY_OWNER =
                Comparator.comparing(Job::owner).thenComparing(Job::name).reversed();
        static final Comparator<Job> BY_NAME =
                Comparator.comparing(Job::name).thenComparing(Job::owner).reversed();

        final Set<Job> inline = new TreeSet<>(Comparator.comparing(Job::due)
                .thenComparing(Job::owner, Comparator.comparing(owner -> -owner.length()))
                .thenComparing(job -> job.name));
        final Queue<Job> nulls = new PriorityQueue<>(
                Comparator.comparing(Job::name, Comparator.nullsFirst(Comparator.comparingDouble(String::length))));
        final Set<Job> byOwner = new TreeSet<>(BY_OWNER);
        final Set<Job> byName = new TreeSet<>(BY_NAME);
        final List<IntUnaryOperator> steps = List.of(x -> x + 1, x -> x * 10);

        String work() {
            for (Collection<Job> jobs : List.of(inline, nulls, byOwner, byName)) {
                Collections.addAll(
                        jobs,
                        new Job(2, "b", "x"),
                        new Job(1, "ccc", "x"),
                        new Job(1, "aa", "yy"),
                        new Job(1, "aa", "x"));
            }
            return List.of(inline, nulls, byOwner, byName) + " "
                    + steps.get(1).applyAsInt(steps.get(0).applyAsInt(1));
        }
    }

    @Test
    void chainsOfComparatorsAreMadeForAnObjectThatTheWorldHasNeverHad() {
        assertEquals(new Worker().work(), CaptureTest.copied(new Worker()).work());
    }

    static final class Rules {
        final IntUnaryOperator damage;
        final IntUnaryOperator healing;
        final IntUnaryOperator given;
        final Map<String, IntUnaryOperator> spells = Map.of("a", x -> x + 1, "b", x -> x + 2);

        Rules(int way, boolean hard, IntUnaryOperator given) {
            damage = way != 0 ? null : hard ? x -> 3 * x : x -> x;
            if (way != 1) {
                healing = null;
            } else if (hard) {
                healing = x -> 0;
            } else {
                healing = x -> 2 * x;
            }
            this.given = way == 2 ? given : null;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aLambdaThatAConstructorChoosesIsNotTakenForTheOther(int way) {
        byte[] hard = Bytes.of(Capture.of(new Rules(way, true, x -> 5)));
        assertSays(Bytes.refusal(hard, Capture.of(new Rules(way, false, x -> 6))), "look alike");
    }

    @Test
    void lambdasInAMapThatNeverChangesAreKept() {
        Rules loaded = Bytes.copy(new Rules(3, true, null), new Rules(3, false, null));
        assertEquals(
                List.of(1, 2),
                List.of(
                        loaded.spells.get("a").applyAsInt(0),
                        loaded.spells.get("b").applyAsInt(0)));
    }

    enum Card {
        HIT(x -> x - 5),
        HEAL(x -> x + 5);

        final IntUnaryOperator effect;

        Card(IntUnaryOperator effect) {
            this.effect = effect;
        }
    }

    @Test
    void aLambdaInAConstantIsKnownByItsPlaceThere() {
        assertSame(Card.HEAL.effect, CaptureTest.copied(Card.HEAL.effect));
    }
}
