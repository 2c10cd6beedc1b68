package io.github.retick.net;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams, which it may lose, repeat or reorder. Implement it to play over a platform's own networking, or
 * use {@link UdpTransport}. No method may block. All are called on the thread of the session or the relay that uses it.
 *
 * @param <A> what names a peer, compared with {@code equals}. It decides which player a packet is from, unless that player has
 *     fallen silent and goes on from another.
 */
public interface Transport<A> {
    /** Sends the buffer's remaining bytes, which are fewer than 1,200. The buffer is reused when this returns.
     * A packet that cannot be sent is lost; an exception ends the session. */
    void send(A to, ByteBuffer packet);

    /**
     * Puts the next waiting datagram into the buffer, as {@code put} would, cutting one that does not fit.
     *
     * @return its sender, or null if none is waiting
     */
    @Nullable
    A receive(ByteBuffer into);

    /** Says why the last packet for an address could not be sent, or null if it could. A connection that fails gives it as its reason. */
    default @Nullable String sendFailure(A to) {
        return null;
    }
}
