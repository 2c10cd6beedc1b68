package io.github.retick.net;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.PacketRouter;
import io.github.retick.net.internal.link.PeerAddresses;
import io.github.retick.net.internal.rollback.Effects;
import io.github.retick.net.internal.rollback.InputDelay;
import io.github.retick.net.internal.rollback.Settings;
import io.github.retick.net.internal.session.SessionLifecycle;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.TickClock;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One peer of a match of 2 to 8 players, or a spectator. Every peer runs the whole simulation, and they exchange only
 * commands, which run in the order of tick, player and sequence.
 *
 * <pre>{@code
 * PeerSession<Army> session = PeerSession.builder(game, info, codec, transport)
 *         .localPlayer(0).remotePlayer(1, address).rollback(8).build();
 * session.issue(new Move(unit, x, y));   // on input
 * session.update(elapsedNanos);          // on each frame, until status().isOver()
 * }</pre>
 *
 * <p>Nothing is encrypted. It starts no thread, and is not thread-safe: use it from the game loop's thread.
 *
 * @param <T> what the commands act on
 */
public final class PeerSession<T> {
    /** Where a session stands. {@link #endReason} says more about each that is over. */
    public enum Status {
        /** Not all players have answered yet, or this peer is on its way back into the match. */
        CONNECTING,
        /** Ticks are being played. */
        RUNNING,
        /** Play has stopped, and the last messages are being exchanged. The world is in its last confirmed state. */
        CLOSING,
        /** The game reached its end, or a spectator's host left. */
        FINISHED,
        /** This peer called {@link #leave}. */
        LEFT,
        /** A peer has another game, rules version, seed, starting state or set-up; or a state that it sent is of no use here. */
        REFUSED,
        /** This peer's state differed from the majority's and was not repaired, or no majority agreed on a state. */
        DESYNCED,
        /** Nobody answered, this peer was dropped or cut off, or a spectator lost its host. */
        DISCONNECTED,
        /** The game, a listener or the transport threw an exception. */
        FAILED;

        /** Says whether the session has nothing left to do. */
        public boolean isOver() {
            return this != CONNECTING && this != RUNNING && this != CLOSING;
        }
    }

    /** How a player stands, as this peer sees it. */
    public enum Presence {
        /** They have not answered yet, or this peer does not know the match yet. */
        CONNECTING,
        /** They are in the match. Once it has finished, they were in it at the end. */
        PLAYING,
        /** They are in the match, but have been silent for half a second, or it has waited for their commands for a quarter. */
        LAGGING,
        /** They were gone, and are on their way back. */
        RETURNING,
        /** They have left or been dropped, or this peer is out of the match itself. */
        GONE
    }

    private final SessionLifecycle<T> life;
    private final RecordingCodec<T> codec;
    private final boolean spectating;
    private boolean updating;

    private PeerSession(SessionLifecycle<T> life, RecordingCodec<T> codec, boolean spectating) {
        this.codec = codec;
        this.life = life;
        this.spectating = spectating;
    }

    /**
     * Starts to describe a session.
     *
     * @param simulation in its starting state, which must be the same on every peer
     * @param codec knows the commands, as for files
     * @param transport is left open when the session ends
     */
    public static <T, A> Builder<T, A> builder(
            Simulation<T> simulation, RecordingInfo info, RecordingCodec<T> codec, Transport<A> transport) {
        return new Builder<>(simulation, info, codec, transport);
    }

    /**
     * Receives, corrects, runs the ticks that are due, and sends. Call it on every frame, also in menus, or the others
     * will time this peer out. With 0, as from a paused clock, it stays connected, and the match waits for it. But no timeout
     * can then run out, so prefer {@link #setPaused}. An exception from the game ends the session, and reaches the caller.
     *
     * @throws IllegalArgumentException if the time is negative
     */
    public void update(long elapsedNanos) {
        TickClock.checkElapsed(elapsedNanos);
        if (updating) {
            throw new IllegalStateException("a command, a step or a listener called update");
        }
        updating = true;
        life.loop.setUpdating(true);
        try {
            if (!status().isOver()) {
                life.update(elapsedNanos);
            }
        } finally {
            updating = false;
            life.loop.setUpdating(false);
        }
    }

    /**
     * Gives a command of the local player to the next tick that is sent. It runs on every peer after the input delay,
     * if {@code canExecute} allows it then. What does not fit a tick's 4,000 bytes waits for the next, in order.
     *
     * @return false if the command is ignored, because play has stopped or 4 MiB of commands are waiting
     * @throws IllegalArgumentException if the codec cannot save it, it holds a mutable object of the world or the
     *     inverse of an {@code UndoableCommand}, or it takes more than 66,000 bytes
     * @throws IllegalStateException from a spectator, or from within a command or a step
     */
    public boolean issue(ICommand<? super T> command) {
        Objects.requireNonNull(command, "command");
        if (spectating) {
            throw new IllegalStateException("a spectator cannot issue commands");
        }
        checkOutsideGame();
        return life.issue(command);
    }

    /** Leaves the match; the others play on, and still run the commands that were issued. Keep calling {@link #update} until it is over, so that they hear of it. */
    public void leave() {
        life.leave();
    }

    /**
     * Stops waiting for a player, as when the lobby says that they have quit. They are gone once every other player has called this
     * too, or has timed them out. It does nothing for one who is gone already.
     *
     * @throws IllegalArgumentException unless it is a remote player of this one
     */
    public void drop(int player) {
        if (player < 0 || life.router.links().stream().noneMatch(link -> link.player == player)) {
            throw new IllegalArgumentException("player " + player + " is not a remote player of this session");
        }
        life.drop(player);
    }

    /**
     * Says where a player is now, as when the lobby tells that they will return from a new address. A change in the middle of a
     * connection is followed without this.
     *
     * @param address of the transport's type
     * @throws IllegalArgumentException unless it is a {@code remotePlayer} of this session, and no other peer has the address
     */
    public void setRemoteAddress(int player, Object address) {
        life.router.move(player, Objects.requireNonNull(address, "address"));
    }

    /**
     * Returns the confirmed ticks so far, as an ordinary recording. That of a peer that was sent a state starts there.
     * It is marked incomplete after an exception, and after an end that most players have not confirmed. If a command or a step threw,
     * it has the {@link Recording#failure}. */
    public Recording<T> recording() {
        checkOutsideGame();
        return life.recording();
    }

    /**
     * Starts to append the confirmed ticks to a new binary file, which a crash leaves readable. It ends when the session is over. Like
     * {@link #recording}, it starts again whenever this peer is sent a state.
     *
     * @throws java.nio.file.FileAlreadyExistsException if the file exists, as it may be the journal of a crash
     * @throws IllegalStateException if the session is over
     */
    public Journal journal(Path path) throws IOException {
        checkRecording();
        return codec.journalOf(life.loop.recording, path);
    }

    /**
     * Sets the ticks between seek points, or 0 for no more, which is the default. A seek point is a state that goes into this peer's
     * recording, so that a replay can seek at once.
     *
     * @throws IllegalArgumentException if it is negative
     * @throws IllegalStateException if the simulation has no state
     */
    public void setSeekPointInterval(long ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("the interval of seek points must not be negative, but is " + ticks);
        }
        if (ticks > 0 && !life.loop.hasState()) {
            throw new IllegalStateException(
                    "a seek point needs a state. Make the simulation implement Restorable, or use a Capture.");
        }
        life.loop.recording.setSeekPointInterval(ticks);
    }

    /**
     * Names the {@link #confirmedTick} in this peer's recording, so that a replay can seek it. Called from
     * {@link EffectListener#onConfirmed}, it marks the same tick on every peer.
     *
     * @throws IllegalStateException if the session is over, or from within a command or a step
     */
    public void mark(String name) {
        checkRecording();
        life.loop.recording.mark(name);
    }

    /**
     * Returns the two states of the last desync that {@link PeerListener#onDesync} has heard of, by player: this peer's, and one that
     * differed. A state that has not come, or does not load, is left out. It is empty for a spectator, and if there was no desync.
     *
     * <p>To name the values, this loads each state into the world, and then puts the world back. So it is best called once the session
     * is over. Otherwise {@code onJump} follows in the next update.
     *
     * @throws IllegalStateException from within a command or a step
     */
    public Map<Integer, Snapshot> desyncStates() {
        checkOutsideGame();
        return life.desyncStates();
    }

    /** Where the session stands. */
    public Status status() {
        return life.status();
    }

    /** Says in a sentence why the session is over, such as which peer has another seed; null until it is. */
    public @Nullable String endReason() {
        return life.reason();
    }

    /** The tick whose state the world is in. Beyond {@link #confirmedTick}, that is a prediction. */
    public long tick() {
        return life.loop.tick();
    }

    /** The last tick whose state is final. */
    public long confirmedTick() {
        return life.loop.confirmed();
    }

    /** How far time has gone towards the next tick, for blending when drawing: from 0, and below 1. */
    public double alpha() {
        return life.pacer.alpha();
    }

    /**
     * Stops or resumes this peer's ticks, so that the match waits for it. Go on giving {@link #update} the time that really passes: the
     * session then still notices who is gone, and can connect, return and end.
     */
    public void setPaused(boolean paused) {
        life.setPaused(paused);
    }

    /** Says whether a tick is overdue, because a player's commands have not come. */
    public boolean isWaiting() {
        return status() == Status.RUNNING && life.pacer.isWaiting();
    }

    /**
     * The smoothed round trip to a remote player, or to a spectator's host; 0 until it is known, and for the local player. It grows while they are silent, and
     * is {@code Long.MAX_VALUE} while they are {@link Presence#GONE}.
     *
     * @throws IllegalArgumentException if there is no connection to that player
     */
    public long pingNanos(int player) {
        return life.pingNanos(player);
    }

    /**
     * How a player stands, the local one too. It is for drawing: peers may see different things, so the rules must not ask it.
     *
     * @throws IllegalArgumentException if the match has no such player
     */
    public Presence presence(int player) {
        return life.presence(player);
    }

    /** The ticks between issuing a command and running it, at present. */
    public int inputDelay() {
        return life.delay.ticks();
    }

    /** How often a prediction has been corrected. */
    public long rollbacks() {
        return life.loop.rollbacks();
    }

    /** The payload given to the transport, in all. */
    public long bytesSent() {
        return life.router.bytesSent();
    }

    /** How many packets were malformed, oversized, stale, or from an unknown sender. */
    public long droppedPackets() {
        return life.router.dropped();
    }

    /** Adds a listener. */
    public Subscription addListener(PeerListener listener) {
        return life.listeners.all.add(listener);
    }

    private void checkRecording() {
        checkOutsideGame();
        if (status().isOver()) {
            throw new IllegalStateException("the session is over, and its recording has ended");
        }
    }

    private void checkOutsideGame() {
        if (updating && life.loop.isInGameCode() && !status().isOver()) {
            throw new IllegalStateException("a command or a step called back into its session."
                    + " An AI that runs inside step executes its commands directly.");
        }
    }

    /**
     * Collects who plays and how, in any order. The mode, the input delay and the timeouts may differ between peers. A
     * bad argument throws {@link IllegalArgumentException} at once, and changes nothing. For one thread.
     *
     * @param <T> what the commands act on
     * @param <A> the transport's addresses
     */
    public static final class Builder<T, A> {
        private final Simulation<T> simulation;
        private final RecordingInfo info;
        private final RecordingCodec<T> codec;
        private final Transport<A> transport;
        private final PeerAddresses<A> addresses = new PeerAddresses<>();
        private final List<Supplier<Effects<?>>> effects = new ArrayList<>();
        private int inputDelay = InputDelay.ADAPTIVE;
        private int window;
        private int checksumInterval;
        private long timeout = Duration.ofSeconds(10).toNanos();
        private long connectTimeout = Duration.ofSeconds(30).toNanos();
        private Predicate<? super ICommand<? super T>> held = command -> false;
        private @Nullable ICommand<? super T> farewell;
        private @Nullable ICommand<? super T> welcome;
        private boolean late;
        private boolean unchecked;
        private LongPredicate end = tick -> false;

        private Builder(Simulation<T> simulation, RecordingInfo info, RecordingCodec<T> codec, Transport<A> transport) {
            this.simulation = Objects.requireNonNull(simulation, "simulation");
            this.info = Objects.requireNonNull(info, "info");
            this.codec = Objects.requireNonNull(codec, "codec");
            this.transport = Objects.requireNonNull(transport, "transport");
            checksumInterval = (int) Math.min(TickClock.ticksInSecond(info.tickRate()), Limits.MAX_INTERVAL);
        }

        /** Says which player this peer is. Players are numbered from 0, with no gap. */
        public Builder<T, A> localPlayer(int player) {
            addresses.setLocal(player);
            return this;
        }

        /** Says where another player is. Every player names all the others. */
        public Builder<T, A> remotePlayer(int player, A address) {
            addresses.addPlayer(player, address);
            return this;
        }

        /**
         * Reaches all other players through a {@link Relay}, in place of naming them. Every player must do so.
         *
         * @param players how many the match has, from 2 to 8
         * @param key the one that the relay was given
         */
        public Builder<T, A> relay(A address, int players, long key) {
            addresses.setRelay(address, players, key);
            return this;
        }

        /** Sends the confirmed ticks to a spectator. The match never waits for one, who may also come late. */
        public Builder<T, A> spectator(A address) {
            addresses.addSpectator(address);
            return this;
        }

        /** Makes this peer a spectator of the player at {@code host}, instead of naming players. */
        public Builder<T, A> watch(A host) {
            addresses.setHost(host);
            return this;
        }

        /**
         * Fixes the ticks between issuing a command and running it, from 0 to 120. By default they follow the slowest link, and are
         * just enough that the match does not wait.
         */
        public Builder<T, A> inputDelay(int ticks) {
            inputDelay = PeerAddresses.within(ticks, 0, Limits.MAX_LEAD, "the input delay");
            return this;
        }

        /**
         * Predicts up to {@code window} ticks, at most 120, and then waits. The default of 0 is lockstep, in which a
         * tick runs only when every player's commands for it have come.
         */
        public Builder<T, A> rollback(int window) {
            this.window = PeerAddresses.within(window, 0, Limits.MAX_LEAD, "the rollback window");
            return this;
        }

        /** Says which commands are held input, such as a stick, and are predicted to repeat. By default none is. */
        public Builder<T, A> heldInput(Predicate<? super ICommand<? super T>> isHeld) {
            held = Objects.requireNonNull(isHeld, "isHeld");
            return this;
        }

        /**
         * Ends the match at the first confirmed state for which this holds. It is given the tick after each step, and
         * must be the same on every peer.
         */
        public Builder<T, A> endWhen(LongPredicate isOver) {
            end = Objects.requireNonNull(isOver, "isOver");
            return this;
        }

        /** Runs this as the command of a player who is gone, on the first tick without them. */
        public Builder<T, A> leaveCommand(ICommand<? super T> command) {
            codec.check(command);
            farewell = command;
            return this;
        }

        /**
         * Lets a dropped player return, and runs this as their command on their first tick back. Every peer must give the same. A peer
         * whose state differs from the majority's then returns by itself.
         */
        public Builder<T, A> rejoinCommand(ICommand<? super T> command) {
            codec.check(command);
            welcome = command;
            return this;
        }

        /**
         * Joins a match that is under way, from a state that a peer sends, which replaces whatever the simulation holds. A player gives
         * the same number as before. A spectator may call it too, to skip the ticks that it has missed.
         */
        public Builder<T, A> rejoin() {
            late = true;
            return this;
        }

        /**
         * Empties {@code raised} after each tick, for the listener. The game adds to it, and neither saves nor replaces
         * it. Each call adds one collection.
         */
        public <E> Builder<T, A> effects(Collection<? extends E> raised, EffectListener<? super E> listener) {
            Objects.requireNonNull(raised, "raised");
            Objects.requireNonNull(listener, "listener");
            effects.add(() -> new Effects<E>(raised, listener));
            return this;
        }

        /** Sets the ticks between checksums, the same on every peer: from 1 to 600, and a second's worth by default. */
        public Builder<T, A> checksumInterval(int ticks) {
            checksumInterval = PeerAddresses.within(ticks, 1, Limits.MAX_INTERVAL, "the checksum interval");
            return this;
        }

        /** Lets a simulation that has no state play, in lockstep. Nothing then notices if the peers' worlds drift apart. */
        public Builder<T, A> unchecked() {
            unchecked = true;
            return this;
        }

        /** Sets the silence after which a peer is dropped: up to a day, and 10 seconds by default. */
        public Builder<T, A> timeout(Duration silence) {
            timeout = Settings.timeoutNanos(silence);
            return this;
        }

        /** Sets how long to wait for a player's first answer, before going on without them: 30 seconds by default. */
        public Builder<T, A> connectTimeout(Duration wait) {
            connectTimeout = Settings.timeoutNanos(wait);
            return this;
        }

        /**
         * Makes the session, which sends nothing until its first update.
         *
         * @throws IllegalArgumentException if a player is missing, or rejoins without a {@link #rejoinCommand}; or if the simulation
         * has recorded calls; or if it has no state, unless it plays {@link #unchecked}, with no rollback and no returns
         */
        public PeerSession<T> build() {
            int players = addresses.countPlayers();
            if (late && players > 0 && welcome == null) {
                throw new IllegalArgumentException(
                        "a player can rejoin only a match that has a rejoinCommand, on every peer");
            }
            if ((late || welcome != null) && simulation.state() == null) {
                throw new IllegalArgumentException(
                        "rejoining needs a state to send. Make the simulation implement Restorable, or use a Capture.");
            }
            ExternalCalls calls = simulation.calls();
            String recorded = calls == null ? null : calls.routing().recordedName();
            if (recorded != null) {
                throw new IllegalArgumentException("a match cannot have recorded calls, such as those of " + recorded
                        + ", since each peer would get other answers."
                        + " Ask outside the simulation, and issue the answer as a command.");
            }
            if (!unchecked && simulation.state() == null) {
                throw new IllegalArgumentException(
                        "this simulation has no state, so a desync would go unnoticed. Make it implement"
                                + " Restorable, or use a Capture; or call unchecked() to play without checksums.");
            }
            List<Effects<?>> drains = new ArrayList<>();
            effects.forEach(maker -> drains.add(maker.get()));
            Settings<T> settings = new Settings<>(
                    simulation,
                    info,
                    addresses.local(),
                    players,
                    late,
                    inputDelay,
                    players == 0 ? 0 : window,
                    checksumInterval,
                    timeout,
                    connectTimeout,
                    held,
                    farewell,
                    welcome,
                    end,
                    drains);
            PacketRouter<A> router = new PacketRouter<>(transport, addresses);
            return new PeerSession<>(new SessionLifecycle<>(settings, codec.newWire(), router), codec, players == 0);
        }
    }
}
