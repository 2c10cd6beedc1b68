package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StatePart;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.types.StateSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Names the values of a capture that has come from a file, by that file's schema alone. */
public final class StoredCapture extends CaptureWithParts {
    private final StateSchema schema;

    /** The written parts are keyed as {@link #written} asks for them. */
    public StoredCapture(StateSchema schema, Map<Integer, NamedState> written) {
        super(written);
        this.schema = schema;
    }

    /**
     * A state of a recording, with names for its captures. A recording has none for what was written by hand, so each such
     * word is shown as an int under its index. Throws {@link IllegalStateException} if a capture does not fit the schema.
     */
    public static NamedState withoutOtherNames(int[] words, StateSchema schema) {
        List<TracedField> fields = new ArrayList<>();
        for (int at = 0; at < words.length; ) {
            boolean capture = !schema.isEmpty() && Marks.startsWith(words, at, words.length, Marks.TOP);
            int end = capture ? GraphParser.ofSchema(words, at, words.length, schema).end : at + 1;
            String name = capture && at == 0 && end == words.length ? "" : "word" + at;
            fields.add(new TracedField(
                    null,
                    name,
                    Kind.INT,
                    false,
                    at,
                    null,
                    capture ? new StoredCapture(schema, Collections.emptyMap()) : null));
            at = end;
        }
        return new NamedState(words, fields, schema);
    }

    @Override
    public StatePart parts(NamedState state, int start) {
        return GraphTrace.partsOf(GraphParser.ofSchema(state.words(), start, state.words().length, schema), node -> {
            NamedState part = written.get(node.start - start);
            return (part != null
                            ? part
                            : withoutOtherNames(
                                    Arrays.copyOfRange(node.words, node.start + 1, node.end), StateSchema.NONE))
                    .parts();
        });
    }

    @Override
    public Comparison compare(NamedState state, int start, StatePath path, int[] other) {
        return GraphTrace.compare(
                GraphParser.ofSchema(state.words(), start, state.words().length, schema),
                () -> parts(state, start),
                () -> GraphParser.ofSchema(other, start, other.length, schema),
                path);
    }
}
