package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.format.RecordingCodec;
import io.github.retick.net.Arena.Stick;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.TickCause;
import io.github.retick.replay.Verdict;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Peers on a simulated network, who play a script. A peer's address is its player; a spectator's is {@link #GALLERY}. */
final class Table {
    static final long MILLI = 1_000_000;
    static final long FRAME = 16_666_667;
    static final int GALLERY = 100;
    static final int RELAY = 50;
    static final long KEY = 0x5ec2e7;
    static final Arena.Hit BACK = new Arena.Hit("back");

    final class Peer implements PeerListener, EffectListener<String> {
        final int address;
        final Arena world = new Arena();
        final List<String> heard = new ArrayList<>();
        final List<String> desyncs = new ArrayList<>();
        final List<String> sounds = new ArrayList<>();
        final List<Long> resimulated = new ArrayList<>();
        final Map<Integer, Long> left = new HashMap<>();
        final NavigableMap<Long, List<String>> comings = new TreeMap<>();
        final List<List<Long>> transfers = new ArrayList<>();
        RecordingInfo info = Arena.INFO;
        RecordingCodec<Arena.Hand> codec = Arena.CODEC;
        PeerSession<Arena.Hand> session;
        Subscription subscription;
        boolean frozen;

        Peer(int address) {
            this.address = address;
        }

        PeerSession.Builder<Arena.Hand, Integer> builder() {
            PeerSession.Builder<Arena.Hand, Integer> builder = PeerSession.builder(
                            world, info, codec, network.transport(address))
                    .heldInput(Stick.class::isInstance)
                    .checksumInterval(checksumInterval)
                    .leaveCommand(new Arena.Quit())
                    .endWhen(tick -> tick == length)
                    .effects(world.sounds, this);
            return rejoining ? builder.rejoinCommand(BACK) : builder;
        }

        PeerSession.Builder<Arena.Hand, Integer> seated() {
            PeerSession.Builder<Arena.Hand, Integer> builder = builder().localPlayer(address);
            if (relay != null) {
                builder.relay(RELAY, players, KEY);
            }
            for (int other = 0; relay == null && other < players; other++) {
                if (other != address) {
                    builder.remotePlayer(other, other);
                }
            }
            options.accept(address, builder);
            return builder;
        }

        void start(PeerSession.Builder<Arena.Hand, Integer> builder) {
            session = builder.build();
            subscription = session.addListener(this);
        }

        @Override
        public void onInput(long tick) {
            sent.put(List.of(address, tick), script.apply(address, tick));
            sent.get(List.of(address, tick)).forEach(session::issue);
        }

        @Override
        public void onTick(long tick, TickCause cause) {
            if (cause == TickCause.RESIMULATION) {
                resimulated.add(tick);
            }
        }

        @Override
        public void onJump(long tick) {
            heard.add("jump " + tick);
        }

        @Override
        public void onPlayerLeft(int player, long tick) {
            assertTrue(left.put(player, tick) == null || rejoining);
            comings.computeIfAbsent(tick, key -> new ArrayList<>()).add(player + " left");
        }

        @Override
        public void onPlayerRejoined(int player, long tick) {
            left.remove(player);
            comings.computeIfAbsent(tick, key -> new ArrayList<>()).add(player + " returned");
        }

        @Override
        public void onTransfer(int player, long bytes, long totalBytes) {
            if (player == address && bytes == 0) {
                // A new attempt may play the same ticks again.
                comings.clear();
            }
            transfers.add(List.of((long) player, bytes, totalBytes));
        }

        @Override
        public void onDesync(long tick, String description) {
            heard.add("desync " + tick);
            desyncs.add(description);
        }

        @Override
        public void onFinished() {
            heard.add("finished");
        }

        @Override
        public void onEffect(long tick, String effect, boolean confirmed) {
            sounds.add((confirmed ? "certain " : "predicted ") + effect + " " + tick);
        }

        @Override
        public void onConfirmed(long tick, String effect) {
            sounds.add("confirmed " + effect + " " + tick);
        }

        @Override
        public void onCancelled(long tick, String effect) {
            sounds.add("cancelled " + effect + " " + tick);
        }
    }

    final SimulatedNetwork network;
    final List<Peer> peers = new ArrayList<>();
    final int players;
    /** Null if the players talk to each other. */
    Relay<Integer> relay;

    boolean rejoining;
    long length = 200;
    int checksumInterval = 60;
    BiFunction<Integer, Long, List<ICommand<Arena.Hand>>> script = (player, tick) -> List.of();
    private BiConsumer<Integer, PeerSession.Builder<Arena.Hand, Integer>> options;
    private final Map<List<Number>, List<ICommand<Arena.Hand>>> sent = new HashMap<>();

    Table(int players, long seed) {
        this.players = players;
        network = new SimulatedNetwork(seed);
        for (int player = 0; player < players; player++) {
            peers.add(new Peer(player));
        }
    }

    Peer peer(int player) {
        return peers.get(player);
    }

    /** Starts a relay, in place of any other. */
    void startRelay() {
        relay = Relay.on(network.transport(RELAY), players, KEY);
    }

    /** Loses what is sent from the first address to the second wherever this holds. */
    void block(BiPredicate<Integer, Integer> blocked) {
        network.setFilter((from, to, packet) -> !blocked.test(from, to));
    }

    void deliver(int from, int to, byte[] packet) {
        network.transport(from).send(to, ByteBuffer.wrap(packet));
    }

    /** Starts the players who have not been started. */
    void start(BiConsumer<Integer, PeerSession.Builder<Arena.Hand, Integer>> chosen) {
        options = chosen;
        for (Peer peer : peers) {
            if (peer.session == null) {
                peer.start(peer.seated());
            }
        }
    }

    /** Puts a new process in a player's place. */
    Peer rejoin(int player) {
        Peer peer = new Peer(player);
        peer.world.trail = 99;
        peer.start(peer.seated().rejoin());
        peers.set(player, peer);
        return peer;
    }

    /** All have finished, with recordings that verify and that agree from the tick at which the later one starts. */
    void assertAgree(List<Peer> finishers) {
        Peer first = finishers.get(0);
        for (Peer peer : finishers) {
            assertEquals(Status.FINISHED, peer.session.status(), peer.address + ": " + peer.session.endReason());
            assertEquals(length, peer.session.tick());
            assertEquals(first.world.snapshot(), peer.world.snapshot());
            Recording<Arena.Hand> recording = peer.session.recording();
            Arena offline = new Arena();
            assertEquals(Verdict.VERIFIED, Replayer.open(recording, offline).playToEnd());
            assertEquals(first.world.snapshot(), offline.snapshot());
            long from =
                    Math.max(recording.startTick(), first.session.recording().startTick());
            assertEquals(first.comings.tailMap(from), peer.comings.tailMap(from));
            assertEquals(first.session.recording().desync(), recording.desync());
            if (from == 0 && first.codec == peer.codec) {
                assertEquals(first.session.recording(), recording);
            }
        }
    }

    Peer watch(int host, Consumer<Peer> change) {
        Peer spectator = new Peer(GALLERY);
        change.accept(spectator);
        spectator.start(spectator.builder().watch(host));
        peers.add(spectator);
        return spectator;
    }

    void run(int frames) {
        for (int i = 0; i < frames; i++) {
            network.update(FRAME);
            if (relay != null) {
                relay.update(FRAME);
            }
            peers.stream().filter(peer -> !peer.frozen).forEach(peer -> peer.session.update(FRAME));
        }
    }

    void runUntil(BooleanSupplier done) {
        for (int frames = 0; !done.getAsBoolean(); frames++) {
            assertTrue(frames < 30_000, "the match hangs");
            run(1);
        }
    }

    void runOut() {
        runUntil(() -> peers.stream()
                .allMatch(peer -> peer.frozen || peer.session.status().isOver()));
    }

    /** Plays what the players issued with no network, and compares. Returns the sounds of that run. */
    List<String> assertAsOffline(Peer peer) {
        Arena world = new Arena();
        Recorder<Arena.Hand> recorder = Recorder.start(world, Arena.INFO);
        recorder.setChecksumInterval(checksumInterval);
        List<String> sounds = new ArrayList<>();
        for (long tick = 0; tick < peer.session.confirmedTick(); tick++) {
            for (int player = 0; player < players; player++) {
                long gone = peer.left.getOrDefault(player, Long.MAX_VALUE);
                for (ICommand<Arena.Hand> command : tick < gone
                        ? sent.getOrDefault(List.of(player, tick), List.of())
                        : List.<ICommand<Arena.Hand>>of()) {
                    recorder.execute(player, command);
                }
                if (tick == gone) {
                    recorder.execute(player, new Arena.Quit());
                }
            }
            recorder.step();
            for (String sound : world.sounds) {
                sounds.add("confirmed " + sound + " " + tick);
            }
            world.sounds.clear();
        }
        if (peer.session.status() == Status.DISCONNECTED && peer.address != GALLERY) {
            recorder.mark("cut off: the others may have played the last ticks without this peer");
        }
        assertEquals(recorder.stop(), peer.session.recording());
        if (peer.session.tick() == peer.session.confirmedTick()) {
            assertEquals(world.snapshot(), peer.world.snapshot());
        }
        assertEquals(
                sounds,
                peer.sounds.stream()
                        .filter(sound -> sound.startsWith("confirmed"))
                        .toList());
        return sounds;
    }

    void assertFinished(Peer peer) {
        assertEquals(Status.FINISHED, peer.session.status(), peer.session.endReason());
        assertEquals(length, peer.session.tick());
        assertAsOffline(peer);
    }
}
