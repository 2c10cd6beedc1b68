package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.report.StatePath;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One object of a state, as parsed from the words. */
public final class Node {
    /**
     * Tells a lambda from its look-alikes.
     *
     * @param constant that of the instruction which makes it; or 0 if only the field is known
     * @param field the field that it lies in for good; null if the constant is known, or nothing is
     */
    public record Site(int constant, @Nullable Field field) {}

    private static final Node[] NONE = {};
    private static final int MAX_KEY = 60;

    public final int number;
    /** The first to refer to it, and that reference's place among its children. */
    public final @Nullable Node parent;

    public final int place;
    public final int[] words;

    /** Null until its words have been reached. */
    public @Nullable Shape shape;
    /** One for each slot of the head, null for a primitive, and then one for each reference of the tail. */
    public @Nullable Node[] children = NONE;
    /** The word at which it was postponed, or -1. */
    int postponedAt = -1;
    /** The word of its type. */
    int typeAt = -1;
    /** The word after its type, and the number of the last object that was referred to before that. */
    public int start;

    int lastBefore;
    public int countAt;
    public int count;
    /** The word after its last; 0 until it is whole. */
    public int end;

    public @Nullable Object object;
    /** In a load from bytes, the object that a new one replaces, if it may take from that what the words leave out. */
    public @Nullable Object previous;
    /** Of a lambda that has look-alikes, which of them it is, if that is known. */
    public @Nullable Site site;

    /** In a load after a patch, the fields that its words leave empty, with the values that they are to have so far. */
    public @Nullable Map<Field, @Nullable Object> supplied;

    /** In a load after a patch, null unless it must have the object that a new owner has. Then the elements that it keeps from that. */
    public int @Nullable [] unsaved;

    /** In a load after a patch, whether its elements may have been saved in another order than they must have. */
    public boolean reordered;

    private @Nullable String shown;

    public Node(int number, @Nullable Node parent, int place, int[] words) {
        this.number = number;
        this.parent = parent;
        this.place = place;
        this.words = words;
    }

    public Shape shape() {
        return Objects.requireNonNull(shape);
    }

    public long mark() {
        return BodyReader.mark(start, lastBefore);
    }

    /** The class of its object, or one that serves as well. */
    public Class<?> type() {
        return object != null ? object.getClass() : shape().type;
    }

    /** The word of a slot of the head, or of a reference of the tail. */
    public int wordOf(int child) {
        List<Slot> head = shape().head;
        if (child >= head.size()) {
            return countAt + 1 + child - head.size();
        }
        int at = start;
        for (int i = 0; i < child; i++) {
            at += head.get(i).words();
        }
        return at;
    }

    public boolean hasSameBits(int slot, Node other) {
        Kind kind = Objects.requireNonNull(shape().head.get(slot).kind());
        return kind.bits(words, wordOf(slot), 0) == kind.bits(other.words, other.wordOf(slot), 0);
    }

    public boolean isLeaf() {
        return shape != null && object != null && shape.isLeaf();
    }

    public boolean isMap() {
        return ElementLayout.PAIRS.equals(shape().tail);
    }

    /** The children that it must be given when it is made are those from here to {@link #lastPart}. */
    public int firstPart() {
        return shape().isMutable() ? shape().fields.slots.size() : 0;
    }

    public int lastPart() {
        return shape().isMutable() ? firstPart() + shape().settings() : children.length;
    }

    /** What a child adds to a path. A map's value is named by its key, where that is a value or a constant. */
    public String label(int child) {
        return label(child, UnaryOperator.identity());
    }

    private String label(int child, UnaryOperator<String> cut) {
        int element = child - shape().head.size();
        if (element < 0) {
            return shape().head.get(child).label();
        } else if (!isMap()) {
            return "[" + element + "]";
        }
        Node key = children[child - element % 2];
        if (element % 2 == 1 && (key == null || key.isLeaf())) {
            return "[" + (key == null ? "null" : cut.apply(key.show())) + "]";
        }
        return "[" + element / 2 + (element % 2 == 0 ? "].key" : "].value");
    }

    /** The value of a leaf, and else its type. */
    public String show() {
        if (shape == null) {
            return "something else";
        }
        if (object == null || !shape.isLeaf()) {
            return shape.simpleName();
        }
        shown = shown != null ? shown : shape.form == Shape.Form.VALUE ? ValueText.of(this) : shape.show(object);
        return shown;
    }

    public StatePath path(StatePath root) {
        Deque<Node> way = new ArrayDeque<>();
        for (Node node = this; node.parent != null; node = node.parent) {
            way.push(node);
        }
        StatePath path = root;
        for (Node node : way) {
            path = path.then(
                    Objects.requireNonNull(node.parent)
                            .label(
                                    node.place,
                                    text -> text.length() > MAX_KEY ? text.substring(0, MAX_KEY) + "..." : text),
                    node.number);
        }
        return path;
    }
}
