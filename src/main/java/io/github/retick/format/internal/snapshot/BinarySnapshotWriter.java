package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ChunkWriter;
import io.github.retick.format.internal.ColumnWriter;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.schema.BinarySchema;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.TracedField;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sorts the values of a state into columns: one for each slot of a type, and for each name that was written by hand. */
public final class BinarySnapshotWriter {
    public static final FileKind KIND = new FileKind("snapshot", 1);

    static final String HEAD = "HEAD";
    static final String STATE = "STAT";
    static final String DONE = "DONE";

    /** In the column of steps, the end of a part. */
    static final int END = 0;

    private static final class Column {
        long[] cells = {};
        int size;

        void add(long cell) {
            if (size == cells.length) {
                cells = Arrays.copyOf(cells, 4 + size + size / 2);
            }
            cells[size++] = cell;
        }
    }

    /** A type's or a step's number in the file, and its first column. */
    private record Place(int number, int column) {}

    private final StateSchema schema;
    private final Budget budget;
    private final List<Column> columns = new ArrayList<>(Arrays.asList(new Column(), new Column()));
    private final Column stepColumn = columns.get(0);
    private final Column typeColumn = columns.get(1);
    private final Map<Step, Place> steps = new LinkedHashMap<>();
    private final IdentityHashMap<TypeSchema, Integer> typeNumbers = new IdentityHashMap<>();
    private final IdentityHashMap<TypeSchema, Place> types = new IdentityHashMap<>();

    /** Texts and bytes, for which columns would take much memory and gain nothing. */
    private final ByteSink bulk = new ByteSink();

    private BinarySnapshotWriter(StateSchema schema, Budget budget) {
        this.schema = schema;
        this.budget = budget;
        for (int i = 0; i < schema.types().size(); i++) {
            typeNumbers.put(schema.types().get(i), i);
        }
    }

    public static void write(NamedState state, OutputStream out, Budget budget) throws IOException {
        budget.requireReadBack();
        BinarySnapshotWriter writer = new BinarySnapshotWriter(state.schema(), budget);
        writer.addState(state, 1);
        try (ChunkWriter chunks = new ChunkWriter(out, KIND, budget)) {
            BinarySchema.write(chunks.begin(), writer.schema, StateSchema.NONE);
            chunks.finish(HEAD);
            writer.writeTo(chunks.begin());
            chunks.finish(STATE);
            chunks.begin();
            chunks.finish(DONE);
        }
        out.flush();
    }

    private void writeTo(ByteSink out) {
        out.unsigned(steps.size());
        for (Step step : steps.keySet()) {
            out.unsigned(EntryKind.ALL.indexOf(step.kind())).string(step.name());
            if (step.kind() == EntryKind.ENUM) {
                out.string(step.constant());
            }
        }
        out.unsigned(columns.size());
        ColumnWriter writer = new ColumnWriter();
        for (Column column : columns) {
            out.unsigned(column.size);
            if (column.size > 0) {
                writer.write(column.cells, 0, 1, column.size, out);
            }
        }
        out.raw(bulk.array(), 0, bulk.size());
    }

    private void addState(NamedState state, int depth) throws BadInput {
        addPart(state, PartTree.of(state, depth, budget), depth);
    }

    private void addPart(NamedState state, PartTree part, int depth) throws BadInput {
        for (PartTree entry : part.entries) {
            TracedField field = entry.field;
            EntryKind kind = EntryKind.of(field);
            String constant = field != null && kind == EntryKind.ENUM ? field.show(state.words(), 0) : "";
            Place place =
                    steps.computeIfAbsent(new Step(kind, entry.name, constant), step -> claim(steps.size() + 1, 2));
            stepColumn.add(place.number);
            if (field == null) {
                columns.get(place.column).add(entry.index);
                addPart(state, entry, depth + 1);
            } else if (kind == EntryKind.CAPTURE) {
                addCapture(state, field, depth);
            } else if (kind.array) {
                addArray(kind.kind, state.words(), field.at(), place.column);
            } else if (kind != EntryKind.ENUM) {
                columns.get(place.column).add(Words.get(kind.kind, state.words(), field.at(), 0));
            }
        }
        stepColumn.add(END);
    }

    /** Numbers the objects anew, breadth first, since the words may have postponed some. */
    private void addCapture(NamedState state, TracedField field, int depth) throws BadInput {
        NodeGraph graph = PartTree.parse(state, field, schema);
        int[] numbers = new int[graph.nodes.size() + 1];
        List<Node> order = new ArrayList<>(graph.nodes.size());
        order.add(graph.top());
        for (int next = 0; next < order.size(); next++) {
            Node node = order.get(next);
            TypeSchema type = node.shape().schema();
            int slots = type.members().size();
            Place place =
                    types.computeIfAbsent(type, key -> claim(Objects.requireNonNull(typeNumbers.get(key)), slots + 3));
            typeColumn.add(place.number);
            for (int i = 0, at = node.start; i < slots; i++) {
                Kind kind = node.shape().head.get(i).kind();
                columns.get(place.column + i)
                        .add(
                                kind == null
                                        ? reference(node.children[i], numbers, order)
                                        : Words.get(kind, node.words, at, 0));
                at += kind == null ? 1 : (int) kind.words(1);
            }
            Kind elements = Kind.named(type.elements());
            if (type.isWritten()) {
                addState(PartTree.writtenBy(node, field), depth + CaptureBuilder.NESTING);
            } else if (elements != null) {
                addArray(elements, node.words, node.countAt, place.column + slots);
            } else if (!type.elements().isEmpty()) {
                columns.get(place.column + slots).add(node.count);
                for (int i = slots; i < node.children.length; i++) {
                    columns.get(place.column + slots + 1 + (node.isMap() ? (i - slots) % 2 : 0))
                            .add(reference(node.children[i], numbers, order));
                }
            }
        }
    }

    private static int reference(@Nullable Node node, int[] numbers, List<Node> order) {
        if (node == null) {
            return Marks.NULL;
        } else if (numbers[node.number] != 0) {
            return numbers[node.number];
        }
        order.add(node);
        numbers[node.number] = order.size();
        return Marks.NEW;
    }

    private void addArray(Kind kind, int[] words, int lengthAt, int column) {
        int length = words[lengthAt];
        columns.get(column).add(length);
        if (Words.packed(kind) == Kind.BYTE) {
            for (int i = 1; i <= Kind.BYTE.words(length); i++) {
                bulk.fixed(words[lengthAt + i]);
            }
            return;
        }
        for (int i = 0; i < length; i++) {
            long element = Words.get(kind, words, lengthAt + 1, i);
            if (kind == Kind.CHAR) {
                bulk.unsigned(element);
            } else {
                columns.get(column + 1).add(element);
            }
        }
    }

    private Place claim(int number, int count) {
        for (int i = 0; i < count; i++) {
            columns.add(new Column());
        }
        return new Place(number, columns.size() - count);
    }
}
