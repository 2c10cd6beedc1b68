package io.github.retick.format.internal.direct;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.cells.CellLayout;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.cells.ColumnKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes values apart into the cells of a binary file. {@link DirectColumns} makes them again. */
public final class DirectCells {
    private DirectCells() {}

    /** The one layout that all commands of the type have. */
    public static CellLayout layout(DirectType type) {
        CellLayout.Builder layout = new CellLayout.Builder();
        describe(type, layout);
        return layout.build(true);
    }

    /** Adds a value, other than null, to the columns from {@code column} on. It stops early if the row overflows. */
    public static void add(DirectType type, Object value, int column, CellRow row, Budget budget) throws BadInput {
        switch (type.kind) {
            case ENUM -> row.addText(column, type.names.get(type.ordinal(value)));
            case CHAR, STRING -> {
                String text = type.kind == Kind.CHAR ? ((Character) value).toString() : (String) value;
                budget.checkString(text.length());
                row.addText(column, text);
                row.spelt += text.length();
            }
            case LIST -> {
                int length = 0;
                for (Object element : (List<?>) value) {
                    if (row.overflows()) {
                        return;
                    }
                    addPart(type.parts[0], element, column + 1, row, budget);
                    length++;
                }
                row.add(column, length);
            }
            case RECORD -> {
                // Each column has an order of its own. So the primitives may come first, before a part needs the room.
                type.access().take(value, row.fields);
                row.addFields(type.cellFields, type.offsets, column);
                for (int i : type.objectFields) {
                    addPart(type.parts[i], type.field(value, i), column + type.offsets[i], row, budget);
                }
            }
            default -> row.add(column, type.kind.cell(value));
        }
    }

    private static void addPart(DirectType type, @Nullable Object value, int column, CellRow row, Budget budget)
            throws BadInput {
        boolean flagged = type.hasNullColumn();
        if (flagged) {
            row.add(column, value == null ? 0 : 1);
        }
        if (value != null) {
            add(type, value, flagged ? column + 1 : column, row, budget);
        } else if (!flagged) {
            row.addText(column, null);
        }
    }

    private static void describe(DirectType type, CellLayout.Builder layout) {
        layout.begin(type.kind.column);
        for (int n = 0; n < type.parts.length; n++) {
            int i = type.kind == Kind.RECORD ? type.written[n] : n;
            if (type.kind == Kind.RECORD) {
                layout.key(type.names.get(i));
            }
            if (type.parts[i].hasNullColumn()) {
                layout.begin(ColumnKind.NULLABLE);
                describe(type.parts[i], layout);
                layout.end(ColumnKind.NULLABLE);
            } else {
                describe(type.parts[i], layout);
            }
        }
        layout.end(type.kind.column);
    }
}
