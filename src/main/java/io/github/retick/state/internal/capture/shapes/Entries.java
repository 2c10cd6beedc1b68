package io.github.retick.state.internal.capture.shapes;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Reads and replaces the entries of any collection or map. Those of a map are its keys and values in turn. */
@SuppressWarnings("unchecked") // A container gets back what it held, or what has been checked against its field.
public final class Entries {
    private Entries() {}

    public static @Nullable Object[] of(Object container) {
        if (!(container instanceof Map<?, ?> map)) {
            return ((Collection<?>) container).toArray();
        }
        Object[] entries = new Object[2 * map.size()];
        int at = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            entries[at++] = entry.getKey();
            entries[at++] = entry.getValue();
        }
        return entries;
    }

    public static Collection<?> keys(Object container) {
        return container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container;
    }

    /** If it holds these very keys in this order, gives them their values and returns true. */
    public static boolean update(Object container, @Nullable Object[] entries) {
        int stride = container instanceof Map ? 2 : 1;
        if (keys(container).size() * stride != entries.length) {
            return false;
        }
        int at = 0;
        if (container.getClass() == LinkedList.class) {
            // Setting its elements, unlike filling it again, leaves its sublists alive.
            for (ListIterator<Object> places = ((List<Object>) container).listIterator(); places.hasNext(); ) {
                places.next();
                places.set(entries[at++]);
            }
            return true;
        }
        for (Object key : keys(container)) {
            if (key != entries[at]) {
                return false;
            }
            at += stride;
        }
        if (container instanceof Map<?, ?> map) {
            at = 1;
            for (Map.Entry<Object, Object> entry : ((Map<Object, Object>) map).entrySet()) {
                if (entry.getValue() != entries[at]) {
                    if (map instanceof ConcurrentSkipListMap) {
                        return false;
                    }
                    entry.setValue(entries[at]);
                }
                at += 2;
            }
        }
        return true;
    }

    /** Adds those from the index {@code from} on. */
    public static void add(Object container, @Nullable Object[] entries, int from) {
        if (container instanceof Map<?, ?> map) {
            for (int i = from; i < entries.length; i += 2) {
                ((Map<Object, Object>) map).put(entries[i], entries[i + 1]);
            }
        } else {
            ((Collection<Object>) container).addAll(Arrays.asList(entries).subList(from, entries.length));
        }
    }

    /** It asks no more of a comparator than a sorted set does: many never return 0, to let equal keys in. */
    public static boolean isInOrder(Object sorted) {
        Comparator<Object> given = (Comparator<Object>) ((SortedSet<?>) keys(sorted)).comparator();
        Comparator<Object> order = given != null ? given : (one, other) -> ((Comparable<Object>) one).compareTo(other);
        Iterator<?> keys = keys(sorted).iterator();
        for (Object previous = keys.hasNext() ? keys.next() : null; keys.hasNext(); ) {
            Object next = keys.next();
            int forwards = order.compare(previous, next);
            if (forwards == 0 || (forwards > 0 && order.compare(next, previous) < 0)) {
                return false;
            }
            previous = next;
        }
        return true;
    }

    public static boolean findsAll(Object container) {
        Collection<?> keys = keys(container);
        for (Object key : keys) {
            if (!(key instanceof String || key instanceof Integer || key instanceof Enum) && !keys.contains(key)) {
                return false;
            }
        }
        return true;
    }
}
