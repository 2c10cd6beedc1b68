package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.CollectionKindTest.Ore;
import io.github.retick.format.Samples.Data;
import io.github.retick.format.internal.mapping.ContentHash;
import io.github.retick.state.StateCodec;
import io.github.retick.state.internal.capture.jdk.KeptOrder;
import io.github.retick.state.internal.words.StateLayout;
import io.github.retick.undo.Invoker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A world that keeps a command's collection is the same whether the command is the live one or has come back. */
class KeptCollectionTest {
    /** It is the command, and the value that the world keeps. A case sets one field. */
    static final class Kept implements Data {
        Collection<String> collection;
        List<String> list;
        Set<String> set;
        HashSet<String> hashSet;
        Queue<String> queue;
        Map<String, Integer> map;
        HashMap<String, Integer> hashMap;
        Collection<Ore> ores;
        Set<Ore> oreSet;
        Map<Ore, Integer> oreMap;
    }

    record Nested(
            List<Collection<String>> inList,
            Set<Collection<String>> inSet,
            Map<String, Map<String, Integer>> inMap,
            Map<Collection<String>, Integer> inKey,
            Map<Set<String>, Integer> inSetKey)
            implements Data {}

    record Frozen(Set<String> names, Map<String, Integer> counts) implements Data {
        Frozen {
            names = Collections.unmodifiableSet(names);
            counts = Collections.unmodifiableMap(counts);
        }
    }

    private static final RecordingCodec<Object> CODEC = RecordingCodec.builder()
            .command("kept", Kept.class)
            .command("nested", Nested.class)
            .command("frozen", Frozen.class)
            .command("mapped", Mapped.class)
            .build();
    private static final StateCodec<Kept> KEPT = CODEC.stateCodec(Kept.class);
    private static final StateCodec<Nested> NESTED = CODEC.stateCodec(Nested.class);

    /** Every ordinary collection of these items, which differ, and the views of each. */
    private static <E extends Comparable<E>> List<Collection<E>> collections(List<E> items, List<Set<E>> more) {
        List<Collection<E>> all = new ArrayList<>(List.of(
                List.copyOf(items),
                new ArrayList<>(items),
                new LinkedList<>(items),
                new ArrayDeque<>(items),
                new PriorityQueue<>(items),
                Set.copyOf(items),
                new HashSet<>(items),
                new LinkedHashSet<>(items),
                new TreeSet<>(items),
                new TreeSet<>(items).descendingSet(),
                new CopyOnWriteArraySet<>(items),
                ImmutableSet.copyOf(items),
                new HashMap<>(counted(items)).keySet(),
                new ConcurrentHashMap<>(counted(items)).keySet()));
        all.addAll(more);
        if (items.isEmpty()) {
            all.addAll(List.of(Collections.emptyList(), Collections.emptySet(), Collections.emptySortedSet()));
        } else {
            E first = items.get(0);
            all.addAll(List.of(
                    Arrays.asList(first, first), Collections.singletonList(first), Collections.singleton(first)));
        }
        for (Collection<E> plain : List.copyOf(all)) {
            all.add(Collections.unmodifiableCollection(plain));
            if (plain instanceof Set<E> set) {
                all.addAll(List.of(Collections.unmodifiableSet(set), Collections.synchronizedSet(set)));
            } else if (plain instanceof List<E> list) {
                all.add(Collections.unmodifiableList(list));
            }
        }
        return all;
    }

    private static <K extends Comparable<K>> List<Map<K, Integer>> maps(List<K> keys, List<Map<K, Integer>> more) {
        Map<K, Integer> linked = counted(keys);
        Map<K, Integer> accessed = new LinkedHashMap<>(4, 1, true);
        accessed.putAll(linked);
        return Stream.concat(
                        more.stream(),
                        Stream.of(
                                linked,
                                accessed,
                                Map.copyOf(linked),
                                new HashMap<>(linked),
                                new ConcurrentHashMap<>(linked),
                                new TreeMap<>(linked),
                                new TreeMap<>(linked).descendingMap(),
                                ImmutableMap.copyOf(linked),
                                keys.isEmpty()
                                        ? Collections.<K, Integer>emptyMap()
                                        : Collections.singletonMap(keys.get(0), 1)))
                .flatMap(map -> Stream.of(map, Collections.unmodifiableMap(map), Collections.synchronizedMap(map)))
                .toList();
    }

    private static <K> Map<K, Integer> counted(List<K> keys) {
        Map<K, Integer> counts = new LinkedHashMap<>();
        keys.forEach(key -> counts.put(key, counts.size()));
        return counts;
    }

    private static List<String> names(List<Integer> numbers) {
        return numbers.stream().distinct().map(number -> "n" + number).toList();
    }

    private static List<Object> walk(Object held) {
        return new ArrayList<>(held instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) held);
    }

    private static void assertKeptAlike(Way way, List<?> all, String... fields) throws Exception {
        for (String name : fields) {
            Field field = Kept.class.getDeclaredField(name);
            for (Object own : all.stream().filter(field.getType()::isInstance).toList()) {
                Kept live = new Kept();
                field.set(live, own);
                Kept back = (Kept) way.carry(CODEC, new Kept(), live);
                String what = own.getClass() + " in " + name;
                assertEquals(walk(own), walk(field.get(back)), what);
                assertEquals(States.text(KEPT, live), States.text(KEPT, States.reloaded(KEPT, back)), what);
            }
        }
    }

    @Property(tries = 16, seed = "23")
    void everyOrdinaryKindIsWalkedAndSavedAlike(
            @ForAll @Size(max = 14) List<@IntRange(max = 99) Integer> numbers, @ForAll Way way) throws Exception {
        List<String> names = names(numbers);
        assertKeptAlike(way, collections(names, List.of()), "collection", "list", "set", "hashSet", "queue");
        assertKeptAlike(way, maps(names, List.of()), "map", "hashMap");
    }

    @Property(tries = 12, seed = "23")
    void soIsEveryKindOfConstants(@ForAll @Size(max = 5) List<Ore> any, @ForAll Way way) throws Exception {
        List<Ore> ores = any.stream().distinct().toList();
        Set<Ore> enumSet = EnumSet.noneOf(Ore.class);
        enumSet.addAll(ores);
        Set<Ore> keys = Collections.newSetFromMap(new EnumMap<>(Ore.class));
        keys.addAll(ores);
        Map<Ore, Integer> enumMap = new EnumMap<>(Ore.class);
        enumMap.putAll(counted(ores));
        assertKeptAlike(way, collections(ores, List.of(enumSet, keys, enumMap.keySet())), "ores", "oreSet");
        assertKeptAlike(way, maps(ores, List.of(enumMap)), "oreMap");
    }

    @Property(tries = 200, seed = "23")
    void andWhereverItIsNested(
            @ForAll @Size(max = 6) List<@IntRange(max = 99) Integer> numbers,
            @ForAll @IntRange(max = 999) int choice,
            @ForAll Way way)
            throws IOException {
        List<String> names = names(numbers);
        Function<Class<?>, Collection<String>> fresh = type -> {
            List<Collection<String>> all = collections(names, List.of());
            all.removeIf(each -> !type.isInstance(each));
            return all.get(choice % all.size());
        };
        List<Map<String, Integer>> maps = maps(names, List.of());
        Nested live = new Nested(
                List.of(fresh.apply(Collection.class)),
                Set.of(fresh.apply(Set.class), List.of("other")),
                Map.of("a", maps.get(choice % maps.size()), "b", Map.of()),
                Map.of(fresh.apply(Set.class), 1, List.of("other"), 2),
                Map.of((Set<String>) fresh.apply(Set.class), 1));
        Nested back = (Nested) way.carry(CODEC, new Nested(null, null, null, null, null), live);
        assertEquals(States.text(NESTED, live), States.text(NESTED, States.reloaded(NESTED, back)));
    }

    private static Kept kept(Set<String> set, Map<String, Integer> map) {
        Kept kept = new Kept();
        kept.set = set;
        kept.map = map;
        return kept;
    }

    private static List<Class<?>> classesIn(Object kept) {
        return List.of(((Kept) kept).set.getClass(), ((Kept) kept).map.getClass());
    }

    @ParameterizedTest
    @EnumSource
    void aHashedOneComesBackHashedAndALinkedOneLinked(Way way) throws IOException {
        List<Class<?>> hashed = List.of(KeptOrder.HashedSet.class, KeptOrder.HashedMap.class);
        Kept once = (Kept) way.carry(CODEC, kept(Set.of("a", "b"), new HashMap<>(Map.of("ore", 1))));
        assertEquals(hashed, classesIn(once));
        assertEquals(hashed, classesIn(way.carry(CODEC, new Kept(), once)));
        assertEquals(
                List.of(LinkedHashSet.class, LinkedHashMap.class),
                classesIn(way.carry(CODEC, kept(new LinkedHashSet<>(), new LinkedHashMap<>()))));
    }

    @ParameterizedTest
    @EnumSource
    void aConstructorMayWrapWhatComesBack(Way way) throws IOException {
        StateCodec<Frozen> codec = CODEC.stateCodec(Frozen.class);
        Frozen live = new Frozen(Set.of("b", "a", "c"), Map.of("y", 1, "x", 2));
        Frozen back = (Frozen) way.carry(CODEC, live, (Frozen) way.carry(CODEC, live));
        assertEquals("{'names':{'hash':['a','b','c']},'counts':['hash',{'x':2,'y':1}]}", States.text(codec, back));
    }

    /** D8 makes empty ones of {@code Collections}, and unmodifiable views of an {@code ArrayList} or a hash table. */
    @Property(tries = 40, seed = "23")
    void whatD8MakesOfTheImmutableOnesIsSavedAsTheyAre(
            @ForAll @Size(max = 4) List<@IntRange(max = 99) Integer> numbers) {
        List<String> names = names(numbers);
        Kept plain = kept(Set.copyOf(names), Map.copyOf(counted(names)));
        plain.list = List.copyOf(names);
        Kept rewritten = names.isEmpty()
                ? kept(Collections.emptySet(), Collections.emptyMap())
                : kept(
                        Collections.unmodifiableSet(new HashSet<>(names)),
                        Collections.unmodifiableMap(new HashMap<>(counted(names))));
        rewritten.list = Collections.unmodifiableList(new ArrayList<>(names));
        assertEquals(States.text(KEPT, plain), States.text(KEPT, rewritten));
    }

    @ParameterizedTest
    @EnumSource
    void theOldLayoutsTakeItForTheLinkedOneThatAnOldFileMeant(Way way) throws IOException {
        Kept back = (Kept) way.carry(CODEC, kept(Set.of("b", "a", "c"), Map.of("y", 1, "x", 2)));
        Kept linked = kept(new LinkedHashSet<>(back.set), new LinkedHashMap<>(back.map));
        for (StateLayout layout : List.of(StateLayout.FIRST, new StateLayout(2, StateLayout.Check.STRICT))) {
            assertEquals(States.text(KEPT, linked, layout), States.text(KEPT, back, layout));
        }
        assertNotEquals(States.text(KEPT, linked), States.text(KEPT, back));
    }

    record Keep(Set<String> hashed, Set<String> linked) implements UndoableCommand<List<Set<String>>> {
        @Override
        public void execute(List<Set<String>> document) {
            document.addAll(List.of(hashed, linked));
        }

        @Override
        public void undo(List<Set<String>> document) {
            document.clear();
        }
    }

    @Test
    void aHistoryAndItsJournalGoTheSameWay(@TempDir Path folder) throws IOException {
        RecordingCodec<List<Set<String>>> codec = RecordingCodec.<List<Set<String>>>builder()
                .command("keep", Keep.class)
                .build();
        List<Set<String>> live = new ArrayList<>();
        Invoker<List<Set<String>>> invoker = new Invoker<>(live);
        Journal journal = codec.journalHistory(invoker, folder.resolve("edits"), "");
        invoker.execute(
                new Keep(Set.of("a", "b", "c"), Collections.unmodifiableSet(new LinkedHashSet<>(List.of("z", "y")))));
        journal.close();
        invoker.markSaved();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        codec.writeHistory(invoker, file, "");

        List<Set<String>> recovered = new ArrayList<>();
        codec.journalHistory(new Invoker<>(recovered), folder.resolve("edits"), "")
                .close();
        List<Set<String>> redone = new ArrayList<>(recovered);
        Invoker<List<Set<String>>> next = new Invoker<>(redone);
        codec.readHistory(new ByteArrayInputStream(file.toByteArray()), next, "");
        next.undo();
        next.redo();

        for (List<Set<String>> document : List.of(recovered, redone)) {
            assertEquals(live.toString(), document.toString());
            assertEquals(ContentHash.of(live), ContentHash.of(document));
            assertEquals(
                    List.of(KeptOrder.HashedSet.class, LinkedHashSet.class),
                    document.stream().map(Object::getClass).toList());
        }
    }

    static final class AsArray extends JsonSerializer<Set<?>> {
        @Override
        public void serialize(Set<?> set, JsonGenerator json, SerializerProvider provider) throws IOException {
            provider.defaultSerializeValue(set.toArray(new String[0]), json);
        }
    }

    static final class FromArray extends JsonDeserializer<LinkedHashSet<String>> {
        @Override
        public LinkedHashSet<String> deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return new LinkedHashSet<>(List.of(context.readValue(parser, String[].class)));
        }
    }

    static final class Roster extends LinkedHashSet<String> {
        private static final long serialVersionUID = 1;
    }

    record Tags(@JsonValue Set<String> names) {}

    static final class Mapped implements Data {
        @JsonSerialize(using = AsArray.class)
        Set<String> written;

        @JsonDeserialize(using = FromArray.class)
        Set<String> read;

        @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        Set<String> formatted;

        @JsonDeserialize(as = Roster.class)
        Set<String> narrowed;

        Tags tags;
    }

    @ParameterizedTest
    @EnumSource
    void whereTheGameMapsASetItselfBothKindsComeBackLinked(Way way) throws IOException {
        List<String> names = List.of("c", "a", "b");
        for (Function<List<String>, Set<String>> make :
                List.<Function<List<String>, Set<String>>>of(Set::copyOf, LinkedHashSet::new)) {
            Mapped live = new Mapped();
            live.written = make.apply(names);
            live.read = make.apply(names);
            live.formatted = make.apply(names);
            live.narrowed = make.apply(names);
            live.tags = new Tags(make.apply(names));
            Mapped back = (Mapped) way.carry(CODEC, live);
            for (Set<String> set : List.of(back.written, back.read, back.formatted, back.tags.names)) {
                assertEquals(LinkedHashSet.class, set.getClass());
                assertEquals(walk(live.read), walk(set));
            }
            assertEquals(Roster.class, back.narrowed.getClass());
        }
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("unchecked")
    void soDoesALinkedOneThatAModuleOnlyWritesOrOnlyReads(Way way) throws IOException {
        for (SimpleModule module : List.of(
                new SimpleModule().addSerializer((Class<Set<?>>) (Class<?>) Set.class, new AsArray()),
                new SimpleModule().addDeserializer(LinkedHashSet.class, new FromArray()))) {
            RecordingCodec<Object> codec = RecordingCodec.builder()
                    .module(module)
                    .command("kept", Kept.class)
                    .build();
            Kept back = (Kept) way.carry(codec, kept(new LinkedHashSet<>(List.of("b", "a")), null));
            assertEquals(LinkedHashSet.class, back.set.getClass());
            assertEquals(List.of("b", "a"), walk(back.set));
        }
    }
}
