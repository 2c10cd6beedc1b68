package io.github.retick.state.internal.report;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.TracedField.Scope;
import io.github.retick.state.internal.words.EnumCodec;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import io.github.retick.state.internal.words.WordBytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A save that also notes the name of each field and where it lies. */
public final class StateTrace extends StateBuffer {
    /** A field, with its value in the traced state and in the other one. */
    public record Difference(String field, String traced, String other) {}

    private final List<TracedField> fields = new ArrayList<>();
    private @Nullable Scope scope;

    private StateTrace() {}

    /** Saves {@code state} with its names. */
    public static NamedState of(Restorable state, StateLayout layout) {
        return of(state, layout, "");
    }

    /** Does the same for a recording of given rules. */
    public static NamedState of(Restorable state, StateLayout layout, String rulesVersion) {
        StateTrace trace = new StateTrace();
        trace.save(state, layout, rulesVersion);
        return new NamedState(
                Arrays.copyOf(trace.words(), trace.size() / 4), trace.objects().copy(), trace.fields);
    }

    /** Compares {@code state} as it is now with the bytes of another. Returns null if they are the same. */
    public static @Nullable Difference firstDifference(Restorable state, byte[] other) {
        return firstDifference(state, StateLayout.TODAY, other);
    }

    /** Does the same for bytes of a given layout. */
    public static @Nullable Difference firstDifference(Restorable state, StateLayout layout, byte[] other) {
        // A peer may have sent half a word.
        return of(state, layout)
                .firstDifference(StatePath.ROOT, WordBytes.toWords(Arrays.copyOf(other, (other.length + 3) & ~3)));
    }

    /** Hears that the words from {@code start} on are those of a capture. */
    public void noteCapture(int start, TracedCapture capture) {
        fields.add(new TracedField(scope, "", Kind.INT, false, start, null, capture));
    }

    @Override
    protected void begin() {
        fields.clear();
        scope = null;
    }

    @Override
    protected void enter(String name, int index) {
        scope = new Scope(scope, name, index);
    }

    @Override
    protected void leave() {
        scope = Objects.requireNonNull(scope).parent;
    }

    @Override
    protected void note(String name, Kind kind, boolean array, int at) {
        fields.add(new TracedField(scope, name, kind, array, at, null, null));
    }

    @Override
    protected void noteCount() {
        fields.add(fields.remove(fields.size() - 1).asCount());
    }

    @Override
    protected void noteEnum(EnumCodec<?> codec) {
        fields.add(fields.remove(fields.size() - 1).asEnum(codec));
    }
}
