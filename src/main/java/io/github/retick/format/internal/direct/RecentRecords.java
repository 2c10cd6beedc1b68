package io.github.retick.format.internal.direct;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes records of their fields. Held input repeats, so one with the very fields of a recent one is that same object. */
final class RecentRecords {
    private static final int SLOT_BITS = 6;

    private final @Nullable DirectType[] types = new DirectType[1 << SLOT_BITS];
    private final @Nullable Object[] records = new Object[types.length];

    /** By field, then by slot. */
    private long[][] cells = {};

    /** By slot, then by field. */
    private @Nullable Object[][] objects = new Object[types.length][0];

    /** The fields start at {@code first}. Each has a cell, which for an object is only a hash. */
    @SuppressWarnings("ReferenceEquality") // A list that has just been read is never one of an earlier record.
    Object make(DirectType type, long[] ownCells, @Nullable Object[] ownObjects, int first, Budget budget)
            throws BadInput {
        int fields = type.parts.length;
        if (cells.length < fields) {
            cells = new long[fields][types.length];
            objects = new Object[types.length][fields];
            Arrays.fill(types, null);
        }
        long hash = fields;
        for (int i = 0; i < fields; i++) {
            hash = (hash + ownCells[first + i]) * 0x9E3779B97F4A7C15L;
        }
        int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS));
        boolean same = types[slot] == type;
        for (int i = 0; i < fields; i++) {
            if (type.parts[i].isCell) {
                same &= cells[i][slot] == ownCells[first + i];
                cells[i][slot] = ownCells[first + i];
            } else if (objects[slot][i] != ownObjects[first + i]) {
                same = false;
                objects[slot][i] = ownObjects[first + i];
            }
        }
        if (!same) {
            types[slot] = null;
            budget.take(type.access().size);
            records[slot] = type.access().make(cells, slot, objects[slot]);
            types[slot] = type;
        }
        return Objects.requireNonNull(records[slot]);
    }
}
