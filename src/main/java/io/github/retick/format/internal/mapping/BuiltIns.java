package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import java.io.IOException;

/** Writes macros and inverses, which need no registration. {@link ValueReader} reads them. */
final class BuiltIns extends JsonSerializer<Object> {
    static final String MACRO = "@macro";
    static final String UNDO = "@undo";

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
        if (value instanceof Sequence<?> macro) {
            json.writeStartArray();
            for (Object child : macro.commands()) {
                ValueWriter.of(provider).writeNamed(child, json);
            }
            json.writeEndArray();
        } else {
            ValueWriter.of(provider).writeNamed(((Undo<?>) value).command(), json);
        }
    }

    @Override
    public void serializeWithType(Object value, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        ValueWriter.of(provider).writeNamed(value, json);
    }
}
