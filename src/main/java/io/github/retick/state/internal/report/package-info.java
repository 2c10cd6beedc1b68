/**
 * Names for the words of a state, and the differences between two. {@code StateTrace} is a save that notes names. The
 * {@code NamedState} that it gives is a tree of {@code StatePart}s, which {@code StateDiff} compares. Not API.
 */
@NullMarked
package io.github.retick.state.internal.report;

import org.jspecify.annotations.NullMarked;
