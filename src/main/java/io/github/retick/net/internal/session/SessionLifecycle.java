package io.github.retick.net.internal.session;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.PacketRouter;
import io.github.retick.net.internal.link.PeerAddresses;
import io.github.retick.net.internal.link.PlayerSets;
import io.github.retick.net.internal.membership.DesyncDetector;
import io.github.retick.net.internal.membership.DesyncNotes;
import io.github.retick.net.internal.membership.Dispute;
import io.github.retick.net.internal.membership.Ending;
import io.github.retick.net.internal.membership.FrameExchange;
import io.github.retick.net.internal.membership.MatchParts;
import io.github.retick.net.internal.rollback.CommandBacklog;
import io.github.retick.net.internal.rollback.InputDelay;
import io.github.retick.net.internal.rollback.InputFrameCodec;
import io.github.retick.net.internal.rollback.Pacer;
import io.github.retick.net.internal.rollback.RollbackLoop;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.state.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The life of a session: connecting, playing, getting over a desync, and closing in such a way that the peers can finish too. */
public final class SessionLifecycle<T> {
    /** After all is settled, how long to stay and acknowledge, so that the peers need not wait for a timeout. */
    private static final long LINGER = 500_000_000;

    /** After so long a wait for a tick, the player whose commands are missing is said to lag. */
    private static final long STALL = 250_000_000;

    /** The last frames of a peer that is cut off may have reached nobody. It cannot learn whether they have. */
    private static final String CUT_OFF = "cut off: the others may have played the last ticks without this peer";

    private static final int MAX_ATTEMPTS = 16;

    /** Each desync holds up the others, so a peer that keeps having them gives up. */
    private static final int MAX_REPAIRS = 8;

    public final PeerListeners listeners = new PeerListeners();
    public final PacketRouter<?> router;
    public final RollbackLoop<T> loop;
    public final Pacer pacer;
    public final InputDelay delay;

    private final Settings<T> settings;
    private final CommandWire<T> wire;
    private final Supplier<@Nullable Object> world = this::targets;
    private final CommandBacklog<T> backlog;
    private final MatchParts.Lasting<T> lasting;
    private Match<T> match;
    private int attempts = 1;
    private int repairs;

    private Phase phase = Phase.CONNECTING;

    /** What closing leads to. It means nothing before play has stopped. */
    private Ending ending = new Ending(Status.FINISHED, "");

    /** The desync that a repair is under way for. */
    private @Nullable Ending repairing;

    /** Of the last desync that the listeners have heard of. */
    private @Nullable Dispute dispute;

    /** Whether the recording is what this peer has seen of the match, up to a point at which it chose or had to stop. */
    private boolean complete = true;

    private boolean leaving;
    private boolean paused;
    private long now;
    private long tickedAt;
    private long phaseSince;
    private long unsettledAt;

    /** Until when one who has just returned hurries, to be level with the others. */
    private long hurriesUntil;

    public SessionLifecycle(Settings<T> settings, CommandWire<T> wire, PacketRouter<?> router) {
        this.settings = settings;
        this.router = router;
        this.wire = wire;
        InputFrameCodec<T> frames = new InputFrameCodec<>(wire, settings.farewell(), settings.welcome());
        backlog = new CommandBacklog<>(frames);
        pacer = new Pacer(settings.info().tickRate());
        delay = new InputDelay(settings);
        loop = new RollbackLoop<>(settings, frames, listeners);
        DesyncNotes notes = new DesyncNotes(settings.isSpectator(), router.links(), loop.recording);
        lasting = new MatchParts.Lasting<>(settings, frames, router, listeners, loop, notes);
        match = new Match<>(lasting, settings.late());
    }

    public Status status() {
        return switch (phase) {
            case CONNECTING, WITHDRAWING -> Status.CONNECTING;
            case RUNNING -> Status.RUNNING;
            case COMPARING -> mayRepair() && !loop.isFinished() ? Status.CONNECTING : Status.CLOSING;
            case CLOSING -> Status.CLOSING;
            case OVER -> ending.status();
        };
    }

    public @Nullable String reason() {
        return phase == Phase.OVER ? ending.reason() : null;
    }

    public FrozenRecording<T> recording() {
        return loop.freeze(complete);
    }

    public Map<Integer, Snapshot> desyncStates() {
        return dispute == null ? Collections.emptyMap() : Collections.unmodifiableMap(dispute.snapshots(loop));
    }

    public Presence presence(int player) {
        PeerAddresses.within(
                player, 0, (settings.isSpectator() ? Limits.MAX_PLAYERS : settings.players()) - 1, "a player");
        if (hasStopped()) {
            boolean present =
                    player < match.parts.inputs.players() && !loop.absences().has(player);
            return present && phase != Phase.COMPARING && ending.status() == Status.FINISHED
                    ? Presence.PLAYING
                    : Presence.GONE;
        }
        if (phase == Phase.COMPARING || phase == Phase.WITHDRAWING) {
            return player == settings.local() ? Presence.RETURNING : Presence.CONNECTING;
        }
        if (player != settings.local()) {
            return match.presence(player, phase == Phase.RUNNING && pacer.isWaiting() && now - tickedAt >= STALL, now);
        }
        if (phase == Phase.CONNECTING) {
            return match.parts.late ? Presence.RETURNING : Presence.CONNECTING;
        }
        return loop.absences().has(player) ? Presence.RETURNING : Presence.PLAYING;
    }

    public long pingNanos(int player) {
        if (player == settings.local() && !settings.isSpectator()) {
            return 0;
        }
        Link link = router.linkOrHost(player);
        if (presence(player) == Presence.GONE) {
            return Long.MAX_VALUE;
        }
        // After the end, silence is no sign of trouble.
        return hasStopped() ? link.stream.timing.pingNanos() : link.pingNanos(now);
    }

    public boolean issue(ICommand<? super T> command) {
        if (leaving || hasStopped()) {
            return false;
        }
        wire.refuseObjectsOf(world, command);
        return backlog.add(command);
    }

    public void setPaused(boolean paused) {
        this.paused = paused;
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
            if ((phase == Phase.RUNNING || (phase == Phase.CONNECTING && match.isCatchingUp())) && !leaving) {
                play(paused ? 0 : elapsedNanos);
            }
            if (leaving && phase != Phase.COMPARING) {
                sendLastCommands();
                close(new Ending(Status.LEFT, "this peer left at tick " + loop.confirmed()));
            }
            judge();
            match.flush(pacer.paceNanos());
            if (phase == Phase.CLOSING) {
                settle(elapsedNanos == 0);
            } else if (phase == Phase.WITHDRAWING && (!hasBacklog() || now - phaseSince >= LINGER)) {
                startOver();
            }
        } catch (Throwable failure) {
            fail(failure);
            throw failure;
        }
        if (phase == Phase.OVER) {
            finish();
        }
    }

    private boolean hasStopped() {
        return status() != Status.CONNECTING && status() != Status.RUNNING;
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

    private void listen() {
        // One who has been dropped must not accuse others, and one who is not back yet stays out.
        boolean placed = match.member() != null || settings.isSpectator();
        boolean heeded = ending.status() == Status.FINISHED || ending.status() == Status.DESYNCED;
        if (phase == Phase.WITHDRAWING || (phase == Phase.CLOSING && !(placed && heeded))) {
            return;
        }
        // One who plays alone needs no relay.
        FrameExchange<T> exchange = match.member();
        boolean alone = phase == Phase.RUNNING
                && exchange != null
                && exchange.membership.links().isEmpty();
        String noRelay = alone ? null : router.relayFailure(settings.timeoutNanos(), settings.connectNanos());
        Ending out = noRelay == null ? match.read(now) : new Ending(Status.DISCONNECTED, noRelay);
        if (phase == Phase.COMPARING || phase == Phase.CLOSING || match.parts.audit.outvotedAt() >= 0) {
            return;
        }
        if (out != null) {
            close(out);
        } else if (match.failure() != null && attempts++ == MAX_ATTEMPTS) {
            close(new Ending(
                    Status.DISCONNECTED,
                    MAX_ATTEMPTS + " attempts to return have failed, the last because " + match.failure()));
        } else if (match.failure() != null) {
            match.close(Status.DISCONNECTED);
            startOver();
        } else if (phase == Phase.CONNECTING && match.isConnected()) {
            enter(Phase.RUNNING);
            repairing = null;
            tickedAt = now;
            hurriesUntil = match.parts.late && !settings.isSpectator() ? now + LINGER : 0;
            FrameExchange<T> member = match.member();
            while (member != null && member.nextTick() < loop.tick() + delay.ticks()) {
                member.publish(lasting.frames().empty);
            }
        }
    }

    private void play(long elapsedNanos) {
        FrameExchange<T> member = match.member();
        loop.correct();
        if (member != null) {
            delay.follow(member.membership.links(), now);
        }
        pacer.advance(elapsedNanos, member == null ? 0 : member.lead());
        long behind = match.parts.inputs.complete() - loop.tick();
        if (settings.isSpectator()) {
            pacer.catchUp(behind);
        } else if (member == null || now < hurriesUntil) {
            pacer.hurry(behind - (member == null ? 0 : delay.ticks()));
        }
        while (pacer.owesTick() && !leaving && match.parts.audit.outvotedAt() < 0) {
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
        if (match.isFinished() && match.parts.audit.outvotedAt() < 0) {
            close(new Ending(
                    Status.FINISHED,
                    "the game ended at tick " + loop.tick() + loop.absences().describe()));
        }
    }

    /**
     * Sends the local commands of each tick up to the one that lies the input delay ahead. That is several ticks when the delay has
     * risen, and none when it has fallen, so that what has been issued waits for the next.
     */
    private void seal(FrameExchange<T> member) {
        while (!loop.isAtEnd() && member.nextTick() <= loop.tick() + delay.ticks()) {
            long due = member.nextTick();
            listeners.onInput(due);
            member.publish(backlog.take(match.feed.admission(member.membership.members(), due)));
        }
    }

    /** A resignation that was issued just before leaving must still arrive. */
    private void sendLastCommands() {
        FrameExchange<T> member = match.member();
        for (int left = Limits.MAX_LEAD / 4;
                member != null && phase == Phase.RUNNING && !backlog.isEmpty() && left > 0;
                left--) {
            member.publish(backlog.take(null));
        }
    }

    /** Acts on the desyncs that have been found. The last checksum of a match may show one, when this peer is already closing. */
    private void judge() {
        if (phase == Phase.WITHDRAWING || (phase == Phase.CLOSING && ending.status() != Status.FINISHED)) {
            return;
        }
        DesyncDetector audit = match.parts.audit;
        long tick = audit.outvotedAt();
        if (tick < 0) {
            reportWon(true);
        } else if (phase != Phase.COMPARING) {
            loop.retreat();
            enter(Phase.COMPARING);
        } else if (!(audit.awaitsAnyAt(tick) || hasBacklog()) || now - phaseSince >= settings.timeoutNanos()) {
            concede(tick);
        }
    }

    private void reportWon(boolean patient) {
        for (Dispute won = match.parts.audit.takeWon(patient); won != null; won = match.parts.audit.takeWon(patient)) {
            dispute = won;
            listeners.onDesync(
                    won.tick,
                    "desync at tick " + won.tick + ": " + lasting.notes().describe(won.tick));
        }
    }

    /** Tells all what differs, and leaves the match: for good, or to return. */
    private void concede(long tick) {
        boolean outnumbered = match.parts.audit.hasMajorityAgainst(tick);
        Dispute lost = match.parts.audit.strongestAt(tick);
        Dispute.Finding finding = lost.examine(loop);
        String who = Hello.name(settings.local());
        lasting.notes()
                .add(
                        tick,
                        (outnumbered ? who + " differed from the majority: " : "for " + who + ", ") + finding.shared());
        Ending desync = new Ending(Status.DESYNCED, "desync at tick " + tick + ": " + finding.here());
        dispute = lost;
        listeners.onDesync(tick, desync.reason());
        // Their checksum shows that the game has ended for them, if it is out of turn, or if this peer's has ended on
        // the same tick.
        boolean over = lost.theirChecksum != null
                && (tick % settings.checksumInterval() != 0 || (loop.isFinished() && tick == loop.tick()));
        if (outnumbered && !over && mayRepair()) {
            repairs++;
            attempts = 1;
            repairing = desync;
            match.close(Status.DESYNCED);
            enter(Phase.WITHDRAWING);
        } else {
            close(desync);
        }
    }

    /** With fewer than three players there is no majority to be repaired by. */
    private boolean mayRepair() {
        return settings.welcome() != null && settings.players() > 2 && repairs < MAX_REPAIRS && !leaving;
    }

    private void startOver() {
        match = new Match<>(lasting, true);
        enter(Phase.CONNECTING);
    }

    private void enter(Phase next) {
        phase = next;
        phaseSince = now;
        unsettledAt = now;
    }

    private void close(Ending how) {
        if (phase == Phase.CLOSING) {
            return;
        }
        boolean unrepaired = repairing != null && how.status() != Status.FINISHED && how.status() != Status.LEFT;
        ending = repairing != null && unrepaired
                ? new Ending(Status.DESYNCED, repairing.reason() + "; the repair failed: " + how.reason())
                : how;
        enter(Phase.CLOSING);
        loop.retreat();
        router.end(how.status() == Status.REFUSED);
        match.close(how.status());
    }

    /** Whether a peer that is still waited for has yet to acknowledge something. */
    private boolean hasBacklog() {
        return router.links().stream()
                .anyMatch(link -> link.isOpen()
                        && link.isGreeted()
                        && link.backlog() > 0
                        && link.silence(now) <= settings.timeoutNanos());
    }

    private void settle(boolean timeless) {
        DesyncDetector audit = match.parts.audit;
        boolean finished = ending.status() == Status.FINISHED;
        boolean unsettled = hasBacklog()
                || (finished && (audit.announcedByAll() < loop.confirmed() || audit.firstDispute() != null));
        unsettledAt = unsettled ? now : unsettledAt;
        if (timeless && !(finished && unsettled)) {
            // With a clock that stands still it would wait for ever. Only courtesy is left, so an update counts as a
            // tick's time.
            unsettledAt -= pacer.paceNanos();
            phaseSince -= pacer.paceNanos();
        }
        if (now - unsettledAt >= LINGER || now - phaseSince >= settings.timeoutNanos() + LINGER) {
            if (finished) {
                reportWon(false);
                checkEnd();
            }
            enter(Phase.OVER);
        }
    }

    /** The others may have dropped this peer before its last frames came, and so have ended otherwise. */
    private void checkEnd() {
        FrameExchange<T> member = match.member();
        if (member == null) {
            return;
        }
        int agreeing = match.parts.audit.agreeingAt(loop.confirmed()) | 1 << settings.local();
        int members = member.membership.members();
        int present = ((1 << settings.players()) - 1) & ~loop.absences().players();
        int silent = present & ~agreeing;
        if (2 * PlayerSets.size(agreeing) < PlayerSets.size(members | agreeing)) {
            complete = false;
            ending = new Ending(
                    Status.DISCONNECTED,
                    ending.reason() + " here, but " + PlayerSets.name(members & ~agreeing)
                            + " have not confirmed that");
        } else if (2 * PlayerSets.size(silent) >= PlayerSets.size(present)) {
            String have = PlayerSets.size(silent) == 1 ? " has" : " have";
            ending = new Ending(
                    Status.FINISHED, ending.reason() + "; " + PlayerSets.name(silent) + have + " not confirmed that");
        }
    }

    private void finish() {
        if (ending.status() == Status.DISCONNECTED && match.member() != null && loop.confirmed() > 0) {
            loop.recording.mark(CUT_OFF);
        }
        if (loop.recording.isObserved()) {
            loop.recording.finish(recording());
        }
        listeners.onFinished();
    }

    private void fail(Throwable failure) {
        ending = new Ending(
                Status.FAILED, "an exception ended the match after tick " + loop.confirmed() + ": " + failure);
        complete = false;
        enter(Phase.OVER);
        attempt(failure, () -> {
            match.close(Status.FAILED);
            match.flush(pacer.paceNanos());
        });
        attempt(failure, this::finish);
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
