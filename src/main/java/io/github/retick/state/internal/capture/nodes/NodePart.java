package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.report.StatePart;
import io.github.retick.state.internal.words.Kind;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A node as reports see it: the slots of its head, its count, and its elements. A value is shown where it is referred to. */
final class NodePart implements StatePart {
    private final Node node;
    private final Shape shape;
    private final @Nullable StatePart[] parts;
    private final int head;
    /** Whether it is a map whose keys serve as the names of its values. */
    private final boolean named;
    /** Whether its tail is shown as one string. */
    private final boolean text;

    /** @param parts by number; they need not be there yet */
    NodePart(Node node, @Nullable StatePart[] parts) {
        this.node = node;
        this.parts = parts;
        shape = node.shape();
        head = shape.head.size();
        text = shape.type == StringBuilder.class;
        named = node.isMap()
                && IntStream.range(0, node.count)
                        .mapToObj(i -> node.children[head + 2 * i])
                        .allMatch(key -> key == null || key.isLeaf());
    }

    static String countLabel(Shape shape) {
        return shape.type.isArray() ? ".length" : ".size";
    }

    /** The value at a place that is primitive, null or a leaf. */
    static String text(Node node, int place) {
        Shape shape = node.shape();
        int element = place - shape.head.size();
        ElementLayout tail = shape.tail;
        if (element >= 0 && tail != null && tail.kind() != null) {
            if (element >= node.count) {
                return "padding";
            }
            return tail.element() == boolean.class
                    ? String.valueOf(tail.kind().bits(node.words, node.countAt + 1, element) != 0)
                    : tail.kind().show(node.words, node.countAt + 1, element);
        }
        Kind kind = element < 0 ? shape.head.get(place).kind() : null;
        if (kind != null) {
            return kind.show(node.words, node.wordOf(place), 0);
        }
        Node child = node.children[place];
        return child == null ? "null" : child.show();
    }

    @Override
    public String type() {
        return shape.simpleName();
    }

    @Override
    public int size() {
        return shape.tail == null ? head : head + 1 + (text ? 0 : node.count * (named ? 1 : shape.tail.stride()));
    }

    @Override
    public int firstElement() {
        return shape.tail == null || named ? size() : head + 1;
    }

    @Override
    public String label(int entry) {
        return entry != head ? node.label(place(entry)) : text ? "" : countLabel(shape);
    }

    @Override
    public @Nullable StatePart part(int entry) {
        Node child = entry != head && place(entry) < node.children.length ? node.children[place(entry)] : null;
        return child == null ? null : parts[child.number];
    }

    @Override
    public String text(int entry) {
        if (entry != head) {
            return text(node, place(entry));
        }
        return text ? Kind.showText(node.words, node.countAt, Integer.MAX_VALUE) : String.valueOf(node.count);
    }

    @Override
    public @Nullable Object identity() {
        return shape.isMutable() && node.number > 1 ? node.object : null;
    }

    @Override
    public boolean isUnordered() {
        return node.postponedAt >= 0;
    }

    private int place(int entry) {
        return entry < head ? entry : named ? head + 2 * (entry - head - 1) + 1 : entry - 1;
    }
}
