package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import io.github.retick.format.internal.JsonOutput;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.cells.ColumnKind;
import java.io.IOException;

/** Takes a command's JSON apart: each value that is not an object becomes a cell. */
final class JsonCells {
    private JsonCells() {}

    static CellLayout takeApart(ValueWriter.Content command, CellRow row, ValueWriter values) throws IOException {
        row.clear();
        CellLayout.Builder layout = new CellLayout.Builder();
        try (TokenBuffer tokens = new TokenBuffer(null, false)) {
            command.writeTo(tokens);
            JsonParser parser = tokens.asParser();
            while (layout.width() < CellRow.MAX_COLUMNS && parser.nextToken() != null) {
                switch (parser.currentToken()) {
                    case START_OBJECT -> layout.begin(ColumnKind.OBJECT);
                    case END_OBJECT -> layout.end(ColumnKind.OBJECT);
                    case FIELD_NAME -> layout.key(parser.currentName());
                    default -> layout.begin(add(parser, layout.width(), row, values));
                }
            }
        }
        return layout.width() < CellRow.MAX_COLUMNS ? layout.build(false) : row.setWhole(values.text(command));
    }

    private static ColumnKind add(JsonParser parser, int column, CellRow row, ValueWriter values) throws IOException {
        JsonToken token = parser.currentToken();
        ColumnKind kind = switch (token.isNumeric() ? parser.getNumberType() : JsonParser.NumberType.BIG_DECIMAL) {
            case INT, LONG -> ColumnKind.INT;
            case FLOAT -> ColumnKind.FLOAT;
            case DOUBLE -> ColumnKind.DOUBLE;
            default -> token.isBoolean() ? ColumnKind.BOOL : ColumnKind.JSON;
        };
        switch (kind) {
            case BOOL -> row.add(column, token == JsonToken.VALUE_TRUE ? 1 : 0);
            case INT -> row.add(column, parser.getLongValue());
            case FLOAT -> row.add(column, Float.floatToIntBits(parser.getFloatValue()));
            case DOUBLE -> row.add(column, Double.doubleToLongBits(parser.getDoubleValue()));
            default ->
                row.addText(
                        column,
                        token == JsonToken.VALUE_STRING
                                ? JsonOutput.quote(parser.getText())
                                : values.unmeteredText(json -> json.copyCurrentStructure(parser)));
        }
        return kind;
    }
}
