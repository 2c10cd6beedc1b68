package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.Samples.Data;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A command's collection comes back behaving as it did, whatever its field is declared as. */
class CollectionKindTest {
    enum Ore {
        TIN,
        IRON,
        COAL,
        GOLD,
        SALT
    }

    /** What a collection promises of the order of elements that are put in later. */
    private enum Later {
        KEPT,
        ANY
    }

    private record Maker(Later later, Supplier<Object> empty) {}

    private static final List<Maker> MAKERS = List.of(
            new Maker(Later.KEPT, ArrayList::new),
            new Maker(Later.KEPT, LinkedList::new),
            new Maker(Later.KEPT, ArrayDeque::new),
            new Maker(Later.KEPT, ConcurrentLinkedQueue::new),
            new Maker(Later.ANY, HashSet::new),
            new Maker(Later.KEPT, LinkedHashSet::new),
            new Maker(Later.KEPT, TreeSet::new),
            new Maker(Later.KEPT, ConcurrentSkipListSet::new),
            new Maker(Later.KEPT, () -> new TreeSet<>(Collections.reverseOrder())),
            new Maker(Later.KEPT, () -> EnumSet.noneOf(Ore.class)),
            new Maker(Later.KEPT, PriorityQueue::new),
            new Maker(Later.KEPT, PriorityBlockingQueue::new),
            new Maker(Later.KEPT, () -> new PriorityQueue<>(Collections.reverseOrder())),
            new Maker(Later.KEPT, () -> Collections.synchronizedCollection(new TreeSet<>())),
            new Maker(Later.KEPT, () -> Collections.synchronizedCollection(new LinkedHashSet<>())),
            new Maker(Later.KEPT, () -> Collections.newSetFromMap(new EnumMap<>(Ore.class))),
            new Maker(Later.KEPT, () -> Collections.synchronizedSet(EnumSet.noneOf(Ore.class))),
            new Maker(Later.ANY, HashMap::new),
            new Maker(Later.KEPT, LinkedHashMap::new),
            new Maker(Later.KEPT, TreeMap::new),
            new Maker(Later.KEPT, ConcurrentSkipListMap::new),
            new Maker(Later.KEPT, () -> new TreeMap<>(Collections.reverseOrder())),
            new Maker(Later.KEPT, () -> new EnumMap<>(Ore.class)),
            new Maker(Later.KEPT, () -> new LinkedHashMap<>(4, 1, true)),
            new Maker(Later.KEPT, () -> new LinkedHashMap<>(4, 1, true) {}),
            new Maker(Later.KEPT, () -> Collections.synchronizedMap(new LinkedHashMap<>(4, 1, true))),
            new Maker(Later.KEPT, () -> Collections.synchronizedMap(new EnumMap<>(Ore.class))));

    /** A case sets one field. */
    static final class Holder implements Data {
        Collection<Ore> collection;
        List<Ore> list;
        Set<Ore> set;
        SortedSet<Ore> sortedSet;
        Queue<Ore> queue;
        Deque<Ore> deque;
        Map<Ore, Integer> map;
        SortedMap<Ore, Integer> sortedMap;
        NavigableMap<Ore, Integer> navigableMap;
    }

    record Loop(Iterable<Ore> ores) implements Data {}

    record Orders(Collection<? extends ICommand<Object>> all) implements Data {}

    record Box<T>(T content) {}

    record Nest(
            List<Collection<Ore>> inList,
            Map<String, Collection<Collection<Ore>>> inMap,
            Collection<Ore>[] inArray,
            Box<Collection<Ore>> inBox,
            List<Nest> inItself)
            implements Data {}

    record Odd(
            AtomicReference<Collection<Ore>> inReference,
            Iterable<Collection<Ore>> inIterable,
            Map<Collection<Ore>, Integer> inKey)
            implements Data {}

    record Frozen(Set<String> names, Map<String, Integer> counts) implements Data {
        Frozen {
            names = Set.copyOf(names);
            counts = Map.copyOf(counts);
        }
    }

    static final class Unit {
        int id;
    }

    record Troop(Set<Unit> units) implements Data {
        Troop {
            units = new HashSet<>(units);
        }
    }

    record Tags(@JsonValue Set<String> names) {}

    record Tagged(Tags tags) implements Data {}

    record Single(
            @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            Collection<Samples.Point> points) implements Data {}

    record Mine(Collection<Ore> ores) implements UndoableCommand<List<Object>> {
        @Override
        public void execute(List<Object> seen) {}

        @Override
        public void undo(List<Object> seen) {
            seen.add(ores);
        }
    }

    private static final RecordingCodec<Object> CODEC = RecordingCodec.builder()
            .command("holder", Holder.class)
            .command("loop", Loop.class)
            .command("orders", Orders.class)
            .command("gear", Samples.Gear.class)
            .command("nest", Nest.class)
            .command("odd", Odd.class)
            .command("frozen", Frozen.class)
            .command("troop", Troop.class)
            .command("tagged", Tagged.class)
            .command("single", Single.class)
            .build();

    @SuppressWarnings("unchecked")
    private static Object filled(Object empty, List<Ore> ores) {
        for (Ore ore : ores) {
            if (empty instanceof Map) {
                ((Map<Ore, Integer>) empty).merge(ore, 1, Integer::sum);
            } else {
                ((Collection<Ore>) empty).add(ore);
            }
        }
        return empty;
    }

    private static List<Object> items(Object held) {
        return new ArrayList<>(held instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) held);
    }

    /** The collection itself is the model: both are given the same elements, and must go on alike. */
    private static void assertBehavesAlike(Maker maker, Object own, Object back, List<Ore> later) {
        String what = own.getClass() + " as " + back.getClass();
        assertEquals(items(own), items(back), what);
        if (own instanceof Set || own instanceof Map || (own instanceof List && back instanceof List)) {
            assertEquals(own, back, what);
        }
        List<Object> expected = items(filled(own, later));
        List<Object> actual = items(filled(back, later));
        assertEquals(expected.size(), actual.size(), what);
        assertEquals(
                maker.later == Later.KEPT ? expected : new HashSet<>(expected),
                maker.later == Later.KEPT ? actual : new HashSet<>(actual),
                what);
    }

    @Property(tries = 12, seed = "22")
    void everyKindBehavesAlikeInEveryFieldThatCanHoldIt(
            @ForAll @Size(max = 5) List<Ore> first, @ForAll @Size(min = 4, max = 6) List<Ore> later, @ForAll Way way)
            throws Exception {
        for (Maker maker : MAKERS) {
            for (Field field : Holder.class.getDeclaredFields()) {
                Object own = filled(maker.empty.get(), first);
                if (field.getType().isInstance(own)) {
                    Holder holder = new Holder();
                    field.set(holder, own);
                    assertBehavesAlike(maker, own, field.get(way.carry(CODEC, new Holder(), holder)), later);
                }
            }
        }
    }

    @Property(tries = 8, seed = "22")
    @SuppressWarnings("unchecked")
    void andWhereverItIsNested(
            @ForAll @Size(max = 5) List<Ore> first, @ForAll @Size(min = 4, max = 6) List<Ore> later, @ForAll Way way)
            throws Exception {
        for (Maker maker : MAKERS) {
            if (maker.empty.get() instanceof Map) {
                continue;
            }
            List<Collection<Ore>> own = IntStream.range(0, 8)
                    .mapToObj(i -> (Collection<Ore>) filled(maker.empty.get(), first))
                    .toList();
            Nest inner = new Nest(List.of(own.get(4)), null, null, null, null);
            Nest nest = (Nest) way.carry(
                    CODEC,
                    new Nest(null, null, null, null, null),
                    new Nest(
                            List.of(own.get(0)),
                            Map.of("a", new LinkedHashSet<>(List.of(own.get(1)))),
                            (Collection<Ore>[]) new Collection<?>[] {own.get(2)},
                            new Box<>(own.get(3)),
                            List.of(inner)));
            Odd odd = (Odd) way.carry(CODEC, new Odd(new AtomicReference<>(own.get(5)), List.of(own.get(6)), null));
            List<Object> back = List.of(
                    nest.inList.get(0),
                    assertInstanceOf(Set.class, nest.inMap.get("a")).iterator().next(),
                    nest.inArray[0],
                    nest.inBox.content,
                    nest.inItself.get(0).inList.get(0),
                    odd.inReference.get(),
                    odd.inIterable.iterator().next(),
                    ((Loop) way.carry(CODEC, new Loop(own.get(7)))).ores);
            for (int i = 0; i < own.size(); i++) {
                assertBehavesAlike(maker, own.get(i), back.get(i), later);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void unmodifiableOnesAndKeysComeBackEqual(Way way) throws IOException {
        for (Collection<Ore> ores : List.of(
                Set.of(Ore.TIN, Ore.GOLD, Ore.COAL),
                Set.<Ore>of(),
                List.of(Ore.TIN, Ore.TIN),
                Collections.singleton(Ore.SALT),
                Collections.unmodifiableSet(EnumSet.of(Ore.IRON)),
                new TreeMap<>(Map.of(Ore.GOLD, 1, Ore.TIN, 2)).descendingKeySet())) {
            Loop back = (Loop) way.carry(CODEC, new Loop(ores));
            assertEquals(ores, back.ores);
            assertEquals(items(ores), items(back.ores));
            Odd keyed = new Odd(new AtomicReference<>(), null, Map.of(ores, 1));
            assertEquals(keyed.inKey, ((Odd) way.carry(CODEC, keyed)).inKey);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anEnumSetComesBackWhereItsEnumIsNotDeclared(Way way) throws IOException {
        for (Set<Samples.Gear> gears : List.of(EnumSet.of(Samples.Gear.HIGH), EnumSet.noneOf(Samples.Gear.class))) {
            assertEquals(new Orders(gears), way.carry(CODEC, new Orders(List.of()), new Orders(gears)));
        }
    }

    @Test
    void aHistoryKeepsTheKindToo() throws IOException {
        RecordingCodec<List<Object>> codec = RecordingCodec.<List<Object>>builder()
                .command("mine", Mine.class)
                .build();
        Invoker<List<Object>> invoker = new Invoker<>(new ArrayList<>());
        invoker.execute(new Mine(new TreeSet<>(List.of(Ore.GOLD, Ore.TIN))));
        invoker.markSaved();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        codec.writeHistory(invoker, out, "mine");

        List<Object> seen = new ArrayList<>();
        Invoker<List<Object>> next = new Invoker<>(seen);
        codec.readHistory(new ByteArrayInputStream(out.toByteArray()), next, "mine");
        next.undo();
        assertEquals(Set.of(Ore.GOLD, Ore.TIN), assertInstanceOf(TreeSet.class, seen.get(0)));
    }

    private static String json(ICommand<Object> command) throws IOException {
        return Samples.json(CODEC, Samples.of(command))
                .replaceAll("(?s).*\"player\":0,(.*?)}\n.*", "$1")
                .replaceAll("\"\\w+\":null,?", "")
                .replace(",}", "}")
                .replace('"', '\'');
    }

    @Test
    void aKindIsNamedOnlyWhereTheDeclaredTypeDoesNotImplyIt() throws IOException {
        Holder usual = new Holder();
        usual.collection = List.of(Ore.TIN);
        usual.deque = new ArrayDeque<>(List.of(Ore.TIN));
        usual.list = new LinkedList<>(List.of(Ore.TIN));
        usual.map = new HashMap<>(Map.of(Ore.TIN, 1));
        usual.set = new HashSet<>(List.of(Ore.TIN));
        usual.sortedSet = new TreeSet<>(List.of(Ore.TIN));
        assertEquals(
                "'holder':{'collection':['TIN'],'deque':['TIN'],'list':['TIN'],'map':{'TIN':1},'set':['TIN'],"
                        + "'sortedSet':['TIN']}",
                json(usual));
        Holder other = new Holder();
        other.collection = Set.of(Ore.TIN);
        other.map = new TreeMap<>(Map.of(Ore.TIN, 1));
        other.queue = new PriorityQueue<>(List.of(Ore.TIN));
        other.set = EnumSet.of(Ore.TIN);
        assertEquals(
                "'holder':{'collection':{'hash':['TIN']},'map':['sorted',{'TIN':1}],'queue':{'heap':['TIN']},"
                        + "'set':{'enum':['TIN']}}",
                json(other));
        Holder linked = new Holder();
        linked.map = new LinkedHashMap<>(Map.of(Ore.TIN, 1));
        linked.set = new LinkedHashSet<>(List.of(Ore.TIN));
        assertEquals("'holder':{'map':['linked',{'TIN':1}],'set':{'linked':['TIN']}}", json(linked));
    }

    @Test
    void aFileThatNamesNoKindHasAListAndOneThatNamesAStrangeOneIsRefused() throws IOException {
        String file = Samples.json(CODEC, Samples.of(new Loop(List.of(Ore.TIN))));
        assertEquals(List.of(new Loop(List.of(Ore.TIN))), Samples.commands(Samples.read(CODEC, file)));
        for (String strange : List.of("{'bag':['TIN']}", "{'sorted':[null]}", "{'heap':['TIN'],'more':1}", "{}")) {
            assertThrows(
                    RecordingFormatException.class,
                    () -> Samples.read(CODEC, file.replace("[\"TIN\"]", strange.replace('\'', '"'))));
        }
    }

    @Test
    void anObjectStillStandsForTheOnlyElementWhereTheGameHasSaidSo() throws IOException {
        Single single = new Single(List.of(new Samples.Point(1, 2)));
        String file = Samples.json(CODEC, Samples.of(single)).replace("[{\"x\":1.0,\"y\":2.0}]", "{\"x\":1,\"y\":2}");
        assertEquals(List.of(single), Samples.commands(Samples.read(CODEC, file)));
    }

    /** Such a set has another order in each process, so it has none to keep. */
    @Property(tries = 60, seed = "22")
    void aConstructorMayHashItsCollections(
            @ForAll @Size(max = 40) Set<@IntRange(max = 5000) Integer> numbers, @ForAll Way way) throws IOException {
        Map<String, Integer> counts = numbers.stream().collect(Collectors.toMap(String::valueOf, n -> n));
        Frozen frozen = new Frozen(counts.keySet(), counts);
        assertEquals(frozen, way.carry(CODEC, new Frozen(Set.of(), Map.of()), frozen));

        Set<Unit> units = new HashSet<>();
        for (int number : numbers) {
            Unit unit = new Unit();
            unit.id = number;
            units.add(unit);
        }
        Troop back = (Troop) way.carry(CODEC, new Troop(units));
        assertEquals(numbers, back.units.stream().map(unit -> unit.id).collect(Collectors.toSet()));
    }

    @ParameterizedTest
    @EnumSource
    void whatCannotBeKeptIsRefusedBehindAViewToo(Way way) {
        Holder identities = new Holder();
        identities.set = Collections.newSetFromMap(new IdentityHashMap<>());
        Holder cache = new Holder();
        cache.map = Collections.synchronizedMap(new LinkedHashMap<>(4, 1, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Ore, Integer> eldest) {
                return size() > 2;
            }
        });
        for (Holder holder : List.of(identities, cache)) {
            Samples.assertSays(
                    assertThrows(IllegalArgumentException.class, () -> way.carry(CODEC, new Holder(), holder)),
                    "behaves differently");
        }
        Samples.assertSays(
                assertThrows(
                        IllegalArgumentException.class,
                        () -> way.carry(CODEC, Macro.of(new Tagged(new Tags(new TreeSet<>()))))),
                "tags.names",
                "another kind of order");
    }

    @Test
    void aStateLoadsAViewOfAMapInOrderOfAccessAsSuchAMap() {
        Holder holder = new Holder();
        holder.map = Collections.synchronizedMap(new LinkedHashMap<>(4, 1, true));
        filled(holder.map, List.of(Ore.TIN, Ore.GOLD));
        Holder loaded = States.reloaded(CODEC.stateCodec(Holder.class), holder);
        assertEquals(1, loaded.map.get(Ore.TIN));
        assertEquals(List.of(Ore.GOLD, Ore.TIN), items(loaded.map.keySet()));
    }
}
