/**
 * Saves a graph, and restores it in place from the words and a table of the objects. Start at {@code GraphWriter} and
 * {@code GraphRestorer}.
 */
@NullMarked
package io.github.retick.state.internal.capture.save;

import org.jspecify.annotations.NullMarked;
