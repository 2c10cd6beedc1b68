package io.github.retick.format.internal.cells;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.util.Locale;

/** What a column of a command's values holds. A shape names it in lower case. */
public enum ColumnKind {
    BOOL(0, 1),
    INT(Long.MIN_VALUE, Long.MAX_VALUE),
    FLOAT(Integer.MIN_VALUE, Integer.MAX_VALUE),
    DOUBLE(Long.MIN_VALUE, Long.MAX_VALUE),
    /** Any other value, as the index of its JSON in the column's table. */
    JSON(0, Integer.MAX_VALUE),
    /** The length of a list. The columns inside it have a cell for each element. */
    LIST(0, Integer.MAX_VALUE),
    /** 0 for null. The columns inside it have a cell for each 1. */
    NULLABLE(0, 1),
    /** No column, but the part of a template that has fields. */
    OBJECT(0, 0);

    final long min;
    final long max;
    final String word = name().toLowerCase(Locale.ROOT);

    ColumnKind(long min, long max) {
        this.min = min;
        this.max = max;
    }

    /** Whether its cells say how many the columns inside it have. A template has it as <code>["list",...]</code>. */
    boolean counts() {
        return this == LIST || this == NULLABLE;
    }

    static ColumnKind read(JsonParser parser, boolean counts) throws IOException {
        for (ColumnKind kind : values()) {
            if (kind != OBJECT && kind.counts() == counts && kind.word.equals(parser.getText())) {
                return kind;
            }
        }
        throw JsonValues.expected("the kind of a column", parser);
    }

    /** Appends the JSON that a cell stands for. */
    void append(long cell, String[] table, StringBuilder json) {
        switch (this) {
            case BOOL -> json.append(cell != 0);
            case INT -> json.append(cell);
            case FLOAT -> appendReal(NumberOutput.toString(Float.intBitsToFloat((int) cell), true), json);
            case DOUBLE -> appendReal(NumberOutput.toString(Double.longBitsToDouble(cell), true), json);
            default -> json.append(table[(int) cell]);
        }
    }

    private static void appendReal(String text, StringBuilder json) {
        json.append(Character.isDigit(text.charAt(text.length() - 1)) ? text : '"' + text + '"');
    }
}
