/**
 * Makes ordered streams of messages out of datagrams, and knows nothing of ticks. Start at {@code Link}. The {@code PacketRouter}
 * joins the links to a transport, straight or through a {@code RelayClient}.
 */
@NullMarked
package io.github.retick.net.internal.link;

import org.jspecify.annotations.NullMarked;
