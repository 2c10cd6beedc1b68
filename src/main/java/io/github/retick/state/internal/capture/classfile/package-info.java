/**
 * What only a game's class files can tell: what is assigned to a field, and where a lambda is made. Start at
 * {@code FieldOrigins}, or at {@code Making} for how an array or a collection is made.
 */
@NullMarked
package io.github.retick.state.internal.capture.classfile;

import org.jspecify.annotations.NullMarked;
