package io.github.retick.format.internal.cells;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The cells of the command that was last taken apart, each with its column. A column in a list has any number. */
public final class CellRow {
    /** A command with this many columns is stored as one value. */
    public static final int MAX_COLUMNS = 256;

    /** So is one with this many cells, and a block ends once it has as many. No column is therefore twice as long. */
    public static final int MAX_CELLS = 1 << 19;

    /** Room for the fields of a record, while it is taken apart. */
    public final long[] fields = new long[Long.SIZE];

    /** At least what a reader spells out for the command, beside its cells. */
    public long spelt;

    private int[] columns = new int[16];
    private long[] cells = new long[columns.length];
    private @Nullable String[] texts = new String[columns.length];
    private int size;

    public CellRow clear() {
        size = 0;
        spelt = 0;
        return this;
    }

    /** Makes it the row of a command that is stored as one value, and returns that layout. */
    public CellLayout setWhole(String json) {
        clear().addText(0, json);
        return CellLayout.WHOLE;
    }

    public boolean overflows() {
        return size >= MAX_CELLS;
    }

    public void add(int column, long cell) {
        reserve(1);
        columns[size] = column;
        cells[size++] = cell;
    }

    /** Adds these of the {@link #fields}, each to the column that is its offset from {@code first}. */
    public void addFields(int[] indices, int[] offsets, int first) {
        reserve(indices.length);
        for (int n = 0, at = size; n < indices.length; n++, at++) {
            columns[at] = first + offsets[indices[n]];
            cells[at] = fields[indices[n]];
        }
        size += indices.length;
    }

    /** For a column of the kind JSON. The text is that JSON; but in a fixed layout it is a string itself, or null. */
    public void addText(int column, @Nullable String text) {
        add(column, 0);
        texts[size - 1] = text;
    }

    public int size() {
        return size;
    }

    public int column(int index) {
        return columns[index];
    }

    public long cell(int index) {
        return cells[index];
    }

    public @Nullable String text(int index) {
        return texts[index];
    }

    private void reserve(int count) {
        if (size + count > cells.length) {
            columns = Arrays.copyOf(columns, 2 * (size + count));
            cells = Arrays.copyOf(cells, columns.length);
            texts = Arrays.copyOf(texts, columns.length);
        }
    }
}
