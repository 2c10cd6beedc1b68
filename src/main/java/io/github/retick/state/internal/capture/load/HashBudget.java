package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.jdk.ImmutableShape;
import io.github.retick.state.internal.capture.jdk.JdkImmutables;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.order.KeyHashes;
import io.github.retick.state.internal.capture.order.KeyHashes.Reach;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out what filling a set or map will cost before it is done, and refuses a state whose keys are built to make
 * that cost more than its length can explain: keys that share their parts, that hold themselves, or that collide.
 */
final class HashBudget {
    private static final long STEPS_PER_WORD = 256;
    private static final long LEAST = 1 << 22;
    private static final long OPEN = -1;
    /** A copy takes memory as well as time. */
    private static final long STEPS_PER_COPY = 64;

    private final KeyHashes hashes;
    private final long[] weights;
    private final int[] depths;
    private final Map<Node, Long> comparators = new HashMap<>();
    private long left;

    HashBudget(KeyHashes hashes, int nodes, int words) {
        this.hashes = hashes;
        weights = new long[nodes + 1];
        depths = new int[nodes + 1];
        left = LEAST + STEPS_PER_WORD * words;
    }

    /** Pays for making an immutable object, whose parts all have their objects. */
    void chargeMaking(Node node) {
        charge(node);
        boolean refills = node.shape().name.equals(JdkImmutables.SET_FROM_MAP);
        Node behind = node;
        do {
            spend(1);
            behind = isView(behind) ? behind.children[0] : null;
        } while (refills && behind != null && isView(behind));
        // Many views of one large collection would each fill it again, or at the next save copy it.
        if (behind != null && (refills || !behind.shape().isMutable())) {
            spend(STEPS_PER_COPY * behind.count);
            charge(behind);
        }
    }

    private static boolean isView(Node node) {
        return node.shape instanceof ImmutableShape immutable && immutable.isView();
    }

    /** Pays for looking up each key of a node, whose children all have their objects. */
    void charge(Node node) {
        Shape shape = node.shape();
        if (shape.tail == null || (shape.hashing() == Shape.Hashing.NONE && shape.form != Shape.Form.KEYED)) {
            return;
        }
        boolean hashed = shape.hashing() != Shape.Hashing.NONE;
        if (!hashed && shape.settings() > 0) {
            spend(node.count * calls(node.children[shape.fields.slots.size()], 0));
        }
        long[] keys = new long[node.count];
        for (int i = 0; i < keys.length; i++) {
            Node key = node.children[shape.head.size() + i * shape.tail.stride()];
            long weight = key != null && (hashed || key.isLeaf()) ? weight(key, Reach.HASH, 0) : 1;
            spend(weight);
            int hash = hashed && key != null ? Objects.hashCode(key.object) : i;
            int place = shape.hashing() == Shape.Hashing.PROBING ? Math.floorMod(hash, 2 * keys.length) : hash;
            keys[i] = (long) place << 32 | Math.min(weight, Integer.MAX_VALUE);
        }
        Arrays.sort(keys);
        long free = Long.MIN_VALUE;
        for (long key : keys) {
            // In a bucket, a key meets those of its hash. With probing, it also meets those that spilled over.
            long place = shape.hashing() == Shape.Hashing.PROBING ? key >> 32 : key >> 32 << 31;
            free = Math.max(free, place);
            spend((free++ - place) * (int) key);
        }
    }

    private void spend(long steps) {
        left -= steps;
        if (left < 0) {
            throw new Refusal(
                    "its keys would take far more work to hash and compare than the size of the state explains");
        }
    }

    /** The calls that one comparison may take, since comparators can be made of comparators. */
    private long calls(@Nullable Node node, int depth) {
        if (node == null
                || node.shape().form != Shape.Form.IMMUTABLE
                || !Comparator.class.isAssignableFrom(node.type())) {
            return 1;
        }
        if (!comparators.containsKey(node)) {
            spend(depth > KeyHashes.MAX_DEPTH ? Long.MAX_VALUE : 0);
            long sum = 1;
            for (Node part : node.children) {
                sum = Math.min(sum + calls(part, depth + 1), Integer.MAX_VALUE);
            }
            comparators.put(node, sum);
        }
        return comparators.getOrDefault(node, 1L);
    }

    /** The steps that the hash code of a node takes. */
    private long weight(Node node, Reach reach, int depth) {
        boolean contents = reach == Reach.CONTENTS && node.type().isArray();
        if (node.isLeaf()) {
            return 1L + (node.end - node.start) / 8;
        } else if (!contents && hashes.isByIdentity(node.type())) {
            return 1;
        }
        if (weights[node.number] == OPEN || depth + depths[node.number] > KeyHashes.MAX_DEPTH) {
            throw new Refusal("one of its keys holds itself, or is more than " + KeyHashes.MAX_DEPTH + " objects deep");
        }
        if (weights[node.number] == 0) {
            weights[node.number] = OPEN;
            long sum = 1L + (node.end - node.start) / 8;
            for (int i = 0; i < node.children.length; i++) {
                Node child = node.children[i];
                if (child == null) {
                    continue;
                }
                Reach next = contents && child.type().isArray()
                        ? Reach.CONTENTS
                        : hashes.reach(node.shape(), i < node.shape().head.size() ? i : -1, child.type());
                if (next != Reach.NONE) {
                    sum = Math.min(sum + weight(child, next, depth + 1), Long.MAX_VALUE / 4);
                    depths[node.number] = Math.max(depths[node.number], depths[child.number] + 1);
                }
            }
            weights[node.number] = sum;
        }
        return weights[node.number];
    }
}
