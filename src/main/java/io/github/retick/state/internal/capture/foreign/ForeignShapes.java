package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.jdk.ImmutableShape;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Knows which classes outside the JDK are collections whose fields are an accident. */
public final class ForeignShapes {
    /** Starts the name of a shape that a library's own method builds. */
    public static final String COPY_OF = "copyOf ";

    private static final String GUAVA = "com.google.common.collect.Immutable";

    /** Each is listed before its superclass. */
    private static final List<String> GUAVA_KINDS = Arrays.asList("BiMap", "Map", "Set", "List", "Multiset");

    private ForeignShapes() {}

    /** The public class of one of Guava's immutable collections; or null. A sorted one hashes nothing, and is walked. */
    public static @Nullable Class<?> immutableKind(Class<?> type) {
        for (Class<?> kind = type;
                kind != null && !kind.getName().startsWith(GUAVA + "Sorted");
                kind = kind.getSuperclass()) {
            if (kind.getName().startsWith(GUAVA)
                    && GUAVA_KINDS.contains(kind.getName().substring(GUAVA.length()))) {
                return kind;
            }
        }
        return null;
    }

    /** The shape of such a class. Its table could not be filled again, so it is built from its entries. */
    public static Shape immutable(Class<?> kind) {
        boolean map = Map.class.isAssignableFrom(kind);
        ImmutableShape shape = new ImmutableShape(
                kind,
                COPY_OF + kind.getName(),
                Collections.emptyList(),
                map ? ElementLayout.PAIRS : ElementLayout.ELEMENTS,
                (container, context) -> Entries.of(container),
                entries -> {
                    List<Object> elements = new ArrayList<>();
                    for (int i = 0; i < entries.length; i += map ? 2 : 1) {
                        elements.add(
                                map ? new AbstractMap.SimpleImmutableEntry<>(entries[i], entries[i + 1]) : entries[i]);
                    }
                    try {
                        return kind.getMethod("copyOf", Iterable.class).invoke(null, elements);
                    } catch (ReflectiveOperationException failure) {
                        throw Refusal.unwrap(failure);
                    }
                });
        return shape.hashed(
                        List.class.isAssignableFrom(kind) ? Shape.Hashing.NONE : Shape.Hashing.BUCKETS,
                        Shape.Order.KEPT)
                .as(ContentNames.of(kind), TypeLayout.IMMUTABLE);
    }

    /** Null unless the class keeps entries in arrays of its own. One that only wraps a collection needs no more than its fields. */
    public static @Nullable Shape table(ClassLayout subject, AllowedClasses allowed) {
        Class<?> type = subject.type;
        GdxTable gdx = GdxTable.of(subject);
        if (gdx != null) {
            boolean hashes = gdx.hashesObjects() && !type.getName().contains(".Identity");
            return table(subject, allowed, gdx, gdx.isMap() ? Map.class : Set.class, gdx.isOrdered(), hashes);
        }
        boolean list = List.class.isAssignableFrom(type);
        // A list of numbers is walked, since boxing each would make its save many times as slow.
        boolean hasArray = subject.fields.slots.stream()
                .anyMatch(slot -> slot.type().isArray()
                        && !(list && slot.type().getComponentType().isPrimitive()));
        if (!hasArray || !(list || Set.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))) {
            return null;
        }
        // Those of fastutil that keep the order of insertion call themselves sorted.
        boolean ordered = list
                || SortedSet.class.isAssignableFrom(type)
                || SortedMap.class.isAssignableFrom(type)
                || type.getName().startsWith("kotlin.");
        return table(subject, allowed, new StandardTable(subject.fields), type, ordered, !list);
    }

    private static Shape table(
            ClassLayout subject, AllowedClasses allowed, Table table, Class<?> kind, boolean ordered, boolean hashes) {
        // What a game's own class adds is content, except for the arrays that its entries may lie in.
        boolean allOwn = subject.fields.slots.stream().allMatch(slot -> isOfGame(slot, allowed));
        List<Slot> slots = new ArrayList<>();
        for (Slot slot : subject.fields.slots) {
            slots.add(isOfGame(slot, allowed) && !(allOwn && slot.type().isArray()) ? slot : slot.accidental());
        }
        boolean map = Map.class.isAssignableFrom(kind);
        return new TableShape(
                        subject,
                        new Fields(slots),
                        map ? ElementLayout.PAIRS : ElementLayout.ELEMENTS,
                        table,
                        hashes ? Shape.Hashing.CHAINS : Shape.Hashing.NONE)
                .as(
                        allowed.isOfGame(subject.type) ? subject.name : ContentNames.of(kind),
                        ordered ? 0 : TypeLayout.UNORDERED);
    }

    private static boolean isOfGame(Slot slot, AllowedClasses allowed) {
        Class<?> declaring = Objects.requireNonNull(slot.field()).getDeclaringClass();
        return allowed.isOfGame(declaring) && !GdxTable.isOwn(declaring);
    }
}
