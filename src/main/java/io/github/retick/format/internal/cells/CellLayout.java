package io.github.retick.format.internal.cells;

import io.github.retick.format.internal.JsonOutput;
import java.util.ArrayList;
import java.util.List;

/**
 * How some commands lie in columns.
 *
 * @param template their JSON with the kind of a column in place of each value, such as {@code {"amount":"int"}}
 * @param isFixed whether every command of the type has this layout, and is read with no JSON between
 */
public record CellLayout(String template, List<ColumnKind> kinds, boolean isFixed) {
    /** That of a command which is stored as one value. */
    public static final CellLayout WHOLE = new Builder().begin(ColumnKind.JSON).build(false);

    /** Takes the parts of a template in the order of its text. */
    public static final class Builder {
        private final StringBuilder template = new StringBuilder();
        private final List<ColumnKind> kinds = new ArrayList<>();

        /** The number of columns so far. */
        public int width() {
            return kinds.size();
        }

        public Builder begin(ColumnKind kind) {
            if (kind == ColumnKind.OBJECT) {
                template.append('{');
                return this;
            }
            kinds.add(kind);
            template.append(kind.counts() ? "[\"" : "\"").append(kind.word).append(kind.counts() ? "\"," : "\"");
            return this;
        }

        public void key(String name) {
            template.append(template.charAt(template.length() - 1) == '{' ? "" : ",");
            template.append(JsonOutput.quote(name)).append(':');
        }

        /** Only a part that holds others needs this. */
        public void end(ColumnKind kind) {
            template.append(kind == ColumnKind.OBJECT ? "}" : kind.counts() ? "]" : "");
        }

        public CellLayout build(boolean isFixed) {
            return new CellLayout(template.toString(), kinds, isFixed);
        }
    }
}
