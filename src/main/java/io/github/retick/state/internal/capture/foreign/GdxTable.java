package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Primitives;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One of libGDX's keyed collections, which implement none of the JDK's interfaces. It reads their arrays, since their
 * iterators are reused, and one may be in the game's hands.
 */
final class GdxTable implements Table {
    private static final String PACKAGE = "com.badlogic.gdx.utils.";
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
    private final Map<String, Field> fields = new HashMap<>();

    private GdxTable(Class<?> base, Fields all) {
        this.base = base;
        for (Slot slot : all.slots) {
            Field field = Objects.requireNonNull(slot.field());
            if (isOwn(field.getDeclaringClass())) {
                fields.put(field.getName(), field);
            }
        }
    }

    /** Null for any other class, and for a version of libGDX whose tables are laid out in another way. */
    static @Nullable GdxTable of(ClassLayout subject) {
        for (Class<?> type = subject.type; type != null; type = type.getSuperclass()) {
            if (isOwn(type) && BASES.contains(type.getName().substring(PACKAGE.length()))) {
                GdxTable table = new GdxTable(type, subject.fields);
                return table.isArrayMap()
                                || (table.fields.containsKey("keyTable") && !table.fields.containsKey("stashSize"))
                        ? table
                        : null;
            }
        }
        return null;
    }

    static boolean isOwn(Class<?> type) {
        return type.getName().startsWith(PACKAGE);
    }

    boolean isMap() {
        return base.getName().endsWith("Map");
    }

    /** Whether it keeps the order in which keys were added. */
    boolean isOrdered() {
        return fields.containsKey("keys") || fields.containsKey("items");
    }

    /** Whether it asks its keys for their hash codes. */
    boolean hashesObjects() {
        return base.getName().startsWith(PACKAGE + "Object");
    }

    @Override
    public @Nullable Object[] entries(Object table) {
        boolean array = isArrayMap();
        Object keys = read(table, array ? "keys" : "keyTable");
        Object values = isMap() ? read(table, array ? "values" : "valueTable") : keys;
        // In a table of numbers, 0 marks a free place, and so that key lies apart.
        Object free = Primitives.zero(keys.getClass().getComponentType());
        List<@Nullable Object> entries = new ArrayList<>();
        if (free != null && Boolean.TRUE.equals(read(table, "hasZeroValue"))) {
            add(entries, free, isMap() ? Fields.read(field("zeroValue"), table) : null);
        }
        for (int i = 0, end = array ? (Integer) read(table, "size") : Array.getLength(keys); i < end; i++) {
            Object key = Array.get(keys, i);
            if (array || (key != null && !key.equals(free))) {
                add(entries, key, Array.get(values, i));
            }
        }
        return isOrdered() && !array ? inOrder(table, entries) : entries.toArray();
    }

    @Override
    public void mend(Object table, @Nullable Object[] entries) {
        if (!hashesObjects()) {
            return;
        }
        Object[] keys = (Object[]) read(table, "keyTable");
        // In any other table, a search for a key might never end.
        if (!read(table, "mask").equals(keys.length - 1)
                || Integer.bitCount(keys.length) != 1
                || !Arrays.asList(keys).contains(null)) {
            throw new Refusal("its table is damaged");
        }
        try {
            Method contains = base.getMethod(isMap() ? "containsKey" : "contains", Object.class);
            for (Object key : keys) {
                if (key != null && !(Boolean) contains.invoke(table, key)) {
                    Method resize = base.getDeclaredMethod("resize", int.class);
                    resize.setAccessible(true);
                    resize.invoke(table, keys.length);
                    return;
                }
            }
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    private boolean isArrayMap() {
        return base.getName().endsWith(".ArrayMap");
    }

    private void add(List<@Nullable Object> entries, @Nullable Object key, @Nullable Object value) {
        entries.add(key);
        if (isMap()) {
            entries.add(value);
        }
    }

    /** The order is that of an {@code Array} of the keys. */
    private @Nullable Object[] inOrder(Object table, List<@Nullable Object> unordered) {
        Map<@Nullable Object, @Nullable Object> values = new HashMap<>();
        for (int i = 0; isMap() && i < unordered.size(); i += 2) {
            values.put(unordered.get(i), unordered.get(i + 1));
        }
        Object order = read(table, isMap() ? "keys" : "items");
        List<@Nullable Object> entries = new ArrayList<>();
        try {
            Object[] keys = (Object[]) order.getClass().getField("items").get(order);
            for (int i = 0, size = order.getClass().getField("size").getInt(order); i < size; i++) {
                add(entries, keys[i], isMap() ? values.get(keys[i]) : null);
            }
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
        return entries.toArray();
    }

    private Field field(String name) {
        return Objects.requireNonNull(fields.get(name), name);
    }

    private Object read(Object table, String name) {
        return Objects.requireNonNull(Fields.read(field(name), table), name);
    }
}
