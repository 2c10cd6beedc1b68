/**
 * A game as the library sees it, and what keeps one deterministic. Start at {@link io.github.retick.sim.Simulation}.
 */
@NullMarked
package io.github.retick.sim;

import org.jspecify.annotations.NullMarked;
