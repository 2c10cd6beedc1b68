/**
 * Saves a graph. Start at {@code GraphWriter}.
 */
@NullMarked
package io.github.retick.state.internal.capture.save;

import org.jspecify.annotations.NullMarked;
