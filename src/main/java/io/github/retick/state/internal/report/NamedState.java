package io.github.retick.state.internal.report;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.content.StateContent;
import io.github.retick.state.internal.report.StateTrace.Difference;
import io.github.retick.state.internal.types.SchemaLog;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A saved state that knows the name of each of its values. Immutable. */
public final class NamedState {
    private final int[] words;
    private final ObjectTable objects;
    private final List<TracedField> fields;

    /** Null if it is that of the objects. */
    private final @Nullable StateSchema schema;

    private final LoadableState.Purpose purpose;

    /** 0 until it is needed. */
    private volatile long digest;

    public NamedState(int[] words, ObjectTable objects, List<TracedField> fields) {
        this.words = words;
        this.objects = objects;
        this.fields = fields;
        schema = null;
        purpose = LoadableState.Purpose.LOAD;
    }

    /** For a state from a file, which has no objects. The fields must cover the words, in order. */
    public NamedState(int[] words, List<TracedField> fields, StateSchema schema) {
        this(words, fields, schema, LoadableState.Purpose.LOAD);
    }

    private NamedState(int[] words, List<TracedField> fields, StateSchema schema, LoadableState.Purpose purpose) {
        this.purpose = purpose;
        this.words = words;
        this.fields = fields;
        this.schema = schema;
        objects = new ObjectTable();
    }

    /** Each call of a {@code StateWriter} that has made it, in order. Nobody may change them. */
    public List<TracedField> fields() {
        return fields;
    }

    /** Nobody may change them. */
    public int[] words() {
        return words;
    }

    public ObjectTable objects() {
        return objects;
    }

    /** The same, from a file that a person may have edited. */
    public NamedState asEditable() {
        return new NamedState(words, fields, schema(), LoadableState.Purpose.EDITED);
    }

    public void load(Restorable state) {
        LoadableState reader = new LoadableState()
                .view(words, words.length, objects)
                .describedBy(schema())
                .withPurpose(purpose);
        try {
            reader.load(state);
        } catch (IllegalStateException refusal) {
            throw schema == null ? refusal : Misreading.locate(refusal, this, reader.position());
        }
        if (schema != null && Misreading.isPossibleIn(this)) {
            Misreading.refuse(this, StateTrace.of(state, StateLayout.BACKUP));
        }
    }

    /** Of its captures. */
    public StateSchema schema() {
        if (schema != null) {
            return schema;
        }
        SchemaLog log = new SchemaLog(StateSchema.NONE);
        objects.describeTo(log);
        return objects.isEmpty() ? StateSchema.NONE : log.schema();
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
        int[] aligned = other;
        for (int i = 0; i < fields.size(); i++) {
            TracedField field = fields.get(i);
            int end = i + 1 < fields.size() ? fields.get(i + 1).at() : words.length;
            int at = field.at();
            while (at < end && at < aligned.length && words[at] == aligned[at]) {
                at++;
            }
            if (at < end && field.capture() == null) {
                return field.difference(field.path(path), at, words, aligned);
            } else if (at < end && field.capture() != null) {
                TracedCapture.Comparison found = field.capture().compare(this, field.at(), field.path(path), aligned);
                if (found.difference() != null) {
                    return found.difference();
                }
                // Equal worlds may have captures of other lengths.
                int[] rest = aligned;
                aligned = new int[end + rest.length - found.otherEnd()];
                System.arraycopy(rest, found.otherEnd(), aligned, end, aligned.length - end);
            }
        }
        return aligned.length == words.length
                ? null
                : new Difference(
                        path == StatePath.ROOT ? "the size of the state" : "the size of " + path,
                        4 * words.length + " bytes",
                        4 * other.length + " bytes");
    }

    /** Whether the two are of equal worlds. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NamedState state
                && (Arrays.equals(words, state.words)
                        || (StateContent.hasCapture(words, words.length) && digest() == state.digest()));
    }

    @Override
    public int hashCode() {
        return Long.hashCode(digest());
    }

    private long digest() {
        long known = digest;
        if (known == 0) {
            known = new StateContent().digest(words, 0, words.length);
            digest = known;
        }
        return known;
    }
}
