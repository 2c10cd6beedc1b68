package io.github.retick.format.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Objects;

/**
 * Writes a document with one field to a line, and one element of each long array to a line. The layout is raw text, so
 * each value is a root value to the generator, and comes out compact.
 */
public final class JsonOutput {
    /** Writes the fields that follow {@code kind} and {@code version}. */
    public interface Body {
        void write(JsonOutput out) throws IOException;
    }

    private static final SerializableString FIRST = new SerializedString("\n    ");
    private static final SerializableString LATER = new SerializedString(",\n    ");

    private final JsonGenerator bare;
    private final JsonGenerator json;
    private boolean empty;

    private JsonOutput(JsonGenerator bare, Budget budget) {
        this.bare = bare;
        json = new MeteredGenerator(bare, budget, 0);
    }

    /** A factory whose generators print a float the same way on every JDK, and leave their streams open. */
    public static JsonFactory factory() {
        return new JsonFactoryBuilder()
                .rootValueSeparator((String) null)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
                .build();
    }

    /** Writes UTF-8, flushes the stream and leaves it open. The budget hears of all that its limits concern. */
    public static void write(OutputStream stream, FileKind kind, Budget budget, Body body) throws IOException {
        OutputStream counted = new FilterOutputStream(Objects.requireNonNull(stream, "out")) {
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                budget.decode(length);
                out.write(bytes, offset, length);
            }
        };
        try (JsonGenerator json = factory().createGenerator(counted)) {
            json.writeRaw(
                    "{\n  \"kind\": \"" + FileKind.PREFIX + kind.name() + "\",\n  \"version\": " + kind.version());
            body.write(new JsonOutput(json, budget));
            json.writeRaw("\n}\n");
        }
    }

    /** The JSON of a string. */
    public static String quote(String text) {
        StringBuilder json = new StringBuilder(text.length() + 2).append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, json);
        return json.append('"').toString();
    }

    /** A checksum as 8 hex digits, which survive a tool that reads numbers as doubles. */
    public static String hex(int checksum) {
        return Long.toHexString(Integer.toUnsignedLong(checksum) + (1L << 32)).substring(1);
    }

    /** Writes a field that is an object of strings. */
    public void strings(String name, Map<String, String> entries) throws IOException {
        field(name).writeStartObject();
        for (Map.Entry<String, String> entry : entries.entrySet()) {
            json.writeStringField(entry.getKey(), entry.getValue());
        }
        json.writeEndObject();
    }

    /** The generator without its meter, for a caller that has one of its own. */
    public JsonGenerator unmetered() {
        return bare;
    }

    /** Starts a field, whose one value the caller then writes. The name must need no escaping. */
    public JsonGenerator field(String name) throws IOException {
        json.writeRaw(",\n  \"" + name + "\": ");
        return json;
    }

    public void beginArray(String name) throws IOException {
        field(name);
        beginArray();
    }

    /** The generator, to go on with a value that has been begun. */
    public JsonGenerator value() {
        return json;
    }

    /** Starts an array inside a value. */
    public void beginArray() throws IOException {
        json.writeRaw('[');
        empty = true;
    }

    /** Starts a line for an element, which the caller then writes. */
    public JsonGenerator element() throws IOException {
        json.writeRaw(empty ? FIRST : LATER);
        empty = false;
        return json;
    }

    public void endArray() throws IOException {
        json.writeRaw(empty ? "]" : "\n  ]");
    }
}
