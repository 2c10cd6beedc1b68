/**
 * {@code GraphRestorer} restores in place, from the words and a table of the objects. {@code GraphLoader} has only the
 * words: it checks them, and builds such a table.
 */
@NullMarked
package io.github.retick.state.internal.capture.load;

import org.jspecify.annotations.NullMarked;
