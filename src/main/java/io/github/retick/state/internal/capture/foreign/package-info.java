/**
 * The shapes of other libraries' collections. They are known by their interfaces or by name, with no dependency. Start at
 * {@code ForeignShapes}.
 */
@NullMarked
package io.github.retick.state.internal.capture.foreign;

import org.jspecify.annotations.NullMarked;
