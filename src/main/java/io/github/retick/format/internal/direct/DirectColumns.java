package io.github.retick.format.internal.direct;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.cells.ColumnKind;
import io.github.retick.format.internal.cells.CommandColumns;
import io.github.retick.format.internal.cells.ShapeTemplate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes commands straight from the columns of one stream, if those fit their type. The fields are matched by name. */
public final class DirectColumns {
    /** The values of one part of a template. It is asked for each in turn, from 0 on. */
    private interface Values {
        @Nullable
        Object at(int index) throws IOException;
    }

    private static final int MOST_BOXES = 1024;

    private final CommandColumns columns;
    private final DirectJson json;
    private final Budget budget;
    private int spares;

    /** Taken for the values of tables, which are let go of if the columns turn out not to fit. */
    private long tableMemory;

    /** The characters of the strings of all rows. */
    private long spelt;

    private DirectColumns(CommandColumns columns, DirectJson json) {
        this.columns = columns;
        this.json = json;
        budget = json.budget;
    }

    /**
     * Adds the command of each row. Returns false, with none added, if the columns do not fit. Their JSON may then still
     * be read, or else reading it says what is wrong.
     */
    public static boolean read(DirectType type, CommandColumns columns, DirectJson json) throws IOException {
        DirectColumns reader = new DirectColumns(columns, json);
        Values commands = reader.valuesOf(type, columns.shape().root, columns.rows(), false);
        if (commands == null) {
            json.budget.take(-reader.tableMemory);
            return false;
        }
        json.budget.decode(reader.spelt);
        for (int row = 0; row < columns.rows(); row++) {
            columns.add(Objects.requireNonNull(commands.at(row)));
        }
        return true;
    }

    /** Null if the part does not fit the type. */
    private @Nullable Values valuesOf(DirectType type, ShapeTemplate.Part part, int count, boolean nullable)
            throws IOException {
        if (part.kind() == ColumnKind.NULLABLE && nullable) {
            return orNulls(type, part, count);
        }
        if (part.kind() != type.kind.column) {
            return null;
        }
        return switch (type.kind) {
            case RECORD -> records(type, part, count);
            case LIST -> lists(type.parts[0], part);
            case CHAR, STRING, ENUM -> texts(type, part, count, nullable);
            default -> {
                long[] cells = cells(type, part, count);
                yield cells == null ? null : new Boxes(type.kind, cells, count);
            }
        };
    }

    /** Numbers such as ids come again and again, so a recent box is used again. */
    private static final class Boxes implements Values {
        private final Kind kind;
        private final long[] cells;
        private final long[] recent;
        private final @Nullable Object[] boxes;

        Boxes(Kind kind, long[] cells, int count) {
            this.kind = kind;
            this.cells = cells;
            recent = new long[Math.min(Integer.highestOneBit(count | 1), MOST_BOXES)];
            boxes = new Object[recent.length];
        }

        @Override
        public Object at(int index) {
            long cell = cells[index];
            int slot = (int) cell & (boxes.length - 1);
            Object box = boxes[slot];
            if (box == null || recent[slot] != cell) {
                box = kind.box(cell);
                boxes[slot] = box;
                recent[slot] = cell;
            }
            return box;
        }
    }

    private long @Nullable [] cells(DirectType type, ShapeTemplate.Part part, int count) {
        if (part.kind() != type.kind.column) {
            return null;
        }
        long[] cells = columns.column(part.column());
        return part.kind() != ColumnKind.INT || ColumnReader.isWithin(cells, count, type.kind.min, type.kind.max)
                ? cells
                : null;
    }

    private @Nullable Values orNulls(DirectType type, ShapeTemplate.Part part, int count) throws IOException {
        int present = columns.total(part.column());
        Values values = valuesOf(type, part.parts().get(0), present, true);
        if (values == null || present == count) {
            return values;
        }
        long[] flags = columns.column(part.column());
        int[] next = {0};
        return index -> flags[index] == 0 ? null : values.at(next[0]++);
    }

    private @Nullable Values lists(DirectType element, ShapeTemplate.Part part) throws IOException {
        Values elements = valuesOf(element, part.parts().get(0), columns.total(part.column()), true);
        if (elements == null) {
            return null;
        }
        long[] lengths = columns.column(part.column());
        int elementSize = element.elementSize();
        int[] next = {0};
        return index -> {
            int length = (int) lengths[index];
            budget.take(DirectJson.LIST_SIZE + (long) elementSize * length);
            List<@Nullable Object> list = new ArrayList<>(length);
            int first = next[0];
            next[0] += length;
            for (int i = 0; i < length; i++) {
                // Most lists hold numbers, and that call the JIT can inline.
                list.add(elements instanceof Boxes boxes ? boxes.at(first + i) : elements.at(first + i));
            }
            return list;
        };
    }

    /** Each entry of the table is read once, and its rows share the value. */
    private @Nullable Values texts(DirectType type, ShapeTemplate.Part part, int count, boolean nullable)
            throws IOException {
        String[] table = columns.table(part.column());
        @Nullable Object[] values = new Object[table.length];
        long before = budget.memory();
        try {
            for (int i = 0; i < table.length; i++) {
                String plain = CommandColumns.plainString(table[i]);
                Object value = plain == null ? null : json.readText(type, plain);
                values[i] = value == null ? json.parse(type, table[i], 0) : value;
                if (values[i] == null && !nullable) {
                    return null;
                }
            }
        } catch (BadInput misfit) {
            return null;
        } finally {
            tableMemory += budget.memory() - before;
        }
        long[] entries = columns.column(part.column());
        // A long text that many rows share counts for each, as it does in JSON.

        for (int i = 0; type.kind == Kind.STRING && i < count; i++) {
            spelt += values[(int) entries[i]] instanceof String text ? text.length() : 0;
        }

        return index -> values[(int) entries[index]];
    }

    private @Nullable Values records(DirectType type, ShapeTemplate.Part part, int count) throws IOException {
        if (!type.names.containsAll(part.keys())) {
            return null;
        }
        long[][] cells = new long[type.parts.length][];
        @Nullable Values[] others = new Values[cells.length];
        for (int i = 0; i < cells.length; i++) {
            DirectType field = type.parts[i];
            int at = part.keys().indexOf(type.names.get(i));
            String absent = at < 0 ? json.defaultOf(type, i) : null;
            if (absent != null && field.isCell) {
                cells[i] = columns.spare(spares++, count);
                Arrays.fill(cells[i], 0, count, field.kind.cell(Objects.requireNonNull(json.parse(field, absent, 0))));
            } else if (absent != null) {
                Object shared = field.holdsList ? null : json.parse(field, absent, 0);
                others[i] = index -> field.holdsList ? json.parse(field, absent, 0) : shared;
            } else if (at < 0) {
                return null;
            } else if (field.isCell) {
                long[] own = cells(field, part.parts().get(at), count);
                if (own == null) {
                    return null;
                }
                cells[i] = own;
            } else if ((others[i] = valuesOf(field, part.parts().get(at), count, !field.isPrimitive)) == null) {
                return null;
            }
        }
        type.access().count(count);
        return new Records(type, cells, others, changes(cells, count));
    }

    /** Zero for each row whose cells are those of the row before. */
    private long[] changes(long[][] cells, int rows) throws BadInput {
        long[] changes = columns.spare(spares++, rows);
        Arrays.fill(changes, 0, rows, 0);
        for (long[] field : cells) {
            for (int row = 1; field != null && row < rows; row++) {
                changes[row] |= field[row] ^ field[row - 1];
            }
        }
        return changes;
    }

    /** A record with the very fields of the one before is that same object. A list is always a new one. */
    private final class Records implements Values {
        private final RecordAccess access;
        private final long[][] cells;
        private final @Nullable Values[] others;
        private final @Nullable Object[] objects;
        private final long[] changes;
        private final int[] objectFields;
        private @Nullable Object last;

        Records(DirectType type, long[][] cells, @Nullable Values[] others, long[] changes) {
            access = type.access();
            this.cells = cells;
            this.others = others;
            this.changes = changes;
            objects = new Object[others.length];
            objectFields = type.objectFields;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public @Nullable Object at(int index) throws IOException {
            boolean same = last != null && changes[index] == 0;
            for (int i : objectFields) {
                Object value = Objects.requireNonNull(others[i]).at(index);
                if (value != objects[i]) {
                    objects[i] = value;
                    same = false;
                }
            }
            if (!same) {
                budget.take(access.size);
                last = access.make(cells, index, objects);
            }
            return last;
        }
    }
}
