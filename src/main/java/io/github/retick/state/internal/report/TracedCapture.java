package io.github.retick.state.internal.report;

import org.jspecify.annotations.Nullable;

/**
 * Gives names to the words that a {@code Capture} wrote into a trace. It is an interface so that a game which captures
 * nothing reaches no reflection.
 */
public interface TracedCapture {
    /** The capture that starts at the word {@code start} of {@code state}, as parts. */
    StatePart parts(NamedState state, int start);

    /** Names the word {@code at}, the first in which {@code other} differs. The capture itself lies at {@code path}. */
    StateTrace.@Nullable Difference difference(NamedState state, int start, StatePath path, int at, int[] other);
}
