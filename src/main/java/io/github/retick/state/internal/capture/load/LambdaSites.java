package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.classfile.FieldOrigins;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells lambdas from their look-alikes by where they lie. If a constructor sets a field for good, with one statement
 * that chooses nothing, the lambdas in that field are the ones that the statement makes.
 */
final class LambdaSites {
    /** The first format trusts a lambda that only final fields lead to. Its recordings must go on opening. */
    static final Node.Site TRUSTED = new Node.Site(0, null);

    /** Of one that cannot be told from its look-alikes. */
    static final Node.Site UNKNOWN = new Node.Site(-1, null);

    /** How many objects one statement is taken to make, at most. */
    private static final int MAX_PARTS = 64;

    private final Class<?> root;

    /** See {@link Migration#lambdaSites}. */
    private final Map<Shape, Integer> moved;

    private final Map<Field, List<Integer>> sitesOfField = new HashMap<>();
    private final List<Node> found = new ArrayList<>();
    private int parts;

    /** Whether those found are in the order in which the statement makes them. */
    private boolean inOrder;

    LambdaSites(Class<?> root, Map<Shape, Integer> moved) {
        this.moved = moved;
        this.root = root;
    }

    private boolean hasLookAlikes(Node node) {
        return node.shape instanceof LambdaShape lambda && (lambda.sites().size() != 1 || moved.containsKey(lambda));
    }

    /** Sets {@link Node#site} where it can. */
    void assign(NodeGraph graph) {
        if (graph.nodes.stream().noneMatch(this::hasLookAlikes)) {
            return;
        }
        for (Node node : graph.nodes) {
            for (int i = 0; i < node.shape().fields.slots.size(); i++) {
                Node child = node.children[i];
                if (child != null && !child.isLeaf()) {
                    assign(node.shape().fields.field(i), child);
                }
            }
        }
        for (Node node : graph.nodes) {
            if (node.site == null && hasLookAlikes(node)) {
                // Only the old state's lambdas are known to be of the method that its schema names.
                int site = node.object == null ? moved.getOrDefault(node.shape(), 0) : 0;
                node.site = site > 0 ? new Node.Site(site, null) : graph.today ? UNKNOWN : TRUSTED;
            }
        }
    }

    /** Lets a lambda that must be made have the class of one that the world has from the same site. */
    static void lendClasses(NodeGraph present, NodeGraph wanted) {
        Map<List<Object>, @Nullable Object> known = new HashMap<>();
        for (Node node : present.nodes) {
            if (node.site != null && node.site.constant() > 0) {
                known.put(Arrays.asList(node.shape(), node.site), node.object);
            }
        }
        for (Node node : wanted.nodes) {
            if (node.site != null && node.previous == null) {
                node.previous = known.get(Arrays.asList(node.shape(), node.site));
            }
        }
    }

    private void assign(Field field, Node held) {
        List<Integer> made = sitesOfField.computeIfAbsent(field, key -> FieldOrigins.lambdasIn(key, root));
        if (made.isEmpty()) {
            return;
        }
        found.clear();
        parts = 0;
        inOrder = true;
        collect(held);
        for (Node node : found) {
            LambdaShape shape = (LambdaShape) node.shape();
            List<Node> alike =
                    found.stream().filter(other -> other.shape == shape).collect(Collectors.toList());
            List<Integer> sites = made.stream().filter(shape.sites()::contains).collect(Collectors.toList());
            if (node.site == null
                    && shape.host() == field.getDeclaringClass()
                    && sites.size() == alike.size()
                    && parts < MAX_PARTS) {
                node.site = inOrder || sites.size() == 1
                        ? new Node.Site(sites.get(alike.indexOf(node)), null)
                        : new Node.Site(0, field);
            }
        }
    }

    /** Follows only what is given to an object when it is made, and cannot change. */
    private void collect(Node node) {
        Shape shape = node.shape();
        if (shape instanceof LambdaShape lambda && !lambda.isOfJdk()) {
            if (hasLookAlikes(node) && !found.contains(node)) {
                found.add(node);
            }
            return;
        }
        List<Node> children = new ArrayList<>();
        for (int i = 0; i < (shape.isMutable() ? shape.head.size() : node.children.length); i++) {
            Node child = node.children[i];
            boolean madeForIt =
                    child != null && (child.parent == node || !child.shape().isMutable());
            if (madeForIt
                    && !child.isLeaf()
                    && (i >= shape.head.size() || shape.head.get(i).fixed())) {
                children.add(child);
            }
        }
        if (shape instanceof LambdaShape) {
            // A comparator is written after the key that it compares, but captured before it.
            children.sort(Comparator.comparing(child -> Comparator.class.isAssignableFrom(child.shape().type)));
        } else if (children.size() > 1 && !List.class.isAssignableFrom(shape.type)) {
            inOrder = false;
        }
        for (int i = 0; i < children.size() && ++parts < MAX_PARTS; i++) {
            collect(children.get(i));
        }
    }
}
