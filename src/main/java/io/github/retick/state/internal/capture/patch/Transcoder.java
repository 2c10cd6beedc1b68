package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a parsed capture again, as other types. What only the slots that it drops lead to is left out. */
abstract class Transcoder {
    private static final int LEAST_BUCKETS = 16;
    private static final float LOAD_FACTOR = 0.75f;

    final Rewrites rewrites = new Rewrites();

    private final int[] numbers;
    private final List<Node> queue = new ArrayList<>();
    private final Map<Object, Integer> types = new HashMap<>();
    private int[] words;
    private int count;
    private int next;

    Transcoder(NodeGraph graph) {
        numbers = new int[graph.nodes.size() + 1];
        words = new int[graph.end - graph.start() + 16];
        queue.add(graph.top());
        numbers[1] = 1;
    }

    /** Writes the type and the body of a node. */
    abstract void write(Node node);

    /** Writes all that has been referred to so far, and what that leads to. */
    final void writeWaiting() {
        while (next < queue.size()) {
            Node node = queue.get(next++);
            TypeSchema type = rewrites.types.get(node);
            if (type == null) {
                write(node);
            } else {
                writeAs(node, type);
            }
        }
    }

    final int[] words() {
        return Arrays.copyOf(words, count);
    }

    /** The number that a node has been given. */
    final int numberOf(Node node) {
        return numbers[node.number];
    }

    /** Types are told apart by their keys. A definition is asked for only the first time. */
    final void putType(Object key, Supplier<int[]> definition) {
        Integer known = types.putIfAbsent(key, types.size() + 1);
        put(known != null ? known : Marks.NEW);
        if (known == null) {
            int[] all = definition.get();
            put(all, 0, all.length);
        }
    }

    final void put(int word) {
        words = count < words.length ? words : Arrays.copyOf(words, 2 * count);
        words[count++] = word;
    }

    final void put(int[] source, int from, int to) {
        for (int at = from; at < to; at++) {
            put(source[at]);
        }
    }

    final void put(Kind kind, long bits) {
        put((int) bits);
        if (kind.words(1) == 2) {
            put((int) (bits >>> 32));
        }
    }

    final void putReference(@Nullable Node node) {
        if (node != null && numbers[node.number] == 0) {
            queue.add(node);
            numbers[node.number] = queue.size();
            put(Marks.NEW);
        } else {
            put(node == null ? Marks.NULL : numbers[node.number]);
        }
    }

    /** Writes a slot of a node as one of a kind, which is null for a reference; or, with a slot of -1, nothing in its place. */
    final void putSlot(Node node, int slot, @Nullable Kind kind) {
        Kind own = slot < 0 ? null : node.shape().head.get(slot).kind();
        if (kind == null) {
            putReference(slot < 0 ? null : node.children[slot]);
        } else {
            put(kind, own == null ? 0 : convert(bitsOf(node, slot, own), own, kind));
        }
    }

    final void putElements(Node node) {
        ElementLayout tail = node.shape().tail;
        int[] picks = rewrites.picks.get(node);
        if (tail != null && picks != null) {
            putPicked(node, tail, picks);
        } else if (tail != null) {
            int first = node.shape().head.size();
            put(node.count);
            for (int i = first; i < node.children.length; i++) {
                putReference(node.children[i]);
            }
            // Primitive elements, or padding.
            put(node.words, node.countAt + 1 + node.children.length - first, node.end);
        }
    }

    private void putPicked(Node node, ElementLayout tail, int[] picks) {
        Kind kind = tail.kind();
        put(picks.length);
        int[] packed = new int[kind == null ? 0 : (int) kind.words(picks.length)];
        for (int i = 0; i < picks.length; i++) {
            for (int part = 0; kind == null && part < tail.stride(); part++) {
                putReference(
                        picks[i] < 0
                                ? null
                                : node.children[node.shape().head.size() + picks[i] * tail.stride() + part]);
            }
            if (kind != null && picks[i] >= 0) {
                long bits = kind.bits(node.words, node.countAt + 1, picks[i]);
                int at = i * kind.width;
                packed[at / 4] |= (int) bits << (8 * (at % 4));
                packed[(at + kind.width - 1) / 4] |= kind.width == 8 ? (int) (bits >>> 32) : 0;
            }
        }
        put(packed, 0, packed.length);
    }

    /** Writes a collection as one of another class, with empty settings. */
    private void writeAs(Node node, TypeSchema type) {
        putType(type.name(), () -> type.definition(true));
        if ((type.traits() & TypeLayout.PADDED) != 0) {
            // As many buckets as adding the elements would give, which need no padding.
            put(Math.max(
                    LEAST_BUCKETS,
                    2 * Integer.highestOneBit((int) Math.ceil(Math.max(1, node.count) / (double) LOAD_FACTOR) - 1)));
            put(Float.floatToIntBits(LOAD_FACTOR));
        } else {
            type.members().forEach(member -> putSlot(node, -1, member.kind()));
        }
        putPicked(
                node,
                Objects.requireNonNull(node.shape().tail),
                IntStream.range(0, node.count).toArray());
    }

    /** Writes a {@code Class} under another name. */
    final void putClass(Node node, UnaryOperator<String> rename) {
        char[] old = new char[node.count];
        Packing.unpack(node.words, node.countAt + 1, old, old.length);
        String name = rename.apply(new String(old));
        int[] packed = new int[(int) Kind.CHAR.words(name.length())];
        Packing.pack(name, packed, 0);
        put(name.length());
        put(packed, 0, packed.length);
    }

    static boolean isClass(Node node) {
        return node.shape().name.equals(Class.class.getName())
                && node.shape().head.isEmpty()
                && node.shape().schema().elements().equals("char");
    }

    /** A narrow value fills its word, as an int. */
    static long bitsOf(Node node, int slot, Kind kind) {
        return kind.words(1) == 2 ? Packing.pair(node.words, node.wordOf(slot)) : node.words[node.wordOf(slot)];
    }

    /** Widens a number, or narrows it again. One that does not fit must not look like one that does. */
    private static long convert(long bits, Kind from, Kind to) {
        if (from == to) {
            return bits;
        }
        double real = from == Kind.FLOAT
                ? Float.intBitsToFloat((int) bits)
                : from == Kind.DOUBLE ? Double.longBitsToDouble(bits) : (double) bits;
        if (to == Kind.DOUBLE) {
            return Double.doubleToLongBits(real);
        }
        boolean exact = to == Kind.FLOAT ? Double.compare((float) real, real) == 0 : (int) real == real;
        return (to == Kind.FLOAT ? Float.floatToIntBits((float) real) : to == Kind.LONG ? bits : (int) real)
                ^ (exact || to == Kind.LONG ? 0 : 0x40000001);
    }
}
