package io.github.retick.state.internal.capture.nodes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.schema.Marks;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.words.Kind;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the words of a capture into nodes. It trusts none of them, and allocates no more than a node for each. */
public final class GraphParser {
    private static final int MAX_NAME = 2000;

    private final int[] words;
    private final int end;
    /** Null if the objects are known. */
    private final @Nullable Shapes shapes;

    private final ObjectTable table;
    private final int base;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Shape> defined = new ArrayList<>();
    private final BodyReader leaves = new BodyReader();
    private int position;
    private @Nullable Node current;

    private GraphParser(int[] words, int start, int end, @Nullable Shapes shapes, ObjectTable table) {
        this.words = words;
        this.end = end;
        this.shapes = shapes;
        this.table = table;
        base = table.find(start);
        position = start;
        leaves.open(words, start, new Object[0], 0, UnwrittenObjects.NONE);
    }

    /** For words that were saved in this process, with their table. Every node gets its object. */
    public static GraphParser ofSaved(int[] words, int start, int end, ObjectTable table) {
        return new GraphParser(words, start, end, null, table);
    }

    /** For words alone. Values and constants get their objects. */
    public static GraphParser ofBytes(int[] words, int start, int end, Shapes shapes) {
        return new GraphParser(words, start, end, shapes, new ObjectTable());
    }

    /** The word after the capture, once it has been parsed. */
    public int position() {
        return position;
    }

    /** The nodes in the order of their numbers, which start at 1. */
    public List<Node> parse() {
        try {
            parseAll();
            return nodes;
        } catch (RuntimeException | LinkageError failure) {
            throw LoadProblems.describe(current, failure);
        }
    }

    /** As many nodes as there are before the words end or make no sense. */
    public List<Node> parseLeniently() {
        try {
            parseAll();
            return nodes;
        } catch (RuntimeException | LinkageError failure) {
            return nodes;
        }
    }

    private void parseAll() {
        Deque<Node> postponed = new ArrayDeque<>();
        add(null, 0);
        for (int next = 0; next < nodes.size() || !postponed.isEmpty(); ) {
            Node node = next < nodes.size() ? nodes.get(next++) : postponed.remove();
            current = node;
            int at = take(1);
            if (words[at] == Marks.POSTPONED && node.postponedAt < 0 && node.number > 1) {
                node.postponedAt = at;
                postponed.add(node);
            } else {
                node.typeAt = at;
                parseBody(node, type(node, words[at]));
            }
        }
    }

    private Shape type(Node node, int word) {
        if (word >= 1 && word <= defined.size() && node.number > 2) {
            return defined.get(word - 1);
        }
        int length = word == Marks.NEW ? words[take(1)] : -1;
        if (length < 0 || length > MAX_NAME) {
            throw damaged("a type");
        }
        int at = take(Kind.CHAR.words(length) + 1) - 1;
        Shape shape;
        if (shapes == null) {
            shape = TableHeader.at(table, base).shapes()[defined.size()];
        } else {
            leaves.seek(BodyReader.mark(at, 0));
            shape = find(shapes, node, leaves.text());
        }
        if (shape.definition[shape.definition.length - 1] != words[position - 1]) {
            throw new Refusal((node.number == 1 ? "the static fields" : "the fields of " + shape.name)
                    + " are not those that it was saved with. The class or the hints have changed");
        }
        defined.add(shape);
        return shape;
    }

    private static Shape find(Shapes shapes, Node node, String name) {
        if (node.number > 2) {
            return shapes.named(name);
        }
        Shape expected = node.number == 1 ? shapes.top : shapes.top.rootShape();
        if (!expected.name.equals(name)) {
            throw new Refusal("it starts with " + Text.quote(name) + ", and not with " + expected.name);
        }
        return expected;
    }

    private void parseBody(Node node, Shape shape) {
        node.start = position;
        node.lastBefore = nodes.size();
        node.countAt = position + shape.headWords();
        int references = 0;
        if (shape.tail != null) {
            node.count = node.countAt < end ? words[node.countAt] : -1;
            if (node.count < 0 || shape.tail.words(node.count) > end - node.countAt - 1) {
                position = Math.min(node.countAt + 1, end);
                throw damaged("a count that fits the state");
            }
            references = shape.tail.kind() == null ? node.count * shape.tail.stride() : 0;
        }
        node.children = new Node[shape.head.size() + references];
        node.shape = shape;
        for (int i = 0; i < shape.head.size(); i++) {
            int at = take(shape.head.get(i).words());
            node.children[i] = shape.head.get(i).kind() == null ? reference(node, i, words[at]) : null;
        }
        if (shape.tail != null) {
            int at = take(1 + shape.tail.words(node.count)) + 1;
            for (int i = 0; i < references; i++) {
                node.children[shape.head.size() + i] = reference(node, shape.head.size() + i, words[at + i]);
            }
            take(shape.padding(words, node.countAt));
        }
        if (shapes != null && shape.isLeaf()) {
            leaves.seek(node.mark());
            node.object = shape.make(leaves, null);
        }
        node.end = position;
    }

    private @Nullable Node reference(Node owner, int place, int word) {
        boolean root = owner.number == 1 && place == 0;
        if (word == Marks.NEW) {
            return add(owner, place);
        } else if (root || word < 0 || word == 1 || word > nodes.size()) {
            throw damaged("a reference");
        }
        return word == Marks.NULL ? null : nodes.get(word - 1);
    }

    private Node add(@Nullable Node parent, int place) {
        Node node = new Node(nodes.size() + 1, parent, place, words);
        nodes.add(node);
        node.object = shapes == null ? table.slots()[base + node.number] : null;
        return node;
    }

    private int take(long length) {
        if (length > end - position) {
            throw new Refusal("the state ends too soon, after " + 4L * end + " bytes");
        }
        position += (int) length;
        return position - (int) length;
    }

    private Refusal damaged(String wanted) {
        return new Refusal("expected " + wanted + " before byte " + 4L * position
                + ". The state is damaged, or was not saved by a Capture");
    }
}
