/**
 * What a capture may hold, and how a type is described: the {@code Hints} of a game, and the {@code Slot}s of an object.
 */
@NullMarked
package io.github.retick.state.internal.capture.schema;

import org.jspecify.annotations.NullMarked;
