package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JsonDeserializer;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.ColumnReader;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.cells.ColumnKind;
import io.github.retick.format.internal.cells.CommandColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The form of the commonest commands: an enum, or a record of primitives and enums that nothing customizes. Its cells and
 * its bytes are made with no JSON between, and the cells are the same as those of its JSON would be.
 */
final class FlatForm implements CommandForm {
    /**
     * One field. An enum command is its own only field, with the empty name.
     *
     * @param constants of an enum, the JSON of each, by ordinal
     */
    record Field(String name, Scalar scalar, JsonDeserializer<Object> reader, List<String> constants) {}

    static final int MAX_FIELDS = 63;

    private static final int LONGEST_NUMBER = 32;

    private final DatabindForm databind;
    private final List<Field> fields;
    private final List<String> names = new ArrayList<>();

    /** The names as the parser compares them, and one more for the end. */
    private final SerializedString[] keys;

    private final FlatHandles handles;
    private final CellLayout layout;
    private final ScalarWire scalars;
    private final int longestText;

    FlatForm(DatabindForm databind, List<Field> fields, FlatHandles handles) {
        this.databind = databind;
        this.fields = fields;
        this.handles = handles;
        boolean bare = databind.type().isEnumType();
        List<List<String>> constants = new ArrayList<>();
        CellRow row = new CellRow();

        if (!bare) {
            row.addBrace('{');
        }
        for (Field field : fields) {
            if (!bare) {
                row.addKey(field.name);
            }
            row.addCell(field.scalar.column, 0);
            names.add(field.name);
            constants.add(field.constants);
        }
        if (!bare) {
            row.addBrace('}');
        }
        layout = row.layout(constants);
        scalars = new ScalarWire(fields.stream()
                .map(field -> new ScalarWire.Field(field.name, field.scalar, field.constants))
                .collect(Collectors.toList()));
        keys = Stream.concat(names.stream(), Stream.of(""))
                .map(SerializedString::new)
                .toArray(SerializedString[]::new);
        longestText = Stream.concat(names.stream(), constants.stream().flatMap(List::stream))
                .mapToInt(String::length)
                .reduce(LONGEST_NUMBER, Math::max);
    }

    /** Whether no command of this type can be over these limits. */
    boolean isWithin(ReadLimits limits) {
        return limits.maxStringLength() >= longestText
                && limits.maxNesting() > ValueWriter.AROUND_A_COMMAND
                && limits.maxMemory() >= handles.objectSize() + 256 + 2L * longestText;
    }

    /** Whether the type's constructor, given this command's values, makes the same command again. */
    boolean isKept(Object command) {
        return handles.isKept(command);
    }

    @Override
    public String describe() {
        return databind.describe();
    }

    @Override
    public void writeJson(Object command, JsonGenerator json, ValueWriter values) throws IOException {
        databind.serializer().serialize(command, json, values.provider());
    }

    /** Takes the parser's tokens itself, as Databind would make an object of each number and each repeated command. */
    @Override
    public Object readJson(JsonParser parser, ValueReader values) throws IOException {
        if (databind.type().isEnumType()) {
            if (parser.hasToken(JsonToken.VALUE_NULL)) {
                throw JsonValues.expected("the name of a constant", parser);
            }
            return values.bindConstant(fields.get(0).reader, parser);
        }
        JsonValues.require(parser, JsonToken.START_OBJECT, "an object");
        RecentCommands recent = values.recent();
        long missing = (1L << fields.size()) - 1;
        Runnable strictAgain = JsonValues.allowRepeatedKeys(parser);
        for (int next = 0; ; next++) {
            String name = JsonValues.nextField(parser, keys[Math.min(next, keys.length - 1)]);
            if (name == null) {
                break;
            }
            int index = next < keys.length - 1 && keys[next].getValue().equals(name) ? next : names.indexOf(name);
            if (index < 0) {
                throw BadInput.unknownField(name, names);
            }
            if ((missing & 1L << index) == 0) {
                throw BadInput.repeatedField(name);
            }
            missing &= ~(1L << index);
            parser.nextToken();
            recent.row[index] = readCell(fields.get(index), parser, values);
        }
        strictAgain.run();
        for (; missing != 0; missing &= missing - 1) {
            int index = Long.numberOfTrailingZeros(missing);
            Long cell = defaultOf(fields.get(index), values);
            if (cell == null) {
                throw BadInput.missingField(names.get(index));
            }
            recent.row[index] = cell;
        }
        return recent.make(handles, values.budget());
    }

    @Override
    public CellLayout writeCells(Object command, CellRow row, ValueWriter values) {
        handles.take(command, row.cells);
        return layout;
    }

    /** Columns that do not fit the fields go by way of JSON, which converts the values or says what is wrong. */
    @Override
    public void readCells(CommandColumns columns, ValueReader values) throws IOException {
        long[][] cells = asFields(columns, values);
        if (cells == null) {
            CommandForm.super.readCells(columns, values);
            return;
        }
        int rows = columns.rows();
        long[] changes = changes(cells, rows, columns.spare(fields.size()));
        int made = 0;
        Object command = null;
        for (int row = 0; row < rows; row++) {
            if (command == null || changes[row] != 0) {
                command = handles.make(cells, row);
                made++;
            }
            columns.add(command);
        }
        values.budget().take((long) made * handles.objectSize());
    }

    @Override
    public void writeWire(Object command, ByteSink out, CommandWire<?> wire) {
        long[] row = new long[fields.size()];
        handles.take(command, row);
        scalars.write(row, out);
    }

    @Override
    public Object readWire(ByteReader in, CommandWire<?> wire, int depth) throws BadInput {
        return handles.make(scalars.read(in), 0);
    }

    /** Returns a column for each field, or null if they do not all fit. */
    private long @Nullable [][] asFields(CommandColumns columns, ValueReader values) throws IOException {
        int[] sources = columns.shape().columnsOf(names, layout.kinds());
        if (sources == null) {
            return null;
        }
        long[][] cells = new long[sources.length][];
        for (int i = 0; i < cells.length; i++) {
            Field field = fields.get(i);
            boolean fits;
            if (sources[i] < 0 || field.scalar == Scalar.ENUM) {
                cells[i] = columns.spare(i);
                fits = sources[i] < 0
                        ? fillDefault(field, columns.rows(), cells[i], values)
                        : fillOrdinals(field, columns, sources[i], cells[i]);
            } else {
                cells[i] = columns.column(sources[i]);
                fits = field.scalar.column != ColumnKind.INT
                        || ColumnReader.isWithin(cells[i], columns.rows(), field.scalar.min, field.scalar.max);
            }
            if (!fits) {
                return null;
            }
        }
        return cells;
    }

    private boolean fillDefault(Field field, int rows, long[] into, ValueReader values) throws IOException {
        Long cell = defaultOf(field, values);
        if (cell != null) {
            Arrays.fill(into, 0, rows, cell);
        }
        return cell != null;
    }

    private @Nullable Long defaultOf(Field field, ValueReader values) throws IOException {
        String json = values.defaults(databind.type().getRawClass()).get(field.name);
        return json == null ? null : JsonInput.parse(json, values.budget(), in -> readCell(field, in.parser(), values));
    }

    private static long readCell(Field field, JsonParser parser, ValueReader values) throws IOException {
        return switch (field.scalar) {
            case BOOLEAN -> JsonValues.bool(parser) ? 1 : 0;
            case FLOAT -> Float.floatToIntBits(JsonValues.single(parser));
            case DOUBLE -> Double.doubleToLongBits(JsonValues.real(parser));
            case ENUM ->
                parser.hasToken(JsonToken.VALUE_NULL) ? -1 : Scalar.ordinal(values.bindConstant(field.reader, parser));
            default -> JsonValues.whole(parser, field.scalar.min, field.scalar.max);
        };
    }

    private static boolean fillOrdinals(Field field, CommandColumns columns, int source, long[] into) {
        String[] table = columns.table(source);
        int[] ordinals = new int[table.length];
        for (int entry = 0; entry < table.length; entry++) {
            ordinals[entry] = field.constants.indexOf(table[entry]);
            if (ordinals[entry] < 0 && (field.name.isEmpty() || !table[entry].equals("null"))) {
                return false;
            }
        }
        long[] entries = columns.column(source);
        for (int row = 0; row < columns.rows(); row++) {
            into[row] = ordinals[(int) entries[row]];
        }
        return true;
    }

    /** Zero for each row that equals the one before, and so can be the same object. */
    private static long[] changes(long[][] cells, int rows, long[] changes) {
        Arrays.fill(changes, 0, rows, 0);
        for (long[] field : cells) {
            for (int row = 1; row < rows; row++) {
                changes[row] |= field[row] ^ field[row - 1];
            }
        }
        return changes;
    }
}
