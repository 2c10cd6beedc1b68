/**
 * Loads a graph from its words alone: checks them, decides which of the world's objects may be reused, and makes the rest.
 * Start at {@code GraphLoader}.
 */
@NullMarked
package io.github.retick.state.internal.capture.load;

import org.jspecify.annotations.NullMarked;
