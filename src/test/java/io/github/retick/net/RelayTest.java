package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.net.internal.link.RelayFormat;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RelayTest {
    private static final int STRANGER = 77;

    private Table table;

    private void start(int players, boolean relayed) {
        table = new Table(players, 1);
        table.length = 600;
        table.rejoining = true;
        table.network.setLatency(Duration.ofMillis(20));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick, player));
        if (relayed) {
            table.startRelay();
        }
        table.start((player, builder) -> {});
    }

    private List<byte[]> overhear(int sender, int frames) {
        List<byte[]> packets = new ArrayList<>();
        table.network.setFilter((from, to, packet) -> from != sender || packets.add(packet));
        table.run(frames);
        table.network.setFilter(null);
        return packets;
    }

    private void assertNobodyWasDropped() {
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals(Map.of(), table.peer(0).comings);
    }

    @Test
    void eightPlayersTalkToTheRelayAloneInOnePacketAFrame() {
        start(8, true);
        int[] sent = new int[8];
        table.run(120);
        table.network.setFilter((from, to, packet) -> {
            assertTrue(packet.length < 1200 && (from == Table.RELAY || to == Table.RELAY));
            return from == Table.RELAY || ++sent[from] > 0;
        });
        table.run(300);

        IntStream.of(sent).forEach(packets -> assertEquals(300, packets, 3));
        assertNobodyWasDropped();
    }

    @Test
    void aLargeStateAndASpectatorGetThrough() {
        table = new Table(3, 1);
        table.length = 900;
        table.rejoining = true;
        table.startRelay();
        byte[] scenery = new byte[300_000];
        new Random(1).nextBytes(scenery);
        table.peers.forEach(peer -> peer.world.scenery = scenery);
        table.start((player, builder) -> builder.spectator(Table.GALLERY + player));
        table.watch(0, spectator -> spectator.world.scenery = scenery);
        table.network.setFilter((from, to, packet) -> packet.length < 1200);
        table.run(100);
        table.network.move(2, 12);
        table.rejoin(2);
        table.runOut();

        table.assertAgree(table.peers);
        assertEquals(Map.of(), table.peer(0).left);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPlayersAddressMayChangeInTheMatch(boolean relayed) {
        start(3, relayed);
        for (int move = 0; move < 4; move++) {
            table.run(100);
            table.network.move(move % 2, 10 + move);
        }

        assertNobodyWasDropped();
        assertTrue(table.network.elapsedNanos() < 13_000 * Table.MILLI);
    }

    @Test
    void withoutARelayAReturnFromANewAddressNeedsTheLobbysWord() {
        start(2, false);
        table.length = 4000;
        table.run(100);
        table.network.move(1, 11);
        Peer unknown = table.rejoin(1);
        table.runUntil(() -> unknown.session.status().isOver());
        assertTrue(unknown.session.endReason().contains("setRemoteAddress"), unknown.session.endReason());

        table.peer(0).session.setRemoteAddress(1, 11);
        table.rejoin(1);
        table.runOut();
        table.assertAgree(table.peers);
    }

    @Test
    void aBadAddressIsRefused() throws IOException {
        start(3, false);
        assertThrows(IllegalArgumentException.class, () -> table.peer(0).session.setRemoteAddress(1, 2));
        assertThrows(IllegalArgumentException.class, () -> table.peer(0).session.setRemoteAddress(0, 9));
        start(3, true);
        assertThrows(IllegalArgumentException.class, () -> table.peer(0).session.setRemoteAddress(1, 9));
        try (UdpTransport udp = UdpTransport.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            PeerSession<Arena.Hand> session = PeerSession.builder(new Arena(), Arena.INFO, Arena.CODEC, udp)
                    .localPlayer(0)
                    .remotePlayer(1, udp.localAddress())
                    .build();
            assertThrows(IllegalArgumentException.class, () -> session.setRemoteAddress(1, "a string"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void aLostRelayEndsTheMatchClearlyWithEachJournalWhole(int players, @TempDir Path folder) throws IOException {
        start(players, true);
        for (Peer peer : table.peers) {
            peer.session.journal(folder.resolve("p" + peer.address));
        }
        table.run(200);
        table.network.isolate(Table.RELAY);
        table.runOut();

        for (Peer peer : table.peers) {
            assertEquals(Status.DISCONNECTED, peer.session.status());
            assertEquals("this peer has lost the relay at 50", peer.session.endReason());
            assertEquals(peer.session.recording(), Arena.CODEC.read(folder.resolve("p" + peer.address)));
            table.assertAsOffline(peer);
        }
    }

    @Test
    void ofTwoPlayersTheOneWhoStillHasTheRelayPlaysOn() {
        start(2, true);
        table.run(100);
        table.network.isolate(0);
        table.runOut();

        assertEquals(Status.DISCONNECTED, table.peer(0).session.status());
        table.assertFinished(table.peer(1));
        assertTrue(
                table.relay.silenceNanos(0) > 10_000 * Table.MILLI && table.relay.silenceNanos(1) < 200 * Table.MILLI);
    }

    @Test
    void aRelayMayBeStartedAgain() {
        start(3, true);
        table.run(100);
        table.startRelay();

        assertNobodyWasDropped();
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "0, 3"})
    void aWrongKeyOrCountGetsNoAnswer(long keyError, int players) {
        table = new Table(2, 1);
        table.startRelay();
        table.peer(0).start(table.peer(0).builder().localPlayer(0).relay(Table.RELAY, players, Table.KEY + keyError));
        table.peers.remove(1);

        assertEquals(List.of(), overhear(Table.RELAY, 2000));
        assertTrue(table.peer(0)
                .session
                .endReason()
                .contains("no answer from the relay at 50, which needs the right key"));
        assertEquals(Long.MAX_VALUE, table.relay.silenceNanos(0));
    }

    @Test
    void aStrangerNeverGetsMoreThanTheySentAndNeverTakesASeat() {
        start(2, true);
        // These hold the first packet, with which the seat was taken, and the shortest.
        List<byte[]> copies = overhear(1, 100);
        Random random = new Random(1);
        List<byte[]> answers = new ArrayList<>();
        table.network.setFilter((from, to, packet) -> to != STRANGER || answers.add(packet));
        table.network.setLatency(Duration.ZERO);
        for (byte[] copy : copies) {
            byte[] damaged = copy.clone();
            damaged[random.nextInt(copy.length)] ^= (byte) (1 << random.nextInt(8));
            byte[] noise = new byte[random.nextInt(3000)];
            random.nextBytes(noise);
            for (byte[] junk : List.of(damaged, noise, Arrays.copyOf(copy, random.nextInt(copy.length)))) {
                table.deliver(STRANGER, Table.RELAY, junk);
            }
            table.run(1);
            assertEquals(List.of(), answers);

            table.deliver(STRANGER, Table.RELAY, copy);
            table.run(1);
            assertEquals(1, answers.size());
            byte[] ticket = answers.remove(0);
            assertTrue(ticket.length < copy.length);

            // The ticket is of no use without the key, and the player does not take it.
            System.arraycopy(ticket, 1, damaged = copy.clone(), 2, Long.BYTES);
            table.deliver(STRANGER, Table.RELAY, damaged);
            table.deliver(STRANGER, Table.RELAY, ticket);
        }

        assertNobodyWasDropped();
        assertEquals(List.of(), answers);
    }

    @Test
    void aCopyThatComesFirstOrFromAnEarlierAddressMovesNobody() {
        start(2, true);
        List<byte[]> early = overhear(1, 100);
        // The player's session ends here, and their next is at another address.
        table.peers.set(1, table.new Peer(11));
        table.peer(1)
                .start(table.peer(1)
                        .builder()
                        .localPlayer(1)
                        .relay(Table.RELAY, 2, Table.KEY)
                        .rejoin());
        table.network.setLatency(Duration.ZERO);
        table.network.setExtraLatency(11, Duration.ofMillis(40));
        table.run(60);
        table.network.setFilter((from, to, packet) -> {
            assertTrue(from != Table.RELAY || to == 0 || to == 11 || packet[0] == RelayFormat.TICKET);
            if (from == 11) {
                table.deliver(STRANGER, Table.RELAY, packet);
            }
            return true;
        });
        early.forEach(packet -> table.deliver(1, Table.RELAY, packet));
        table.runOut();

        table.assertAgree(table.peers);
        assertEquals(Map.of(), table.peer(0).left);
    }

    @Test
    void aFloodFromManyAddressesHoldsUpNoFrameAndLeavesNothingBehind() {
        start(2, true);
        byte[] copy = overhear(1, 50).get(20);
        List<WeakReference<Object>> senders = new ArrayList<>();
        Relay<Object> relay = Relay.on(
                new Transport<>() {
                    @Override
                    public void send(Object to, ByteBuffer packet) {}

                    @Override
                    public Object receive(ByteBuffer into) {
                        into.put(copy);
                        Object sender = new Object();
                        senders.add(new WeakReference<>(sender));
                        return sender;
                    }
                },
                2,
                Table.KEY);
        relay.update(1);
        System.gc();

        assertEquals(0, senders.stream().filter(sender -> sender.get() != null).count());
        assertEquals(1024, relay.droppedPackets());
    }

    @Test
    void aBadSetUpIsRefused() {
        table = new Table(2, 1);
        Peer peer = table.peer(0);

        assertThrows(IllegalArgumentException.class, () -> Relay.on(table.network.transport(9), 9, 1));
        assertThrows(IllegalArgumentException.class, () -> peer.builder().relay(9, 1, 1));
        assertThrows(
                IllegalArgumentException.class,
                () -> peer.builder().relay(9, 2, 1).relay(8, 2, 1));
        assertThrows(IllegalArgumentException.class, peer.builder().relay(9, 2, 1)::build);
        assertThrows(
                IllegalArgumentException.class, peer.builder().relay(9, 2, 1).localPlayer(2)::build);
        assertThrows(
                IllegalArgumentException.class,
                peer.builder().relay(9, 2, 1).localPlayer(0).remotePlayer(1, 1)::build);
        assertThrows(
                IllegalArgumentException.class,
                peer.builder().relay(9, 2, 1).localPlayer(0).spectator(9)::build);
    }
}
