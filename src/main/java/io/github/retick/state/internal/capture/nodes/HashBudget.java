package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.jdk.ImmutableShape;
import io.github.retick.state.internal.capture.jdk.JdkWrappers;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Hashes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Works out what filling a set or map will cost before it is done, and refuses a state whose keys are built to make
 * that cost more than its length can explain: keys that share their parts, or that collide. A save runs it too where it
 * has a suspicion, and is stricter, so that whatever is saved can be loaded.
 */
public final class HashBudget {
    /** Says whether a hash code surely reads the child in a slot. In doubt it does not, so that no fair state is refused. */
    public interface Reads {
        boolean test(Shape owner, int slot, Class<?> child);
    }

    private static final long STEPS_PER_WORD = 256;
    private static final long LEAST = 1 << 26;

    /** A copy takes memory as well as time. */
    private static final long STEPS_PER_COPY = 64;

    private final KeyWeights toHash;
    private final KeyWeights toCompare;
    private final Map<Node, Long> comparators = new HashMap<>();
    private final Map<Node, Long> charged = new HashMap<>();
    private long left;

    private HashBudget(NodeGraph graph, Reads reads, int quarters) {
        toHash = new KeyWeights(graph, reads);
        toCompare = new KeyWeights(graph, (owner, slot, child) -> false);
        left = (LEAST + STEPS_PER_WORD * (graph.end - graph.start())) / 4 * quarters;
    }

    public static HashBudget forLoad(NodeGraph graph, Reads reads) {
        return new HashBudget(graph, reads, 4);
    }

    /** It does not try out the game's hash codes, and leaves a quarter for them. */
    public static HashBudget forSave(NodeGraph graph) {
        return new HashBudget(graph, (owner, slot, child) -> false, 3);
    }

    /**
     * The comparisons that filling a table takes, each counted by the weight of its key.
     *
     * @param keys each as {@link #key} gives it; they are sorted
     */
    public static long collisions(long[] keys, Shape.Hashing hashing) {
        Arrays.sort(keys);
        long steps = 0;
        long free = Long.MIN_VALUE;
        for (long key : keys) {
            // In a bucket, a key meets those of its hash. With probing, it also meets those that spilled over.
            long place = hashing == Shape.Hashing.PROBING ? key >> 32 : key >> 32 << 31;
            free = Math.max(free, place);
            steps = Math.min(steps + (free++ - place) * (int) key, Long.MAX_VALUE / 4);
        }
        return steps;
    }

    /** One of {@code count} keys of a table, with its weight. */
    public static long key(@Nullable Object key, long weight, int count, Shape.Hashing hashing) {
        int hash = hashing == Shape.Hashing.ONE_CHAIN ? 0 : Objects.hashCode(key);
        int place = hashing == Shape.Hashing.PROBING ? Math.floorMod(hash, 2 * count) : hash;
        return (long) place << 32 | Math.min(weight, Integer.MAX_VALUE);
    }

    /** Pays for making an immutable object, whose parts all have their objects. */
    public void chargeMaking(Node node) {
        charge(node);
        boolean refills = node.shape().name.equals(JdkWrappers.SET_FROM_MAP);
        Node behind = node;
        do {
            spend(1);
            behind = isView(behind) ? behind.children[0] : null;
        } while (refills && behind != null && isView(behind));
        // Many views of one large collection would each fill it again, or at the next save copy it.
        if (behind != null && (refills || !behind.shape().isMutable())) {
            spend(STEPS_PER_COPY * behind.count + cost(behind));
        }
    }

    /** Pays for looking up each key of a node, whose children all have their objects. A node pays only its highest cost. */
    public void charge(Node node) {
        long cost = cost(node);
        long paid = charged.getOrDefault(node, 0L);
        if (cost > paid) {
            charged.put(node, cost);
            spend(cost - paid);
        }
    }

    /** Whether it has refused. */
    public boolean isSpent() {
        return left < 0;
    }

    private long cost(Node node) {
        Shape shape = node.shape();
        return (shape.repeatsKeys() ? costOfRepeatedKeys(node) : costOfKeys(node))
                + (shape.hashesValues() ? costOfValues(node) : 0);
    }

    /** Each use of a key may meet all the different keys of its hash code. */
    private long costOfRepeatedKeys(Node node) {
        List<@Nullable Node> uses = new ArrayList<>();
        if (node.children[0] != null) {
            Collections.addAll(uses, node.children[0].children);
        }
        for (int i = 1; i < node.children.length; i += 2) {
            uses.add(node.children[i]);
        }
        long cost = 0;
        Map<Integer, List<@Nullable Object>> byHash = new HashMap<>();
        for (Node key : uses) {
            cost = plus(cost, key == null ? 1 : toHash.of(key), node);
            List<@Nullable Object> alike = byHash.computeIfAbsent(hashOf(key), hash -> new ArrayList<>(1));
            cost = plus(cost, alike.size() * (key == null ? 1 : Math.min(toCompare.of(key), Integer.MAX_VALUE)), node);
            Object object = key == null ? null : key.object;
            if (!alike.contains(object)) {
                alike.add(object);
            }
        }
        return cost;
    }

    private long costOfValues(Node node) {
        long cost = 0;
        long[] values = new long[node.count];
        for (int i = 0; i < values.length; i++) {
            int at = node.shape().head.size() + 2 * i;
            Node value = node.children[at + 1];
            cost = plus(cost, value == null ? 1 : toHash.of(value), node);
            long chain = (long) (node.shape().repeatsKeys() ? hashOf(node.children[at]) : 0) << 32
                    | Integer.toUnsignedLong(hashOf(value));
            values[i] = key(
                    Hashes.mix(chain), value == null ? 1 : toCompare.of(value), values.length, Shape.Hashing.CHAINS);
        }
        return cost + collisions(values, Shape.Hashing.CHAINS);
    }

    private static int hashOf(@Nullable Node node) {
        return node == null ? 0 : Objects.hashCode(node.object);
    }

    /** Adds to a node's cost, and refuses before a key that costs too much is hashed. */
    private long plus(long cost, long more, Node node) {
        requireLeft(cost + more - charged.getOrDefault(node, 0L));
        return cost + more;
    }

    private long costOfKeys(Node node) {
        Shape shape = node.shape();
        boolean hashed = shape.hashing() != Shape.Hashing.NONE;
        if (shape.tail == null || (!hashed && shape.form != Shape.Form.KEYED)) {
            return 0;
        }
        long cost = !hashed && shape.settings() > 0 ? node.count * calls(node.children[shape.fields.slots.size()]) : 0;
        long[] keys = new long[hashed ? node.count : 0];
        // A crowded bucket is a tree if its keys can be sorted.
        boolean sortable = shape.hashing() == Shape.Hashing.BUCKETS;
        for (int i = 0; i < node.count; i++) {
            Node key = node.children[shape.head.size() + i * shape.tail.stride()];
            cost = plus(cost, key != null && (hashed || key.isLeaf()) ? toHash.of(key) : 1, node);
            if (hashed) {
                keys[i] = key(
                        key == null ? null : key.object,
                        key == null ? 1 : toCompare.of(key),
                        keys.length,
                        shape.hashing());
                Node first = node.children[shape.head.size()];
                sortable &= key != null
                        && first != null
                        && key.shape == first.shape
                        && key.isLeaf()
                        && key.object instanceof Comparable;
            }
        }
        return sortable ? cost : cost + collisions(keys, shape.hashing());
    }

    private static boolean isView(Node node) {
        return node.shape instanceof ImmutableShape immutable && immutable.isView();
    }

    private void spend(long steps) {
        requireLeft(steps);
        left -= steps;
    }

    private void requireLeft(long steps) {
        if (steps > left) {
            left = -1;
            throw new Refusal(
                    "its keys would take far more work to hash and compare than the size of the state explains");
        }
    }

    /** The calls that one comparison may take, since comparators can be made of comparators. */
    private long calls(@Nullable Node node) {
        if (node == null
                || node.shape().form != Shape.Form.IMMUTABLE
                || !Comparator.class.isAssignableFrom(node.type())) {
            return 1;
        }
        if (comparators.putIfAbsent(node, 1L) == null) {
            long sum = 1;
            for (Node part : node.children) {
                sum = Math.min(sum + calls(part), Integer.MAX_VALUE);
            }
            comparators.put(node, sum);
        }
        return comparators.getOrDefault(node, 1L);
    }
}
