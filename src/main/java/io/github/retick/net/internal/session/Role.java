package io.github.retick.net.internal.session;

import io.github.retick.net.PeerSession;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.state.internal.words.StateBuffer;
import org.jspecify.annotations.Nullable;

/** What a peer is in a match. A player on the way back becomes a member, and no other role changes. */
sealed interface Role<T> permits Playing, Spectating, Rejoin {
    /** Whether this peer cannot go on unless the one at the end of a link agrees with it in the handshake. */
    boolean awaits(Link link);

    /** Whether all who are waited for have answered, and this peer has its place. */
    boolean isConnected();

    /** How another player stands. This peer is {@code stalled} if it has waited for a tick for a noticeable time. */
    PeerSession.Presence presence(int player, boolean stalled, long now);

    /** Acts on the messages that have come, and on silence. Returns how the session is to end, if it is. */
    @Nullable
    Ending read(long now);

    /** Hears that a state is confirmed, and is due for comparison. The buffer is null in a game without a state. */
    void onCheckpoint(long tick, @Nullable StateBuffer state);

    /** Lets go of what it holds. If the others cannot tell for themselves that this peer stops, it is {@code unforeseen}. */
    void close(boolean unforeseen);
}
