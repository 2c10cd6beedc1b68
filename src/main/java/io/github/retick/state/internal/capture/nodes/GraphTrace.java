package io.github.retick.state.internal.capture.nodes;

import io.github.retick.internal.Text;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StatePart;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.report.TracedCapture;
import io.github.retick.state.internal.words.Kind;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names the values of one save of a capture. The words describe themselves, but for those of the written parts. */
public final class GraphTrace implements TracedCapture {
    private static final String ABSENT = "absent";

    private final Shapes shapes;
    private final StateLayout layout;
    private final String rulesVersion;
    /** By the word of their lengths, counted from the capture's first. */
    private final Map<Integer, NamedState> written = new HashMap<>();

    public GraphTrace(Shapes shapes, StateBuffer out) {
        this.shapes = shapes;
        layout = out.layout();
        rulesVersion = out.rulesVersion();
    }

    public void addPart(int at, Restorable part) {
        written.put(at, StateTrace.of(part, layout, rulesVersion));
    }

    @Override
    public StatePart parts(NamedState state, int start) {
        List<Node> nodes = parse(state, start);
        StatePart[] parts = new StatePart[nodes.size() + 1];
        for (Node node : nodes) {
            NamedState part = written.get(node.start - start);
            parts[node.number] = part != null ? part.parts() : node.isLeaf() ? null : new NodePart(node, parts);
        }
        return parts[1];
    }

    @Override
    public StateTrace.@Nullable Difference difference(
            NamedState state, int start, StatePath path, int at, int[] other) {
        Node node = parse(state, start).stream()
                .filter(candidate -> at == candidate.postponedAt || (at >= candidate.typeAt && at < candidate.end))
                .findFirst()
                .orElseThrow(IllegalStateException::new);
        List<Node> others =
                GraphParser.ofBytes(other, start, other.length, shapes).parseLeniently();
        Node twin = others.get(node.number - 1);
        StatePath own = node.path(path);
        if (at < node.start || node.isLeaf() || twin.end == 0) {
            String theirs = at >= other.length ? ABSENT : summary(twin);
            return new StateTrace.Difference(own.toString(), summary(node), theirs);
        }
        NamedState part = written.get(node.start - start);
        if (part != null) {
            return part.firstDifference(own, Arrays.copyOfRange(other, twin.start + 1, twin.end));
        }
        Shape shape = node.shape();
        if (shape.tail != null && at == node.countAt) {
            return new StateTrace.Difference(own.of(NodePart.countLabel(shape)), "" + node.count, "" + twin.count);
        }
        int place = 0;
        Kind packed = shape.tail == null ? null : shape.tail.kind();
        if (packed != null && at > node.countAt) {
            place = shape.head.size() + packed.firstDifferent(node.words, other, node.countAt + 1, at);
        }
        while (place + 1 < node.children.length && node.wordOf(place + 1) <= at) {
            place++;
        }
        return new StateTrace.Difference(own.of(node.label(place)), show(node, place, path), show(twin, place, path));
    }

    private static List<Node> parse(NamedState state, int start) {
        return GraphParser.ofSaved(state.words(), start, state.words().length, state.objects())
                .parse();
    }

    private static String summary(Node node) {
        return Text.show(node.show()) + (node.postponedAt < 0 ? "" : " of no fixed order");
    }

    private static String show(Node node, int place, StatePath root) {
        Node child = place < node.children.length ? node.children[place] : null;
        if (child == null || child.isLeaf()) {
            return Text.show(NodePart.text(node, place));
        }
        return child.parent == node && child.place == place ? child.show() : "-> " + child.path(root);
    }
}
