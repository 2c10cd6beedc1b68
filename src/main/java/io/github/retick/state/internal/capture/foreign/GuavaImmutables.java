package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.jdk.ImmutableShape;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Guava's immutable collections. Their tables could not be filled again, so each is built from its entries. */
public final class GuavaImmutables {
    /** Starts the name of such a shape. */
    public static final String COPY_OF = "copyOf ";

    private static final String PREFIX = LibraryFields.GUAVA + "Immutable";
    private static final List<String> KINDS = Arrays.asList("BiMap", "Map", "Set", "List", "Multiset");

    private GuavaImmutables() {}

    /** Null for any other class, and for a sorted one, which hashes nothing and is walked. */
    public static @Nullable Shape shapeOf(Class<?> type) {
        for (Class<?> kind = type; kind != null; kind = kind.getSuperclass()) {
            String name = kind.getName().startsWith(PREFIX) ? kind.getName().substring(PREFIX.length()) : "";
            if (name.startsWith("Sorted")) {
                return null;
            } else if (KINDS.contains(name)) {
                return name.equals("Multiset") ? multiset(kind) : copied(kind);
            } else if (name.equals("Collection")) {
                // Such as the values of a map.
                return copied(LibraryMethod.classBeside(kind, PREFIX + "List"));
            }
        }
        return null;
    }

    private static Shape copied(Class<?> kind) {
        boolean map = Map.class.isAssignableFrom(kind);
        LibraryMethod copyOf = new LibraryMethod(kind, "copyOf", Iterable.class);
        return shape(kind, ContentNames.of(kind), map, Entries::of, entries -> {
            List<@Nullable Object> elements = new ArrayList<>();
            for (int i = 0; i < entries.length; i += map ? 2 : 1) {
                elements.add(map ? new AbstractMap.SimpleImmutableEntry<>(entries[i], entries[i + 1]) : entries[i]);
            }
            return copyOf.get(null, elements);
        });
    }

    private static Shape multiset(Class<?> kind) {
        Table table = new MultisetTable(kind, true);
        Class<?> builderClass = LibraryMethod.classBeside(kind, kind.getName() + "$Builder");
        LibraryMethod start = new LibraryMethod(kind, "builder");
        LibraryMethod add = new LibraryMethod(builderClass, "addCopies", Object.class, int.class);
        LibraryMethod build = new LibraryMethod(builderClass, "build");
        return shape(kind, table.kind(), true, table::entries, entries -> {
            Object builder = start.get(null);
            for (int i = 0; i < entries.length; i += 2) {
                add.call(builder, entries[i], entries[i + 1]);
            }
            return build.get(builder);
        });
    }

    private static Shape shape(
            Class<?> kind,
            String content,
            boolean pairs,
            Function<Object, @Nullable Object[]> reader,
            Function<@Nullable Object[], Object> builder) {
        return new ImmutableShape(
                        kind,
                        COPY_OF + kind.getName(),
                        Collections.emptyList(),
                        pairs ? ElementLayout.PAIRS : ElementLayout.ELEMENTS,
                        (container, context) -> reader.apply(container),
                        builder)
                .hashed(
                        List.class.isAssignableFrom(kind) ? Shape.Hashing.NONE : Shape.Hashing.BUCKETS,
                        Shape.Order.KEPT)
                .as(content, TypeLayout.IMMUTABLE);
    }
}
