package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of Guava's collections that keep the order of insertion in a chain of entries. Those extend a class of the JDK, and
 * cannot be walked. But the keys and values say all, so it is filled through its own methods.
 */
abstract class LinkedShape extends Shape {
    private final LibraryMethod create;

    private LinkedShape(Class<?> type, List<Slot> slots) {
        super(Form.KEYED, type, type.getName(), Fields.NONE, slots, ElementLayout.PAIRS);
        create = new LibraryMethod(type, "create");
        needsCheck = true;
    }

    /** Null for any other class. */
    static @Nullable Shape of(Class<?> type) {
        return switch (type.getName()) {
            case LibraryFields.GUAVA + "HashBiMap" -> new BiMap(type).as(ContentNames.MAP, 0);
            case LibraryFields.GUAVA + "LinkedHashMultimap", LibraryFields.GUAVA + "LinkedListMultimap" ->
                new Multimap(type);
            default -> null;
        };
    }

    @Override
    public final Object make(BodyReader in, @Nullable Object present) {
        return create.get(null);
    }

    @Override
    public final void check(Object object, SaveContext context) {
        if (!isSound(object)) {
            throw new Refusal("one of its keys or values has changed since it was added, so no load could put it back"
                    + " where it is. Remove it before changing what its hash code depends on, and then add it again");
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean areSame(@Nullable Object[] these, @Nullable Object[] those) {
        boolean same = these.length == those.length;
        for (int i = 0; same && i < these.length; i++) {
            same = these[i] == those[i];
        }
        return same;
    }

    private static final class BiMap extends LinkedShape {
        BiMap(Class<?> type) {
            super(type, Collections.emptyList());
        }

        @Override
        public void writeContents(Object map, BodyWriter out) {
            out.putEntries(Entries.of(map), 2);
        }

        @Override
        public void fill(Object map, BodyReader in) {
            Object[] entries = in.entries(2);
            if (!areSame(Entries.of(map), entries) || !isSound(map)) {
                ((Map<?, ?>) map).clear();
                Entries.add(map, entries, 0);
            }
        }

        /** Its values are hashed too. */
        @Override
        public boolean isSound(Object object) {
            Map<?, ?> map = (Map<?, ?>) object;
            return Entries.findsAll(map) && map.values().stream().allMatch(map::containsValue);
        }

        @Override
        public Hashing hashing() {
            return Hashing.CHAINS;
        }

        @Override
        public boolean hashesValues() {
            return true;
        }
    }

    /** Its keys have an order of their own, since a key keeps its place when its first value is removed. */
    private static final class Multimap extends LinkedShape {
        private static final Object PLACEHOLDER = new Object();

        private final LibraryMethod entries;
        private final LibraryMethod keySet;
        private final LibraryMethod size;
        private final LibraryMethod clear;
        private final LibraryMethod put;
        private final LibraryMethod remove;
        private final LibraryMethod contains;
        private final boolean hashesValues;

        Multimap(Class<?> type) {
            super(type, Collections.singletonList(Slot.of(".keys", Object[].class, false)));
            Class<?> face = LibraryMethod.classBeside(type, LibraryFields.GUAVA + "Multimap");
            entries = new LibraryMethod(face, "entries");
            keySet = new LibraryMethod(face, "keySet");
            size = new LibraryMethod(face, "size");
            clear = new LibraryMethod(face, "clear");
            put = new LibraryMethod(face, "put", Object.class, Object.class);
            remove = new LibraryMethod(face, "remove", Object.class, Object.class);
            contains = new LibraryMethod(face, "containsEntry", Object.class, Object.class);
            hashesValues = type.getName().contains("Hash");
        }

        @Override
        public void writeContents(Object map, BodyWriter out) {
            out.putReference(keys(map).toArray());
            out.putEntries(entries(map), 2);
        }

        @Override
        public void fill(Object map, BodyReader in) {
            Object[] keys = (Object[]) Objects.requireNonNull(in.get(), "it has no keys");
            Object[] wanted = in.entries(2);
            if (areSame(entries(map), wanted) && areSame(keys(map).toArray(), keys) && isSound(map)) {
                return;
            }
            clear.call(map);
            for (Object key : keys) {
                put.call(map, key, PLACEHOLDER);
            }
            for (int i = 0; i < wanted.length; i += 2) {
                put.call(map, wanted[i], wanted[i + 1]);
            }
            for (Object key : keys) {
                remove.call(map, key, PLACEHOLDER);
            }
        }

        @Override
        public int count(Object map) {
            return (Integer) size.get(map);
        }

        @Override
        public boolean isSound(Object map) {
            Object[] all = hashesValues ? entries(map) : new Object[0];
            for (int i = 0; i < all.length; i += 2) {
                if (!(Boolean) contains.get(map, all[i], all[i + 1])) {
                    return false;
                }
            }
            return Entries.findsAll(keys(map));
        }

        @Override
        public boolean repeatsKeys() {
            return true;
        }

        @Override
        public boolean hashesValues() {
            return hashesValues;
        }

        private Collection<?> keys(Object map) {
            return (Collection<?>) keySet.get(map);
        }

        private @Nullable Object[] entries(Object map) {
            List<@Nullable Object> all = new ArrayList<>();
            for (Object entry : (Collection<?>) entries.get(map)) {
                all.add(((Map.Entry<?, ?>) entry).getKey());
                all.add(((Map.Entry<?, ?>) entry).getValue());
            }
            return all.toArray();
        }
    }
}
