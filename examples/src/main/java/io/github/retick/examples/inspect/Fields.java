package io.github.retick.examples.inspect;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import io.github.retick.format.RecordingFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** Takes a command apart. A field of a field is {@code at.x}, and a command that is no object, such as an enum, is {@code value}. */
final class Fields {
    private static final JsonFactory JSON = new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();

    /** Takes a field, with its value as it is shown, which for a string is without JSON's quotes, and for null is empty. */
    interface Visitor {
        void accept(String path, String value, boolean isText);
    }

    private final String json;
    private final boolean intoArrays;
    private final Visitor visitor;

    private Fields(String json, boolean intoArrays, Visitor visitor) {
        this.json = json;
        this.intoArrays = intoArrays;
        this.visitor = visitor;
    }

    /** With {@code intoArrays} an element is a field, such as {@code axes[1]}. Without, an array is its JSON. */
    static void split(RecordingFile.Command command, boolean intoArrays, Visitor visitor) {
        try (JsonParser parser = JSON.createParser(command.json().toCharArray())) {
            parser.nextToken();
            new Fields(command.json(), intoArrays, visitor).split(parser, null);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private void split(JsonParser parser, @Nullable String path) throws IOException {
        String field = path == null ? "value" : path;
        if (parser.isExpectedStartObjectToken()) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                String step = name.replace("\\", "\\\\").replace(".", "\\.");
                split(parser, path == null ? step : path + "." + step);
            }
        } else if (parser.isExpectedStartArrayToken() && intoArrays) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                split(parser, field + "[" + index + "]");
            }
        } else if (parser.isExpectedStartArrayToken()) {
            int start = (int) parser.currentLocation().getCharOffset() - 1;
            int end = (int) parser.skipChildren().currentLocation().getCharOffset();
            visitor.accept(field, json.substring(start, end), true);
        } else {
            visitor.accept(
                    field,
                    parser.hasToken(JsonToken.VALUE_NULL) ? "" : parser.getText(),
                    parser.hasToken(JsonToken.VALUE_STRING));
        }
    }
}
