package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of the views that maps and lists give of themselves. A range of a sorted map shows its map and its bounds
 * to serialization. The others show nothing, so {@link ViewOwners} must find what they belong to.
 */
@SuppressWarnings("unchecked") // A part that does not fit has been refused by its slot.
final class JdkViews {

    static final String ENUM_SET = "wrapped EnumSet";

    private static final List<Class<?>> OWN_ITERATORS = Arrays.asList(
            new TreeSet<>().iterator().getClass(),
            new ConcurrentSkipListSet<>().iterator().getClass());

    private JdkViews() {}

    static void addTo(SampledShapes shapes) {
        for (MapViewShape.View view : MapViewShape.View.values()) {
            shapes.add(new MapViewShape(view));
        }
        shapes.add(new ImmutableShape(
                        Set.class,
                        ENUM_SET,
                        Collections.singletonList(Slot.of("", Set.class, true)),
                        null,
                        (hidden, context) -> new Object[] {context.ownerOf(hidden)},
                        parts -> Objects.requireNonNull(parts[0], "it is a view of nothing")))
                .as(ENUM_SET, TypeLayout.TRANSPARENT | TypeLayout.IMMUTABLE);
        shapes.add(new SubListShape());
        NavigableMap<Integer, Object> tree = new TreeMap<>();

        shapes.add(
                "subMap",
                Arrays.asList(
                        Slot.of("", NavigableMap.class, true),
                        Slot.of(".descending", Boolean.class, true),
                        Slot.of(".from", Object.class, true),
                        Slot.of(".fromInclusive", Boolean.class, true),
                        Slot.of(".to", Object.class, true),
                        Slot.of(".toInclusive", Boolean.class, true)),
                (range, context) -> (Object[]) context.remember(range, JdkViews::partsOfRange),
                JdkViews::range,
                tree.headMap(0),
                tree.descendingMap());
        shapes.add(
                "concurrent subMap",
                Objects.requireNonNull(shapes.named("subMap")).head,
                (range, context) -> (Object[]) context.remember(range, JdkViews::partsOfRange),
                JdkViews::range,
                new ConcurrentSkipListMap<>().descendingMap());
    }

    /** A range of a sorted set, or its descending set, has the class of the set itself. Only its iterator is another. */
    static boolean isViewOfSet(Set<?> sorted) {
        return !OWN_ITERATORS.contains(sorted.iterator().getClass());
    }

    /** The flag of a bound is null if there is no such bound. */
    private static Object partsOfRange(Object range) {
        SerialForm form = new SerialForm(range);
        if (!(form.field("m") instanceof NavigableMap)) {
            throw new Refusal("it hides the map that it is a view of. Keep that map in the field");
        }
        boolean concurrent = form.field("isDescending") != null;
        boolean hasFrom = concurrent ? form.field("lo") != null : !form.isSet("fromStart");
        boolean hasTo = concurrent ? form.field("hi") != null : !form.isSet("toEnd");
        boolean descending = concurrent
                ? form.isSet("isDescending")
                : range.getClass().getName().contains("Descending");
        return new Object[] {
            form.field("m"),
            descending,
            form.field("lo"),
            hasFrom ? form.field("loInclusive") : null,
            form.field("hi"),
            hasTo ? form.field("hiInclusive") : null
        };
    }

    private static Object range(@Nullable Object[] parts) {
        NavigableMap<Object, Object> range =
                (NavigableMap<Object, Object>) Objects.requireNonNull(parts[0], "it is a view of nothing");
        range = parts[3] instanceof Boolean inclusive ? range.tailMap(parts[2], inclusive) : range;
        range = parts[5] instanceof Boolean inclusive ? range.headMap(parts[4], inclusive) : range;
        return Boolean.TRUE.equals(parts[1])
                ? range.descendingMap()
                : range.descendingMap().descendingMap();
    }
}
