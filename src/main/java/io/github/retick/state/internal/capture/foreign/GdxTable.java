package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of libGDX's keyed collections, which implement none of the JDK's interfaces. It reads their arrays, since their
 * iterators are reused, and one may be in the game's hands.
 */
final class GdxTable implements Table {
    private static final List<String> BASES = Arrays.asList(
            "ObjectMap",
            "ObjectSet",
            "ObjectIntMap",
            "ObjectFloatMap",
            "ObjectLongMap",
            "IntMap",
            "IntIntMap",
            "IntFloatMap",
            "IntSet",
            "LongMap",
            "LongSet",
            "ArrayMap");

    private final Class<?> base;
    private final LibraryFields fields;
    private final boolean byIdentity;
    private final boolean map;
    private final boolean arrayMap;

    private GdxTable(Class<?> base, LibraryFields fields, boolean byIdentity) {
        this.base = base;
        this.fields = fields;
        this.byIdentity = byIdentity;
        map = base.getName().endsWith("Map");
        arrayMap = base.getName().endsWith(".ArrayMap");
    }

    /** Null for any other class, and for a version of libGDX whose tables are laid out in another way. */
    static @Nullable GdxTable of(Class<?> subject, LibraryFields fields) {
        boolean byIdentity = false;
        for (Class<?> type = subject; type != null; type = type.getSuperclass()) {
            String name = type.getName();
            byIdentity |= name.startsWith(LibraryFields.GDX + "Identity");
            if (name.startsWith(LibraryFields.GDX) && BASES.contains(name.substring(LibraryFields.GDX.length()))) {
                GdxTable table = new GdxTable(type, fields, byIdentity);
                return table.arrayMap || (fields.has("shift") && !fields.has("stashSize")) ? table : null;
            }
        }
        return null;
    }

    @Override
    public String kind() {
        return map ? ContentNames.MAP : ContentNames.SET;
    }

    @Override
    public boolean isMap() {
        return map;
    }

    @Override
    public Shape.Order order() {
        return arrayMap || hasOrder() ? Shape.Order.KEPT : byIdentity ? Shape.Order.LOST : Shape.Order.BY_HASH;
    }

    @Override
    public Shape.Hashing hashing() {
        return hashesObjects() && !byIdentity ? Shape.Hashing.CHAINS : Shape.Hashing.NONE;
    }

    @Override
    public @Nullable Object[] entries(Object table) {
        List<@Nullable Object> entries = placed(table);
        return hasOrder() ? inOrder(table, entries) : entries.toArray();
    }

    @Override
    public void mend(Object table, @Nullable Object[] entries) {
        int count = entries.length / (map ? 2 : 1);
        Table.requireIntact(
                fields.number(table, "size") == count && placed(table).size() == entries.length);
        if (arrayMap) {
            return;
        }
        // In any other table, a search for a key might never end.
        int places = Array.getLength(fields.read(table, "keyTable"));
        Table.requireIntact(Integer.bitCount(places) == 1
                && count - (hasZeroKey(table) ? 1 : 0) < places
                && fields.number(table, "threshold") < places
                && fields.number(table, "mask") == places - 1
                && fields.number(table, "shift") == Long.numberOfLeadingZeros(places - 1L));
        if (hashesObjects() && !findsAll(table, entries)) {
            try {
                // It places every key anew, and calls nothing that a subclass could take for a change.
                Method resize = base.getDeclaredMethod("resize", int.class);
                resize.setAccessible(true);
                resize.invoke(table, places);
            } catch (ReflectiveOperationException failure) {
                throw Refusal.unwrap(failure);
            }
            Table.requireIntact(findsAll(table, entries));
        }
    }

    private boolean findsAll(Object table, @Nullable Object[] entries) {
        LibraryMethod contains = new LibraryMethod(base, map ? "containsKey" : "contains", Object.class);
        for (int i = 0; i < entries.length; i += map ? 2 : 1) {
            if (!(Boolean) contains.get(table, entries[i])) {
                return false;
            }
        }
        return true;
    }

    private boolean hashesObjects() {
        return base.getName().startsWith(LibraryFields.GDX + "Object");
    }

    /** Whether an {@code Array} beside its table has the keys in the order in which they were added. */
    private boolean hasOrder() {
        return !arrayMap && fields.has(map ? "keys" : "items");
    }

    /** In a table of numbers, 0 marks a free place, and so that key lies apart. */
    private boolean hasZeroKey(Object table) {
        return fields.has("hasZeroValue") && (Boolean) fields.read(table, "hasZeroValue");
    }

    /** The entries in the order of their places. */
    private List<@Nullable Object> placed(Object table) {
        Object keys = fields.read(table, arrayMap ? "keys" : "keyTable");
        Object values = map ? fields.read(table, arrayMap ? "values" : "valueTable") : keys;
        Object free = Primitives.zero(keys.getClass().getComponentType());
        List<@Nullable Object> entries = new ArrayList<>();
        if (hasZeroKey(table)) {
            add(entries, free, map ? fields.readOrNull(table, "zeroValue") : null);
        }
        int end = arrayMap ? (int) fields.number(table, "size") : Array.getLength(keys);
        for (int i = 0; i < end; i++) {
            Object key = element(keys, i);
            if (arrayMap || (key != null && (free == null || !free.equals(key)))) {
                add(entries, key, element(values, i));
            }
        }
        return entries;
    }

    private static @Nullable Object element(Object array, int index) {
        return array instanceof Object[] objects ? objects[index] : Array.get(array, index);
    }

    private void add(List<@Nullable Object> entries, @Nullable Object key, @Nullable Object value) {
        entries.add(key);
        if (map) {
            entries.add(value);
        }
    }

    private @Nullable Object[] inOrder(Object table, List<@Nullable Object> placed) {
        IdentityHashMap<@Nullable Object, @Nullable Object> values = new IdentityHashMap<>();
        for (int i = 0; map && i < placed.size(); i += 2) {
            values.put(placed.get(i), placed.get(i + 1));
        }
        Object order = fields.read(table, map ? "keys" : "items");
        List<@Nullable Object> entries = new ArrayList<>();
        try {
            Object[] keys = (Object[]) order.getClass().getField("items").get(order);
            for (int i = 0, size = order.getClass().getField("size").getInt(order); i < size; i++) {
                add(entries, keys[i], values.get(keys[i]));
            }
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
        return entries.toArray();
    }
}
