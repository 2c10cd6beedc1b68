package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of Guava's multisets. Its entries are its elements, each with its count. */
final class MultisetTable implements Table {
    private final boolean ordered;
    private final LibraryMethod entrySet;
    private final LibraryMethod element;
    private final LibraryMethod countOfEntry;
    private final LibraryMethod count;
    private final LibraryMethod add;

    MultisetTable(Class<?> type, boolean ordered) {
        this.ordered = ordered;
        Class<?> multiset = LibraryMethod.classBeside(type, LibraryFields.GUAVA + "Multiset");
        Class<?> entry = LibraryMethod.classBeside(type, LibraryFields.GUAVA + "Multiset$Entry");
        entrySet = new LibraryMethod(multiset, "entrySet");
        element = new LibraryMethod(entry, "getElement");
        countOfEntry = new LibraryMethod(entry, "getCount");
        count = new LibraryMethod(multiset, "count", Object.class);
        add = new LibraryMethod(multiset, "add", Object.class, int.class);
    }

    @Override
    public String kind() {
        return "Multiset";
    }

    @Override
    public boolean isMap() {
        return true;
    }

    @Override
    public Shape.Order order() {
        return ordered ? Shape.Order.KEPT : Shape.Order.BY_HASH;
    }

    /** A hashed one has a map of its own, which pays for that. */
    @Override
    public Shape.Hashing hashing() {
        return Shape.Hashing.NONE;
    }

    @Override
    public @Nullable Object[] entries(Object table) {
        List<@Nullable Object> entries = new ArrayList<>();
        for (Object entry : (Collection<?>) entrySet.get(table)) {
            entries.add(element.call(entry));
            entries.add(countOfEntry.get(entry));
        }
        return entries.toArray();
    }

    @Override
    public void mend(Object table, @Nullable Object[] entries) {
        // An ordered one is as good when it is filled again, and its links need not be trusted then.
        if (ordered || !holds(table, entries)) {
            ((Collection<?>) table).clear();
            for (int i = 0; i < entries.length; i += 2) {
                add.call(table, entries[i], entries[i + 1]);
            }
        }
    }

    private boolean holds(Object table, @Nullable Object[] entries) {
        long size = 0;
        for (int i = 0; i < entries.length; i += 2) {
            Object wanted = Objects.requireNonNull(entries[i + 1]);
            if (!wanted.equals(count.get(table, entries[i]))) {
                return false;
            }
            size += (Integer) wanted;
        }
        return ((Collection<?>) table).size() == Math.min(size, Integer.MAX_VALUE);
    }
}
