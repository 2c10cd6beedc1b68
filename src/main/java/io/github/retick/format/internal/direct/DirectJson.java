package io.github.retick.format.internal.direct;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of a {@link DirectType}, which is the one that Databind gives it. An instance reads one file, on one thread. */
public final class DirectJson {
    /** What only the codec knows. */
    public interface Codec {
        /** By field, the JSON of what a file may lack. */
        Map<String, String> defaults(Class<?> record);

        /** Reads a value that is not spelt as it is written, such as a constant by its alias, or says what is wrong with it. */
        Object readUnusual(Type declared, JsonParser parser) throws IOException;
    }

    /** The heap that an empty list takes. */
    static final int LIST_SIZE = 48;

    final Budget budget;
    private final Codec codec;
    private final RecentRecords recent = new RecentRecords();

    // The fields of the records that are open, one after the other.
    private long[] cells = {};
    private @Nullable Object[] objects = {};

    private int commands;

    public DirectJson(Codec codec, Budget budget) {
        this.codec = codec;
        this.budget = budget;
    }

    public static void write(DirectType type, @Nullable Object value, JsonGenerator json) throws IOException {
        if (value == null) {
            json.writeNull();
            return;
        }
        switch (type.kind) {
            case BOOLEAN -> json.writeBoolean((Boolean) value);
            case BYTE, SHORT, INT, LONG -> json.writeNumber(type.kind.cell(value));
            case FLOAT -> json.writeNumber((float) (Float) value);
            case DOUBLE -> json.writeNumber((double) (Double) value);
            case CHAR -> json.writeString(((Character) value).toString());
            case STRING -> json.writeString((String) value);
            case ENUM -> json.writeString(type.keys[type.ordinal(value)]);
            case LIST -> {
                json.writeStartArray();
                for (Object element : (List<?>) value) {
                    write(type.parts[0], element, json);
                }
                json.writeEndArray();
            }
            case RECORD -> {
                json.writeStartObject();
                for (int i : type.written) {
                    json.writeFieldName(type.keys[i]);
                    write(type.parts[i], type.field(value, i), json);
                }
                json.writeEndObject();
            }
        }
    }

    /** Reads the record or the constant that the parser stands on. */
    public Object readCommand(DirectType type, JsonParser parser) throws IOException {
        type.count(++commands);
        if (type.kind == Kind.RECORD) {
            JsonValues.require(parser, JsonToken.START_OBJECT, "an object");
        }
        Object command = read(type, parser, 0);
        if (command == null) {
            throw JsonValues.expected("the name of a constant", parser);
        }
        return command;
    }

    /** Reads a value that stands alone. {@code top} is the number of fields that are in use. */
    @Nullable
    Object parse(DirectType type, String json, int top) throws IOException {
        return JsonInput.parse(json, budget, in -> Optional.ofNullable(read(type, in.parser(), top)))
                .orElse(null);
    }

    /** The JSON that stands for a field which a file lacks, or null. */
    @Nullable
    String defaultOf(DirectType record, int field) {
        return codec.defaults((Class<?>) record.declared).get(record.names.get(field));
    }

    private @Nullable Object read(DirectType type, JsonParser parser, int top) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL && !type.isPrimitive) {
            return null;
        }
        if (type.kind.isNumber()) {
            return type.kind.box(readCell(type.kind, parser));
        }
        Object value = null;
        if (token == JsonToken.VALUE_STRING) {
            value = readText(type, parser.getText());
        } else if (token == JsonToken.START_ARRAY && type.kind == Kind.LIST) {
            value = readList(type.parts[0], parser, top);
        } else if (token == JsonToken.START_OBJECT && type.kind == Kind.RECORD) {
            value = readRecord(type, parser, top);
        }
        return value != null ? value : codec.readUnusual(type.declared, parser);
    }

    private static long readCell(Kind kind, JsonParser parser) throws IOException {
        return switch (kind) {
            case BOOLEAN -> JsonValues.bool(parser) ? 1 : 0;
            case FLOAT -> Float.floatToIntBits(JsonValues.single(parser));
            case DOUBLE -> Double.doubleToLongBits(JsonValues.real(parser));
            default -> JsonValues.whole(parser, kind.min, kind.max);
        };
    }

    /** Null if the text is no value of the type. */
    @Nullable
    Object readText(DirectType type, String text) throws BadInput {
        if (type.kind == Kind.STRING) {
            budget.takeString(text.length());
            return text;
        }
        budget.checkString(text.length());
        return type.kind == Kind.CHAR && text.length() == 1 ? (Object) text.charAt(0) : type.byName.get(text);
    }

    private Object readList(DirectType element, JsonParser parser, int top) throws IOException {
        budget.take(LIST_SIZE);
        List<@Nullable Object> list = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            budget.take(element.elementSize());
            boolean number = element.kind.isNumber() && !parser.hasToken(JsonToken.VALUE_NULL);
            list.add(number ? element.kind.box(readCell(element.kind, parser)) : read(element, parser, top));
        }
        return list;
    }

    private Object readRecord(DirectType type, JsonParser parser, int first) throws IOException {
        int fields = type.parts.length;
        if (cells.length < first + fields) {
            cells = Arrays.copyOf(cells, first + fields);
            objects = Arrays.copyOf(objects, first + fields);
        }
        long missing = (1L << fields) - 1;
        Runnable strictAgain = JsonValues.allowRepeatedKeys(parser);
        for (int next = 0; ; next++) {
            int likely = next < fields ? type.written[next] : -1;
            String name = likely < 0 ? parser.nextFieldName() : JsonValues.nextField(parser, type.keys[likely]);
            if (name == null) {
                break;
            }
            int index = likely >= 0 && type.keys[likely].getValue().equals(name) ? likely : type.names.indexOf(name);
            if (index < 0) {
                throw BadInput.unknownField(name, type.names);
            }
            if ((missing & 1L << index) == 0) {
                throw BadInput.repeatedField(name);
            }
            missing &= ~(1L << index);
            // The parser hands its strictness down as it enters a value, and keeps that for later ones at the same
            // depth.
            boolean enters = type.parts[index].kind.compareTo(Kind.LIST) >= 0;
            if (enters) {
                strictAgain.run();
            }
            parser.nextToken();
            readField(type.parts[index], parser, first + index, first + fields);
            if (enters) {
                JsonValues.allowRepeatedKeys(parser);
            }
        }
        strictAgain.run();
        for (; missing != 0; missing &= missing - 1) {
            int index = Long.numberOfTrailingZeros(missing);
            String json = defaultOf(type, index);
            if (json == null) {
                throw BadInput.missingField(type.names.get(index));
            }
            JsonInput.parse(json, budget, in -> {
                readField(type.parts[index], in.parser(), first + index, first + fields);
                return json;
            });
        }
        return recent.make(type, cells, objects, first, budget);
    }

    private void readField(DirectType type, JsonParser parser, int at, int top) throws IOException {
        if (type.isCell) {
            cells[at] = readCell(type.kind, parser);
        } else {
            // Reading may replace the arrays.
            Object value = read(type, parser, top);
            objects[at] = value;
            cells[at] = value != null && type.kind == Kind.ENUM ? type.ordinal(value) : -1;
        }
    }
}
