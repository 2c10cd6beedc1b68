/**
 * One simulation, played by several peers that exchange only commands. Start at {@link io.github.retick.net.PeerSession}.
 */
@NullMarked
package io.github.retick.net;

import org.jspecify.annotations.NullMarked;
