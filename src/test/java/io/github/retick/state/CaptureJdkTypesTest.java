package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static io.github.retick.state.CaptureTest.copied;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.state.CaptureTest.Holder;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.MonthDay;
import java.time.OffsetTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's less common types. */
class CaptureJdkTypesTest {
    static Stream<Object> values() {
        return Stream.of(
                OffsetTime.parse("10:15+01:00"),
                Year.of(-3),
                Year.of(12345),
                YearMonth.of(2020, 2),
                YearMonth.of(12345, 1),
                YearMonth.of(-12345, 1),
                MonthDay.of(2, 29),
                ZoneId.of("Europe/Paris"),
                DayOfWeek.MONDAY,
                URI.create("a/b?c"),
                Locale.CANADA_FRENCH,
                Locale.ROOT,
                Currency.getInstance("EUR"),
                Collections.nCopies(3, "a"),
                Collections.emptyNavigableSet());
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueComesBackEqual(Object value) {
        assertEquals(value, copied(value));
    }

    static Stream<Supplier<Object>> mutables() {
        return Stream.of(
                Hashtable::new,
                Properties::new,
                () -> new ArrayBlockingQueue<>(3),
                () -> new LinkedBlockingQueue<>(3),
                LinkedBlockingDeque::new,
                LinkedTransferQueue::new,
                () -> new PriorityBlockingQueue<>(1, Comparator.<String>reverseOrder()),
                CopyOnWriteArraySet::new,
                StringBuffer::new,
                () -> new Date(0));
    }

    @SuppressWarnings("unchecked")
    private static String use(Object object, String text) {
        if (object instanceof Map<?, ?> map) {
            ((Map<Object, Object>) map).put(text, text);
            return new TreeMap<>(map).toString();
        } else if (object instanceof Queue<?> queue) {
            return ((Queue<Object>) queue).offer(text) + " " + queue;
        } else if (object instanceof Set<?> set) {
            ((Set<Object>) set).add(text);
        } else if (object instanceof Date date) {
            date.setTime(date.getTime() + 1000L * text.hashCode());
        } else {
            ((StringBuffer) object).append(text);
        }
        return object.toString();
    }

    @ParameterizedTest
    @MethodSource("mutables")
    void aMutableOneGoesOnAsItWouldHave(Supplier<Object> maker) {
        Object original = maker.get();
        Stream.of("b", "a").forEach(text -> use(original, text));
        Capture capture = Capture.of(new Holder(original));
        Snapshot before = Snapshot.of(capture);
        Object loaded = copied(original);
        String expected = use(original, "c") + use(original, "d");
        assertNotEquals(before, Snapshot.of(capture));
        before.restore(capture);
        assertEquals(original.getClass(), loaded.getClass());
        assertEquals(expected, use(original, "c") + use(original, "d"));
        assertEquals(expected, use(loaded, "c") + use(loaded, "d"));
    }

    @Test
    void propertiesKeepTheirDefaults() {
        Properties defaults = new Properties();
        Properties own = new Properties(defaults);
        IntStream.range(0, 20).forEach(i -> own.setProperty("key " + i, "own"));
        List<Properties> loaded = copied(List.of(own, defaults));
        loaded.get(1).setProperty("volume", "7");
        assertEquals(
                List.of("7", "own"),
                List.of(loaded.get(0).getProperty("volume"), loaded.get(0).getProperty("key 3")));
    }

    record Pos(int x, int y) {}

    @Test
    void aCrowdedImmutableSetLoads() {
        Set<Pos> floor = Set.copyOf(
                IntStream.range(0, 4900).mapToObj(i -> new Pos(i / 70, i % 70)).toList());
        assertEquals(floor, copied(floor));
    }

    @Test
    void whatALoadWouldTakeForAnAttackIsRefusedAtTheSave() {
        Set<Integer> colliding =
                Set.copyOf(IntStream.range(0, 15_000).mapToObj(i -> i * 30_000).toList());
        Capture capture = Capture.of(new Holder(colliding));
        for (int i = 0; i < 2; i++) {
            assertSays(
                    assertThrows(IllegalStateException.class, () -> Snapshot.of(capture))
                            .getMessage(),
                    "at value",
                    "same hash code");
        }
    }

    static final class Tech {
        final String name;
        final List<Tech> needs = new ArrayList<>();
        transient Object registry = new Object();

        Tech(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Tech tech && tech.name.equals(name);
        }

        @Override
        public int hashCode() {
            return Integer.parseInt(name);
        }
    }

    @Test
    void keysWhoseHashCodeCannotBeTriedOutAreNotTakenForAnAttack() {
        List<Tech> tree =
                IntStream.range(0, 100).mapToObj(i -> new Tech("" + i)).toList();
        IntStream.range(0, 100)
                .forEach(i -> tree.get(i).needs.addAll(tree.subList(Math.max(0, i - 3), Math.min(100, i + 2))));
        assertEquals(new HashSet<>(tree), copied(new HashSet<>(tree)));
    }
}
