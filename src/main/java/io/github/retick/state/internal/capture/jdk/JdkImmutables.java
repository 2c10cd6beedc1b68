package io.github.retick.state.internal.capture.jdk;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.jdk.ImmutableShape.Reader;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.SimpleShape;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of the JDK's immutable collections, views and wrappers. Their classes are private, and differ between JDKs,
 * so each is found from a sample, and named for the method that makes it.
 */
@SuppressWarnings({"unchecked", "JdkObsolete"}) // A part that does not fit has been refused by its slot.
public final class JdkImmutables {
    public static final String SET_FROM_MAP = "newSetFromMap";
    public static final String STREAM_LIST = "Stream.toList";

    private final Map<Class<?>, Shape> byClass = new HashMap<>();
    private final Map<String, Shape> byName = new HashMap<>();

    public JdkImmutables() {
        views();
        wrapper("Optional", Optional.empty(), optional -> ((Optional<?>) optional).orElse(null), Optional::ofNullable);
        wrapper("singleton", Collections.singleton(0), JdkImmutables::only, Collections::singleton);
        wrapper("singletonList", Collections.singletonList(0), JdkImmutables::only, Collections::singletonList);
        wrapper(
                "reverseOrder",
                Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER),
                reversed -> ((Comparator<?>) reversed).reversed(),
                comparator -> Collections.reverseOrder((Comparator<?>) comparator));
        wrapper(
                "OptionalInt",
                OptionalInt.empty(),
                optional -> optional instanceof OptionalInt held && held.isPresent() ? held.getAsInt() : null,
                value -> value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value));
        wrapper(
                "OptionalLong",
                OptionalLong.empty(),
                optional -> optional instanceof OptionalLong held && held.isPresent() ? held.getAsLong() : null,
                value -> value == null ? OptionalLong.empty() : OptionalLong.of((Long) value));
        wrapper(
                "OptionalDouble",
                OptionalDouble.empty(),
                optional -> optional instanceof OptionalDouble held && held.isPresent() ? held.getAsDouble() : null,
                value -> value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value));
        pair("singletonMap", Collections.singletonMap(0, 0), Collections::singletonMap);
        pair(
                "SimpleImmutableEntry",
                new AbstractMap.SimpleImmutableEntry<>(0, 0),
                AbstractMap.SimpleImmutableEntry::new);
        pair("Map.entry", Map.entry(0, 0), Map::entry);
        Reader entries = (container, context) -> Entries.of(container);
        List<Slot> none = Collections.emptyList();
        add("List.of", none, ElementLayout.ELEMENTS, entries, List::of, List.of(0), List.of());
        add(STREAM_LIST, none, ElementLayout.ELEMENTS, entries, JdkImmutables::listOf, List.of());
        add("Set.of", none, ElementLayout.ELEMENTS, entries, Set::of, Set.of(0), Set.of());
        add("Map.of", none, ElementLayout.PAIRS, entries, JdkImmutables::mapOf, Map.of(0, 0), Map.of());
    }

    /** The JDK's objects of which there is one, with the words that name them. */
    public static NamedShape singletons() {
        NamedShape shape = new NamedShape(Object.class, "singleton object");
        shape.add(Collections.emptyList(), 1, "emptyList()");
        shape.add(Collections.emptySet(), 2, "emptySet()");
        shape.add(Collections.emptyMap(), 3, "emptyMap()");
        shape.add(Comparator.naturalOrder(), 4, "naturalOrder()");
        shape.add(Collections.reverseOrder(), 5, "reverseOrder()");
        shape.add(String.CASE_INSENSITIVE_ORDER, 6, "CASE_INSENSITIVE_ORDER");
        return shape;
    }

    /** Every empty immutable list of one kind, as one value. */
    public static Shape emptyList(boolean ofStream) {
        return SimpleShape.singleValue(
                List.class,
                "empty " + (ofStream ? STREAM_LIST : "List.of"),
                () -> ofStream ? listOf(new Object[0]) : List.of());
    }

    /** Such a list has the class of {@code List.of}, but may hold null, and may be asked whether it does. */
    @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"})
    public static boolean isOfStream(List<?> immutable) {
        try {
            return List.copyOf(immutable) != immutable;
        } catch (NullPointerException holdsNull) {
            return true;
        }
    }

    public @Nullable Shape of(Class<?> type) {
        return byClass.get(type);
    }

    public @Nullable Shape named(String name) {
        return byName.get(name);
    }

    private void views() {
        List<Object> list = new ArrayList<>();
        List<Object> linked = new LinkedList<>();
        TreeSet<Object> set = new TreeSet<>();
        TreeMap<Object, Object> map = new TreeMap<>();
        view("asList", Object[].class, Arrays::asList, (Object) new Object[0]);
        view("unmodifiableCollection", Collection.class, Collections::<Object>unmodifiableCollection, list);
        view("unmodifiableList", List.class, Collections::<Object>unmodifiableList, list, linked);
        view("unmodifiableSet", Set.class, Collections::<Object>unmodifiableSet, set);
        view("unmodifiableSortedSet", SortedSet.class, Collections::<Object>unmodifiableSortedSet, set);
        view("unmodifiableNavigableSet", NavigableSet.class, Collections::<Object>unmodifiableNavigableSet, set);
        view("unmodifiableMap", Map.class, Collections::<Object, Object>unmodifiableMap, map);
        view("unmodifiableSortedMap", SortedMap.class, Collections::<Object, Object>unmodifiableSortedMap, map);
        view(
                "unmodifiableNavigableMap",
                NavigableMap.class,
                Collections::<Object, Object>unmodifiableNavigableMap,
                map);
        view("synchronizedList", List.class, Collections::<Object>synchronizedList, list, linked);
        view("synchronizedSet", Set.class, Collections::<Object>synchronizedSet, set);
        view("synchronizedMap", Map.class, Collections::<Object, Object>synchronizedMap, map);
        view(SET_FROM_MAP, Map.class, JdkImmutables::setFrom, map);
        add(
                "newKeySet",
                Collections.singletonList(Slot.of("", ConcurrentHashMap.class, true)),
                null,
                (keys, context) -> new Object[] {((ConcurrentHashMap.KeySetView<?, ?>) keys).getMap()},
                parts -> ((ConcurrentHashMap<Object, Object>) Objects.requireNonNull(parts[0])).keySet(true),
                ConcurrentHashMap.newKeySet());
    }

    private <B> void view(String name, Class<? super B> backing, Function<B, Object> maker, Object... samples) {
        add(
                name,
                Collections.singletonList(Slot.of("", backing, true)),
                null,
                (view, context) -> new Object[] {context.remember(view, JdkImmutables::backing)},
                parts -> maker.apply((B) Objects.requireNonNull(parts[0], "it is a view of nothing")),
                Arrays.stream(samples).map(sample -> maker.apply((B) sample)).toArray());
    }

    private void wrapper(
            String name,
            Object sample,
            Function<Object, @Nullable Object> reader,
            Function<@Nullable Object, Object> maker) {
        add(
                name,
                Collections.singletonList(Slot.of(sample instanceof Collection ? "[0]" : "", Object.class, true)),
                null,
                (object, context) -> new Object[] {reader.apply(object)},
                parts -> maker.apply(parts[0]),
                sample);
    }

    private void pair(String name, Object sample, BiFunction<@Nullable Object, @Nullable Object, Object> maker) {
        add(
                name,
                Arrays.asList(Slot.of(".key", Object.class, true), Slot.of(".value", Object.class, true)),
                null,
                (object, context) -> object instanceof Map.Entry<?, ?> entry
                        ? new Object[] {entry.getKey(), entry.getValue()}
                        : Entries.of(object),
                parts -> maker.apply(parts[0], parts[1]),
                sample);
    }

    /** The first shape of a class stays: Android's build tools turn {@code List.of} into a view. */
    private void add(
            String name,
            List<Slot> slots,
            @Nullable ElementLayout tail,
            Reader reader,
            Function<@Nullable Object[], Object> builder,
            Object... samples) {
        Shape shape = new ImmutableShape(samples[0].getClass(), name, slots, tail, reader, builder);
        byName.put(name, shape);
        for (Object sample : samples) {
            byClass.putIfAbsent(sample.getClass(), shape);
        }
    }

    private static Object only(Object collection) {
        return ((Collection<?>) collection).iterator().next();
    }

    private static Object backing(Object view) {
        Object backing = SerialPeek.wrapped(view);
        if (backing instanceof Collection || backing instanceof Map || backing instanceof Object[]) {
            return backing;
        }
        if (!backing.getClass().getName().equals("java.util.CollSer")) {
            throw new Refusal("it hides the collection that it is a view of. Keep that collection in the field");
        }
        // What is behind the view is immutable, so a copy is as good.
        Object[] entries = Entries.of(view);
        if (view instanceof Map) {
            return mapOf(entries);
        }
        return ((Collection<?>) view).spliterator().hasCharacteristics(Spliterator.DISTINCT)
                ? Set.of(entries)
                : listOf(entries);
    }

    /** The JDK takes only an empty map for this. */
    private static Object setFrom(Map<Object, Boolean> map) {
        Object[] entries = Entries.of(map);
        map.clear();
        Set<Object> set = Collections.newSetFromMap(map);
        Entries.add(map, entries, 0);
        return set;
    }

    @NotOnAndroid
    private static Object listOf(@Nullable Object[] elements) {
        return Arrays.stream(elements).toList();
    }

    private static Object mapOf(@Nullable Object[] entries) {
        Map.Entry<?, ?>[] pairs = new Map.Entry<?, ?>[entries.length / 2];
        Arrays.setAll(pairs, i -> Map.entry(entries[2 * i], entries[2 * i + 1]));
        return Map.ofEntries(pairs);
    }
}
