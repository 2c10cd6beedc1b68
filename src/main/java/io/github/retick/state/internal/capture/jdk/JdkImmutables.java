package io.github.retick.state.internal.capture.jdk;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.SimpleShape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shapes of the JDK's immutable collections, optionals, entries and comparators. */
@SuppressWarnings("unchecked") // A part that does not fit has been refused by its slot.
public final class JdkImmutables {
    public static final String LIST_OF = "List.of";
    public static final String STREAM_LIST = "Stream.toList";

    private static final int FIXED = TypeLayout.IMMUTABLE | TypeLayout.SLOTS_ARE_ELEMENTS;

    private JdkImmutables() {}

    public static void addTo(SampledShapes shapes) {
        holder(
                shapes,
                "Optional",
                Optional.empty(),
                optional -> ((Optional<?>) optional).orElse(null),
                Optional::ofNullable);
        holder(
                shapes,
                "OptionalInt",
                OptionalInt.empty(),
                optional -> optional instanceof OptionalInt held && held.isPresent() ? held.getAsInt() : null,
                value -> value == null ? OptionalInt.empty() : OptionalInt.of((Integer) value));
        holder(
                shapes,
                "OptionalLong",
                OptionalLong.empty(),
                optional -> optional instanceof OptionalLong held && held.isPresent() ? held.getAsLong() : null,
                value -> value == null ? OptionalLong.empty() : OptionalLong.of((Long) value));
        holder(
                shapes,
                "OptionalDouble",
                OptionalDouble.empty(),
                optional -> optional instanceof OptionalDouble held && held.isPresent() ? held.getAsDouble() : null,
                value -> value == null ? OptionalDouble.empty() : OptionalDouble.of((Double) value));
        holder(
                shapes,
                "reverseOrder",
                Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER),
                reversed -> ((Comparator<?>) reversed).reversed(),
                comparator -> Collections.reverseOrder((Comparator<?>) comparator));
        shapes.add(
                "nullsFirst",
                Arrays.asList(Slot.of(".first", Boolean.class, true), Slot.of(".then", Comparator.class, true)),
                (order, context) -> (Object[]) context.remember(order, hidden -> {
                    SerialForm form = new SerialForm(hidden);
                    return new Object[] {form.isSet("nullFirst"), JdkAccess.unserialized(form.field("real"))};
                }),
                parts -> Boolean.TRUE.equals(parts[0])
                        ? Comparator.nullsFirst((Comparator<Object>) parts[1])
                        : Comparator.nullsLast((Comparator<Object>) parts[1]),
                Comparator.nullsFirst(null));
        pair(
                        shapes,
                        "SimpleImmutableEntry",
                        new AbstractMap.SimpleImmutableEntry<>(0, 0),
                        AbstractMap.SimpleImmutableEntry::new)
                .as("Map.entry", TypeLayout.IMMUTABLE);
        shapes.add(
                pair(shapes, "Map.entry", Map.entry(0, 0), Map::entry),
                samples(Map.entry(0, 0), Map.class, "entry", 2));
        collections(shapes);
    }

    private static void collections(SampledShapes shapes) {
        holder(shapes, "singletonList", Collections.singletonList(0), JdkImmutables::only, Collections::singletonList)
                .as(ContentNames.LIST, FIXED);
        holder(shapes, "singleton", Collections.singleton(0), JdkImmutables::only, Collections::singleton)
                .as(ContentNames.SET, FIXED | TypeLayout.UNORDERED);
        pair(shapes, "singletonMap", Collections.singletonMap(0, 0), Collections::singletonMap)
                .as(ContentNames.MAP, FIXED | TypeLayout.UNORDERED | TypeLayout.PAIRS);
        collection(shapes, LIST_OF, List::of, samples(List.of(0), List.class, "of", 1, 3));
        collection(shapes, STREAM_LIST, JdkImmutables::listOf, List.of(0, 1, 2));
        collection(
                shapes,
                "nCopies",
                all -> Collections.nCopies(all.length, all.length == 0 ? null : all[0]),
                Collections.nCopies(2, 0));
        collection(shapes, "Set.of", Set::of, samples(Set.of(0), Set.class, "of", 1, 3));
        collection(shapes, "Map.of", JdkImmutables::mapOf, samples(Map.of(0, 0), Map.class, "of", 2, 4));
    }

    /**
     * Android's build tools replace a call of such a factory, but the platform may hand out its own classes all the same.
     * So this adds what the real method gives for so many arguments, where there is one.
     */
    private static Object[] samples(Object compiled, Class<?> owner, String factory, int... counts) {
        List<Object> samples = new ArrayList<>(Collections.singletonList(compiled));
        for (int count : counts) {
            Class<?>[] parameters = new Class<?>[count];
            Arrays.fill(parameters, Object.class);
            try {
                samples.add(owner.getMethod(factory, parameters)
                        .invoke(null, IntStream.range(0, count).boxed().toArray()));
            } catch (ReflectiveOperationException olderPlatform) {
                break;
            }
        }
        return samples.toArray();
    }

    /** The JDK's objects of which there is one, with the words that name them. */
    public static NamedShape singletons(boolean today) {
        NamedShape shape = new NamedShape(Object.class, "singleton object", today);
        shape.add(Collections.emptyList(), 1, "emptyList()");
        shape.add(Collections.emptySet(), 2, "emptySet()");
        shape.add(Collections.emptyMap(), 3, "emptyMap()");
        shape.add(Comparator.naturalOrder(), 4, "naturalOrder()");
        shape.add(Collections.reverseOrder(), 5, "reverseOrder()");
        shape.add(String.CASE_INSENSITIVE_ORDER, 6, "CASE_INSENSITIVE_ORDER");
        if (today) {
            shape.add(Collections.emptyNavigableSet(), 7, "emptyNavigableSet()");
            shape.add(Collections.emptyNavigableMap(), 8, "emptyNavigableMap()");
        }
        return shape;
    }

    /** Every empty immutable list of one kind, as one value. */
    public static Shape emptyList(boolean ofStream) {
        return SimpleShape.singleValue(
                        List.class,
                        "empty " + (ofStream ? STREAM_LIST : LIST_OF),
                        () -> ofStream ? listOf(new Object[0]) : List.of())
                .as(ContentNames.LIST, FIXED);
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

    @NotOnAndroid
    static Object listOf(@Nullable Object[] elements) {
        try {
            return Arrays.stream(elements).toList();
        } catch (NoSuchMethodError olderPlatform) {
            return Collections.unmodifiableList(Arrays.asList(elements.clone()));
        }
    }

    static Object mapOf(@Nullable Object[] entries) {
        Map.Entry<?, ?>[] pairs = new Map.Entry<?, ?>[entries.length / 2];
        Arrays.setAll(pairs, i -> Map.entry(entries[2 * i], entries[2 * i + 1]));
        return Map.ofEntries(pairs);
    }

    private static void collection(
            SampledShapes shapes, String name, Function<@Nullable Object[], Object> builder, Object... samples) {
        Class<?> type = samples[0].getClass();
        ImmutableShape shape = new ImmutableShape(
                type,
                name,
                Collections.emptyList(),
                samples[0] instanceof Map ? ElementLayout.PAIRS : ElementLayout.ELEMENTS,
                (container, context) -> Entries.of(container),
                builder);
        if (samples[0] instanceof List) {
            shape.as(ContentNames.LIST, TypeLayout.IMMUTABLE);
        } else {
            // These are walked in another order in each process.
            shape.hashed(Shape.Hashing.PROBING, Shape.Order.LOST)
                    .as(ContentNames.of(type), TypeLayout.IMMUTABLE | TypeLayout.UNORDERED);
        }
        shapes.add(shape, samples);
    }

    private static Shape holder(
            SampledShapes shapes,
            String name,
            Object sample,
            Function<Object, @Nullable Object> reader,
            Function<@Nullable Object, Object> maker) {
        return shapes.add(
                name,
                Collections.singletonList(Slot.of(sample instanceof Collection ? "[0]" : "", Object.class, true)),
                (object, context) -> new Object[] {reader.apply(object)},
                parts -> maker.apply(parts[0]),
                sample);
    }

    private static Shape pair(
            SampledShapes shapes,
            String name,
            Object sample,
            BiFunction<@Nullable Object, @Nullable Object, Object> maker) {
        return shapes.add(
                name,
                Arrays.asList(Slot.of(".key", Object.class, true), Slot.of(".value", Object.class, true)),
                (object, context) -> object instanceof Map.Entry<?, ?> entry
                        ? new Object[] {entry.getKey(), entry.getValue()}
                        : Entries.of(object),
                parts -> maker.apply(parts[0], parts[1]),
                sample);
    }

    private static Object only(Object collection) {
        return ((Collection<?>) collection).iterator().next();
    }
}
