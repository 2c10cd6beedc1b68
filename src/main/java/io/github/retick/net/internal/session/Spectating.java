package io.github.retick.net.internal.session;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.PeerSession;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.transfer.FeedReader;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A spectator's part: it follows its host. */
final class Spectating<T> implements Role<T> {
    private final FeedReader<T> feed;

    private final MatchParts<T> match;
    private final Link host;
    private boolean hostLeft;

    Spectating(MatchParts<T> match) {
        this.match = match;
        host = match.router.links().get(0);
        feed = new FeedReader<>(match, host, tick -> match.audit.join(host, tick));
    }

    @Override
    public boolean awaits(Link link) {
        return link.player != Hello.SPECTATOR;
    }

    @Override
    public boolean isConnected() {
        return feed.hasStarted();
    }

    @Override
    public Presence presence(int player, boolean stalled, long now) {
        return feed.presence(player, now);
    }

    @Override
    public void onCheckpoint(long tick, @Nullable StateBuffer state) {
        match.audit.addOwn(tick, state);
    }

    @Override
    public void close(boolean unforeseen) {
        feed.close();
        if (unforeseen) {
            host.send(Message.Kind.BYE, new ByteSink());
        }
    }

    @Override
    public @Nullable Ending read(long now) {
        if (host.isClosedByPeer()) {
            return new Ending(PeerSession.Status.DISCONNECTED, host + " has dropped this peer");
        }
        try {
            for (Message message = next(); message != null; message = next()) {
                Ending ending = handle(message);
                if (ending != null) {
                    return ending;
                }
            }
        } catch (IOException violation) {
            host.punish(violation);
        }
        if (!feed.isFull()
                && host.silence(now)
                        > (host.isGreeted() ? match.settings.timeoutNanos() : match.settings.connectNanos())) {
            host.close(0);
        }
        if (host.isOpen() || match.loop.canAdvance() || match.loop.isFinished() || match.audit.outvotedAt() >= 0) {
            return null;
        }
        if (!host.isGreeted()) {
            return new Ending(PeerSession.Status.DISCONNECTED, match.router.describeSilence(link -> true));
        }
        return new Ending(
                hostLeft ? PeerSession.Status.FINISHED : PeerSession.Status.DISCONNECTED,
                host + (hostLeft ? " left" : " was lost") + " at tick " + match.loop.tick());
    }

    private @Nullable Message next() throws BadInput {
        return feed.isFull() ? null : host.next();
    }

    private @Nullable Ending handle(Message message) throws IOException {
        if (message.kind() == Message.Kind.BYE) {
            hostLeft = message.body().flag();
            host.close(0);
        } else if (message.kind() == Message.Kind.DESYNC) {
            match.notes.read(message.body());
        } else if (message.kind() == Message.Kind.CHECKSUM && feed.hasStarted()) {
            match.audit.receiveChecksum(host, message.body(), match.inputs.complete());
        } else {
            if (feed.hasStarted()) {
                match.audit.checkAnnounced(host, match.inputs.complete());
            }
            return feed.read(message);
        }
        return null;
    }
}
