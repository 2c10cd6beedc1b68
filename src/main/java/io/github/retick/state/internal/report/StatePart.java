package io.github.retick.state.internal.report;

import org.jspecify.annotations.Nullable;

/**
 * One piece of a state as reports see it: an object, an array, or what a part wrote. Each of its entries is a value or
 * leads to another part. Parts may be shared and may form cycles, and are compared by identity.
 */
public interface StatePart {
    /** What it is, such as {@code Unit}. */
    String type();

    /** The number of entries. */
    int size();

    /** The entries before this one have names. The rest are a sequence, whose labels shift when one is inserted. */
    int firstElement();

    /** What an entry adds to a path: {@code .hp}, {@code [3]}, or nothing. */
    String label(int entry);

    /** The part that an entry leads to, or null if it is a value. */
    @Nullable
    StatePart part(int entry);

    /** The value of an entry that leads to no part. */
    String text(int entry);

    /** The game's object, if it is known and can change. */
    default @Nullable Object identity() {
        return null;
    }

    /** Parts of one kind are compared value by value. */
    default String kind() {
        return type();
    }

    /** How many entries of the sequence make one element. */
    default int stride() {
        return 1;
    }

    /** A hash of all that an entry leads to, if that is all there is to it; otherwise 0. */
    default long hash(int entry) {
        return 0;
    }

    /** Whether the order of its elements is no content. */
    default boolean isUnordered() {
        return false;
    }

    /** Whether a game might find its elements in another order after a load, or in another process. */
    default boolean mayLoseOrder() {
        return false;
    }
}
