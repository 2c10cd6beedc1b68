package io.github.retick.format.internal.cells;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A shape as a file gives it: the JSON of a command, with a column for each value. */
public final class ShapeTemplate {
    /**
     * One value of the template.
     *
     * @param column -1 for an object, which has none
     * @param keys of an object's parts
     * @param labels the same in JSON
     * @param parts an object's fields, or the one part that a list or a nullable value holds
     */
    public record Part(ColumnKind kind, int column, List<String> keys, List<String> labels, List<Part> parts) {}

    public final String name;
    public final Part root;

    final List<ColumnKind> kinds = new ArrayList<>();

    /** For each column, the one whose cells add up to its length; or -1 if it has a cell for each command. */
    final List<Integer> counters = new ArrayList<>();

    public ShapeTemplate(ByteReader in, Budget budget) throws IOException {
        name = in.string();
        int length = in.count();
        budget.take(56 + 2L * length + 256);
        root = JsonInput.parse(in.chars(length), budget, json -> parse(json.parser(), -1, budget));
    }

    private Part parse(JsonParser parser, int counter, Budget budget) throws IOException {
        List<String> none = Collections.emptyList();
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            Part object = new Part(ColumnKind.OBJECT, -1, new ArrayList<>(1), new ArrayList<>(1), new ArrayList<>(1));
            for (String key; (key = parser.nextFieldName()) != null; ) {
                budget.take(56 + 4L * key.length());
                object.keys.add(key);
                object.labels.add(JsonOutput.quote(key));
                parser.nextToken();
                object.parts.add(parse(parser, counter, budget));
            }
            return object;
        }
        boolean counts = parser.hasToken(JsonToken.START_ARRAY);
        if (counts) {
            budget.take(64);
            parser.nextToken();
        }
        ColumnKind kind = ColumnKind.read(parser, counts);
        int column = kinds.size();
        kinds.add(kind);
        counters.add(counter);
        if (!counts) {
            return new Part(kind, column, none, none, Collections.emptyList());
        }
        parser.nextToken();
        Part inner = parse(parser, column, budget);
        if (parser.nextToken() != JsonToken.END_ARRAY) {
            throw JsonValues.expected("nothing more after the template of a " + kind.word, parser);
        }
        return new Part(kind, column, none, none, Collections.singletonList(inner));
    }
}
