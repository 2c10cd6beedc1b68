package io.github.retick.format.internal.cells;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.JsonInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of one stream of commands, and the place for the commands made of them. It is reused for the next. */
public final class CommandColumns {
    /** Turns a command into another. */
    public interface Change {
        Object apply(Object command) throws BadInput;
    }

    private static final String[] NO_TABLE = {};
    private static final long[] NO_NULLS = {};

    private final Budget budget;
    private final ColumnReader reader = new ColumnReader();
    private final List<long[]> scratch = new ArrayList<>();
    private @Nullable ShapeTemplate shape;
    private long[][] columns = {};
    private String[][] tables = {};

    /** Of each column that counts, the sum of its cells. */
    private int[] totals = {};

    /** Of each column, how many cells have been spelt out. */
    private int[] spelt = {};

    private long tableMemory;
    private int count;
    private @Nullable Object[] commands = {};
    private int first;
    private int made;

    public CommandColumns(Budget budget) {
        this.budget = budget;
    }

    /** Reads a column that is not a command's own into {@code into}, from the index {@code at}. */
    public void readInto(ByteReader in, int count, long[] into, int at) throws BadInput {
        long[] cells = scratch(0, count);
        reader.read(in, cells, count);
        System.arraycopy(cells, 0, into, at, count);
    }

    /** Reads the columns of a shape. Its commands are to go into {@code into}, from the index {@code at}. */
    public void read(ByteReader in, ShapeTemplate shape, int count, @Nullable Object[] into, int at)
            throws IOException {
        this.shape = shape;
        this.count = count;
        commands = into;
        first = at;
        made = 0;
        budget.take(-tableMemory);
        tableMemory = 0;
        columns = new long[shape.kinds.size()][];
        tables = new String[columns.length][];
        totals = new int[columns.length];
        spelt = new int[columns.length];
        for (int i = 0; i < columns.length; i++) {
            int counter = shape.counters.get(i);
            readColumn(in, i, shape.kinds.get(i), counter < 0 ? count : totals[counter]);
        }
    }

    /** The text of a JSON string that has no escape, or else null. */
    public static @Nullable String plainString(String json) {
        int end = json.length() - 1;
        for (int i = 1; i < end; i++) {
            char next = json.charAt(i);
            if (next < ' ' || next == '"' || next == '\\') {
                return null;
            }
        }
        return end > 0 && json.charAt(0) == '"' && json.charAt(end) == '"' ? json.substring(1, end) : null;
    }

    public ShapeTemplate shape() {
        return Objects.requireNonNull(shape);
    }

    public int rows() {
        return count;
    }

    /** That of nullable values is empty if none is null. */
    public long[] column(int index) {
        return columns[index];
    }

    /** The texts to which the cells of a column of the kind JSON refer. */
    public String[] table(int index) {
        return tables[index];
    }

    /** The number of values inside a column of lists, or of nullable values. */
    public int total(int index) {
        return totals[index];
    }

    /** An array with room for that many cells, one for each index, whose contents are left from earlier use. */
    public long[] spare(int index, int length) throws BadInput {
        return scratch(columns.length + index, length);
    }

    /** The JSON of the next row. */
    public String nextJson() throws BadInput {
        StringBuilder json = new StringBuilder();
        spell(shape().root, json);
        // A long text that many rows share is parsed for each.
        budget.decode(json.length());
        return json.toString();
    }

    /** Takes the command of the next row. */
    public void add(Object command) {
        commands[first + made++] = command;
    }

    /** Changes every command. With {@code sharing}, rows that shared one go on sharing. */
    @SuppressWarnings("ReferenceEquality") // Only the very same object is certain to be changed alike.
    public void change(Change change, boolean sharing) throws BadInput {
        Object last = null;
        Object changed = null;
        for (made = 0; made < count; made++) {
            Object command = Objects.requireNonNull(commands[first + made]);
            changed = sharing && command == last ? changed : change.apply(command);
            last = command;
            commands[first + made] = changed;
        }
    }

    /** Puts null for the row whose command could not be made, so that the error can be given its tick. */
    public void markFailure() {
        commands[first + Math.min(made, count - 1)] = null;
    }

    private void spell(ShapeTemplate.Part part, StringBuilder json) throws BadInput {
        if (part.kind() == ColumnKind.OBJECT) {
            json.append('{');
            for (int i = 0; i < part.parts().size(); i++) {
                spell(
                        part.parts().get(i),
                        json.append(i == 0 ? "" : ",")
                                .append(part.labels().get(i))
                                .append(':'));
            }
            json.append('}');
            return;
        }
        long[] cells = columns[part.column()];
        long cell = cells.length == 0 ? 1 : cells[spelt[part.column()]++];
        if (part.kind() == ColumnKind.LIST) {
            json.append('[');
            for (int i = 0; i < cell; i++) {
                spell(part.parts().get(0), json.append(i == 0 ? "" : ","));
                // Each element may stand for a long text, so the limits cannot wait for the end of the row.
                budget.checkText(json.length());
            }
            json.append(']');
        } else if (part.kind() != ColumnKind.NULLABLE) {
            part.kind().append(cell, tables[part.column()], json);
        } else if (cell == 0) {
            json.append("null");
        } else {
            spell(part.parts().get(0), json);
        }
    }

    /** A column with no cells takes no bytes. */
    private void readColumn(ByteReader in, int index, ColumnKind kind, int length) throws IOException {
        budget.decode(length);
        if (kind == ColumnKind.NULLABLE && (length == 0 || !in.flag())) {
            columns[index] = NO_NULLS;
            totals[index] = length;
            return;
        }
        tables[index] = kind == ColumnKind.JSON && length > 0 ? readTable(in, length) : NO_TABLE;
        long[] cells = scratch(index, length);
        columns[index] = cells;
        if (length > 0) {
            reader.read(in, cells, length);
        }
        if (!ColumnReader.isWithin(
                cells, length, kind.min, kind == ColumnKind.JSON ? tables[index].length - 1 : kind.max)) {
            throw new BadInput("a column of the kind " + kind.word + " has a value that is out of its range");
        }
        if (kind.counts()) {
            long total = 0;
            for (int i = 0; i < length; i++) {
                total += cells[i];
            }
            if (total > 2 * CellRow.MAX_CELLS) {
                throw new BadInput("the lists of a column have more than " + 2 * CellRow.MAX_CELLS + " elements");
            }
            totals[index] = (int) total;
        }
    }

    private String[] readTable(ByteReader in, int cells) throws IOException {
        String[] table = new String[(int) in.unsigned(1, cells, "the size of a table")];
        for (int entry = 0; entry < table.length; entry++) {
            int length = in.count();
            // The text, and the copies that reading a command of it makes.
            tableMemory += 48 + 8L * length;
            budget.take(48 + 8L * length);
            table[entry] = in.chars(length);
            checkOneValue(table[entry]);
        }
        return table;
    }

    private void checkOneValue(String json) throws IOException {
        if (plainString(json) == null) {
            JsonInput.parse(json, budget, in -> {
                in.skip();
                return json;
            });
        }
    }

    private long[] scratch(int index, int count) throws BadInput {
        while (scratch.size() <= index) {
            budget.take(32);
            scratch.add(new long[0]);
        }
        int length = scratch.get(index).length;
        if (length < count) {
            // With room to spare, as the streams of a block tend to be alike in size.
            int larger = count + count / 8;
            budget.take((long) Long.BYTES * (larger - length));
            scratch.set(index, new long[larger]);
        }
        return scratch.get(index);
    }
}
