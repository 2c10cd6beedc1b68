package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the flat commands of one type for one file. Held input repeats, so a command that equals the last one of its
 * player is that same object.
 */
public final class FlatReader {
    private static final int SLOTS = 8;

    private final FlatForm form;
    private final ValueReader values;
    private final long[] defaults;
    /** A bit for each field that has a default. */
    private long optional;

    /** By field, then by slot. */
    private final long[][] cells;
    /** The command that each slot's cells stand for, or null. */
    private final @Nullable Object[] made = new Object[SLOTS];

    FlatReader(ValueType type, FlatForm form, ValueReader values) throws IOException {
        this.form = form;
        this.values = values;
        cells = new long[form.size()][SLOTS];
        defaults = new long[form.size()];
        for (Map.Entry<String, String> entry : type.defaults().entrySet()) {
            int index = form.indexOf(entry.getKey());
            defaults[index] = parseField(index, entry.getValue());
            optional |= 1L << index;
        }
    }

    public FlatForm form() {
        return form;
    }

    public boolean hasDefault(int field) {
        return (optional & (1L << field)) != 0;
    }

    public long defaultOf(int field) {
        return defaults[field];
    }

    /** Sets a field of the player's next command. */
    public void set(int player, int field, long value) {
        int slot = player & (SLOTS - 1);
        if (cells[field][slot] != value) {
            cells[field][slot] = value;
            made[slot] = null;
        }
    }

    /** Returns the command whose fields have been {@link #set}. */
    public Object make(int player) throws BadInput {
        int slot = player & (SLOTS - 1);
        Object command = made[slot];
        if (command == null) {
            values.budget().take(form.objectSize());
            command = form.make(cells, slot);
            made[slot] = command;
        }
        return command;
    }

    /** The value that a field has for this JSON. */
    public long parseField(int index, String json) throws IOException {
        return values.parse(json, parser -> readField(form.field(index), parser));
    }

    /** Reads a command of the player, who need not be known. */
    public Object read(JsonParser parser, int player) throws IOException {
        if (form.isBare()) {
            set(player, 0, readField(form.field(0), parser));
            return make(player);
        }
        JsonValues.require(parser, JsonToken.START_OBJECT, "an object");
        long given = 0;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            int index = form.indexOf(name);
            if (index < 0) {
                throw BadInput.unknownField(name, form.names());
            }
            if ((given & (1L << index)) != 0) {
                throw BadInput.repeatedField(name);
            }
            given |= 1L << index;
            parser.nextToken();
            set(player, index, readField(form.field(index), parser));
        }
        for (long missing = ~given & ((1L << form.size()) - 1); missing != 0; missing &= missing - 1) {
            int index = Long.numberOfTrailingZeros(missing);
            if (!hasDefault(index)) {
                throw BadInput.missingField(form.names().get(index));
            }
            set(player, index, defaults[index]);
        }
        return make(player);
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
