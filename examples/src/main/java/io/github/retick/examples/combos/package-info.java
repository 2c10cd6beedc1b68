/** Finds moves in a real controller log. Start at {@code CombosDemo}. */
@NullMarked
package io.github.retick.examples.combos;

import org.jspecify.annotations.NullMarked;
