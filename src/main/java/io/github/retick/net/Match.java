package io.github.retick.net;

import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one peer's time in a match, and the role that it has: a member, a spectator, or a player on the way back, who becomes
 * a member. A session has one for each attempt to return.
 */
final class Match<T> implements RollbackLoop.Witness {
    final Settings<T> settings;
    final InputFrameCodec<T> frames;
    final PacketRouter<?> router;
    final PeerListener listener;
    final Inputs<T> inputs;
    final DesyncDetector audit;
    final RollbackLoop<T> loop;
    final SpectatorFeed<T> feed;

    // One of these is set.
    private @Nullable FrameExchange<T> member;
    private @Nullable Spectating<T> spectator;
    private @Nullable Rejoin<T> rejoin;

    private boolean closing;

    Match(Settings<T> settings, InputFrameCodec<T> frames, PacketRouter<?> router, PeerListener listener) {
        this.settings = settings;
        this.frames = frames;
        this.router = router;
        this.listener = listener;
        inputs = new Inputs<>(frames, settings.held());
        audit = new DesyncDetector(settings);
        loop = new RollbackLoop<>(settings, inputs, listener, this);
        StateBuffer start = loop.confirmedState();
        router.connect(settings, Hello.terms(settings, start, frames));
        feed = new SpectatorFeed<>(this);
        if (settings.isSpectator()) {
            spectator = new Spectating<>(this);
        } else if (settings.late()) {
            rejoin = new Rejoin<>(this);
        } else {
            inputs.start(settings.players(), 0);
            feed.onCheckpoint(0, start);
            become(Welcome.atStart(settings.players()));
        }
    }

    /** Null for a follower. */
    @Nullable
    FrameExchange<T> member() {
        return member;
    }

    boolean isClosing() {
        return closing;
    }

    /** Whether all who are waited for have answered, and this peer has its place. */
    boolean isConnected() {
        if (spectator != null) {
            return spectator.feed.hasStarted();
        }
        return member != null && member.membership.links().stream().allMatch(Link::isGreeted);
    }

    /** Whether it plays ticks although it is not connected yet. */
    boolean isCatchingUp() {
        return rejoin != null && rejoin.hasState();
    }

    /** Why the attempt to return has failed, or null. */
    @Nullable
    String failure() {
        return rejoin == null ? null : rejoin.failure();
    }

    /** Acts on what has come, and on silence. Returns how the session is to end, if it is. */
    @Nullable
    Ending read(long now) {
        for (Link link : router.links()) {
            boolean awaited = member == null
                    ? link.player != Settings.SPECTATOR
                    : member.membership.links().contains(link);
            if (awaited && link.isOpen() && !link.isGreeted() && link.conflict() != null) {
                return new Ending(Status.REFUSED, link + " " + link.conflict());
            }
        }
        audit.reach(loop.confirmed());
        if (spectator != null) {
            return spectator.read(now);
        }
        if (rejoin != null) {
            Ending ending = rejoin.read(now);
            Welcome welcome = rejoin.agreed();
            if (ending != null || welcome == null) {
                return ending;
            }
            rejoin = null;
            become(welcome);
        }
        FrameExchange<T> exchange = Objects.requireNonNull(member);
        String out = exchange.read(now);
        boolean alone = out != null || exchange.membership.links().isEmpty();
        if (alone && router.links().stream().noneMatch(link -> link.player >= 0 && link.isGreeted())) {
            out = router.describeSilence(link -> true);
        }
        feed.serve(exchange.membership, now);
        return out == null ? null : new Ending(Status.DISCONNECTED, out);
    }

    void flush(long pace) {
        FrameExchange<T> exchange = member;
        router.flush(
                pace,
                link -> exchange == null ? 0 : exchange.advantage(link),
                exchange == null ? Hearing.ALL_WELL : exchange.watch.hearing());
    }

    /** Tells the followers that nothing more will come, and if asked, the other players too. */
    void close(boolean toPlayers) {
        closing = true;
        feed.sayGoodbye();
        if (rejoin != null) {
            rejoin.close();
        } else if (spectator != null) {
            spectator.feed.close();
        }
        for (Link link : member == null ? router.links() : member.membership.links()) {
            if (toPlayers || rejoin != null) {
                link.send(Message.Kind.BYE, new ByteSink());
            }
        }
    }

    /** Hears that a follower's world is in the state of a tick. */
    void onStartedAt(long tick) {
        if (spectator != null) {
            audit.join(spectator.feed.link, tick);
        } else {
            onCheckpoint(tick, loop.confirmedState());
        }
    }

    @Override
    public void onConfirmed(long tick) {
        feed.onConfirmed(tick);
    }

    @Override
    public void onCheckpoint(long tick, @Nullable StateBuffer state) {
        if (rejoin != null) {
            rejoin.onCheckpoint(tick, Objects.requireNonNull(state).checksum());
        } else {
            audit.addOwn(tick, state);
        }
        feed.onCheckpoint(tick, state);
        inputs.dropBefore(Math.min(tick, audit.announcedByAll()));
    }

    private void become(Welcome start) {
        member = new FrameExchange<>(this, start);
        loop.startPredicting();
    }
}
