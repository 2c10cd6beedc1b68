package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static io.github.retick.state.CaptureTest.copied;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.state.CaptureTest.Holder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A view follows what it views after a load, or is refused. It is never a copy. */
class CaptureViewsTest {
    static final class Viewed {
        /** It comes first, so that the view is met before what it views. */
        Object aView;

        Object base;
    }

    record Case(String name, Supplier<Object> base, Function<Object, Object> view) {
        Viewed make() {
            Viewed world = new Viewed();
            world.base = base.get();
            world.aView = view.apply(world.base);
            return world;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    @SuppressWarnings("unchecked")
    private static <B> void add(List<Case> cases, String name, Supplier<B> base, List<Function<B, Object>> views) {
        views.forEach(
                view -> cases.add(new Case(name + " " + cases.size(), base::get, object -> view.apply((B) object))));
    }

    static List<Case> cases() {
        List<Case> all = new ArrayList<>();
        List<Integer> numbers = List.of(1, 1, 3, 5, 7, 9);
        Map<Integer, Integer> pairs = new TreeMap<>(Map.of(1, 10, 3, 30, 5, 50, 7, 70));
        for (Supplier<List<Integer>> list : List.<Supplier<List<Integer>>>of(
                () -> new ArrayList<>(numbers),
                () -> new LinkedList<>(numbers),
                () -> new Vector<>(numbers),
                () -> Arrays.asList(numbers.toArray(new Integer[0])))) {
            add(
                    all,
                    "list",
                    list,
                    List.of(
                            base -> base.subList(1, 4),
                            base -> base.subList(1, 5).subList(1, 3),
                            base -> Collections.unmodifiableList(base.subList(0, 3)),
                            base -> Collections.unmodifiableList(base).subList(2, 4),
                            Collections::synchronizedCollection,
                            base -> Collections.checkedList(base, Integer.class),
                            base -> Collections.checkedCollection(base, Integer.class)));
        }
        for (Supplier<Map<Integer, Integer>> map : List.<Supplier<Map<Integer, Integer>>>of(
                () -> new HashMap<>(pairs),
                () -> new LinkedHashMap<>(pairs),
                () -> new TreeMap<>(pairs),
                () -> new ConcurrentHashMap<>(pairs),
                () -> new ConcurrentSkipListMap<>(pairs))) {
            add(
                    all,
                    "map",
                    map,
                    List.of(
                            Map::keySet,
                            Map::values,
                            Map::entrySet,
                            base -> Collections.unmodifiableMap(base).values(),
                            base -> Collections.synchronizedMap(base).keySet(),
                            base -> Collections.checkedMap(base, Integer.class, Integer.class)));
        }
        for (Supplier<NavigableMap<Integer, Integer>> map : List.<Supplier<NavigableMap<Integer, Integer>>>of(
                () -> new TreeMap<>(pairs), () -> new ConcurrentSkipListMap<>(pairs))) {
            add(
                    all,
                    "sorted",
                    map,
                    List.of(
                            base -> base.headMap(5),
                            base -> base.tailMap(3, false),
                            base -> base.subMap(3, true, 3, true),
                            NavigableMap::descendingMap,
                            base -> base.descendingMap().headMap(3, true),
                            NavigableMap::navigableKeySet,
                            Collections::synchronizedNavigableMap,
                            Collections::synchronizedSortedMap,
                            base -> Collections.checkedNavigableMap(base, Integer.class, Integer.class),
                            base -> Collections.checkedSortedMap(base, Integer.class, Integer.class)));
        }
        add(all, "keys", () -> new TreeMap<>(pairs), List.of(NavigableMap::descendingKeySet));
        add(
                all,
                "set",
                () -> new TreeSet<>(numbers),
                List.of(
                        Collections::synchronizedNavigableSet,
                        Collections::synchronizedSortedSet,
                        base -> Collections.checkedSet(base, Integer.class),
                        base -> Collections.checkedSortedSet(base, Integer.class),
                        base -> Collections.checkedNavigableSet(base, Integer.class)));
        add(
                all,
                "deque",
                () -> new ArrayDeque<>(numbers),
                List.of(Collections::asLifoQueue, base -> Collections.checkedQueue(base, Integer.class)));
        return all;
    }

    /** Changes every element that it can without a change of size, which would end a sublist. */
    @SuppressWarnings("unchecked")
    private static String changeAndShow(Viewed world) {
        if (world.base instanceof List<?> list) {
            IntStream.range(0, list.size())
                    .forEach(i -> ((List<Integer>) list).set(i, (Integer) list.get(i) + 100 * i + 100));
        } else if (world.base instanceof Map<?, ?> map) {
            IntStream.range(0, 9).forEach(i -> ((Map<Integer, Integer>) map).merge(i, 1, Integer::sum));
        } else {
            ((Collection<Integer>) world.base).add(((Collection<?>) world.base).size() + 20);
        }
        return world.base + " " + world.aView;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aViewFollowsAfterALoadFromBytes(Case kind) {
        String expected = changeAndShow(kind.make());
        assertEquals(expected, changeAndShow(Bytes.copy(kind.make(), new Viewed())));
        assertEquals(expected, changeAndShow(Bytes.copy(kind.make(), kind.make())));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aViewFollowsAfterARestoreInPlace(Case kind) {
        Viewed world = kind.make();
        Object base = world.base;
        Capture capture = Capture.of(world);
        Snapshot before = Snapshot.of(capture);
        String expected = changeAndShow(world);
        if (!base.getClass().getName().contains("Arrays")) {
            (base instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) base).clear();
        }
        before.restore(capture);
        assertSame(base, world.base);
        assertEquals(expected, changeAndShow(world));
    }

    @Test
    void aSublistIsNotTakenForOneOfACopy() {
        List<Integer> deck = new ArrayList<>(List.of(1, 1, 1));
        List<List<Integer>> loaded = copied(List.of(new ArrayList<>(deck), deck.subList(1, 2), deck));
        loaded.get(1).set(0, 9);
        assertEquals("[[1, 1, 1], [9], [1, 9, 1]]", loaded.toString());
        assertEquals(List.of(1, 1, 1), deck);
    }

    @Test
    void aSublistOfAListThatIsGoneIsAListOfItsOwn() {
        Holder world = new Holder(new ArrayList<>(List.of(1, 2, 3, 4)).subList(1, 3));
        Capture capture = Capture.of(world);
        Snapshot before = Snapshot.of(capture);
        assertEquals(before, Snapshot.of(Capture.of(new Holder(List.of(2, 3)))));
        ((List<?>) world.value).clear();
        before.restore(capture);
        assertEquals(List.of(2, 3), world.value);
        assertEquals(List.of(2, 3), copied(world.value));
    }

    @Test
    void aSublistThatHasDiedComesBackDead() {
        List<Integer> deck = new ArrayList<>(List.of(1, 2));
        List<Integer> hand = deck.subList(0, 1);
        deck.add(3);
        assertThrows(
                ConcurrentModificationException.class,
                copied(List.of(hand, deck)).get(0)::size);
    }

    static final class Card {
        List<Card> trick;
    }

    @Test
    void anElementMayHoldASublistOfItsOwnList() {
        for (List<Card> deck : List.<List<Card>>of(new ArrayList<>(), new LinkedList<>())) {
            Collections.addAll(deck, new Card(), new Card(), new Card());
            deck.get(0).trick = deck.subList(0, 2);
            List<Card> loaded = copied(deck);
            assertEquals(loaded.subList(0, 2), loaded.get(0).trick);
        }
    }

    @Test
    void aWrapperOfAnEnumSetFollowsTheRightOne() {
        Set<TimeUnit> flags = EnumSet.of(TimeUnit.DAYS);
        List<Set<TimeUnit>> loaded = copied(List.of(
                Collections.unmodifiableSet(flags),
                EnumSet.of(TimeUnit.DAYS),
                flags,
                Collections.unmodifiableSet(EnumSet.of(TimeUnit.DAYS))));
        loaded.get(2).add(TimeUnit.HOURS);
        assertEquals("[[HOURS, DAYS], [DAYS], [HOURS, DAYS], [DAYS]]", loaded.toString());
    }

    @Test
    void whatTheJdkHidesIsRefusedAtTheSave() {
        NavigableSet<Integer> tree = new TreeSet<>(List.of(1, 2, 3));
        NavigableSet<Integer> skips = new ConcurrentSkipListSet<>(tree);
        List<Integer> list = new ArrayList<>(tree);
        List<Integer> gone = new ArrayList<>(tree);
        List<Integer> copying = new CopyOnWriteArrayList<>(tree);
        for (Object view : List.of(
                tree.headSet(2),
                tree.descendingSet(),
                Collections.unmodifiableSortedSet(tree).tailSet(2),
                skips.headSet(2),
                skips.descendingSet(),
                list.subList(1, 1),
                copying.subList(0, 1),
                List.of(gone.subList(0, 2), gone.subList(1, 3)),
                new HashMap<>(Map.of(1, 2)).values())) {
            Capture capture = Capture.of(new Holder(List.of(view, tree, skips, list, copying)));
            assertSays(
                    assertThrows(IllegalStateException.class, () -> Snapshot.of(capture))
                            .getMessage(),
                    "cannot capture",
                    " at value[0]",
                    "Keep");
        }
    }
}
