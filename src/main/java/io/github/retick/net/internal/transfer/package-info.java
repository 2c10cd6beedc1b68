/**
 * Sends a state and settled ticks to a follower, who is a spectator or a player on the way back. {@code SpectatorFeed} is the sending
 * side, and {@code FeedReader} the receiving one.
 */
@NullMarked
package io.github.retick.net.internal.transfer;

import org.jspecify.annotations.NullMarked;
