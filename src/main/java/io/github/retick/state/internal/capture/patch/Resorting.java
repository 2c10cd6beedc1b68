package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.ObjectHashes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a loaded capture with each sorted set and map in today's order, which a patch or an edit may have changed. */
public final class Resorting extends Transcoder {
    private Resorting(NodeGraph graph) {
        super(graph);
    }

    /** The digest that the loaded world must have, without its written parts; null if all are in the order of the words. */
    public static @Nullable Long digestOf(NodeGraph loaded) {
        Map<Node, int[]> orders = new HashMap<>();
        for (Node node : loaded.nodes) {
            int[] order = node.count > 1 && (node.object instanceof SortedMap || node.object instanceof SortedSet)
                    ? orderOf(node)
                    : null;
            if (order != null) {
                orders.put(node, order);
            }
        }
        if (orders.isEmpty()) {
            return null;
        }
        Resorting copy = new Resorting(loaded);
        copy.rewrites.picks.putAll(orders);
        copy.writeWaiting();
        int[] words = copy.words();
        return new ObjectHashes(words, 0, words.length, null, false, loaded.nodes.size()).digest();
    }

    @Override
    void write(Node node) {
        Shape shape = node.shape();
        putType(shape, () -> shape.definition);
        for (int i = 0; i < shape.head.size(); i++) {
            putSlot(node, i, shape.head.get(i).kind());
        }
        putElements(node);
    }

    /** Where each key stands in the words; null if that is where it stands now. */
    private static int @Nullable [] orderOf(Node node) {
        int stride = node.isMap() ? 2 : 1;
        int first = node.children.length - stride * node.count;
        Object[] keys = Entries.keys(Objects.requireNonNull(node.object)).toArray();
        IntFunction<@Nullable Object> saved = i -> {
            Node key = node.children[first + stride * i];
            return key == null ? null : key.object;
        };
        if (first < 0
                || keys.length != node.count
                || IntStream.range(0, keys.length).allMatch(i -> Objects.equals(saved.apply(i), keys[i]))) {
            return null;
        }
        // A library's map may box its keys anew.
        Node sample = node.children[first];
        Map<@Nullable Object, Integer> places =
                sample != null && sample.isLeaf() ? new HashMap<>() : new IdentityHashMap<>();
        IntStream.range(0, keys.length).forEach(i -> places.put(saved.apply(i), i));
        return Arrays.stream(keys).mapToInt(key -> places.getOrDefault(key, -1)).toArray();
    }
}
