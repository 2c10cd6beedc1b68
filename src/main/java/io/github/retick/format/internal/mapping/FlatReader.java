package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the flat commands of one type for one file. Equal ones are mostly one object, as held input repeats. */
public final class FlatReader {
    private static final int SLOT_BITS = 10;

    private final FlatForm form;
    private final ValueReader values;
    private final long[] row;
    private final long[] defaults;
    /** A bit for each field that has a default. */
    private long optional;

    private @Nullable Object[] recent = new Object[1];
    private long[] recentRows;
    private int made;

    FlatReader(ValueType type, FlatForm form, ValueReader values) throws IOException {
        this.form = form;
        this.values = values;
        row = new long[form.size()];
        defaults = new long[form.size()];
        recentRows = new long[form.size()];
        for (Map.Entry<String, String> entry : type.defaults().entrySet()) {
            int index = form.indexOf(entry.getKey());
            defaults[index] = parseField(index, entry.getValue());
            optional |= 1L << index;
        }
    }

    public FlatForm form() {
        return form;
    }

    /** The values that {@link #make} uses, for the caller to fill. */
    public long[] row() {
        return row;
    }

    /** Puts defaults in the fields whose bits are not set, or returns false if one has none. */
    public boolean fillIn(long given) {
        long missing = ~given & ((1L << row.length) - 1);
        for (long left = missing; left != 0; left &= left - 1) {
            row[Long.numberOfTrailingZeros(left)] = defaults[Long.numberOfTrailingZeros(left)];
        }
        return (missing & ~optional) == 0;
    }

    public Object make() throws BadInput {
        long[] row = this.row;
        long hash = 0;
        for (long value : row) {
            hash = (hash + value) * 0x9E3779B97F4A7C15L;
        }
        int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS)) & (recent.length - 1);
        int at = slot * row.length;
        long difference = 0;
        for (int i = 0; i < row.length; i++) {
            difference |= row[i] ^ recentRows[at + i];
            recentRows[at + i] = row[i];
        }
        Object command = recent[slot];
        if (difference != 0 || command == null) {
            values.budget().take(form.objectSize());
            recent[slot] = null;
            command = form.make(row);
            recent[slot] = command;
            // A short file is not worth a table.
            if (++made == 16) {
                recent = new Object[1 << SLOT_BITS];
                recentRows = new long[row.length << SLOT_BITS];
            }
        }
        return command;
    }

    /** The value that a field has for this JSON. */
    public long parseField(int index, String json) throws IOException {
        return values.parse(json, parser -> readField(form.field(index), parser));
    }

    Object read(JsonParser parser) throws IOException {
        if (form.isBare()) {
            row[0] = readField(form.field(0), parser);
            return make();
        }
        JsonValues.require(parser, JsonToken.START_OBJECT, "an object");
        long given = 0;
        for (int next = 0; ; next++) {
            int index = next;
            if (next >= row.length) {
                parser.nextToken();
            }
            if (next >= row.length || !parser.nextFieldName(form.field(next).name())) {
                if (!parser.hasToken(JsonToken.FIELD_NAME)) {
                    break;
                }
                index = form.indexOf(parser.currentName());
                if (index < 0) {
                    throw BadInput.unknownField(parser.currentName(), form.names());
                }
            }
            if ((given & (1L << index)) != 0) {
                throw BadInput.repeatedField(parser.currentName());
            }
            given |= 1L << index;
            parser.nextToken();
            row[index] = readField(form.field(index), parser);
        }
        if (!fillIn(given)) {
            throw BadInput.missingField(form.names().get(Long.numberOfTrailingZeros(~(given | optional))));
        }
        return make();
    }

    private long readField(FlatForm.Field field, JsonParser parser) throws IOException {
        return switch (field.scalar()) {
            case BOOLEAN -> JsonValues.bool(parser) ? 1 : 0;
            case FLOAT -> Float.floatToIntBits(JsonValues.single(parser));
            case DOUBLE -> Double.doubleToLongBits(JsonValues.real(parser));
            case ENUM -> {
                if (form.isBare() && parser.hasToken(JsonToken.VALUE_NULL)) {
                    throw JsonValues.expected("the name of a constant", parser);
                }
                yield Scalar.ordinal(values.bind(field.type(), parser));
            }
            default -> JsonValues.whole(parser, field.scalar().min, field.scalar().max);
        };
    }
}
