package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.JsonValues;
import io.github.retick.format.internal.direct.DirectJson;
import io.github.retick.format.internal.direct.DirectType;
import java.io.IOException;
import java.util.HashMap;
import org.jspecify.annotations.Nullable;

/** The form of any type that Databind maps. */
final class DatabindForm implements CommandForm {
    private final JavaType type;
    private final JsonSerializer<Object> serializer;
    private final JsonDeserializer<Object> deserializer;
    private final TypeSurvey survey;

    /** How a peer sends it in whose build the type is direct. */
    private final @Nullable DirectType onAPeer;

    DatabindForm(JavaType type, Databind databind) throws IOException {
        this.type = type;
        deserializer = databind.context().findContextualValueDeserializer(type, null);
        serializer = databind.provider().findValueSerializer(type, null);
        survey = new TypeSurvey(type, databind);
        onAPeer = databind.asked().asOnAPeer(type, new HashMap<>());
    }

    /** See {@link TypeSurvey#isPlain}. */
    boolean isPlain() {
        return survey.isPlain();
    }

    JsonSerializer<Object> serializer() {
        return serializer;
    }

    /** What reads the fields, or null if the type is not read field by field. */
    @Nullable
    BeanDeserializer fields() {
        return deserializer.getDelegatee() instanceof BeanDeserializer bean ? bean : null;
    }

    @Override
    public String describe() {
        return survey.description();
    }

    @Override
    public void writeJson(Object command, JsonGenerator json, ValueWriter values) throws IOException {
        serializer.serialize(command, values.metered(json), values.providerFor(survey));
    }

    @Override
    public Object readJson(JsonParser parser, ValueReader values) throws IOException {
        if (parser.hasToken(JsonToken.VALUE_NULL)) {
            throw JsonValues.expected("a " + type.getRawClass().getSimpleName(), parser);
        }
        return values.bind(deserializer, parser);
    }

    @Override
    public CommandWire.Way wayOf(Object command) {
        return CommandWire.Way.JSON;
    }

    @Override
    public void writeWire(Object command, CommandWire.Way way, ByteSink out, CommandWire<?> wire) throws IOException {
        out.string(wire.writer().text(json -> writeJson(command, json, wire.writer())));
    }

    @Override
    public Object readWire(CommandWire.Way way, ByteReader in, CommandWire<?> wire, int depth) throws IOException {
        if (way == CommandWire.Way.JSON) {
            return readText(in.string(), wire.reader());
        }
        DirectType sent = onAPeer;
        if (sent == null) {
            throw new BadInput("a " + type.getRawClass().getSimpleName() + " cannot travel as plain values");
        }
        Object values = wire.direct(way).read(sent, in, "");
        return readText(wire.writer().text(json -> DirectJson.write(sent, values, json)), wire.reader());
    }
}
