/**
 * One simulation, played by several peers that exchange only commands. Start at {@link io.github.retick.net.PeerSession}. A
 * {@link io.github.retick.net.Relay} joins players who cannot reach each other, and a {@link io.github.retick.net.SimulatedNetwork} tests a game.
 */
@NullMarked
package io.github.retick.net;

import org.jspecify.annotations.NullMarked;
