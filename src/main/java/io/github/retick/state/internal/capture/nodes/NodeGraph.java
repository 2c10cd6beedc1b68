package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.content.ObjectHashes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A whole capture, parsed. */
public final class NodeGraph {
    /** In the order of their numbers, which start at 1. */
    public final List<Node> nodes;

    /** See {@link GraphParser#withExtras}. */
    public final List<@Nullable Node> extras;

    /** The word after the capture. */
    public final int end;

    /** False for the first format. */
    public final boolean today;

    /** Empty unless the words were saved in this process. */
    public final UnwrittenObjects unwritten;

    /** In the order in which the words define them. */
    public final List<Shape> defined;

    private @Nullable ObjectHashes hashes;

    NodeGraph(
            List<Node> nodes,
            List<@Nullable Node> extras,
            int end,
            boolean today,
            UnwrittenObjects unwritten,
            List<Shape> defined) {
        this.nodes = nodes;
        this.extras = extras;
        this.end = end;
        this.today = today;
        this.unwritten = unwritten;
        this.defined = defined;
    }

    public Node top() {
        return nodes.get(0);
    }

    public int start() {
        return top().typeAt;
    }

    public ObjectHashes hashes() {
        if (hashes == null) {
            hashes = hash(true);
        }
        return hashes;
    }

    /** Its digest, but for what parts have written themselves. */
    public long digestWithoutParts() {
        return (defined.stream().anyMatch(Shape::isWritten) ? hash(false) : hashes()).digest();
    }

    /** Each after those that it refers to, as far as cycles allow. */
    public List<Node> childrenFirst() {
        List<Node> order = new ArrayList<>(nodes.size());
        int[] visited = new int[nodes.size() + 1];
        Deque<Node> way = new ArrayDeque<>();
        for (int root = 0; root < nodes.size() || !way.isEmpty(); ) {
            if (way.isEmpty()) {
                // The capture's first node leads to all but the extras.
                if (visited[++root] == 0) {
                    visited[root] = 1;
                    way.push(nodes.get(root - 1));
                }
                continue;
            }
            Node node = way.element();
            int next = visited[node.number]++ - 1;
            if (next == node.children.length) {
                order.add(way.pop());
            } else if (node.children[next] != null && visited[node.children[next].number] == 0) {
                visited[node.children[next].number] = 1;
                way.push(node.children[next]);
            }
        }
        return order;
    }

    private ObjectHashes hash(boolean withParts) {
        return new ObjectHashes(
                top().words,
                start(),
                end,
                today ? null : defined.stream().map(Shape::layout).collect(Collectors.toList()),
                withParts,
                nodes.size());
    }
}
