package io.github.retick.net;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries datagrams, which it may lose, repeat or reorder. Implement it to play over a platform's own networking, or
 * use {@link UdpTransport}. Neither method may block. Both are called from {@link PeerSession#update}, on its thread.
 *
 * @param <A> what names a peer, compared with {@code equals}. It alone decides which player a packet is from.
 */
public interface Transport<A> {
    /** Sends the buffer's remaining bytes, which are fewer than 1,200. The buffer is reused when this returns. */
    void send(A to, ByteBuffer packet);

    /**
     * Puts the next waiting datagram into the buffer, as {@code put} would, cutting one that does not fit.
     *
     * @return its sender, or null if none is waiting
     */
    @Nullable
    A receive(ByteBuffer into);
}
