package io.github.retick.net.internal.session;

import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.PeerSession;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.membership.Welcome;
import io.github.retick.net.internal.transfer.FeedReader;
import io.github.retick.net.internal.transfer.SpectatorFeed;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a player to return. It follows the first member that offers, matches a checksum of every member, and says that it is
 * ready. That member's frame admits it, and each member sends a {@link Welcome}. Whatever goes wrong on the way, the attempt is given
 * up for a new one, which the members take for the end of this.
 */
final class Rejoin<T> implements Role<T> {

    /** The silence after which it tries another member. */
    private static final long PATIENCE = 2_000_000_000;

    private static final int KEPT_CHECKSUMS = 2048;

    /** What has come from one other player. */
    private static final class Peer {
        @Nullable
        Link link;

        @Nullable
        Welcome welcome;

        long checksumTick = -1;
        int checksum;

        // The newest, which is next once that one has been compared.
        long latestTick = -1;
        int latest;

        long comparedTick = -1;
        boolean matched;
    }

    private final MatchParts<T> match;
    private final LongConsumer onStarted;
    private final List<Peer> peers = new ArrayList<>();
    private final NavigableMap<Long, Integer> own = new TreeMap<>();
    private final ByteSink body = new ByteSink();
    private @Nullable FeedReader<T> feed;
    private @Nullable Welcome welcome;
    private @Nullable String failure;
    private @Nullable Ending mismatch;
    private int members;
    private long reported = -1;
    private int reportedMatches;
    private long progressAt = -1;

    Rejoin(MatchParts<T> match, LongConsumer onStarted) {
        this.onStarted = onStarted;
        this.match = match;
        while (peers.size() < match.settings.players()) {
            peers.add(new Peer());
        }
    }

    boolean hasState() {
        return feed != null && feed.hasStarted();
    }

    /** Whether the sponsor has had the present state too, or has already let this peer in, after which it sends no more of the past. */
    boolean isVouchedFor() {
        Peer sponsor = peers.get(Objects.requireNonNull(feed).link.player);
        return sponsor.welcome != null || (sponsor.matched && sponsor.comparedTick == match.loop.confirmed());
    }

    /** Why this attempt has failed, so that another is due; or null. */
    @Nullable
    String failure() {
        return failure;
    }

    /** What all members have said, once they have, and the world has reached its tick. */
    @Nullable
    Welcome agreed() {
        boolean all = welcome != null && failure == null && hasState() && match.loop.confirmed() == welcome.tick();
        for (int player = 0; all && player < peers.size(); player++) {
            all = !PlayerSets.has(needed(), player) || peers.get(player).welcome != null;
        }
        return all ? welcome : null;
    }

    @Override
    public boolean awaits(Link link) {
        return link.player != Hello.SPECTATOR;
    }

    @Override
    public boolean isConnected() {
        return false;
    }

    @Override
    public Presence presence(int player, boolean stalled, long now) {
        return feed == null ? Presence.CONNECTING : feed.presence(player, now);
    }

    @Override
    public void onCheckpoint(long tick, @Nullable StateBuffer state) {
        own.put(tick, Objects.requireNonNull(state).checksum());
        if (own.size() > KEPT_CHECKSUMS) {
            own.pollFirstEntry();
        }
    }

    @Override
    public void close(boolean unforeseen) {
        if (feed != null) {
            feed.close();
        }
        match.router.links().forEach(link -> link.send(Message.Kind.BYE, new ByteSink()));
    }

    @Override
    public @Nullable Ending read(long now) {
        progressAt = progressAt < 0 ? now : progressAt;
        for (Link link : match.router.links()) {
            Ending ending = link.player < 0 ? null : read(link, peerAt(link), now);
            if (ending != null) {
                return ending;
            }
        }
        report();
        if (now - progressAt <= match.settings.connectNanos()) {
            return null;
        }
        if (mismatch != null) {
            return mismatch;
        }
        int missing = feed == null ? -1 : members & ~matches();
        return new Ending(
                PeerSession.Status.DISCONNECTED,
                missing == 0
                        ? "the match did not take this peer back in time"
                        : match.router.describeSilence(link -> PlayerSets.has(missing, link.player)));
    }

    /** The other player may be returning too, and may have started anew. */
    private Peer peerAt(Link link) {
        Peer peer = peers.get(link.player);
        if (!link.equals(peer.link)) {
            if (PlayerSets.has(needed(), link.player)) {
                failure = link + " has started anew";
            }
            peer = new Peer();
            peer.link = link;
            peers.set(link.player, peer);
        }
        return peer;
    }

    private @Nullable Ending read(Link link, Peer peer, long now) {
        try {
            while (peer.welcome == null && !(feed != null && feed.link.equals(link) && feed.isFull())) {
                Message message = link.next();
                if (message == null) {
                    break;
                }
                progressAt = message.kind() == Message.Kind.PIECE ? now : progressAt;
                Ending ending = handle(link, peer, message);
                if (ending != null) {
                    return ending;
                }
            }
        } catch (IOException violation) {
            link.punish(violation);
        }
        boolean lost = !link.isOpen() || link.silence(now) > Math.min(PATIENCE, match.settings.timeoutNanos());
        // What has come is played first, since the match may have ended.
        if ((link.isClosedByPeer() || (lost && PlayerSets.has(needed(), link.player)))
                && !match.loop.canAdvance()
                && !match.loop.isFinished()) {
            failure = link + (link.isOpen() ? " is silent" : " has closed the connection");
        }
        return compare(link, peer);
    }

    private @Nullable Ending handle(Link link, Peer peer, Message message) throws IOException {
        ByteReader in = message.body();
        switch (message.kind()) {
            case OFFER -> {
                if (feed == null) {
                    feed = new FeedReader<>(match, link, onStarted);
                    link.send(Message.Kind.ASK, body.clear());
                }
                members = feed.link.equals(link) ? PlayerSets.read(in) : members;
            }
            case CHECKSUM -> {
                peer.latestTick = in.unsigned(0, Limits.MAX_TICK, "the tick of a checksum");
                peer.latest = in.fixed();
            }
            case WELCOME -> {
                peer.welcome = Welcome.read(in, peers.size());
                welcome = welcome == null ? peer.welcome : welcome;
                if (!welcome.equals(peer.welcome) || welcome.from().get(match.settings.local()) < welcome.tick()) {
                    failure = link + " disagrees on who is in the match";
                }
            }
            case DESYNC -> match.notes.read(in);
            case BYE -> link.close(0);
            default -> {
                if (feed == null || !feed.link.equals(link)) {
                    throw message.outOfPlace();
                }
                return feed.read(message);
            }
        }
        return null;
    }

    private @Nullable Ending compare(Link link, Peer peer) {
        if ((peer.checksumTick < 0 || !hasState()) && peer.latestTick > peer.comparedTick) {
            peer.checksumTick = peer.latestTick;
            peer.checksum = peer.latest;
        }
        if (hasState() && peer.checksumTick >= 0 && peer.checksumTick <= match.loop.confirmed()) {
            Integer mine = own.get(peer.checksumTick);
            if (mine != null) {
                peer.matched = mine == peer.checksum;
            }
            if (mine != null && !peer.matched) {
                mismatch = new Ending(
                        PeerSession.Status.REFUSED,
                        "the state that was sent has led to another at tick " + peer.checksumTick + " than that of "
                                + link + "; save may leave something out");
                // Any other may be a player who has been dropped, and does not know it yet.
                if (Objects.requireNonNull(feed).link.equals(link)) {
                    return mismatch;
                }
            }
            peer.comparedTick = peer.checksumTick;
            peer.checksumTick = -1;
        }
        return null;
    }

    private void report() {
        long tick = match.loop.confirmed();
        if (feed != null
                && hasState()
                && welcome == null
                && (tick >= reported + SpectatorFeed.REPORT_TICKS || matches() != reportedMatches)) {
            reported = tick;
            reportedMatches = matches();
            feed.link.send(Message.Kind.READY, body.clear().unsigned(tick).unsigned(reportedMatches));
        }
    }

    private int matches() {
        int matches = 0;
        for (int player = 0; player < peers.size(); player++) {
            matches |= peers.get(player).matched ? 1 << player : 0;
        }
        return matches;
    }

    /** Those without whom this attempt cannot go on. */
    private int needed() {
        return ((feed == null ? 0 : 1 << feed.link.player) | (welcome == null ? 0 : welcome.members()))
                & ~(1 << match.settings.local());
    }
}
