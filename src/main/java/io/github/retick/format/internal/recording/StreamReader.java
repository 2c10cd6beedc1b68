package io.github.retick.format.internal.recording;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSource;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.mapping.FlatReader;
import io.github.retick.format.internal.mapping.Scalar;
import io.github.retick.format.internal.mapping.ValueReader;
import io.github.retick.format.internal.mapping.ValueType;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The commands of one player and shape in a block. */
final class StreamReader {
    private static final String[] NO_TABLE = {};

    final int player;
    final int count;

    private final Template template;
    private final ValueReader values;
    private final @Nullable ValueType type;
    private final int stride;
    private long[] cells = {};
    private String[][] tables = {};
    private int at;

    /** Set if the cells can go straight into a flat command, with no JSON between. */
    private @Nullable FlatReader flat;

    private int[] fields = {};
    private long given;

    StreamReader(int player, Template template, int count, ValueReader values) {
        this.player = player;
        this.template = template;
        this.count = count;
        this.values = values;
        type = values.command(template.name);
        stride = BlockWriter.VALUES + template.kinds.size();
    }

    /** Reads the columns, and returns the memory that they take until the block is done. */
    long load(ByteSource in, ColumnReader columns) throws IOException {
        long size = (long) count * stride;
        if (size > Integer.MAX_VALUE / Long.BYTES) {
            throw new BadInput("a stream has too many values: " + size);
        }
        long memory = Long.BYTES * (size + 2L * stride) + 128;
        values.budget().decode(size);
        values.budget().take(memory);
        cells = new long[(int) size];
        tables = new String[template.kinds.size()][];
        columns.read(in, cells, BlockWriter.GAP, stride, count);
        columns.read(in, cells, BlockWriter.NEXT, stride, count);
        for (int i = 0; i < tables.length; i++) {
            ColumnKind kind = template.kinds.get(i);
            tables[i] =
                    kind == ColumnKind.JSON ? new String[(int) in.unsigned(1, count, "the size of a table")] : NO_TABLE;
            for (int entry = 0; entry < tables[i].length; entry++) {
                int length = in.count();
                // The text, and the copies that reading a command of it makes.
                values.budget().take(48 + 8L * length);
                memory += 48 + 8L * length;
                tables[i][entry] = in.chars(length);
                checkOneValue(tables[i][entry]);
            }
            columns.read(in, cells, BlockWriter.VALUES + i, stride, count);
            if (!isWithin(i, kind.min, kind == ColumnKind.JSON ? tables[i].length - 1 : kind.max)) {
                throw new BadInput("a column of the kind " + kind.word + " has a value that is out of its range");
            }
        }
        goFlat();
        return memory;
    }

    boolean hasNext() {
        return at < cells.length;
    }

    /** The next command's cell in the column {@link BlockWriter#GAP} or {@link BlockWriter#NEXT}. */
    long peek(int column) {
        return cells[at + column];
    }

    Object next(long tick) throws IOException {
        if (type == null) {
            throw values.unknown(template.name, ICommand.class, " at tick " + tick);
        }
        int first = at + BlockWriter.VALUES;
        at += stride;
        try {
            if (flat == null) {
                return values.read(type, template.fill(cells, first, tables, values.budget()));
            }
            long[] row = flat.row();
            for (int i = 0; i < fields.length; i++) {
                row[fields[i]] = cells[first + i];
            }
            flat.fillIn(given);
            return values.upgrade(type, flat.make());
        } catch (BadInput problem) {
            throw new BadInput(
                    BadInput.quote(template.name) + " at tick " + tick + ": " + problem.getMessage(), problem);
        }
    }

    private void checkOneValue(String json) throws IOException {
        boolean plainString =
                json.startsWith("\"") && json.indexOf('"', 1) == json.length() - 1 && json.indexOf('\\') < 0;
        if (!plainString) {
            values.parse(json, parser -> {
                new JsonInput(parser, values.budget()).skip();
                return json;
            });
        }
    }

    /** Whatever does not fit is left to the way through JSON, which converts it or says what is wrong. */
    private void goFlat() throws IOException {
        FlatReader reader = type == null ? null : values.flatReader(type);
        int[] matched = reader == null ? null : template.fieldsOf(reader.form());
        if (reader == null || matched == null) {
            return;
        }
        long[][] ordinals = new long[matched.length][];
        for (int i = 0; i < matched.length; i++) {
            given |= 1L << matched[i];
            Scalar scalar = reader.form().field(matched[i]).scalar();
            if (template.kinds.get(i) == ColumnKind.INT && !isWithin(i, scalar.min, scalar.max)) {
                return;
            }
            ordinals[i] = new long[tables[i].length];
            try {
                for (int entry = 0; entry < tables[i].length; entry++) {
                    ordinals[i][entry] = reader.parseField(matched[i], tables[i][entry]);
                }
            } catch (BadInput unknownConstant) {
                return;
            }
        }
        if (reader.fillIn(given)) {
            for (int i = 0; i < matched.length; i++) {
                for (int cell = BlockWriter.VALUES + i; ordinals[i].length > 0 && cell < cells.length; cell += stride) {
                    cells[cell] = ordinals[i][(int) cells[cell]];
                }
            }
            flat = reader;
            fields = matched;
        }
    }

    private boolean isWithin(int column, long min, long max) {
        boolean all = min == Long.MIN_VALUE;
        for (int cell = BlockWriter.VALUES + column; !all && cell < cells.length; cell += stride) {
            if (cells[cell] < min || cells[cell] > max) {
                return false;
            }
        }
        return true;
    }
}
