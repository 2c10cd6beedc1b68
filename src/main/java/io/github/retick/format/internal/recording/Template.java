package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSource;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.mapping.FlatForm;
import io.github.retick.format.internal.mapping.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A shape as a file gives it: the JSON of a command, with a gap for each column. */
final class Template {
    final String name;
    final List<ColumnKind> kinds = new ArrayList<>();

    /** The text before each column, and then that after the last. */
    private final List<String> pieces = new ArrayList<>();
    /** The key of each column; an empty one if that is the whole command. */
    private final List<String> keys = new ArrayList<>();

    private int objects;

    Template(ByteSource in, ValueReader values) throws IOException {
        name = in.string();
        values.parse(in.string(), parser -> parse(parser, values.budget()));
    }

    /** For each column, the field of {@code form} that it fills; null unless all match in name and kind. */
    int @Nullable [] fieldsOf(FlatForm form) {
        if (objects != (form.isBare() ? 0 : 1)) {
            return null;
        }
        int[] fields = new int[kinds.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = form.indexOf(keys.get(i));
            if (fields[i] < 0
                    || ColumnKind.of(form.field(fields[i]).scalar()) != kinds.get(i)
                    || keys.indexOf(keys.get(i)) < i) {
                return null;
            }
        }
        return fields;
    }

    /** The JSON of the row that starts at {@code cells[at]}. */
    String fill(long[] cells, int at, String[][] tables, Budget budget) throws BadInput {
        StringBuilder json = new StringBuilder(pieces.get(0));
        for (int i = 0; i < kinds.size(); i++) {
            kinds.get(i).append(cells[at + i], tables[i], json);
            json.append(pieces.get(i + 1));
        }
        // A long text that many rows share is parsed for each.
        budget.decode(json.length());
        return json.toString();
    }

    private Template parse(JsonParser parser, Budget budget) throws IOException {
        StringBuilder piece = new StringBuilder();
        String key = "";
        for (JsonToken previous = null;
                previous == null || !parser.getParsingContext().inRoot(); ) {
            JsonToken token = previous == null ? parser.currentToken() : parser.nextToken();
            if (token == JsonToken.START_OBJECT) {
                piece.append('{');
                objects++;
            } else if (token == JsonToken.END_OBJECT) {
                piece.append('}');
            } else if (token == JsonToken.FIELD_NAME) {
                key = parser.currentName();
                budget.takeString(2 * key.length());
                piece.append(previous == JsonToken.START_OBJECT ? "" : ",")
                        .append(JsonOutput.quote(key))
                        .append(':');
            } else {
                kinds.add(ColumnKind.read(parser));
                keys.add(key);
                pieces.add(piece.toString());
                piece.setLength(0);
            }
            previous = token;
        }
        pieces.add(piece.toString());
        budget.take(256);
        return this;
    }
}
