package io.github.retick.state.internal.types;

import io.github.retick.internal.Text;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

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

    /** Hears what one capture makes of a type or a constant. */
    public void add(Object entry, Degree degree, String text) {
        changes.merge(
                entry, new Change(degree, text), (one, other) -> other.degree.compareTo(one.degree) < 0 ? other : one);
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
