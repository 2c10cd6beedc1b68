package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.report.StatePart;
import java.util.Comparator;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node as reports see it: the slots of its head, its count, and its elements. A value is shown where it is referred to.
 * What no checksum sees is left out, and entries that have no order are given one by their content.
 */
final class NodePart implements StatePart {
    private final Node node;
    private final Shape shape;
    private final NodeGraph graph;
    private final Function<Node, @Nullable StatePart> parts;

    /** The slots that are shown under their names. */
    private final int[] slots;

    /** The child at which the elements start, and how many make one. */
    private final int firstChild;

    private final int stride;

    /** -1 if it is no container. */
    private final int count;

    /** Whether it is a map whose keys serve as the names of its values. */
    private final boolean named;

    /** Whether its tail is shown as one string. */
    private final boolean text;

    /** The elements in the order in which they are shown; null if that is their own. */
    private final int @Nullable [] order;

    NodePart(Node node, NodeGraph graph, Function<Node, @Nullable StatePart> parts) {
        this.node = node;
        this.graph = graph;
        this.parts = parts;
        shape = node.shape();
        boolean inSlots = shape.has(TypeLayout.SLOTS_ARE_ELEMENTS);
        firstChild = inSlots ? 0 : shape.head.size();
        slots = IntStream.range(0, firstChild)
                .filter(i -> !graph.today || shape.head.get(i).isContent())
                .toArray();
        stride = inSlots ? Math.max(1, shape.head.size()) : node.isMap() ? 2 : 1;
        count = inSlots ? shape.head.size() / stride : shape.tail == null ? -1 : node.count;
        text = CharSequence.class.isAssignableFrom(shape.type) && shape.tail != null;
        named = stride == 2
                && IntStream.range(0, count).mapToObj(this::key).allMatch(key -> key == null || key.isLeaf());
        order = isUnordered()
                ? IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparing(this::keyText).thenComparingLong(i -> localHash(key(i))))
                        .mapToInt(i -> i)
                        .toArray()
                : null;
    }

    @Override
    public String type() {
        return shape.simpleName();
    }

    @Override
    public String kind() {
        return graph.today ? shape.contentName() : shape.name;
    }

    @Override
    public int size() {
        return slots.length + (count < 0 ? 0 : 1 + (text ? 0 : count * (named ? 1 : stride)));
    }

    @Override
    public int firstElement() {
        return count < 0 || named ? size() : slots.length + 1;
    }

    @Override
    public int stride() {
        return stride;
    }

    @Override
    public String label(int entry) {
        int element = entry - slots.length - 1;
        if (element < 0) {
            return element < -1
                    ? shape.head.get(slots[entry]).label()
                    : text ? "" : shape.type.isArray() ? ".length" : ".size";
        } else if (named) {
            return "[" + show(node.children[child(entry) - 1]) + "]";
        }
        return "[" + element / stride + (stride == 1 ? "]" : element % 2 == 0 ? "].key" : "].value");
    }

    @Override
    public @Nullable StatePart part(int entry) {
        Node child = nodeAt(entry);
        return child == null ? null : parts.apply(child);
    }

    @Override
    public long hash(int entry) {
        Node child = nodeAt(entry);
        return child != null && graph.today && graph.hashes().isValue(child.number)
                ? graph.hashes().exact(child.number)
                : 0;
    }

    @Override
    public String text(int entry) {
        if (entry == slots.length) {
            return text ? Kind.showText(node.words, node.countAt, Integer.MAX_VALUE) : String.valueOf(count);
        }
        int child = child(entry);
        ElementLayout tail = child < shape.head.size() ? null : shape.tail;
        if (tail != null && tail.kind() != null) {
            int element = child - firstChild;
            return tail.element() == boolean.class
                    ? String.valueOf(tail.kind().bits(node.words, node.countAt + 1, element) != 0)
                    : tail.kind().show(node.words, node.countAt + 1, element);
        }
        Kind kind = tail == null ? shape.head.get(child).kind() : null;
        return kind != null
                ? kind.show(node.words, node.wordOf(child), 0)
                : show(GraphTrace.unwrapped(node.children[child]));
    }

    @Override
    public @Nullable Object identity() {
        return shape.isMutable() && node.number > 1 ? node.object : null;
    }

    @Override
    public boolean isUnordered() {
        return graph.today ? shape.has(TypeLayout.UNORDERED) : node.postponedAt >= 0;
    }

    @Override
    public boolean mayLoseOrder() {
        return OrderLoss.isPossible(node);
    }

    private int child(int entry) {
        int element = entry - slots.length - 1;
        if (element < 0) {
            return slots[entry];
        }
        int rank = named ? element : element / stride;
        return firstChild + stride * (order == null ? rank : order[rank]) + (named ? 1 : element % stride);
    }

    private @Nullable Node nodeAt(int entry) {
        return entry != slots.length && child(entry) < node.children.length ? node.children[child(entry)] : null;
    }

    private @Nullable Node key(int element) {
        return node.children[firstChild + stride * element];
    }

    private String keyText(int element) {
        Node key = key(element);
        return key != null && key.isLeaf() ? key.show() : "";
    }

    private long localHash(@Nullable Node key) {
        return key == null ? 0 : graph.hashes().local(key.number);
    }

    private static String show(@Nullable Node leaf) {
        return leaf == null ? "null" : leaf.show();
    }
}
