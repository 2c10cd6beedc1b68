package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.weight.Holdings;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a restore in place needs, and the words leave out, each at the word that it belongs to: an ignored object at its
 * null, the true order of a sorted tail at its count, and the objects of a written part at its length. Immutable.
 */
public final class UnwrittenObjects {
    public static final UnwrittenObjects NONE = new UnwrittenObjects(new TreeMap<>());

    private final int[] positions;
    private final Object[] values;

    public UnwrittenObjects(SortedMap<Integer, Object> byPosition) {
        positions = new int[byPosition.size()];
        values = byPosition.values().toArray();
        int i = 0;
        for (int position : byPosition.keySet()) {
            positions[i++] = position;
        }
    }

    public @Nullable Object at(int position) {
        int index = positions.length == 0 ? -1 : Arrays.binarySearch(positions, position);
        return index < 0 ? null : values[index];
    }

    /** Gives the objects of each written part. */
    void forEachTable(Consumer<ObjectTable> action) {
        for (Object value : values) {
            if (value instanceof ObjectTable table) {
                action.accept(table);
            }
        }
    }

    public void addTo(Holdings holdings) {
        for (Object value : values) {
            if (value instanceof ObjectTable table) {
                table.addTo(holdings);
            } else {
                holdings.addIgnored(value);
            }
        }
    }

    public long bytes() {
        return 8L * positions.length;
    }
}
