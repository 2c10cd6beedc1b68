/**
 * Finds the shape of an object, or of a name in a state. Start at {@code Shapes}.
 */
@NullMarked
package io.github.retick.state.internal.capture.catalog;

import org.jspecify.annotations.NullMarked;
