package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StateDiff;
import io.github.retick.state.internal.report.StatePart;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.report.UnnamedPart;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names the values of one save of a capture. The words describe themselves, but for those of the written parts. */
public final class GraphTrace extends CaptureWithParts {
    private static final int MAX_WRAPPERS = 8;

    private final Shapes shapes;
    private final StateLayout layout;
    private final String rulesVersion;

    public GraphTrace(Shapes shapes, StateBuffer out) {
        super(new HashMap<>());
        this.shapes = shapes;
        layout = out.layout();
        rulesVersion = out.rulesVersion();
    }

    public void addPart(int at, Restorable part) {
        written.put(at, StateTrace.of(part, layout, rulesVersion));
    }

    @Override
    public StatePart parts(NamedState state, int start) {
        return partsOf(
                parse(state, start),
                node -> Objects.requireNonNull(written.get(node.start - start)).parts());
    }

    @Override
    public Comparison compare(NamedState state, int start, StatePath path, int[] other) {
        return compare(
                parse(state, start),
                () -> parts(state, start),
                () -> GraphParser.ofBytes(other, start, other.length, shapes),
                path);
    }

    public static Comparison compare(
            NodeGraph own, Supplier<StatePart> parts, Supplier<NodeGraph> other, StatePath path) {
        NodeGraph theirs;
        try {
            theirs = other.get();
        } catch (IllegalStateException unreadable) {
            return new Comparison(
                    new StateTrace.Difference(
                            path.toString(),
                            "a capture",
                            "one that this world cannot read (" + unreadable.getMessage() + ")"),
                    own.end);
        }
        int length = own.end - own.start();
        boolean same = own.today
                ? own.hashes().digest() == theirs.hashes().digest()
                : own.end == theirs.end
                        && IntBuffer.wrap(theirs.top().words, own.start(), length)
                                .equals(IntBuffer.wrap(own.top().words, own.start(), length));
        return new Comparison(
                same
                        ? null
                        : StateDiff.first(
                                parts.get(),
                                partsOf(
                                        theirs,
                                        node -> new UnnamedPart(
                                                Arrays.copyOfRange(node.words, node.start + 1, node.end))),
                                path),
                theirs.end);
    }

    /** What a wrapper stands for, or else the node itself. */
    public static @Nullable Node unwrapped(@Nullable Node node) {
        Node inner = node;
        for (int hops = 0; hops < MAX_WRAPPERS && inner != null && inner.shape().has(TypeLayout.TRANSPARENT); hops++) {
            inner = inner.children[0];
        }
        return inner;
    }

    private static NodeGraph parse(NamedState state, int start) {
        return GraphParser.ofSaved(state.words(), start, state.words().length, state.objects());
    }

    static StatePart partsOf(NodeGraph graph, Function<Node, StatePart> written) {
        StatePart[] parts = new StatePart[graph.nodes.size() + 1];
        Function<Node, @Nullable StatePart> lookUp = node -> {
            Node inner = unwrapped(node);
            return inner == null ? null : parts[inner.number];
        };
        for (Node node : graph.nodes) {
            if (node.shape().isWritten()) {
                parts[node.number] = written.apply(node);
            } else if (!node.isLeaf()) {
                parts[node.number] = new NodePart(node, graph, lookUp);
            }
        }
        return parts[1];
    }
}
