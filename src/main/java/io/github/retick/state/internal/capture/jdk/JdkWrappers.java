package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The shapes of the wrappers of {@code Collections}, and of {@code Arrays.asList}. Each holds the object that it wraps. */
@SuppressWarnings({"unchecked", "JdkObsolete"}) // A part that does not fit has been refused by its slot.
public final class JdkWrappers {
    public static final String SET_FROM_MAP = "newSetFromMap";

    private final SampledShapes shapes;
    private final AllowedClasses allowed;
    private final boolean today;

    private JdkWrappers(SampledShapes shapes, AllowedClasses allowed, boolean today) {
        this.shapes = shapes;
        this.allowed = allowed;
        this.today = today;
    }

    public static void addTo(SampledShapes shapes, AllowedClasses allowed, boolean today) {
        new JdkWrappers(shapes, allowed, today).addAll();
    }

    private void addAll() {
        List<Object> list = new ArrayList<>();
        LinkedList<Object> linked = new LinkedList<>();
        TreeSet<Object> set = new TreeSet<>();
        TreeMap<Object, Object> map = new TreeMap<>();
        wrapper("asList", Object[].class, Arrays::asList, (Object) new Object[0]);
        wrapper("unmodifiableCollection", Collection.class, Collections::<Object>unmodifiableCollection, list);
        wrapper("unmodifiableList", List.class, Collections::<Object>unmodifiableList, list, linked);
        wrapper("unmodifiableSet", Set.class, Collections::<Object>unmodifiableSet, set);
        wrapper("unmodifiableSortedSet", SortedSet.class, Collections::<Object>unmodifiableSortedSet, set);
        wrapper("unmodifiableNavigableSet", NavigableSet.class, Collections::<Object>unmodifiableNavigableSet, set);
        wrapper("unmodifiableMap", Map.class, Collections::<Object, Object>unmodifiableMap, map);
        wrapper("unmodifiableSortedMap", SortedMap.class, Collections::<Object, Object>unmodifiableSortedMap, map);
        wrapper(
                "unmodifiableNavigableMap",
                NavigableMap.class,
                Collections::<Object, Object>unmodifiableNavigableMap,
                map);
        wrapper("synchronizedCollection", Collection.class, Collections::<Object>synchronizedCollection, list);
        wrapper("synchronizedList", List.class, Collections::<Object>synchronizedList, list, linked);
        wrapper("synchronizedSet", Set.class, Collections::<Object>synchronizedSet, set);
        wrapper("synchronizedSortedSet", SortedSet.class, Collections::<Object>synchronizedSortedSet, set);
        wrapper("synchronizedNavigableSet", NavigableSet.class, Collections::<Object>synchronizedNavigableSet, set);
        wrapper("synchronizedMap", Map.class, Collections::<Object, Object>synchronizedMap, map);
        wrapper("synchronizedSortedMap", SortedMap.class, Collections::<Object, Object>synchronizedSortedMap, map);
        wrapper(
                "synchronizedNavigableMap",
                NavigableMap.class,
                Collections::<Object, Object>synchronizedNavigableMap,
                map);
        wrapper("asLifoQueue", Deque.class, Collections::<Object>asLifoQueue, linked)
                .as("asLifoQueue", 0);
        wrapper(SET_FROM_MAP, Map.class, JdkWrappers::setFrom, map).as(SET_FROM_MAP, 0);
        this.<Collection<Object>>checked(
                "Collection", Collection.class, (all, type, unused) -> Collections.checkedCollection(all, type), list);
        this.<Queue<Object>>checked(
                "Queue", Queue.class, (all, type, unused) -> Collections.checkedQueue(all, type), linked);
        this.<List<Object>>checked(
                "List", List.class, (all, type, unused) -> Collections.checkedList(all, type), list, linked);
        this.<Set<Object>>checked("Set", Set.class, (all, type, unused) -> Collections.checkedSet(all, type), set);
        this.<SortedSet<Object>>checked(
                "SortedSet", SortedSet.class, (all, type, unused) -> Collections.checkedSortedSet(all, type), set);
        this.<NavigableSet<Object>>checked(
                "NavigableSet",
                NavigableSet.class,
                (all, type, unused) -> Collections.checkedNavigableSet(all, type),
                set);
        this.<Map<Object, Object>>checked("Map", Map.class, Collections::checkedMap, map);
        this.<SortedMap<Object, Object>>checked("SortedMap", SortedMap.class, Collections::checkedSortedMap, map);
        this.<NavigableMap<Object, Object>>checked(
                "NavigableMap", NavigableMap.class, Collections::checkedNavigableMap, map);
        shapes.add(
                "newKeySet",
                Collections.singletonList(Slot.of("", ConcurrentHashMap.class, true)),
                (keys, context) -> new Object[] {((ConcurrentHashMap.KeySetView<?, ?>) keys).getMap()},
                parts -> ((ConcurrentHashMap<Object, Object>) Objects.requireNonNull(parts[0])).keySet(true),
                ConcurrentHashMap.newKeySet());
    }

    private <B> Shape wrapper(String name, Class<? super B> backing, Function<B, Object> maker, Object... samples) {
        return shapes.add(
                        name,
                        Collections.singletonList(Slot.of("", backing, true)),
                        (view, context) ->
                                new Object[] {context.remember(view, hiding -> backing(hiding, new SerialForm(hiding)))
                                },
                        parts -> maker.apply((B) Objects.requireNonNull(parts[0], "it is a view of nothing")),
                        Arrays.stream(samples)
                                .map(sample -> maker.apply((B) sample))
                                .toArray())
                .as(name, TypeLayout.TRANSPARENT | (name.startsWith("unmodifiable") ? TypeLayout.IMMUTABLE : 0));
    }

    private interface Checker<B> {
        Object wrap(B backing, Class<Object> elementsOrKeys, Class<Object> values);
    }

    /** The types that it checks for are written by name: they are never made, and so need not be allowed. */
    private <B> void checked(String kind, Class<? super B> backing, Checker<B> checker, Object... samples) {
        boolean map = Map.class.isAssignableFrom(backing);
        Slot type = Slot.of(".type", String.class, true).accidental();
        shapes.add(
                        "checked" + kind,
                        Arrays.asList(Slot.of("", backing, true), type, type),
                        (view, context) -> (Object[]) context.remember(view, hiding -> {
                            SerialForm form = new SerialForm(hiding);
                            return new Object[] {
                                backing(hiding, form),
                                nameOf(form.field(map ? "keyType" : "type")),
                                nameOf(form.field(map ? "valueType" : "type"))
                            };
                        }),
                        parts -> checker.wrap(
                                (B) Objects.requireNonNull(parts[0], "it is a view of nothing"),
                                named(parts[1]),
                                named(parts[2])),
                        Arrays.stream(samples)
                                .map(sample -> checker.wrap((B) sample, Object.class, Object.class))
                                .toArray())
                .as("checked", TypeLayout.TRANSPARENT);
    }

    private static String nameOf(@Nullable Object type) {
        return ((Class<?>) Objects.requireNonNull(type)).getName();
    }

    private Class<Object> named(@Nullable Object name) {
        return (Class<Object>) allowed.loadAny((String) Objects.requireNonNull(name));
    }

    private Object backing(Object view, SerialForm form) {
        Object backing = Objects.requireNonNull(form.first());
        if (backing instanceof Collection || backing instanceof Map || backing instanceof Object[]) {
            return backing;
        }
        // What is behind the view has serialized another object in its place.
        String proxy = backing.getClass().getName();
        Object[] entries = Entries.of(view);
        if (proxy.equals("java.util.CollSer")) {
            // It is immutable, so a copy is as good.
            if (view instanceof Map) {
                return JdkImmutables.mapOf(entries);
            }
            return ((Collection<?>) view).spliterator().hasCharacteristics(Spliterator.DISTINCT)
                    ? Set.of(entries)
                    : JdkImmutables.listOf(entries);
        } else if (today
                && proxy.equals("java.util.EnumSet$SerializationProxy")
                && view.getClass().getName().contains("Unmodifiable")) {
            return new ViewOwners.HiddenEnumSet((Collection<?>) view);
        }
        throw new Refusal("it hides the collection that it is a view of. Keep that collection in the field");
    }

    /** The JDK takes only an empty map for this. */
    private static Object setFrom(Map<Object, Boolean> map) {
        Object[] entries = Entries.of(map);
        map.clear();
        Set<Object> set = Collections.newSetFromMap(map);
        Entries.add(map, entries, 0);
        return set;
    }
}
