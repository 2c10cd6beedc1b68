package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import org.jspecify.annotations.Nullable;

/** The entries of a class that keeps them in a structure of its own. Those of a map are its keys and values in turn. */
interface Table {
    /** What a checksum calls it. */
    String kind();

    /** Whether each entry is a pair. */
    boolean isMap();

    /** It is {@code KEPT} if the order is part of its contract, and so content. */
    Shape.Order order();

    Shape.Hashing hashing();

    @Nullable
    Object[] entries(Object table);

    /**
     * Places the entries anew if it does not find them all, as it will not if their hash codes are of another process.
     * The fields come from bytes, so it must end whatever they hold.
     */
    void mend(Object table, @Nullable Object[] entries);

    static void requireIntact(boolean intact) {
        if (!intact) {
            throw new Refusal("its table is damaged");
        }
    }
}
