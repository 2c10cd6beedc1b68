/**
 * A {@code Shape} turns the objects of one type into words, and back. Here are those for the classes of a game, with the
 * {@code BodyWriter} and {@code BodyReader} that all shapes use.
 */
@NullMarked
package io.github.retick.state.internal.capture.shapes;

import org.jspecify.annotations.NullMarked;
