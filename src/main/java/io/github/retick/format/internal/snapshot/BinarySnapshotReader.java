package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.schema.BinarySchema;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Member;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Takes the values from the columns in the order in which a {@link BinarySnapshotWriter} put them in, and trusts none of them. */
public final class BinarySnapshotReader {
    private static final int COLUMN_BYTES = 48;

    /** What a {@link ColumnReader} may take for a cell while it reads. */
    private static final int SCRATCH_BYTES = 12;

    private static final class Column {
        final long[] cells;
        int position;

        Column(int size) {
            cells = new long[size];
        }

        long next(long min, long max) throws BadInput {
            if (position == cells.length) {
                throw new BadInput("a column ends too early");
            }
            long cell = cells[position++];
            if (cell < min || cell > max) {
                throw new BadInput("a value must be from " + min + " to " + max + ", but is " + cell);
            }
            return cell;
        }

        long next(Kind kind) throws BadInput {
            return next(Words.min(kind), Words.max(kind));
        }

        int count() throws BadInput {
            return (int) next(0, Integer.MAX_VALUE);
        }
    }

    private final StateSchema schema;
    private final ByteReader in;
    private final Budget budget;
    private final List<Step> steps = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();

    /** The first column of each step and then of each type; 0 until it is used. */
    private final int[] firstColumns;

    private int claimed = 2;

    private BinarySnapshotReader(StateSchema schema, ByteReader in, Budget budget) throws BadInput {
        this.schema = schema;
        this.in = in;
        this.budget = budget;
        for (int left = in.count(); left > 0; left--) {
            EntryKind kind = EntryKind.ALL.get(
                    (int) in.unsigned(0, EntryKind.ALL.indexOf(EntryKind.PART), "the kind of a step"));
            steps.add(new Step(kind, in.string(), kind == EntryKind.ENUM ? in.string() : ""));
        }
        for (long left = in.unsigned(2, Integer.MAX_VALUE, "the number of columns"); left > 0; left--) {
            int size = (int) in.unsigned(0, StateBuffer.MAX_WORDS, "the length of a column");
            budget.take(COLUMN_BYTES + (long) (Long.BYTES + SCRATCH_BYTES) * size);
            Column column = new Column(size);
            if (size > 0) {
                new ColumnReader().read(in, column.cells, size);
            }
            budget.take(-(long) SCRATCH_BYTES * size);
            columns.add(column);
        }
        firstColumns = new int[steps.size() + schema.types().size()];
    }

    public static NamedState read(RewindableInput source) throws IOException {
        return ChunkReader.read(source, BinarySnapshotWriter.KIND, chunks -> {
            chunks.next(BinarySnapshotWriter.HEAD);
            ByteReader head = chunks.contents();
            StateSchema schema = BinarySchema.read(head, chunks.budget(), StateSchema.NONE);
            head.end();
            chunks.next(BinarySnapshotWriter.STATE);
            BinarySnapshotReader reader = new BinarySnapshotReader(schema, chunks.contents(), chunks.budget());
            NamedState state = reader.readState(1);
            reader.in.end();
            if (reader.columns.stream().anyMatch(column -> column.position < column.cells.length)) {
                throw new BadInput("a column has values that nothing uses");
            }
            chunks.next(BinarySnapshotWriter.DONE);
            chunks.contents().end();
            chunks.end();
            return state;
        });
    }

    private NamedState readState(int outerDepth) throws BadInput {
        PartBuilder part = new PartBuilder(schema, budget);
        for (int depth = outerDepth; depth >= outerDepth; ) {
            budget.checkNesting(depth);
            int number = (int) columns.get(0).next(0, steps.size());
            if (number == BinarySnapshotWriter.END) {
                if (depth-- > outerDepth) {
                    part.leave();
                }
                continue;
            }
            Step step = steps.get(number - 1);
            int column = firstColumn(number - 1, 2);
            EntryKind kind = step.kind();
            switch (kind) {
                case PART -> {
                    part.enter(step.name(), (int) columns.get(column).next(Kind.INT));
                    depth++;
                }
                case CAPTURE -> readCapture(part, step.name(), depth);
                case ENUM -> part.addConstant(step.name(), step.constant());
                default -> {
                    part.beginValue(step.name(), kind);
                    if (kind.array) {
                        readArray(part.words, kind.kind, column);
                    } else {
                        Column values = columns.get(column);
                        part.words.add(kind.kind, kind == EntryKind.COUNT ? values.count() : values.next(kind.kind));
                    }
                }
            }
        }
        return part.build();
    }

    private void readCapture(PartBuilder part, String name, int depth) throws BadInput {
        CaptureBuilder capture = new CaptureBuilder(part);
        Words words = part.words;
        for (int waiting = 1; waiting > 0; waiting--) {
            int number = (int) columns.get(1).next(0, schema.types().size() - 1L);
            TypeSchema type = schema.types().get(number);
            int column = firstColumn(steps.size() + number, type.members().size() + 3);
            capture.beginObject(type);
            for (Member member : type.members()) {
                Kind kind = member.kind();
                Column values = columns.get(column++);
                if (kind == null) {
                    waiting += readReference(words, values);
                } else {
                    words.add(kind, values.next(kind));
                }
            }
            Kind elements = Kind.named(type.elements());
            if (type.isWritten()) {
                capture.addWritten(readState(depth + CaptureBuilder.NESTING));
            } else if (elements != null) {
                readArray(words, elements, column);
            } else if (!type.elements().isEmpty()) {
                int stride = type.elements().equals(TypeSchema.PAIRS) ? 2 : 1;
                int count = columns.get(column).count();
                int countAt = words.size();
                words.add(count);
                for (long i = 0; i < (long) stride * count; i++) {
                    waiting += readReference(words, columns.get(column + 1 + (int) (i % stride)));
                }
                capture.endReferences(type, countAt);
            }
        }
        capture.check();
        capture.finish(name);
    }

    /** Returns how many objects it has numbered. */
    private static int readReference(Words words, Column column) throws BadInput {
        int word = (int) column.next(Marks.NEW, Integer.MAX_VALUE);
        words.add(word);
        return word == Marks.NEW ? 1 : 0;
    }

    private void readArray(Words words, Kind kind, int column) throws BadInput {
        int length = columns.get(column).count();
        int at = words.beginArray(kind, length);
        for (int i = 0, four = 0; i < length; i++) {
            if (Words.packed(kind) == Kind.BYTE) {
                four = i % 4 == 0 ? in.fixed() : four >> 8;
                words.setElement(kind, at, i, kind == Kind.BYTE ? four : four & 1);
            } else {
                words.setElement(
                        kind,
                        at,
                        i,
                        kind == Kind.CHAR
                                ? in.unsigned(0, Character.MAX_VALUE, "a character")
                                : columns.get(column + 1).next(kind));
            }
        }
    }

    private int firstColumn(int user, int count) throws BadInput {
        if (firstColumns[user] == 0) {
            if (count > columns.size() - claimed) {
                throw new BadInput("there are too few columns");
            }
            firstColumns[user] = claimed;
            claimed += count;
        }
        return firstColumns[user];
    }
}
