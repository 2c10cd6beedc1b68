package io.github.retick.net.internal.session;

import io.github.retick.net.PeerSession;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.internal.link.Hearing;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.FrameExchange;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.membership.Welcome;
import io.github.retick.net.internal.rollback.InputFrameCodec;
import io.github.retick.net.internal.rollback.RollbackLoop;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.net.internal.transfer.SpectatorFeed;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One peer's time in a match, in the {@link Role} that it has. A session has one for each attempt to return. */
final class Match<T> implements RollbackLoop.Witness {
    final MatchParts<T> parts;
    final SpectatorFeed<T> feed;
    private Role<T> role;

    Match(MatchParts.Lasting<T> session, boolean late) {
        parts = new MatchParts<>(session, late, this);
        Settings<T> settings = parts.settings;
        InputFrameCodec<T> frames = parts.frames;
        StateBuffer start = parts.loop.confirmedState();
        List<String> terms = Hello.terms(
                settings.info(),
                start == null ? null : start.checksum(),
                frames.fingerprint(),
                frames.digest(frames.farewell),
                frames.digest(frames.welcome),
                settings.checksumInterval());
        parts.router.connect(Hello.of(late, settings.local(), settings.players(), settings.window(), terms));
        feed = new SpectatorFeed<>(parts);
        if (settings.isSpectator()) {
            role = new Spectating<>(parts);
        } else if (late) {
            role = new Rejoin<>(parts, tick -> onCheckpoint(tick, parts.loop.confirmedState()));
        } else {
            parts.inputs.start(settings.players(), 0);
            feed.onCheckpoint(0, start);
            role = new Playing<>(parts, feed, Welcome.atStart(settings.players()));
        }
    }

    /** Null for a follower. */
    @Nullable
    FrameExchange<T> member() {
        return role instanceof Playing<T> playing ? playing.exchange : null;
    }

    boolean isConnected() {
        return role.isConnected();
    }

    Presence presence(int player, boolean stalled, long now) {
        return role.presence(player, stalled, now);
    }

    /** Whether it plays ticks although it is not connected yet. */
    boolean isCatchingUp() {
        return role instanceof Rejoin<T> rejoin && rejoin.hasState();
    }

    /** Whether the game has ended. One who is on the way back has nobody's word for that until their sponsor's checksum has come. */
    boolean isFinished() {
        return parts.loop.isFinished() && (!(role instanceof Rejoin<T> rejoin) || rejoin.isVouchedFor());
    }

    /** Why the attempt to return has failed, or null. */
    @Nullable
    String failure() {
        return role instanceof Rejoin<T> rejoin ? rejoin.failure() : null;
    }

    /** Acts on what has come, and on silence. Returns how the session is to end, if it is. */
    @Nullable
    Ending read(long now) {
        for (Link link : parts.router.links()) {
            if (link.isOpen() && !link.isGreeted() && link.conflict() != null && role.awaits(link)) {
                return new Ending(PeerSession.Status.REFUSED, link + " " + link.conflict());
            }
        }
        parts.audit.reach(parts.loop.confirmed());
        parts.notes.tellNewcomers();
        Ending ending = role.read(now);
        Welcome welcome = ending == null && role instanceof Rejoin<T> rejoin ? rejoin.agreed() : null;
        if (welcome == null) {
            return ending;
        }
        role = new Playing<>(parts, feed, welcome);
        return role.read(now);
    }

    void flush(long pace) {
        FrameExchange<T> exchange = member();
        parts.router.flush(
                pace,
                link -> exchange == null ? 0 : exchange.advantage(link),
                exchange == null ? Hearing.ALL_WELL : exchange.watch.hearing());
    }

    /** Tells the followers that nothing more will come, and the other players too, unless they come to the same end by themselves. */
    void close(PeerSession.Status outcome) {
        feed.sayGoodbye(outcome == PeerSession.Status.FINISHED || outcome == PeerSession.Status.LEFT);
        role.close(outcome != PeerSession.Status.FINISHED);
    }

    @Override
    public void onConfirmed(long tick) {
        feed.onConfirmed(tick);
    }

    @Override
    public void onCheckpoint(long tick, @Nullable StateBuffer state) {
        role.onCheckpoint(tick, state);
        feed.onCheckpoint(tick, state);
        parts.inputs.dropBefore(Math.min(tick, parts.audit.announcedByAll()));
    }
}
