package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.nodes.HashBudget;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.KeyedObjects;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.words.LoadableState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes an object for every node that has none, and fills them all. Wherever no cycle forbids it, an object is whole
 * before anything that holds it is made or filled, since a record's constructor or a set may look into it.
 */
final class GraphBuilder {
    private final NodeGraph graph;
    private final @Nullable Object[] objects;
    private final boolean[] making;

    /** Null for words that this process has saved. */
    private final @Nullable HashBudget budget;

    private final BodyReader in = new BodyReader();
    private final UnwrittenObjects unwritten;
    private final Set<@Nullable Object> reordered = Collections.newSetFromMap(new IdentityHashMap<>());
    private Node current;

    /** Set while some fields still lack their values, so that a set or map may well fail to take its keys. */
    boolean provisional;

    GraphBuilder(NodeGraph graph, UnwrittenObjects unwritten, @Nullable HashBudget budget, LoadableState state) {
        in.whole = state;
        in.hasNewOrder = reordered::contains;
        this.graph = graph;
        this.unwritten = unwritten;
        this.budget = budget;
        current = graph.top();
        objects = new Object[graph.nodes.size() + 1];
        making = new boolean[objects.length];
    }

    /** The node that was being worked on, for an error. */
    Node current() {
        return current;
    }

    /** Returns the objects by their numbers. */
    @Nullable
    Object[] build() {
        List<Node> order = graph.childrenFirst();
        buildOnce(order);
        if (!in.discarded().isEmpty()) {
            forget(in.discarded(), order);
            buildOnce(order);
        }
        return objects;
    }

    /** The same, with new objects in place of some that the nodes have. */
    @Nullable
    Object[] buildWithout(List<Object> discarded) {
        forget(discarded, graph.childrenFirst());
        return build();
    }

    /** Takes these objects from their nodes, and with them all that is made from one of them. */
    private void forget(List<Object> discarded, List<Node> order) {
        Set<Object> gone = Collections.newSetFromMap(new IdentityHashMap<>());
        gone.addAll(discarded);
        for (boolean more = true; more; ) {
            more = false;
            for (Node node : order) {
                boolean stale = gone.contains(node.object);
                for (int i = node.firstPart(); i < node.lastPart(); i++) {
                    stale |= node.children[i] != null && node.children[i].object == null;
                }
                if (stale && node.object != null && node.number > 2) {
                    node.previous = node.object;
                    node.object = null;
                    more = true;
                }
            }
        }
    }

    private void buildOnce(List<Node> all) {
        Arrays.fill(making, false);
        in.open(current.words, graph.start(), objects, 0, unwritten);
        graph.nodes.forEach(node -> objects[node.number] = node.object);
        for (Node node : graph.nodes) {
            if (node.object == null && node.shape().isMutable() && node.shape().settings() == 0) {
                make(node);
            }
        }

        KeyedObjects keyed = new KeyedObjects();
        boolean[] whole = new boolean[objects.length];
        List<Node> inCycles = new ArrayList<>();
        for (Node node : all) {
            whole[node.number] = true;
            for (Node child : node.children) {
                whole[node.number] &= child == null || (child != node && whole[child.number]);
            }
            if (whole[node.number]) {
                complete(node, keyed);
                unlessProvisional(() -> checkKeys(node));
            } else {
                inCycles.add(node);
            }
        }
        // As much as exists goes into their fields first, which most keys need no more than.
        for (Node node : inCycles) {
            boolean ready = Arrays.stream(node.children).allMatch(child -> child == null || child.object != null);
            if (node.shape instanceof PlainShape
                    || (ready
                            && node.object != null
                            && node.shape().form == Shape.Form.MUTABLE
                            && node.shape().tail != null)) {
                fill(node);
            }
        }
        inCycles.forEach(node -> complete(node, keyed));
        unlessProvisional(() -> keyed.settle(in, number -> charge(graph.nodes.get(number - 1))));
        inCycles.forEach(node -> unlessProvisional(() -> checkKeys(node)));
        all.forEach(this::supply);
    }

    /** Lets a set or map fail while its keys are not whole. It is filled again once they are. */
    private void unlessProvisional(Runnable keying) {
        try {
            keying.run();
        } catch (RuntimeException failure) {
            if (!provisional || (budget != null && budget.isSpent())) {
                throw failure;
            }
        }
    }

    /** Once its keys are whole, asks a table that {@link KeyedObjects} does not fill. */
    private void checkKeys(Node node) {
        Shape shape = node.shape();
        if (shape.tail != null && shape.form != Shape.Form.KEYED && !shape.isLeaf()) {
            charge(node);
            in.seek(node.mark());
            shape.mend(in.object(node.number), in);
            if (!shape.isSound(in.object(node.number))) {
                throw new Refusal("the hash codes of its keys depend on the set or map itself");
            }
        }
    }

    private void charge(Node node) {
        current = node;
        if (budget != null) {
            budget.charge(node);
        }
    }

    private void complete(Node node, KeyedObjects keyed) {
        makeWithParts(node);
        if (node.shape().form == Shape.Form.VIEW) {
            keyed.add(node.shape(), node.number, node.mark());
        } else if (node.shape().isMutable()) {
            for (Node child : node.children) {
                if (child != null) {
                    makeWithParts(child);
                }
            }
            if (node.shape().form == Shape.Form.KEYED) {
                if (node.reordered) {
                    reordered.add(node.object);
                }
                keyed.add(node.shape(), node.number, node.mark());
                unlessProvisional(() -> {
                    charge(node);
                    keyed.fillLast(in);
                });
            } else {
                fill(node);
            }
        }
    }

    private void fill(Node node) {
        current = node;
        in.seek(node.mark());
        node.shape().restore(in.object(node.number), in);
        supply(node);
    }

    private void supply(Node node) {
        if (node.supplied != null && node.shape().isMutable()) {
            node.supplied.forEach((field, value) -> Fields.write(Fields.open(field), in.object(node.number), value));
        }
    }

    /** Makes an object after those that it is made from. */
    private void makeWithParts(Node first) {
        if (first.object != null) {
            return;
        }
        Deque<Node> waiting = new ArrayDeque<>();
        waiting.push(first);
        while (!waiting.isEmpty()) {
            Node node = waiting.element();
            if (node.object != null) {
                waiting.pop();
            } else if (making[node.number]) {
                make(waiting.pop());
            } else {
                making[node.number] = true;
                for (int i = node.firstPart(); i < node.lastPart(); i++) {
                    Node part = node.children[i];
                    if (part != null && part.object == null) {
                        if (making[part.number]) {
                            current = part;
                            throw new Refusal("it cannot change, and yet is made from itself");
                        }
                        waiting.push(part);
                    }
                }
            }
        }
    }

    private void make(Node node) {
        Shape shape = node.shape();
        Node list = shape.form == Shape.Form.VIEW ? node.children[0] : null;
        // In a cycle, the list of a sublist may not be whole yet. It must have its size, or filling it would end the
        // sublist.
        if (list != null
                && list.shape().form == Shape.Form.MUTABLE
                && list.object instanceof List<?> elements
                && elements.size() != list.count) {
            fill(list);
        }
        current = node;
        if (node.number == 2) {
            throw new Refusal("the root would have to be replaced, which only the game can do");
        } else if (!shape.isMutable() && budget != null) {
            budget.chargeMaking(node);
        }
        in.seek(node.mark());
        if (shape instanceof LambdaShape lambda && node.previous == null && node.site != null) {
            if (node.site.constant() <= 0) {
                throw lambda.lookAlikes();
            }
            node.object = lambda.makeAt(node.site.constant(), in);
        } else {
            node.object = shape instanceof RecordShape record && node.supplied != null
                    ? record.make(in, node.previous, node.supplied)
                    : shape.make(in, node.previous);
        }
        objects[node.number] = node.object;
    }
}
