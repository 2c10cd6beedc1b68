package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** Writes the values of one file as JSON. For one thread. */
public final class ValueWriter {
    /** Writes one value. */
    public interface Content {
        void writeTo(JsonGenerator json) throws IOException;
    }

    private final Mapping mapping;
    private final boolean sorting;
    private final SerializerProvider provider;
    private final long[] row = new long[FlatForm.MAX_FIELDS];

    ValueWriter(Mapping mapping, boolean sorting) {
        this.mapping = mapping;
        this.sorting = sorting;
        provider = mapping.mapper().getSerializerProviderInstance();
        provider.setAttribute(ValueWriter.class, this);
    }

    static ValueWriter of(SerializerProvider provider) {
        return (ValueWriter) provider.getAttribute(ValueWriter.class);
    }

    boolean isSorting() {
        return sorting;
    }

    /** Writes {@code {"name": value}}. */
    void writeNamed(Object value, JsonGenerator json) throws IOException {
        ValueType type = mapping.typeOf(value);
        json.writeStartObject();
        json.writeFieldName(type.key());
        write(type, value, json);
        json.writeEndObject();
    }

    /** Writes the value alone. */
    public void write(ValueType type, Object value, JsonGenerator json) throws IOException {
        FlatForm flat = type.flat();
        if (flat == null) {
            // A game's serializer may call writeObject.
            json.setCodec(mapping.mapper());
            provider.findValueSerializer(type.type(), null).serialize(value, json, provider);
            return;
        }
        flat.take(value, row);
        if (flat.isBare()) {
            json.writeRawValue(flat.field(0).constant(row[0]));
            return;
        }
        json.writeStartObject();
        for (int i = 0; i < flat.size(); i++) {
            FlatForm.Field field = flat.field(i);
            json.writeFieldName(field.name());
            switch (field.scalar()) {
                case BOOLEAN -> json.writeBoolean(row[i] != 0);
                case FLOAT -> json.writeNumber(Float.intBitsToFloat((int) row[i]));
                case DOUBLE -> json.writeNumber(Double.longBitsToDouble(row[i]));
                case ENUM -> json.writeRawValue(field.constant(row[i]));
                case LONG -> json.writeNumber(row[i]);
                default -> json.writeNumber((int) row[i]);
            }
        }
        json.writeEndObject();
    }

    public String text(Content content) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = mapping.mapper().createGenerator(text)) {
            content.writeTo(json);
        }
        return text.toString();
    }

    /** The JSON of a value in a field of the declared type. */
    String text(JavaType declared, @Nullable Object value) throws IOException {
        if (value == null) {
            return "null";
        }
        TypeSerializer names = provider.findTypeSerializer(declared);
        JsonSerializer<Object> serializer = names == null && declared.hasGenericTypes()
                ? provider.findValueSerializer(declared, null)
                : provider.findValueSerializer(value.getClass(), null);
        return text(json -> {
            if (names == null) {
                serializer.serialize(value, json, provider);
            } else {
                serializer.serializeWithType(value, json, provider, names);
            }
        });
    }
}
