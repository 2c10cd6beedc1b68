package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** A table that is a {@code Map}, a {@code Set} or a {@code List}, as those of fastutil and Kotlin are. */
final class StandardTable implements Table {
    /** The flag with which Kotlin's {@code buildMap} and {@code buildSet} seal their table. */
    private static final String SEAL = "isReadOnly";

    private final Class<?> type;
    private final LibraryFields fields;
    private final boolean ofKotlin;

    /** The simple name of the class of fastutil that it is or extends; or else empty. */
    private final String fastutil;

    StandardTable(Class<?> type, LibraryFields fields) {
        this.type = type;
        this.fields = fields;
        ofKotlin = type.getName().startsWith(LibraryFields.KOTLIN);
        Class<?> base = type;
        while (base != null && !base.getName().startsWith(LibraryFields.FASTUTIL)) {
            base = base.getSuperclass();
        }
        fastutil = base == null ? "" : base.getName().substring(base.getName().lastIndexOf('.') + 1);
    }

    @Override
    public String kind() {
        return ContentNames.of(type);
    }

    @Override
    public boolean isMap() {
        return Map.class.isAssignableFrom(type);
    }

    @Override
    public Shape.Order order() {
        if (isList() || isSorted() || ofKotlin || fastutil.contains("Array")) {
            return Shape.Order.KEPT;
        }
        return isByIdentity() ? Shape.Order.LOST : Shape.Order.BY_HASH;
    }

    @Override
    public Shape.Hashing hashing() {
        if (isList() || isByIdentity() || fastutil.contains("Tree") || fastutil.contains("Custom")) {
            return Shape.Hashing.NONE;
        }
        return Shape.Hashing.CHAINS;
    }

    @Override
    public @Nullable Object[] entries(Object table) {
        if (!fields.has("valuesArray") || fields.readOrNull(table, "valuesArray") != null) {
            return Entries.of(table);
        }
        // The map behind Kotlin's set has no values, and throws when asked for one.
        Object[] keys = Entries.keys(table).toArray();
        Object[] entries = new Object[2 * keys.length];
        for (int i = 0; i < keys.length; i++) {
            entries[2 * i] = keys[i];
        }
        return entries;
    }

    @Override
    public void mend(Object table, @Nullable Object[] entries) {
        int count = entries.length / (isMap() ? 2 : 1);
        Table.requireIntact(size(table) == count);
        if (fastutil.contains("Open")) {
            checkPlaces(table, count);
        }
        // The links of one that keeps its order might run in a circle. Filled again, it is as good and has new ones.
        boolean linked = ofKotlin || (isSorted() && !fastutil.isEmpty());
        // One that searches an array from its start finds every key wherever it lies.
        if (!isList() && !fastutil.contains("Array") && (linked || !findsAll(table, entries))) {
            refill(table, entries);
            Table.requireIntact(size(table) == count);
        }
    }

    /** A search in one of fastutil's hash tables ends only at a free place. */
    private void checkPlaces(Object table, int count) {
        long places = fields.number(table, "n");
        boolean big = fields.has("segmentMask");
        Object[] segments = big ? (Object[]) fields.read(table, "key") : new Object[] {fields.read(table, "key")};
        // The usual table has one more place, for the key that marks the free ones.
        int length = Array.getLength(segments[0]) - (big ? 0 : 1);
        Table.requireIntact(Long.bitCount(places) == 1
                && places == (long) length * segments.length
                && fields.number(table, "mask") == places - 1
                && fields.number(table, "maxFill") <= places
                && (!big
                        || (fields.number(table, "segmentMask") == length - 1
                                && fields.number(table, "baseMask") == segments.length - 1)));
        Object free = Primitives.zero(segments[0].getClass().getComponentType());
        long used = 0;
        for (Object segment : segments) {
            for (int i = 0; i < length; i++) {
                used += Objects.equals(Array.get(segment, i), free) ? 0 : 1;
            }
        }
        boolean hasFreeKey = (Boolean) fields.read(table, isMap() ? "containsNullKey" : "containsNull");
        Table.requireIntact(used < places && used + (hasFreeKey ? 1 : 0) == count);
    }

    private void refill(Object table, @Nullable Object[] entries) {
        boolean sealed = fields.has(SEAL) && (Boolean) fields.read(table, SEAL);
        if (sealed) {
            fields.write(table, SEAL, false);
        }
        try {
            if (table instanceof Map<?, ?> map) {
                map.clear();
            } else {
                ((Collection<?>) table).clear();
            }
            Entries.add(table, entries, 0);
        } catch (UnsupportedOperationException readOnly) {
            throw new Refusal(
                    "its keys have other hash codes in this process, and it cannot be filled again. Give it a standIn",
                    readOnly);
        }
        if (sealed) {
            fields.write(table, SEAL, true);
        }
    }

    private boolean findsAll(Object table, @Nullable Object[] entries) {
        for (int i = 0; i < entries.length; i += isMap() ? 2 : 1) {
            if (!(table instanceof Map<?, ?> map
                    ? map.containsKey(entries[i])
                    : ((Collection<?>) table).contains(entries[i]))) {
                return false;
            }
        }
        return true;
    }

    private static int size(Object table) {
        return table instanceof Map<?, ?> map ? map.size() : ((Collection<?>) table).size();
    }

    private boolean isList() {
        return List.class.isAssignableFrom(type);
    }

    /** Those of fastutil that keep the order of insertion call themselves sorted. */
    private boolean isSorted() {
        return SortedSet.class.isAssignableFrom(type) || SortedMap.class.isAssignableFrom(type);
    }

    private boolean isByIdentity() {
        return fastutil.startsWith("Reference");
    }
}
