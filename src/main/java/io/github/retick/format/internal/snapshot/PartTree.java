package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.nodes.StoredCapture;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.report.TracedField.Scope;
import io.github.retick.state.internal.types.StateSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a state has written by hand, as a tree: a part with its entries, or else one value. */
final class PartTree {
    final String name;

    /** -1 unless it is a part that is one of several. */
    final int index;

    /** Null for a part. */
    final @Nullable TracedField field;

    final List<PartTree> entries;

    private PartTree(String name, int index, @Nullable TracedField field) {
        this.name = name;
        this.index = index;
        this.field = field;
        entries = field == null ? new ArrayList<>() : Collections.emptyList();
    }

    /** Refuses a state whose parts nest too deep, so that a writer can recurse. */
    static PartTree of(NamedState state, int depth, Budget budget) throws BadInput {
        PartTree root = new PartTree("", -1, null);
        IdentityHashMap<@Nullable Scope, PartTree> parts = new IdentityHashMap<>();
        parts.put(null, root);
        for (TracedField field : state.fields()) {
            int nesting = depth;
            for (Scope scope = field.scope(); scope != null; scope = scope.parent) {
                nesting++;
            }
            budget.checkNesting(nesting);
            partOf(field.scope(), parts).entries.add(new PartTree(field.name(), -1, field));
        }
        return root;
    }

    /** The objects of a capture among the fields of a state. */
    static NodeGraph parse(NamedState state, TracedField capture, StateSchema schema) {
        return GraphParser.ofSchema(state.words(), capture.at(), state.words().length, schema);
    }

    /** What an object of a capture has written itself. */
    static NamedState writtenBy(Node node, TracedField capture) {
        NamedState part = Objects.requireNonNull(capture.capture()).written(node.start - capture.at());
        return part != null
                ? part
                : StoredCapture.withoutOtherNames(
                        Arrays.copyOfRange(node.words, node.start + 1, node.end), StateSchema.NONE);
    }

    private static PartTree partOf(@Nullable Scope scope, IdentityHashMap<@Nullable Scope, PartTree> parts) {
        PartTree part = parts.get(scope);
        if (part == null) {
            part = new PartTree(Objects.requireNonNull(scope).name, scope.index, null);
            partOf(scope.parent, parts).entries.add(part);
            parts.put(scope, part);
        }
        return part;
    }
}
