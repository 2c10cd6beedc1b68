package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.jdk.BucketShape;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Pairs the objects that a state wants with those that the world has in the same places, so that a load from bytes
 * keeps outside references and ignored fields wherever it can. Objects in final fields are paired first.
 */
final class Reuse {
    private final UnwrittenObjects presentAsides;
    private final int start;
    private final SortedMap<Integer, Object> kept = new TreeMap<>();
    private final List<Node> paired = new ArrayList<>();

    private Reuse(UnwrittenObjects presentAsides, int start) {
        this.presentAsides = presentAsides;
        this.start = start;
    }

    /**
     * Sets {@link Node#present}, and returns the ignored objects that stay where they are.
     *
     * @param present the first node of the world's own save, which starts at word 0
     */
    static UnwrittenObjects pair(Node wanted, Node present, UnwrittenObjects presentAsides) {
        Reuse reuse = new Reuse(presentAsides, wanted.typeAt);
        reuse.link(wanted, present, true);
        for (boolean pinnedOnly : new boolean[] {true, false}) {
            for (int i = 0; i < reuse.paired.size(); i++) {
                reuse.pairChildren(reuse.paired.get(i), pinnedOnly);
            }
        }
        return new UnwrittenObjects(reuse.kept);
    }

    private void link(Node wanted, Node present, boolean pinned) {
        wanted.present = present;
        present.present = wanted;
        wanted.pinned = pinned;
        paired.add(wanted);
    }

    private void pairChildren(Node node, boolean pinnedOnly) {
        Node present = Objects.requireNonNull(node.present);
        Shape shape = node.shape();
        int head = shape.head.size();
        Map<Object, Integer> byKey = node.isMap() && !pinnedOnly ? valuesByKey(present) : Collections.emptyMap();
        for (int i = 0; i < node.children.length; i++) {
            boolean fixed = i < head ? shape.head.get(i).fixed() : !shape.isMutable();
            if ((pinnedOnly && !fixed) || (i < head && shape.head.get(i).kind() != null)) {
                continue;
            }
            Node key = node.isMap() && i >= head && (i - head) % 2 == 1 ? node.children[i - 1] : null;
            int place = key != null && key.isLeaf() && !pinnedOnly ? byKey.getOrDefault(key.object, -1) : i;
            if (place >= 0 && place < present.children.length) {
                pairChild(node, i, present, place, pinnedOnly);
            }
        }
    }

    private void pairChild(Node node, int place, Node present, int presentPlace, boolean pinned) {
        Node child = node.children[place];
        Node other = present.children[presentPlace];
        if (child == null && other == null) {
            Object ignored = presentAsides.at(present.wordOf(presentPlace));
            if (ignored != null) {
                kept.put(node.wordOf(place) - start, ignored);
            }
        } else if (child != null
                && other != null
                && child.present == null
                && other.present == null
                && child.shape == other.shape
                && !child.isLeaf()
                && (fits(child, other) || (child.number == 2 && child.shape instanceof PlainShape))) {
            link(child, other, pinned);
        }
    }

    private static Map<Object, Integer> valuesByKey(Node map) {
        Map<Object, Integer> places = new HashMap<>();
        for (int i = map.shape().head.size(); i < map.children.length; i += 2) {
            Node key = map.children[i];
            if (key != null && key.isLeaf()) {
                places.put(key.object, i + 1);
            }
        }
        return places;
    }

    /** Whether an object that is there can take the wanted words, as an array of another length cannot. */
    private static boolean fits(Node wanted, Node present) {
        Shape shape = wanted.shape();
        if (shape instanceof PlainShape) {
            return fitsPlain(shape.head, wanted, present);
        }
        return shape instanceof BucketShape
                ? wanted.hasSameBits(shape.head.size() - 1, present)
                : !shape.hasFixedLength() || wanted.count == present.count;
    }

    /** An object whose fields are all final may be shared with anything, so it is never overwritten with other values. */
    private static boolean fitsPlain(List<Slot> head, Node wanted, Node present) {
        for (Slot slot : head) {
            if (!slot.fixed()) {
                return true;
            }
        }
        for (int i = 0; i < head.size(); i++) {
            Node child = wanted.children[i];
            Node other = present.children[i];
            boolean same = head.get(i).kind() != null
                    ? wanted.hasSameBits(i, present)
                    : child == null
                            || other == null
                            || !child.shape().isLeaf()
                            || Objects.equals(child.object, other.object);
            if (!same) {
                return false;
            }
        }
        return true;
    }
}
