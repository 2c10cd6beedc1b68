package io.github.retick.format.internal.snapshot;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.RecordingFormatException;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value in memory, since its keys may come in any order and its references lead anywhere. Each value within it is a
 * number: they count from 0 in the order of the text. It remembers the last that was looked at, which is where an error lies.
 */
final class JsonTree {
    private static final List<JsonToken> TOKENS = Arrays.asList(JsonToken.values());
    private static final int PAGE = 1 << 10;
    private static final int MAX_COLUMN = (1 << 27) - 1;
    private static final int MAX_PATH = 300;

    // The cells of a value. A container has its end where any other value has the start of its text.
    private static final int LINE = 0;
    private static final int COLUMN_AND_TOKEN = 1;
    private static final int KEY = 2;
    private static final int PARENT = 3;
    private static final int START_OR_END = 4;
    private static final int LENGTH = 5;
    private static final int CELLS = 6;

    private final List<int[]> pages = new ArrayList<>();
    private final List<String> keys = new ArrayList<>();
    private final StringBuilder texts = new StringBuilder();
    private int size;
    private int current;

    /** Reads the value that the input stands on. */
    JsonTree(JsonInput in) throws IOException {
        JsonParser parser = in.parser();
        Map<String, Integer> known = new HashMap<>();
        int parent = -1;
        int key = -1;
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            if (token == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                key = known.computeIfAbsent(name, unseen -> keys.size());
                if (key == keys.size()) {
                    // It is in three tables: the parser's, this one, and that of its object.
                    in.budget().take(200 + 4L * name.length());
                    keys.add(name);
                }
                continue;
            } else if (token.isStructEnd()) {
                set(parent, START_OR_END, size);
                parent = parent(parent);
            } else {
                add(in, token, parent, key);
                parent = token.isStructStart() ? size - 1 : parent;
            }
            key = -1;
            if (parent < 0) {
                return;
            }
        }
    }

    int size() {
        return size;
    }

    /** Makes this the value that an error is about. */
    JsonTree at(int value) {
        current = value;
        return this;
    }

    JsonToken token(int value) {
        current = value;
        return TOKENS.get(get(value, COLUMN_AND_TOKEN) & 15);
    }

    /** Empty for a container. */
    String text(int value) {
        int start = get(value, START_OR_END);
        return token(value).isStructStart() ? "" : texts.substring(start, start + get(value, LENGTH));
    }

    String string(int value) throws BadInput {
        require(value, JsonToken.VALUE_STRING, "a string");
        return text(value);
    }

    /** Null unless it lies in an object. */
    @Nullable
    String key(int value) {
        return get(value, KEY) < 0 ? null : keys.get(get(value, KEY));
    }

    /** -1 for the root. */
    int parent(int value) {
        return get(value, PARENT);
    }

    int line(int value) {
        return get(value, LINE);
    }

    /** The value after this one and all that it holds. */
    int end(int value) {
        return TOKENS.get(get(value, COLUMN_AND_TOKEN) & 15).isStructStart() ? get(value, START_OR_END) : value + 1;
    }

    /** The length of an array. Its first element is the next value, and each further one starts at the {@link #end} of the last. */
    int length(int array) throws BadInput {
        require(array, JsonToken.START_ARRAY, "an array");
        int length = 0;
        for (int element = array + 1; element < end(array); element = end(element)) {
            length++;
        }
        return length;
    }

    Map<String, Integer> fields(int object) throws BadInput {
        require(object, JsonToken.START_OBJECT, "an object");
        Map<String, Integer> fields = new LinkedHashMap<>();
        for (int field = object + 1; field < end(object); field = end(field)) {
            fields.put(Objects.requireNonNull(key(field)), field);
        }
        return fields;
    }

    /** Refuses any key but the known ones and the marks. */
    void requireOnly(Map<String, Integer> fields, Set<String> known, String... marks) throws BadInput {
        for (Map.Entry<String, Integer> field : fields.entrySet()) {
            if (!known.contains(field.getKey()) && !Arrays.asList(marks).contains(field.getKey())) {
                current = field.getValue();
                throw BadInput.unknownField(field.getKey(), known);
            }
        }
    }

    int field(int object, Map<String, Integer> fields, String key) throws BadInput {
        Integer value = fields.get(key);
        if (value == null) {
            current = object;
            throw BadInput.missingField(key);
        }
        return value;
    }

    BadInput expected(String wanted, int value) {
        String found = switch (token(value)) {
            case START_OBJECT -> "an object";
            case START_ARRAY -> "an array";
            case VALUE_STRING -> "the string " + Text.quote(text(value));
            default -> Text.show(text(value));
        };
        return new BadInput("expected " + wanted + ", but found " + found);
    }

    /** Gives a problem the line and the path of the value that was looked at last. */
    RecordingFormatException locate(String source, BadInput problem) {
        StringBuilder path = new StringBuilder();
        int value = current;
        for (; value > 0 && path.length() < MAX_PATH; value = parent(value)) {
            String key = key(value);
            int index = 0;
            for (int sibling = parent(value) + 1; key == null && sibling < value; sibling = end(sibling)) {
                index++;
            }
            path.insert(0, key == null ? "[" + index + "]" : key.equals(Keys.VALUE) ? "" : "." + Text.show(key));
        }
        return new RecordingFormatException(
                source,
                line(current),
                get(current, COLUMN_AND_TOKEN) >>> 4,
                "at " + (value == 0 ? "state" : "..") + path + ": " + problem.getMessage(),
                problem);
    }

    private void require(int value, JsonToken token, String wanted) throws BadInput {
        if (token(value) != token) {
            throw expected(wanted, value);
        }
    }

    private void add(JsonInput in, JsonToken token, int parent, int key) throws IOException {
        if (size % PAGE == 0) {
            in.budget().take(4L * CELLS * PAGE);
            pages.add(new int[CELLS * PAGE]);
        }
        JsonLocation place = in.parser().currentTokenLocation();
        int value = size++;
        set(value, LINE, place.getLineNr());
        set(value, COLUMN_AND_TOKEN, (Math.min(place.getColumnNr(), MAX_COLUMN) << 4) | TOKENS.indexOf(token));
        set(value, KEY, key);
        set(value, PARENT, parent);
        if (token.isScalarValue()) {
            String text = in.parser().getText();
            // A buffer that doubles, and the one that it is copied from.
            in.budget().take(6L * text.length());
            if (text.length() > StateBuffer.MAX_WORDS - texts.length()) {
                throw new BadInput("the state has more text than a reader can hold. Save it in binary");
            }
            set(value, START_OR_END, texts.length());
            set(value, LENGTH, text.length());
            texts.append(text);
        }
    }

    private int get(int value, int cell) {
        return pages.get(value / PAGE)[value % PAGE * CELLS + cell];
    }

    private void set(int value, int cell, int content) {
        pages.get(value / PAGE)[value % PAGE * CELLS + cell] = content;
    }
}
