package io.github.retick.net.internal.session;

import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.PeerSession;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.FrameExchange;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.membership.Welcome;
import io.github.retick.net.internal.transfer.SpectatorFeed;
import io.github.retick.state.internal.words.StateBuffer;
import org.jspecify.annotations.Nullable;

/** A member's part: it exchanges frames with the other members, and serves those who follow it. */
final class Playing<T> implements Role<T> {
    final FrameExchange<T> exchange;
    private final MatchParts<T> match;
    private final SpectatorFeed<T> feed;

    Playing(MatchParts<T> match, SpectatorFeed<T> feed, Welcome start) {
        this.match = match;
        this.feed = feed;
        exchange = new FrameExchange<>(match, start, feed::release);
        match.loop.startPredicting();
    }

    @Override
    public boolean awaits(Link link) {
        return exchange.membership.links().contains(link);
    }

    @Override
    public boolean isConnected() {
        return exchange.membership.links().stream().allMatch(Link::isGreeted);
    }

    @Override
    public Presence presence(int player, boolean stalled, long now) {
        Link link = match.router.link(player);
        boolean quiet = link.silence(now) > Link.QUIET;
        if (!awaits(link)) {
            return link.isOpen() && link.isGreeted() && !quiet ? Presence.RETURNING : Presence.GONE;
        }
        if (!link.isGreeted()) {
            return Presence.CONNECTING;
        }
        if (quiet || (stalled && match.inputs.term(player).end() <= match.inputs.complete())) {
            return Presence.LAGGING;
        }
        return match.loop.absences().has(player) ? Presence.RETURNING : Presence.PLAYING;
    }

    @Override
    public @Nullable Ending read(long now) {
        String out = exchange.read(now);
        boolean alone = out != null || exchange.membership.links().isEmpty();
        if (alone && match.router.links().stream().noneMatch(link -> link.player >= 0 && link.isGreeted())) {
            out = match.router.describeSilence(link -> true);
        }
        feed.serve(exchange.membership, now);
        return out == null ? null : new Ending(PeerSession.Status.DISCONNECTED, out);
    }

    @Override
    public void onCheckpoint(long tick, @Nullable StateBuffer state) {
        match.audit.addOwn(tick, state);
    }

    @Override
    public void close(boolean unforeseen) {
        if (unforeseen) {
            exchange.membership.links().forEach(link -> link.send(Message.Kind.BYE, new ByteSink()));
        }
    }
}
