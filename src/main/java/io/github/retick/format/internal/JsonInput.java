package io.github.retick.format.internal;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.RecordingFormatException;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pass of strict reading over a JSON document, in any Unicode encoding. A method that reads a value reads the one
 * that the input stands on, which is where {@link Fields#next} and {@link #nextElement} leave it.
 */
public final class JsonInput {
    /** Reads from a document. A {@link BadInput} or {@link IllegalArgumentException} from it gets the current place. */
    public interface Body<R> {
        R read(JsonInput in) throws IOException;
    }

    private static final int SMALL = 64;
    private static final Pattern HEX = Pattern.compile("[0-9a-fA-F]{8}");

    private final JsonParser parser;
    private final Budget budget;

    public JsonInput(JsonParser parser, Budget budget) {
        this.parser = parser;
        this.budget = budget;
    }

    /** Reads text that must be one JSON value and no more. What is wrong comes out as a {@link BadInput}. */
    public static <R> R parse(String json, Budget budget, Body<R> body) throws IOException {
        try (JsonParser parser = budget.parsers().createParser(json)) {
            try {
                if (parser.nextToken() == null) {
                    throw new BadInput("a value is empty");
                }
                JsonInput in = new JsonInput(parser, budget);
                R result = body.read(in);
                in.end();
                return result;
            } catch (JsonProcessingException problem) {
                throw new BadInput(JsonProblems.describe(problem, parser, budget), problem);
            }
        }
    }

    /** Reads as far as the fields {@code kind} and {@code version}, in a pass of its own, and returns the version. */
    public static int checkEnvelope(RewindableInput source, FileKind kind) throws IOException {
        return pass(source, false, in -> {
            boolean named = false;
            long version = -1;
            if (!in.parser.hasToken(JsonToken.START_OBJECT)) {
                throw source.error("this is not a " + kind.name() + " file: it does not start with {", null);
            }
            while (!named || version < 0) {
                String key = in.parser.nextFieldName();
                if (key == null) {
                    throw new BadInput("this is not a " + kind.name() + " file: the field \""
                            + (named ? "version" : "kind") + "\" is missing");
                }
                in.parser.nextToken();
                if (key.equals("kind")) {
                    kind.checkName(in.text());
                    named = true;
                } else if (key.equals("version")) {
                    version = in.whole(0, Integer.MAX_VALUE);
                } else {
                    in.budget.takeString(key.length());
                    in.skip();
                }
            }
            kind.checkVersion(version);
            return (int) version;
        });
    }

    /** Runs {@code body} from the first token, and turns whatever is wrong into a {@link RecordingFormatException}. */
    public static <R> R pass(RewindableInput source, boolean last, Body<R> body) throws IOException {
        InputStream stream = source.open(last);
        JsonParser parser;
        try {
            parser = source.budget().parsers().createParser(stream);
        } catch (BadInput | java.io.CharConversionException problem) {
            throw source.error(String.valueOf(problem.getMessage()), problem);
        }
        try {
            if (parser.nextToken() == null) {
                throw source.error("the file is empty", null);
            }
            return body.read(new JsonInput(parser, source.budget()));
        } catch (BadInput
                | JsonProcessingException
                | java.io.CharConversionException
                | IllegalArgumentException problem) {
            JsonLocation at = problem instanceof JsonParseException syntax && syntax.getLocation() != null
                    ? syntax.getLocation()
                    : parser.currentTokenLocation();
            boolean cut = source.atEnd() && !parser.getParsingContext().inRoot();
            String text = cut ? "the file is cut short" : JsonProblems.describe(problem, parser, source.budget());
            throw new RecordingFormatException(source.name(), at.getLineNr(), at.getColumnNr(), text, problem);
        } finally {
            parser.close();
        }
    }

    public JsonParser parser() {
        return parser;
    }

    public Budget budget() {
        return budget;
    }

    /** Starts on an object that must have each of these fields once, in any order, and no other. */
    public Fields fields(String... names) throws IOException {
        return fields(names.length, Arrays.asList(names));
    }

    /** The same, where only the first names are required. */
    public Fields fields(int required, List<String> names) throws IOException {
        JsonValues.require(parser, JsonToken.START_OBJECT, "an object");
        return new Fields(required, names);
    }

    /** Reads an object with free keys, keeping their order. */
    public <V> Map<String, V> map(Body<V> value) throws IOException {
        JsonValues.require(parser, JsonToken.START_OBJECT, "an object");
        Map<String, V> map = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {

            budget.takeString(key.length());
            parser.nextToken();
            map.put(key, value.read(this));
        }
        return map;
    }

    public void beginArray() throws IOException {
        JsonValues.require(parser, JsonToken.START_ARRAY, "an array");
    }

    /** Moves to the next element, or returns false at the end of the array. */
    public boolean nextElement() throws IOException {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    public boolean isNull() {
        return parser.hasToken(JsonToken.VALUE_NULL);
    }

    public long whole(long min, long max) throws IOException {
        return JsonValues.whole(parser, min, max);
    }

    public float single() throws IOException {
        return JsonValues.single(parser);
    }

    public boolean bool() throws IOException {
        return JsonValues.bool(parser);
    }

    /** Reads a string, and counts it against the memory limit. */
    public String text() throws IOException {
        JsonValues.require(parser, JsonToken.VALUE_STRING, "a string");
        String text = parser.getText();
        budget.takeString(text.length());
        return text;
    }

    /** Reads what {@link JsonOutput#hex} wrote. */
    public int checksum() throws IOException {
        if (!parser.hasToken(JsonToken.VALUE_STRING)
                || !HEX.matcher(parser.getText()).matches()) {
            throw JsonValues.expected("a string of 8 hex digits", parser);
        }
        return (int) Long.parseLong(parser.getText(), 16);
    }

    /** Reads base64 of any length that the memory limit allows. */
    public byte[] bytes() throws IOException {
        JsonValues.require(parser, JsonToken.VALUE_STRING, "a string of base64");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        parser.readBinaryValue(new FilterOutputStream(bytes) {
            @Override
            public void write(byte[] from, int offset, int length) throws IOException {
                // A buffer that doubles, and its final copy.
                budget.take(3L * length);
                bytes.write(from, offset, length);
            }
        });
        budget.take(-2L * bytes.size());
        return bytes.toByteArray();
    }

    /** Passes over a value. The parser keeps the keys that it meets, so long or many ones count as memory. */
    public void skip() throws IOException {
        long held = 0;
        for (int depth = parser.currentToken().isStructStart() ? 1 : 0; depth > 0; ) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.FIELD_NAME) {
                int length = parser.currentName().length();
                if (length > SMALL || parser.getParsingContext().getCurrentIndex() > SMALL) {
                    held += 96 + 2L * length;
                    budget.take(96 + 2L * length);
                }
            } else if (token.isStructStart()) {
                depth++;
            } else if (token.isStructEnd()) {
                depth--;
            }
        }
        budget.take(-held);
    }

    /** Checks that nothing follows the document. */
    public void end() throws IOException {
        try {
            if (parser.nextToken() != null) {
                throw new BadInput("there is text after the end of the document");
            }
        } catch (JsonParseException garbage) {
            throw new BadInput("there is text after the end of the document", garbage);
        }
    }

    /** The fields of one object, of which there may be at most 64. */
    public final class Fields {
        private final List<String> names;
        private final int required;
        private long seen;

        private Fields(int required, List<String> names) {
            this.required = required;
            this.names = names;
        }

        /** Moves to the value of the next field and returns its name, or null at the end of a complete object. */
        public @Nullable String next() throws IOException {
            String name = parser.nextFieldName();
            if (name == null) {
                if (!hasFirst(required)) {
                    throw BadInput.missingField(names.get(Long.numberOfTrailingZeros(~seen)));
                }
                return null;
            }
            int index = names.indexOf(name);
            if (index < 0) {
                throw BadInput.unknownField(name, names);
            }

            seen |= 1L << index;
            parser.nextToken();
            return name;
        }

        /** Whether the first {@code count} of the names have all been met. */
        public boolean hasFirst(int count) {
            return Long.numberOfTrailingZeros(~seen) >= count;
        }
    }
}
