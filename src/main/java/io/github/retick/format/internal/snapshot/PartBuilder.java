package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.TracedCapture;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.report.TracedField.Scope;
import io.github.retick.state.internal.types.StateSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes a state again, or what one object of a capture has written: the words, and the name of each value. */
final class PartBuilder {
    /** The heap of a field or a scope, and of a state without those. */
    private static final int FIELD_BYTES = 64;

    private static final int STATE_BYTES = 256;

    final Budget budget;
    final StateSchema schema;
    final Words words;

    private final List<TracedField> fields = new ArrayList<>();
    private @Nullable Scope scope;

    PartBuilder(StateSchema schema, Budget budget) throws BadInput {
        this.schema = schema;
        this.budget = budget;
        budget.take(STATE_BYTES);
        words = new Words(budget);
    }

    void enter(String name, int index) throws BadInput {
        budget.take(FIELD_BYTES);
        scope = new Scope(scope, name, index);
    }

    void leave() {
        scope = Objects.requireNonNull(scope).parent;
    }

    /** Names the value whose words the caller adds next. */
    void beginValue(String name, EntryKind kind) throws BadInput {
        add(new TracedField(scope, name, kind.kind, kind.array, words.size(), null, null, kind == EntryKind.COUNT));
    }

    void addConstant(String name, String constant) throws BadInput {
        IntFunction<String> names = word -> word == constant.hashCode() ? constant : "another constant (" + word + ")";
        add(new TracedField(scope, name, Kind.INT, false, words.size(), names, null));
        words.add(constant.hashCode());
    }

    /** Names a capture whose words have been added. */
    void endCapture(String name, int start, TracedCapture capture) throws BadInput {
        add(new TracedField(scope, name, Kind.INT, false, start, null, capture));
    }

    NamedState build() throws BadInput {
        return new NamedState(words.finish(), fields, schema);
    }

    private void add(TracedField field) throws BadInput {
        budget.take(FIELD_BYTES);
        fields.add(field);
    }
}
