package io.github.retick.state;

import static io.github.retick.state.CaptureTest.copied;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.CaptureTest.Holder;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.StateLayout;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The order of sets and maps: kept where it can be, and in no checksum where it cannot. */
class CaptureOrderTest {
    private static List<String> unordered(Object value) {
        return new StateOutline(StateTrace.of(Capture.of(new Holder(value)), StateLayout.TODAY)
                        .parts())
                .unordered();
    }

    /** Whatever is done to a table next, one that was restored or loaded goes on as one that went straight. */
    @Property(seed = "1", tries = 1000)
    void aHashTableGoesOnInTheSameOrder(@ForAll long seed, @ForAll boolean set) {
        Supplier<Object> made = () -> {
            Random random = new Random(seed);
            int capacity = 1 + random.nextInt(1 << random.nextInt(12));
            float factor = random.nextBoolean() ? 0.75f : 0.5f + random.nextInt(3) / 2f;
            boolean sized = random.nextBoolean() && capacity > 2;
            Object table = set
                    ? sized ? new HashSet<>(capacity, factor) : new HashSet<>()
                    : sized ? new HashMap<>(capacity, factor) : new HashMap<>();
            if (sized && table instanceof Map<?, ?> map) {
                // The manual leaves out one that was given a capacity and has never held anything.
                map.put(null, null);
                map.clear();
            }
            return use(table, seed, random.nextInt(3));
        };
        Object restored = made.get();
        Capture capture = Capture.of(new Holder(restored));
        Snapshot before = Snapshot.of(capture);
        Object loaded = copied(restored);
        use(restored, ~seed, 3);
        before.restore(capture);

        Object straight = made.get();
        for (int round = 1; round < 4; round++) {
            String expected = use(straight, seed + round, 1).toString();
            assertEquals(expected, use(restored, seed + round, 1).toString());
            assertEquals(expected, use(loaded, seed + round, 1).toString());
        }
    }

    @SuppressWarnings("unchecked")
    private static Object use(Object table, long seed, int rounds) {
        Random random = new Random(seed * 31);
        for (int round = 0; round < rounds; round++) {
            int way = random.nextInt(3);
            Map<Integer, Integer> more = new TreeMap<>();
            random.ints(random.nextInt(1 << random.nextInt(8))).forEach(key -> more.put(key, 0));
            if (table instanceof Set<?> set) {
                ((Set<Integer>) set).addAll(more.keySet());
            } else if (way == 0) {
                ((Map<Integer, Integer>) table).putAll(more);
            } else if (way == 1) {
                more.forEach(((Map<Integer, Integer>) table)::put);
            } else {
                more.keySet().forEach(key -> ((Map<Integer, Integer>) table).merge(key, 1, Integer::sum));
            }
            int keep = 1 + random.nextInt(4) * random.nextInt(20);
            (table instanceof Map<?, ?> map ? map.keySet() : (Set<?>) table).removeIf(key -> (Integer) key % keep != 0);
        }
        return table;
    }

    @Test
    void accessOrderComesBackAndSavingIsNoAccess() {
        Map<String, Integer> recent = new LinkedHashMap<>(4, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
                return size() > 3;
            }
        };
        Stream.of("a", "b", "c").forEach(key -> recent.put(key, 0));
        Map<String, Integer> loaded = copied(recent);
        loaded.get("a");
        loaded.put("d", 0);
        assertEquals(List.of("c", "a", "d"), List.copyOf(loaded.keySet()));
        assertEquals(List.of("a", "b", "c"), List.copyOf(recent.keySet()));
    }

    record Job(int due, String name) {}

    @Test
    void equalPrioritiesLeaveAQueueInTheSameOrder() {
        PriorityQueue<Job> jobs =
                new PriorityQueue<>(Comparator.comparingInt(Job::due).reversed());
        new Random(1).ints(40).forEach(n -> jobs.add(new Job(n & 3, "job " + n)));
        PriorityQueue<Job> loaded = copied(jobs);
        assertEquals(
                Stream.generate(jobs::poll).limit(40).toList(),
                Stream.generate(loaded::poll).limit(40).toList());
    }

    static final class Search {
        final Map<String, Integer> distance;
        final Queue<String> open;
        final Set<String> sorted;

        Search(Map<String, Integer> distance) {
            this.distance = distance;
            Comparator<String> nearest = Comparator.comparingInt(distance::get);
            open = new PriorityQueue<>(nearest);
            sorted = new TreeSet<>(nearest);
        }

        void reach(String place, int steps) {
            distance.put(place, steps);
            open.add(place);
            sorted.add(place);
        }
    }

    static Stream<Supplier<Map<String, Integer>>> maps() {
        return Stream.of(HashMap::new, TreeMap::new);
    }

    @ParameterizedTest
    @MethodSource("maps")
    void aComparatorMayReadAMapThatIsRestoredToo(Supplier<Map<String, Integer>> map) {
        Search search = new Search(map.get());
        IntStream.range(0, 9).forEach(i -> search.reach("p" + i, i * 5 % 9));
        String expected = search.open + " " + search.sorted;
        Capture capture = Capture.of(search);
        Snapshot before = Snapshot.of(capture);
        for (int places : new int[] {0, 9}) {
            Stream.of(search.open, search.sorted, search.distance.keySet()).forEach(Collection::clear);
            IntStream.range(0, places).forEach(i -> search.reach("p" + i, -i));
            before.restore(capture);
            assertEquals(expected, search.open + " " + search.sorted);
        }
        Search loaded = Bytes.copy(search, new Search(map.get()));
        assertEquals(expected, loaded.open + " " + loaded.sorted);
    }

    static final class Task implements Comparable<Task> {
        int cost;

        @Override
        public int compareTo(Task other) {
            return Integer.compare(cost, other.cost);
        }
    }

    @Property(seed = "1", tries = 50)
    void aQueueWhosePrioritiesChangedInsideItComesBackAsItWas(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 20) int size) {
        Random random = new Random(seed);
        Queue<Task> queue = Stream.generate(Task::new).limit(size).collect(Collectors.toCollection(PriorityQueue::new));
        queue.forEach(task -> task.cost = random.nextInt(9));
        Function<Queue<Task>, List<Integer>> drained = tasks -> Stream.generate(tasks::poll)
                .takeWhile(Objects::nonNull)
                .map(task -> task.cost)
                .toList();
        Capture capture = Capture.of(new Holder(queue));
        Snapshot before = Snapshot.of(capture);
        Queue<Task> loaded = copied(queue);

        List<Integer> expected = drained.apply(queue);
        before.restore(capture);
        assertEquals(expected, drained.apply(queue));
        assertEquals(expected, drained.apply(loaded));
    }

    @Test
    void aSetWhoseKeyChangedInsideItIsRefused() {
        for (Set<Named> set : List.<Set<Named>>of(
                new HashSet<>(), new LinkedHashSet<>(), new TreeSet<>(Comparator.comparing(named -> named.name)))) {
            Named key = new Named("a");
            set.addAll(List.of(key, new Named("b")));
            key.name = "c";
            Bytes.assertSays(
                    assertThrows(IllegalStateException.class, () -> unordered(set))
                            .getMessage(),
                    "at value",
                    "keys has changed");
        }
    }

    @Test
    void aSubclassesOwnPutAndAddAreNotRunAgain() {
        Map<String, Integer> doubling = new HashMap<>() {
            @Override
            public Integer put(String key, Integer value) {
                return super.put(key, 2 * value);
            }
        };
        Deque<String> marking = new ArrayDeque<>() {
            @Override
            public boolean add(String element) {
                return super.add(element + "!");
            }
        };
        doubling.put("gold", 5);
        marking.add("a");
        assertEquals("[{gold=10}, [a!]]", copied(List.of(doubling, marking)).toString());
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 9, 10, 11})
    void aSmallTableThatACrowdedBucketMadeGrowComesBackAtItsSize(int colliding) {
        Map<Cell, Integer> map = new HashMap<>();
        IntStream.range(0, colliding).forEach(i -> map.put(new Cell(i, -31 * i), i));
        IntStream.range(1, 9).forEach(i -> map.put(new Cell(0, i), i));
        assertEquals(map, copied(map));
    }

    /** Its hash code reads an enum's. */
    static final class Slot {
        TimeUnit unit = TimeUnit.DAYS;
        int index;

        Slot(int index) {
            this.index = index;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Slot slot && slot.unit == unit && slot.index == index;
        }

        @Override
        public int hashCode() {
            return Objects.hash(unit, index);
        }
    }

    /** Its hash code is its name's, whatever else it holds. */
    static final class Named {
        TimeUnit unit = TimeUnit.DAYS;
        final Set<Named> friends = new HashSet<>();
        String name;

        Named(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Named named && named.name.equals(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    record Cell(int x, int y) {}

    @Test
    void anOrderIsReportedWhereAHashCodeMayDependOnIdentityOrABucketMayBeATree() {
        assertEquals(List.of("value"), unordered(new HashSet<>(List.of(new Slot(1), new Slot(2)))));
        assertEquals(List.of("value"), unordered(new HashSet<>(List.of(List.of(TimeUnit.DAYS), "a"))));
        assertEquals(List.of("value"), unordered(Set.of("a", "b")));
        assertEquals(List.of(), unordered(new HashSet<>(List.of("a", "b", new Cell(1, 2)))));
        assertEquals(List.of(), unordered(new HashSet<>(grid(32))));
        assertEquals(List.of("value"), unordered(new HashSet<>(grid(256))));
    }

    private static List<Cell> grid(int side) {
        return IntStream.range(0, side * side)
                .mapToObj(i -> new Cell(i / side, i % side))
                .toList();
    }

    @Test
    void aCrowdedGridLoadsFromBytes() {
        Set<Cell> cells = new HashSet<>(grid(256));
        assertEquals(cells, copied(cells));
    }

    @Test
    void keysThatHoldTheirOwnSetAreWholeBeforeTheyAreHashed() {
        Named ada = new Named("Ada");
        Named bob = new Named("Bob");
        ada.friends.addAll(List.of(ada, bob));
        bob.friends.add(ada);
        Set<Set<Named>> circles = new HashSet<>(List.of(ada.friends, bob.friends));
        assertEquals(circles, copied(circles));

        Capture capture = Capture.of(new Holder(List.of(ada.friends, circles)));
        Snapshot before = Snapshot.of(capture);
        circles.clear();
        ada.friends.clear();
        bob.friends.clear();
        bob.name = "Eve";
        bob.friends.add(bob);
        before.restore(capture);
        assertTrue(ada.friends.contains(new Named("Bob")));
        assertTrue(circles.contains(Set.of(ada)) && circles.contains(Set.of(ada, bob)));
    }

    @Test
    void aKeyThatChangedAndWasPutBackInItsPlaceIsFoundAgain() {
        Named key = new Named("old");
        Set<Named> set = new LinkedHashSet<>(List.of(key));
        Capture capture = Capture.of(new Holder(set));
        Snapshot before = Snapshot.of(capture);
        set.remove(key);
        key.name = "new";
        set.add(key);
        before.restore(capture);
        assertTrue(set.contains(new Named("old")));
    }
}
