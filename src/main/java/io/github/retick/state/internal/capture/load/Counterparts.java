package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.nodes.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Finds, for each child of a wanted node, the child of a present node that stands in the same place. */
final class Counterparts {
    private Counterparts() {}

    /**
     * Returns the index of each, or -1. Slots correspond by index, and so may the elements of a list. Otherwise an element
     * corresponds to one of the same hash, wherever that lies, and a map's value goes with its key.
     */
    static int[] of(
            Node wanted, IntToLongFunction wantedHash, Node present, IntToLongFunction presentHash, boolean byIndex) {
        int head = wanted.shape().head.size();
        int stride = wanted.isMap() ? 2 : 1;
        int[] places = new int[wanted.children.length];
        Arrays.setAll(places, i -> i < present.children.length ? i : -1);
        boolean[] taken = new boolean[present.children.length];
        List<Integer> moved = new ArrayList<>();
        for (int i = head; i < places.length && !byIndex; i += stride) {
            if (places[i] >= 0 && hash(wanted.children[i], wantedHash) == hash(present.children[i], presentHash)) {
                taken[i] = true;
            } else {
                moved.add(i);
            }
        }
        if (moved.isEmpty()) {
            return places;
        }
        Map<Long, Deque<Integer>> free = new HashMap<>();
        for (int j = head; j < taken.length; j += stride) {
            if (!taken[j]) {
                free.computeIfAbsent(hash(present.children[j], presentHash), key -> new ArrayDeque<>(1))
                        .add(j);
            }
        }
        for (int i : moved) {
            Deque<Integer> same = free.get(hash(wanted.children[i], wantedHash));
            places[i] = same == null || same.isEmpty() ? -1 : same.remove();
            if (places[i] >= 0) {
                taken[places[i]] = true;
            }
        }
        for (int i : moved) {
            // What has changed may still be the same entity, unless it lies under another key.
            boolean keyed = stride == 2 && wanted.children[i] != null && wanted.children[i].isLeaf();
            places[i] = places[i] < 0 && !keyed && i < taken.length && !taken[i] ? i : places[i];
            if (stride == 2) {
                places[i + 1] = places[i] < 0 ? -1 : places[i] + 1;
            }
        }
        return places;
    }

    private static long hash(@Nullable Node node, IntToLongFunction hashes) {
        return node == null ? 0 : hashes.applyAsLong(node.number);
    }
}
