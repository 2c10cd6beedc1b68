package io.github.retick.state.internal.weight;

import org.jspecify.annotations.Nullable;

/** It is an interface, and comes from a capture's table, so that a game which captures nothing reaches no reflection. */
public interface Weigher {
    /**
     * The bytes that the table of {@code entry} keeps alive, and that of {@code next} does not.
     *
     * @param origin a table that is kept anyway, so that its objects cost nothing
     */
    long weigh(Ledger.Entry entry, Ledger.Entry next, Holdings.@Nullable Source origin);
}
