/**
 * A Box2D game that keyframes rewind. {@code Topple} has the rules and the loop, and {@code Piece} what is recorded.
 */
@NullMarked
package io.github.retick.examples.libgdx;

import org.jspecify.annotations.NullMarked;
