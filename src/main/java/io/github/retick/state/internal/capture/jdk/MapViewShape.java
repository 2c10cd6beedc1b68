package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The keys, values or entries of a map. A map makes each view once and keeps it, which is how a save finds the owner. A
 * hash table that a load has had to shrink forgets them, so the world must then be given the new ones.
 */
final class MapViewShape extends Shape {
    enum View {
        KEYS("keySet", Set.class, Map.class),
        VALUES("values", Collection.class, Map.class),
        ENTRIES("entrySet", Set.class, Map.class),
        SORTED_KEYS("navigableKeySet", NavigableSet.class, NavigableMap.class),
        DESCENDING_KEYS("descendingKeySet", NavigableSet.class, NavigableMap.class);

        final String shapeName;
        final Class<?> type;
        final Class<?> owner;

        View(String shapeName, Class<?> type, Class<?> owner) {
            this.shapeName = shapeName;
            this.type = type;
            this.owner = owner;
        }

        Object of(Object map) {
            return switch (this) {
                case KEYS -> ((Map<?, ?>) map).keySet();
                case VALUES -> ((Map<?, ?>) map).values();
                case ENTRIES -> ((Map<?, ?>) map).entrySet();
                case SORTED_KEYS -> ((NavigableMap<?, ?>) map).navigableKeySet();
                case DESCENDING_KEYS -> ((NavigableMap<?, ?>) map).descendingKeySet();
            };
        }
    }

    private final View view;

    MapViewShape(View view) {
        super(
                Form.VIEW,
                view.type,
                view.shapeName,
                Fields.NONE,
                Collections.singletonList(Slot.of(".map", view.owner, true)),
                null);
        this.view = view;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return view.of(Objects.requireNonNull(in.get(), "it is a view of nothing"));
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        out.putReference(out.context.ownerOf(object));
    }

    @Override
    public void restore(Object object, BodyReader in) {
        if (make(in, null) != object) {
            in.discard(object);
        }
    }
}
