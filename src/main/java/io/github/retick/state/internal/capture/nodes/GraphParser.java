package io.github.retick.state.internal.capture.nodes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.schema.ConstantTable;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.words.ObjectTable;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the words of a capture into nodes. It trusts none of them, and allocates no more than a node for each. */
public final class GraphParser {
    /** Finds the shape of a type that the object of this number defines, in the words from {@code at} on. */
    private interface Types {
        Shape find(String name, int number, int at);
    }

    private static final int MAX_NAME = 2000;

    /** A load takes at least this much for each object: its node, its hashes and the object itself. */
    private static final int BYTES_PER_NODE = 256;

    private final int[] words;
    private final int end;
    /** Null if the objects are known. */
    private final @Nullable Types shapes;

    private final ObjectTable table;
    private int base;
    private final long mostNodes;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Shape> defined = new ArrayList<>();
    private final BodyReader leaves = new BodyReader();
    /** Null unless references may follow the capture. */
    private @Nullable List<@Nullable Node> extras;

    private int next;
    private int position;
    private @Nullable Node current;

    private GraphParser(int[] words, int start, int end, @Nullable Types shapes, ObjectTable table) {
        this.words = words;
        this.end = end;
        this.shapes = shapes;
        this.table = table;
        mostNodes = shapes == null ? Long.MAX_VALUE : Runtime.getRuntime().maxMemory() / BYTES_PER_NODE;
        position = start;
        leaves.open(words, start, new Object[0], 0, UnwrittenObjects.NONE);
    }

    /** Parses words that were saved in this process, with their table. Every node gets its object. */
    public static NodeGraph ofSaved(int[] words, int start, int end, ObjectTable table) {
        return ofRun(new GraphParser(words, start, end, null, table), table.find(start));
    }

    /** The same for words that are yet to be put where their table says that they start. */
    public static NodeGraph ofSaved(int[] words, int length, ObjectTable table, int start) {
        return ofRun(new GraphParser(words, 0, length, null, table), table.find(start));
    }

    private static NodeGraph ofRun(GraphParser parser, int base) {
        TableHeader header = TableHeader.at(parser.table, base);
        parser.base = base;
        return parser.parse(header.today(), header.asides());
    }

    /** Parses words alone. Values and constants get their objects. */
    public static NodeGraph ofBytes(int[] words, int start, int end, Shapes shapes) {
        return new GraphParser(words, start, end, (name, number, at) -> find(shapes, number, name), new ObjectTable())
                .parse(shapes.today, UnwrittenObjects.NONE);
    }

    /** Parses all of these words: a capture, and then any number of references, each with the objects that it is the first to lead to. */
    public static NodeGraph withExtras(int[] words, Shapes shapes) {
        GraphParser parser = new GraphParser(
                words, 0, words.length, (name, number, at) -> find(shapes, number, name), new ObjectTable());
        parser.extras = new ArrayList<>();
        return parser.parse(true, UnwrittenObjects.NONE);
    }

    /** Parses words with none of the game's classes. Each node has a {@link StoredShape}. */
    public static NodeGraph ofSchema(int[] words, int start, int end, StateSchema schema) {
        IdentityHashMap<TypeSchema, Shape> made = new IdentityHashMap<>();
        Types types = (name, number, at) -> {
            for (TypeSchema type : schema.named(name)) {
                Shape shape = made.computeIfAbsent(type, key -> new StoredShape(key, schema));
                int length = shape.definition.length;
                if (name.equals(Marks.TOP) == (number == 1)
                        && length <= end - at
                        && IntBuffer.wrap(words, at, length).equals(IntBuffer.wrap(shape.definition))) {
                    return shape;
                }
            }
            throw new Refusal(
                    schema.named(name).isEmpty()
                            ? "the schema has no such type as its " + Text.show(name)
                            : "the schema's fields of " + Text.show(name)
                                    + " are not those of the state. The file is damaged or has been edited");
        };
        return new GraphParser(words, start, end, types, new ObjectTable()).parse(true, UnwrittenObjects.NONE);
    }

    private NodeGraph parse(boolean today, UnwrittenObjects unwritten) {
        try {
            add(null, 0);
            parseWaiting();
            while (extras != null && position < end) {
                int word = words[take(1)];
                extras.add(word == Marks.NEW ? add(null, 0) : word == Marks.NULL ? null : nodes.get(word - 1));
                parseWaiting();
            }
            return new NodeGraph(
                    nodes, extras == null ? Collections.emptyList() : extras, position, today, unwritten, defined);
        } catch (RuntimeException | LinkageError failure) {
            throw LoadProblems.describe(current, failure);
        }
    }

    private void parseWaiting() {
        Deque<Node> postponed = new ArrayDeque<>();
        while (next < nodes.size() || !postponed.isEmpty()) {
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
        if (word >= 1 && word <= defined.size() && (node.number > 2 || shapes == null)) {
            return defined.get(word - 1);
        }
        int length = word == Marks.NEW ? words[take(1)] : -1;
        if (length < 0 || length > MAX_NAME) {
            throw damaged("a type");
        }
        int at = take(Kind.CHAR.words(length)) - 1;
        Shape shape;
        if (shapes == null) {
            shape = TableHeader.at(table, base).shapes()[defined.size()];
        } else {
            leaves.seek(BodyReader.mark(at, 0));
            shape = shapes.find(leaves.text(), node.number, at);
        }
        for (int i = position - at; i < shape.definition.length; i++) {
            if (shape.definition[i] != words[take(1)]) {
                throw new Refusal((node.number == 1
                                ? "the static fields"
                                : shape.name.equals(ConstantTable.TYPE)
                                        ? "the named constants"
                                        : "the fields of " + shape.name)
                        + " are not those that it was saved with. The class or the hints have changed");
            }
        }
        defined.add(shape);
        return shape;
    }

    private static Shape find(Shapes shapes, int number, String name) {
        if (number > 2) {
            return shapes.named(name);
        }
        Shape expected = number == 1 ? shapes.top : shapes.top.rootShape();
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
        boolean root = owner.number == 1 && place == 0 && shapes != null;
        if (word == Marks.NEW) {
            return add(owner, place);
        } else if (root || word < 0 || word == 1 || word > nodes.size()) {
            throw damaged("a reference");
        }
        return word == Marks.NULL ? null : nodes.get(word - 1);
    }

    private Node add(@Nullable Node parent, int place) {
        if (nodes.size() == mostNodes) {
            throw new Refusal("it has more than " + mostNodes + " objects, which is too many for a heap of "
                    + (Runtime.getRuntime().maxMemory() >> 20) + " MiB");
        }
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
