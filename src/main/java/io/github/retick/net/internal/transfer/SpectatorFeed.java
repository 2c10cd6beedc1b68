package io.github.retick.net.internal.transfer;

import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.membership.Membership;
import io.github.retick.net.internal.rollback.Absences;
import io.github.retick.net.internal.rollback.InputFrame;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Serves those who follow the match: this peer's spectators, and players who would return, until they are admitted. */
public final class SpectatorFeed<T> {
    /** How often one who would return tells their sponsor where they are. */
    public static final int REPORT_TICKS = 4;

    /** Where the game lets players return, a spectator who is later than this gets a state, and not all the ticks. */
    private static final int LATE_SECONDS = 10;

    /** How far behind one who returns may be, beyond the latency, and how long they get to start. */
    private static final double SLACK_SECONDS = 0.25;

    private final MatchParts<T> match;
    private final Settings<T> settings;
    private final List<Follower> followers = new ArrayList<>();
    private final ByteSink body = new ByteSink();
    private final boolean needed;

    // The last state that has a checksum.
    private final LoadableState state = new LoadableState();
    private long stateTick = -1;
    private int checksum;
    private Absences absences = Absences.NONE;

    /** Once this peer has stopped. */
    private @Nullable ByteSink goodbye;

    public SpectatorFeed(MatchParts<T> match) {
        this.match = match;
        settings = match.settings;
        for (Link link : match.router.links()) {
            if (link.player == Hello.SPECTATOR && !match.late) {
                Follower follower = new Follower(link);
                follower.holdFromStart();
                followers.add(follower);
            }
        }
        needed = !settings.isSpectator() && (settings.welcome() != null || !followers.isEmpty());
    }

    /** Takes on those who have come, and acts on their messages. */
    public void serve(Membership<T> membership, long now) {
        if (!needed) {
            return;
        }
        for (Link link : match.router.links()) {
            if (link.isOpen() && link.isGreeted() && !membership.links().contains(link) && find(link) == null) {
                followers.add(new Follower(link));
            }
        }
        for (Follower follower : followers) {
            Link link = follower.link;
            if (link.isGreeted() && link.isOpen()) {
                greet(follower, membership.members());
                read(follower);
                follower.pump(match.listener);
                if (link.silence(now) > settings.timeoutNanos() || follower.isTooFarBehind()) {
                    link.close(0);
                }
            } else if (follower.isTooFarBehind()
                    || (settings.welcome() != null && match.loop.confirmed() > ticks(LATE_SECONDS))) {
                follower.forget();
            }
            if (!link.isOpen()) {
                follower.forget();
            }
        }
        followers.removeIf(follower -> !follower.link.isOpen());
    }

    /** Returns the word that the local frame of a tick is to carry, if a player who follows this peer is ready to return. */
    public InputFrame.@Nullable Admission admission(int members, long tick) {
        long settled = match.inputs.complete();
        for (Follower follower : followers) {
            Hello greeting = follower.link.greeting();
            if (greeting != null
                    && (members & ~follower.matched) == 0
                    && follower.admittedAt < settled
                    && match.inputs.isGone(follower.link.player, settled)) {
                long slack = ticks(SLACK_SECONDS + 2 * follower.link.stream.timing.pingNanos() / 1e9);
                if (match.loop.confirmed() - follower.reached <= slack + REPORT_TICKS) {
                    follower.admittedAt = tick;
                    return new InputFrame.Admission(
                            follower.link.player, greeting.session(), (int) Math.min(slack, Limits.MAX_LEAD));
                }
            }
        }
        return null;
    }

    /** Lets go of a player who has been admitted, after the last of the ticks before that. */
    public void release(InputFrame.Admission admission) {
        Link link = match.router.link(admission.player());
        Follower follower = find(link);
        Hello greeting = link.greeting();
        if (follower != null && greeting != null && greeting.session() == admission.session()) {
            sendUpTo(follower, match.inputs.complete());
            follower.forget();
            followers.remove(follower);
        }
    }

    public void onConfirmed(long tick) {
        for (Follower follower : followers) {
            sendUpTo(follower, tick + 1);
        }
    }

    public void onCheckpoint(long tick, @Nullable StateBuffer saved) {
        if (needed) {
            checksum = saved == null ? 0 : saved.checksum();
            if (saved != null) {
                state.set(saved);
                stateTick = tick;
                absences = match.loop.absences();
            }
            body.clear().unsigned(tick).fixed(checksum);
            for (Follower follower : followers) {
                if (follower.offered != 0 && follower.link.player >= 0) {
                    follower.link.send(Message.Kind.CHECKSUM, body);
                } else if (follower.next >= 0 && tick > 0) {
                    follower.send(Message.Kind.CHECKSUM, body);
                }
            }
        }
    }

    public void sayGoodbye(boolean willing) {
        ByteSink message = new ByteSink().flag(willing);
        goodbye = message;
        followers.forEach(follower -> follower.send(Message.Kind.BYE, message));
    }

    private void greet(Follower follower, int members) {
        Link link = follower.link;
        if (link.player >= 0 && follower.offered != members) {
            link.send(Message.Kind.OFFER, body.clear().unsigned(members));
            if (follower.offered == 0) {
                link.send(
                        Message.Kind.CHECKSUM, body.clear().unsigned(stateTick).fixed(checksum));
            }
        } else if (link.player < 0
                && follower.offered == 0
                && (follower.next < 0 || Objects.requireNonNull(link.greeting()).late())) {
            sendState(follower);
        }
        follower.offered = members;
    }

    private void read(Follower follower) {
        Link link = follower.link;
        try {
            for (Message message = link.next(); message != null; message = link.next()) {
                // An offer comes from one who has returned to a match that has dropped this peer.
                if (message.kind() == Message.Kind.BYE || message.kind() == Message.Kind.OFFER) {
                    link.close(0);
                } else if (message.kind() == Message.Kind.ASK && link.player >= 0 && follower.next < 0) {
                    sendState(follower);
                } else if (message.kind() == Message.Kind.READY && link.player >= 0 && follower.next >= 0) {
                    follower.reached =
                            message.body().unsigned(0, match.loop.confirmed(), "the tick that it has reached");
                    follower.matched = PlayerSets.read(message.body());
                } else if (message.kind() == Message.Kind.DESYNC && link.player >= 0) {
                    match.notes.read(message.body());
                } else {
                    throw message.outOfPlace();
                }
            }
        } catch (IOException violation) {
            link.punish(violation);
        }
    }

    private void sendState(Follower follower) {
        if (stateTick < 0) {
            follower.link.close(0);
        } else {
            follower.start(stateTick, checksum, state.toByteArray(), absences);
            sendUpTo(follower, match.loop.confirmed());
            if (goodbye != null) {
                follower.send(Message.Kind.BYE, goodbye);
            }
        }
    }

    private void sendUpTo(Follower follower, long end) {
        for (; follower.next >= 0 && follower.next < end; follower.next++) {
            for (int player = 0; player < match.inputs.players(); player++) {
                follower.send(
                        Message.Kind.FEED,
                        match.frames.writeFinal(match.inputs.best(player, follower.next), body.clear()));
            }
        }
    }

    private @Nullable Follower find(Link link) {
        return followers.stream()
                .filter(follower -> follower.link.equals(link))
                .findAny()
                .orElse(null);
    }

    private long ticks(double seconds) {
        return (long) Math.ceil(seconds * settings.info().tickRate().perSecond());
    }
}
