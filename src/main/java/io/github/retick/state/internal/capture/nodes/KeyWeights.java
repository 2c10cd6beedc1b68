package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The steps that the hash code of a key takes, with a shared part counted each time it is reached. A cycle counts as
 * nothing: a hash code that really follows one overflows the stack at once.
 */
final class KeyWeights {
    private static final long OPEN = -1;

    private final HashBudget.Reads reads;
    private final long[] weights;

    /** Whether a class hashes all that it holds, none of it, or, if that is absent, what its own code chooses. */
    private final Map<Class<?>, Optional<Boolean>> hashesAll = new HashMap<>();

    KeyWeights(NodeGraph graph, HashBudget.Reads reads) {
        this.reads = reads;
        weights = new long[graph.nodes.size() + 1];
    }

    long of(Node key) {
        return weight(key, false);
    }

    /** With {@code contents}, an array is hashed by its elements, as a game's own code mostly does. */
    private long weight(Node node, boolean contents) {
        long own = 1L + (node.end - node.start) / 8;
        boolean array = contents && node.type().isArray();
        Optional<Boolean> all = hashesAll.computeIfAbsent(node.type(), KeyWeights::hashesAll);
        if (node.isLeaf() || weights[node.number] == OPEN) {
            return own;
        } else if (!array && !all.orElse(true)) {
            return 1;
        } else if (weights[node.number] == 0) {
            weights[node.number] = OPEN;
            Shape shape = node.shape();
            long sum = own;
            for (int i = 0; i < node.children.length; i++) {
                Node child = node.children[i];
                boolean ofGame = i < shape.fields.slots.size() && !all.isPresent();
                boolean read = i >= shape.head.size()
                        || (shape.tail == null && (!ofGame || (child != null && reads.test(shape, i, child.type()))));
                if (child != null && read) {
                    sum = Math.min(
                            sum + weight(child, array || ofGame || shape.has(TypeLayout.TRANSPARENT)),
                            Long.MAX_VALUE / 4);
                }
            }
            weights[node.number] = sum;
        }
        return weights[node.number];
    }

    private static Optional<Boolean> hashesAll(Class<?> type) {
        if (!ClassLayout.hasOwnHashCode(type) || IdentityHashMap.class.isAssignableFrom(type)) {
            return Optional.of(false);
        }
        try {
            Method method = type.getMethod("hashCode");
            boolean generated = RecordShape.isRecord(type) && Modifier.isFinal(method.getModifiers());
            return generated || AllowedClasses.isJdk(method.getDeclaringClass()) ? Optional.of(true) : Optional.empty();
        } catch (NoSuchMethodException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
