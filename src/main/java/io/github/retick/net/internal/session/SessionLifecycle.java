package io.github.retick.net.internal.session;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.PacketRouter;
import io.github.retick.net.internal.link.PeerAddresses;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.membership.DesyncDetector;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.FrameExchange;
import io.github.retick.net.internal.rollback.CommandBacklog;
import io.github.retick.net.internal.rollback.InputDelay;
import io.github.retick.net.internal.rollback.InputFrameCodec;
import io.github.retick.net.internal.rollback.Pacer;
import io.github.retick.net.internal.rollback.RollbackLoop;
import io.github.retick.net.internal.rollback.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The life of a session: connecting, playing, and closing in such a way that the peers can finish too. */
public final class SessionLifecycle<T> {
    /** After all is settled, how long to stay and acknowledge, so that the peers need not wait for a timeout. */
    private static final long LINGER = 500_000_000;

    /** After so long a wait for a tick, the player whose commands are missing is said to lag. */
private static final long STALL = 250_000_000;

private static final int MAX_ATTEMPTS = 16;

    public final PeerListeners listeners = new PeerListeners();
    public final PacketRouter<?> router;
    public final Pacer pacer;

    public final InputDelay delay;
private final Settings<T> settings;
    private final CommandWire<T> wire;
    private final Supplier<@Nullable Object> world = this::targets;
    private final InputFrameCodec<T> frames;
    private final CommandBacklog<T> backlog;
    private Match<T> match;
    private int attempts = 1;

    private Status status = Status.CONNECTING;

    /** What closing leads to. */
    private Status outcome = Status.FINISHED;

    private @Nullable String reason;
    private boolean leaving;
    private long now;
    private long tickedAt;
private long closingSince;
    private long unsettledAt;

    /** Until when one who has just returned hurries, to be level with the others. */
    private long hurriesUntil;

    public SessionLifecycle(Settings<T> settings, CommandWire<T> wire, PacketRouter<?> router) {
        this.settings = settings;
        this.router = router;
        this.wire = wire;
        frames = new InputFrameCodec<>(wire, settings.farewell(), settings.welcome());
        backlog = new CommandBacklog<>(frames);
        pacer = new Pacer(settings.info().tickRate());
delay = new InputDelay(settings);
        match = new Match<>(settings, frames, router, listeners);
    }

    public RollbackLoop<T> loop() {
        return match.parts.loop;
    }

    public Status status() {
        return status;
    }

    public @Nullable String reason() {
        return status.isOver() ? reason : null;
    }

    public Presence presence(int player) {
        PeerAddresses.within(player, 0, (settings.isSpectator() ? Limits.MAX_PLAYERS : settings.players()) - 1, "a player");
        if (status != Status.CONNECTING && status != Status.RUNNING) {
            return outcome == Status.FINISHED && !loop().absences().has(player) ? Presence.PLAYING : Presence.GONE;
        }
        if (player != settings.local()) {
            return match.presence(player, status == Status.RUNNING && pacer.isWaiting() && now - tickedAt >= STALL, now);
        }
        if (status == Status.CONNECTING) {
            return settings.late() ? Presence.RETURNING : Presence.CONNECTING;
        }
        return loop().absences().has(player) ? Presence.RETURNING : Presence.PLAYING;
    }

    public long pingNanos(int player) {
        Link link = router.linkOrHost(player);
        if (presence(player) == Presence.GONE) {
            return Long.MAX_VALUE;
        }
        // After the end, silence is no sign of trouble.
        return status == Status.CONNECTING || status == Status.RUNNING ? link.pingNanos(now) : link.stream.timing.pingNanos();
    }

    public boolean issue(ICommand<? super T> command) {
        if (leaving || (status != Status.CONNECTING && status != Status.RUNNING)) {
            return false;
        }
        wire.refuseObjectsOf(world, command);
        return backlog.add(command);
    }

    private List<T> targets() {
        List<T> targets = new ArrayList<>();
        for (int player = 0; player < settings.players(); player++) {
            try {
                targets.add(settings.simulation().target(player));
            } catch (RuntimeException ignored) {
                // A player who is not in the world, yet or any more, has no objects.
            }
        }
        return targets;
    }

    public void leave() {
        leaving = true;
    }

    public void drop(int player) {
        FrameExchange<T> member = match.member();
        if (member != null) {
            member.watch.stopWaitingFor(player);
        }
    }

    public void update(long elapsedNanos) {
        // A day is beyond every timeout, and keeps the sum from overflowing.
        now += Math.min(elapsedNanos, Settings.MAX_TIMEOUT_NANOS + 1);
        try {
            router.receive(now);
            listen();
            if ((status == Status.RUNNING || (status == Status.CONNECTING && match.isCatchingUp())) && !leaving) {
                play(elapsedNanos);
            }
            if (leaving) {
                sendLastCommands();
                close(Status.LEFT, "this peer left at tick " + match.parts.loop.confirmed());
            }
            match.flush(pacer.paceNanos());
            if (status == Status.CLOSING) {
                settle(elapsedNanos == 0);
}
        } catch (Throwable failure) {
            fail(failure);
            throw failure;
        }
        if (status == Status.DESYNCED) {
            listeners.onDesync(match.parts.audit.desyncTick(), String.valueOf(reason));
        }
        if (status.isOver()) {
            listeners.onFinished();
        }
    }

    private void listen() {
        // One who has been dropped must not accuse others, and one who is not back yet stays out.
        boolean placed = match.member() != null || settings.isSpectator();
        if (status == Status.CLOSING && !(placed && (outcome == Status.FINISHED || outcome == Status.DESYNCED))) {
            return;
        }
        Ending ending = match.read(now);
        if (ending != null) {
            close(ending.status(), ending.reason());
        } else if (match.failure() != null && attempts++ == MAX_ATTEMPTS) {
            close(
                    Status.DISCONNECTED,
                    MAX_ATTEMPTS + " attempts to return have failed, the last because " + match.failure());
        } else if (match.failure() != null) {
            match.close(Status.DISCONNECTED);
match = new Match<>(settings, frames, router, listeners);
        } else if (status == Status.CONNECTING && match.isConnected()) {
            status = Status.RUNNING;
            hurriesUntil = settings.late() && !settings.isSpectator() ? now + LINGER : 0;
            FrameExchange<T> member = match.member();
            while (member != null && member.nextTick() < match.parts.loop.tick() + delay.ticks()) {
                member.publish(frames.empty);
            }
        }
    }

    private void play(long elapsedNanos) {
        RollbackLoop<T> loop = match.parts.loop;
        FrameExchange<T> member = match.member();
        loop.correct();
        if (member != null) {
delay.follow(member.membership.links(), now);
}
pacer.advance(elapsedNanos, member == null ? 0 : member.lead());
        if (settings.isSpectator()) {
            pacer.catchUp(match.parts.inputs.complete() - loop.tick());
        } else if (member == null || now < hurriesUntil) {
            pacer.hurry(match.parts.inputs.complete() - loop.tick() - (member == null ? 0 : delay.ticks()));
        }
        while (pacer.owesTick() && !leaving && match.parts.audit.desyncTick() < 0) {
            if (member != null) {
                seal(member);
            }
            if (!loop.canAdvance()) {
                pacer.onWait();
                break;
            }
            pacer.onTick();
tickedAt = now;
            loop.advance();
        }
        if (match.parts.audit.desyncTick() >= 0) {
            close(Status.DESYNCED, "");
        } else if (loop.isFinished()) {
            close(Status.FINISHED, "the game ended at tick " + loop.tick() + loop.absences().describe());
        }
    }

    /**
     * Sends the local commands of each tick up to the one that lies the input delay ahead. That is several ticks when the delay has
     * risen, and none when it has fallen, so that what has been issued waits for the next.
     */
    private void seal(FrameExchange<T> member) {
        while (!loop().isAtEnd() && member.nextTick() <= loop().tick() + delay.ticks()) {
            long due = member.nextTick();
            listeners.onInput(due);
            member.publish(backlog.take(match.feed.admission(member.membership.members(), due)));
        }
    }

    /** A resignation that was issued just before leaving must still arrive. */
    private void sendLastCommands() {
        FrameExchange<T> member = match.member();
        for (int left = Limits.MAX_LEAD / 4;
                member != null && status == Status.RUNNING && !backlog.isEmpty() && left > 0;
                left--) {
            member.publish(backlog.take(null));
        }
    }

    private void close(Status how, String why) {
        if (status == Status.CLOSING) {
            return;
        }
        status = Status.CLOSING;
        outcome = how;
        reason = why;
        closingSince = now;
        unsettledAt = now;
        match.parts.loop.retreat();
        router.end(how == Status.REFUSED);
        match.close(how);
    }

    private void settle(boolean paused) {
        DesyncDetector audit = match.parts.audit;
        if (outcome == Status.FINISHED && audit.desyncTick() >= 0) {
            outcome = Status.DESYNCED;
        }
        long awaited = switch (outcome) {
            case FINISHED -> match.parts.loop.confirmed();
            case DESYNCED -> audit.desyncTick();
            default -> 0;
        };
        boolean unsettled = audit.announcedByAll() < awaited || (outcome == Status.DESYNCED && audit.awaitsState());
        for (Link link : router.links()) {
            unsettled |= link.isOpen() && link.isGreeted() && link.backlog() > 0;
        }
        if (unsettled) {
            unsettledAt = now;
        }
        // One who leaves from a menu in which the clock is paused would linger for ever.
boolean hasty = paused && outcome == Status.LEFT && !unsettled;
if (hasty || now - unsettledAt >= LINGER || now - closingSince >= settings.timeoutNanos() + LINGER) {
            if (outcome == Status.DESYNCED) {
                reason = audit.describe(match.parts.loop.state());
            } else if (outcome == Status.FINISHED && isInMinority(awaited)) {
                outcome = Status.DISCONNECTED;
                reason += " here, but most players have not confirmed that";
            }
            status = outcome;
        }
    }

    /** The others may have dropped this peer before its last frames came, and so have ended otherwise. */
    private boolean isInMinority(long end) {
        FrameExchange<T> member = match.member();
        return member != null
                
                && 2 * (1 + match.parts.audit.countReached(end)) < PlayerSets.size(member.membership.members());
    }

    private void fail(Throwable failure) {
        status = Status.FAILED;
outcome = Status.FAILED;
        reason = "an exception ended the match after tick " + match.parts.loop.confirmed() + ": " + failure;
        attempt(failure, () -> {
            match.close(Status.FAILED);
match.flush(pacer.paceNanos());
        });
        attempt(failure, listeners::onFinished);
    }

    /** Runs an action whose own exception must not hide {@code failure}. */
    private static void attempt(Throwable failure, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException second) {
            ListenerList.join(failure, second);
        }
    }
}
