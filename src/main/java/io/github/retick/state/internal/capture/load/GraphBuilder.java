package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.jdk.ArrayListShape;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.KeyedObjects;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives every node of a state its object, reused or new, and fills it. Wherever no cycle forbids it, an object is whole
 * before anything that holds it is made or filled, since a record's constructor or a set may look into it.
 */
final class GraphBuilder {
    private final List<Node> nodes;
    private final @Nullable Object[] objects;
    private final boolean[] whole;
    private final boolean[] making;
    private final HashBudget budget;
    private final BodyReader in = new BodyReader();
    private final KeyedObjects keyed = new KeyedObjects();
    private Node current;

    GraphBuilder(List<Node> nodes, UnwrittenObjects ignored, HashBudget budget, String rulesVersion) {
        in.rulesVersion = rulesVersion;
        this.nodes = nodes;
        this.budget = budget;
        current = nodes.get(0);
        objects = new Object[nodes.size() + 1];
        whole = new boolean[objects.length];
        making = new boolean[objects.length];
        in.open(current.words, current.typeAt, objects, 0, ignored);
    }

    /** The node that was being worked on, for an error. */
    Node current() {
        return current;
    }

    /** Returns the objects by their numbers. */
    @Nullable
    Object[] build() {
        for (Node node : nodes) {
            if (node.isLeaf() || (node.shape().isMutable() && node.shape().settings() == 0)) {
                make(node);
            }
        }
        List<Node> order = childrenFirst();
        for (Node node : order) {
            if (Arrays.stream(node.children).allMatch(child -> child == null || whole[child.number])) {
                complete(node);
            }
        }
        order.removeIf(node -> whole[node.number]);
        // The rest lead to cycles. As much as exists goes into their fields first, which most keys need no more than.
        for (Node node : order) {
            if (node.shape instanceof PlainShape || (node.shape instanceof ArrayListShape && childrenAreMade(node))) {
                fill(node);
            }
        }
        order.forEach(this::complete);
        keyed.settle(in, number -> budget.charge(at(nodes.get(number - 1))));
        for (Node node : nodes) {
            if (node.shape().hashing() == Shape.Hashing.PROBING) {
                budget.charge(at(node));
                if (!node.shape().isSound(in.object(node.number))) {
                    throw new Refusal("the hash codes of its keys depend on the set or map itself");
                }
            }
        }
        return objects;
    }

    private boolean childrenAreMade(Node node) {
        return Arrays.stream(node.children).allMatch(child -> child == null || objects[child.number] != null);
    }

    private Node at(Node node) {
        current = node;
        return node;
    }

    private List<Node> childrenFirst() {
        List<Node> order = new ArrayList<>(nodes.size());
        int[] visited = new int[objects.length];
        Deque<Node> way = new ArrayDeque<>();
        way.push(nodes.get(0));
        visited[1] = 1;
        while (!way.isEmpty()) {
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

    private void complete(Node node) {
        makeWithParts(node);
        if (node.shape().isMutable()) {
            for (Node child : node.children) {
                if (child != null) {
                    makeWithParts(child);
                }
            }
            if (node.shape().form == Shape.Form.KEYED) {
                budget.charge(at(node));
                keyed.add(node.shape(), node.number, node.mark());
                keyed.fillLast(in);
            } else {
                fill(node);
            }
        }
        whole[node.number] = true;
    }

    private void fill(Node node) {
        in.seek(at(node).mark());
        node.shape().restore(in.object(node.number), in);
    }

    /** Makes an object after those that it is made from. */
    private void makeWithParts(Node first) {
        if (objects[first.number] != null) {
            return;
        }
        Deque<Node> waiting = new ArrayDeque<>();
        waiting.push(first);
        while (!waiting.isEmpty()) {
            Node node = waiting.element();
            if (objects[node.number] != null) {
                waiting.pop();
            } else if (making[node.number]) {
                make(waiting.pop());
            } else {
                making[node.number] = true;
                for (int i = firstPart(node); i < lastPart(node); i++) {
                    Node part = node.children[i];
                    if (part != null && objects[part.number] == null) {
                        if (making[part.number]) {
                            at(part);
                            throw new Refusal("it cannot change, and yet is made from itself");
                        }
                        waiting.push(part);
                    }
                }
            }
        }
    }

    private void make(Node node) {
        Shape shape = at(node).shape();
        Node present = node.present;
        if (shape instanceof LambdaShape lambda && !node.pinned) {
            lambda.requireUnique();
        }
        if (node.object == null && present != null && hasSameParts(node, present)) {
            node.object = present.object;
        } else if (node.object == null) {
            if (node.number == 2) {
                throw new Refusal("the root would have to be replaced, which only the game can do");
            } else if (!shape.isMutable()) {
                budget.chargeMaking(node);
            }
            in.seek(node.mark());
            node.object = shape.make(in, present == null ? null : present.object);
        }
        objects[node.number] = node.object;
    }

    private static boolean hasSameParts(Node node, Node present) {
        if (!node.shape().isMutable() && node.children.length != present.children.length) {
            return false;
        }
        for (int i = firstPart(node); i < lastPart(node); i++) {
            Node part = node.children[i];
            Node other = present.children[i];
            boolean same;
            if (i < node.shape().head.size() && node.shape().head.get(i).kind() != null) {
                same = node.hasSameBits(i, present);
            } else if (part == null || other == null) {
                same = part == other;
            } else {
                same = part.object == other.object
                        || (part.shape().form == Shape.Form.VALUE && Objects.equals(part.object, other.object));
            }
            if (!same) {
                return false;
            }
        }
        return true;
    }

    private static int firstPart(Node node) {
        return node.shape().isMutable() ? node.shape().fields.slots.size() : 0;
    }

    private static int lastPart(Node node) {
        return node.shape().isMutable() ? firstPart(node) + node.shape().settings() : node.children.length;
    }
}
