package io.github.retick.state.internal.types;

import io.github.retick.internal.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * How today's classes differ from those of a schema. A state may hold several captures with other hints, so a type
 * counts as changed only as far as it is for the capture that it fits best.
 */
public final class SchemaChanges {
    /** From best to worst. */
    public enum Degree {
        SAME,
        /** The old checksums can still be worked out. */
        COMPARABLE,
        /** They cannot, as something that they count is gone. */
        LOST
    }

    private record Change(Degree degree, String text) {}

    private final Map<Object, Change> changes = new LinkedHashMap<>();
    private final Set<Class<?>> reordered = new LinkedHashSet<>();

    /** Hears what one capture makes of a type or a constant. */
    public void add(Object entry, Degree degree, String text) {
        changes.merge(
                entry, new Change(degree, text), (one, other) -> other.degree.compareTo(one.degree) < 0 ? other : one);
    }

    /** Hears of an enum whose constants have another order. */
    public void addReordered(Class<?> type) {
        reordered.add(type);
    }

    /** Hears of an object of the state. A checksum counts the order of a sorted one, which may be that of such an enum. */
    public void addObject(@Nullable Object object) {
        if (reordered.isEmpty()) {
            return;
        }
        Set<?> keys = object instanceof SortedMap<?, ?> map
                ? map.keySet()
                : object instanceof SortedSet<?> set ? set : Collections.emptySet();
        Object key = keys.size() > 1 ? keys.iterator().next() : "";
        if (key instanceof Enum<?> constant
                ? reordered.contains(constant.getDeclaringClass())
                : !(key instanceof Number || key instanceof String)) {
            reordered.forEach(type -> add(type, Degree.LOST, type.getName() + " (its constants have another order)"));
        }
    }

    public boolean areComparable() {
        return changes.values().stream().noneMatch(change -> change.degree == Degree.LOST);
    }

    /** A sentence, with a space before it, for the message of a desync; or nothing. */
    public String sentence() {
        Set<String> texts = new LinkedHashSet<>();
        changes.values().stream()
                .filter(change -> change.degree != Degree.SAME)
                .forEach(change -> texts.add(change.text));
        return texts.isEmpty() ? "" : " These classes have changed since it was recorded: " + Text.list(texts) + ".";
    }
}
