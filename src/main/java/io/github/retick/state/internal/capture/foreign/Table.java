package io.github.retick.state.internal.capture.foreign;

import org.jspecify.annotations.Nullable;

/** The entries of a class that keeps them in arrays of its own. Those of a map are its keys and values in turn. */
interface Table {
    @Nullable
    Object[] entries(Object table);

    /** Places the entries anew if it does not find them all, as it will not if their hash codes are of another process. */
    void mend(Object table, @Nullable Object[] entries);
}
