package io.github.retick.state.internal.report;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.report.StateTrace.Difference;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A saved state that knows the name of each of its values. Immutable. */
public final class NamedState {
    private final int[] words;
    private final ObjectTable objects;
    private final List<TracedField> fields;

    NamedState(int[] words, ObjectTable objects, List<TracedField> fields) {
        this.words = words;
        this.objects = objects;
        this.fields = fields;
    }

    /** Nobody may change them. */
    public int[] words() {
        return words;
    }

    public ObjectTable objects() {
        return objects;
    }

    public void load(Restorable state) {
        new LoadableState().view(words, words.length, objects).load(state);
    }

    /** New parts each time. */
    public StatePart parts() {
        return WrittenPart.of(this, fields);
    }

    /**
     * The first value in which {@code other} differs, or null if none does. It needs no names of its own: up to that
     * value, the layouts are the same.
     */
    public @Nullable Difference firstDifference(StatePath path, int[] other) {
        int at = 0;
        while (at < words.length && at < other.length && words[at] == other[at]) {
            at++;
        }
        if (at == words.length) {
            return at == other.length
                    ? null
                    : new Difference(
                            path == StatePath.ROOT ? "the size of the state" : "the size of " + path,
                            4 * words.length + " bytes",
                            4 * other.length + " bytes");
        }
        int index = fields.size() - 1;
        while (fields.get(index).at() > at) {
            index--;
        }
        TracedField field = fields.get(index);
        if (field.capture() != null) {
            return field.capture().difference(this, field.at(), field.path(path), at, other);
        }
        return field.difference(field.path(path), at, words, other);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamedState state && Arrays.equals(words, state.words);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(words);
    }
}
