package io.github.retick.state.internal.report;

import io.github.retick.state.internal.types.StateSchema;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Gives names to the words that a {@code Capture} wrote into a trace. It is an interface so that a game which captures
 * nothing reaches no reflection.
 */
public interface TracedCapture {
    /** The capture that starts at the word {@code start} of {@code state}, as parts. */
    StatePart parts(NamedState state, int start);

    /** What the part has written whose length stands so many words after the capture's first; null if its names are not known. */
    @Nullable
    NamedState written(int at);

    /** What all its parts have written, in order, as far as their names are known. */
    Collection<NamedState> written();

    /** Names the words of another state, by their schema. */
    NamedState nameOther(int[] words, StateSchema schema);

    /**
     * How two captures compare.
     *
     * @param difference the first; null if their worlds are equal
     * @param otherEnd the word after the other capture
     */
    record Comparison(StateTrace.@Nullable Difference difference, int otherEnd) {}

    /** Compares it with the capture that starts at the same word of {@code other}. It lies at {@code path}. */
    Comparison compare(NamedState state, int start, StatePath path, int[] other);
}
