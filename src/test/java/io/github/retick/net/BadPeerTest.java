package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.net.internal.link.Hearing;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message.Kind;
import io.github.retick.net.internal.link.Packets;
import io.github.retick.state.internal.words.StateBuffer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Bad packets, and a player 2 that shakes hands properly and then sends what it likes, all on the simulated network. */
class BadPeerTest {
    private static final Logger LOG = Logger.getLogger(PeerSession.class.getName());

    private final List<String> warnings = new ArrayList<>();
    private final Table table = new Table(3, 1);

    @BeforeEach
    void listen() {
        LOG.setFilter(entry -> !warnings.add(entry.getMessage()));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick, player));
    }

    @AfterEach
    void stopListening() {
        LOG.setFilter(null);
    }

    @Test
    void badPacketsAreCountedAndChangeNothing() {
        List<byte[]> real = new ArrayList<>();
        table.start((player, builder) -> {});
        table.run(20);
        table.network.setFilter((from, to, packet) -> from != 1 || to != 0 || real.add(packet));
        table.run(20);
        table.network.setFilter(null);

        table.run(1);
        long before = table.peer(0).session.droppedPackets();

        byte[] valid = real.get(0);
        table.deliver(1, 0, valid);
        table.deliver(2, 0, valid);
        table.deliver(77, 0, valid);
        table.deliver(1, 0, new byte[5000]);
        for (int i = 0; i < valid.length; i++) {
            byte[] damaged = valid.clone();
            damaged[i] ^= 1;
            table.deliver(1, 0, damaged);
            table.deliver(1, 0, Arrays.copyOf(valid, i));
        }
        table.run(1);
        assertEquals(before + 4 + 2 * valid.length, table.peer(0).session.droppedPackets());
        table.runOut();
        table.peers.forEach(table::assertFinished);
    }

    @Test
    void aFloodDoesNotHoldUpAFrame() {
        table.start((player, builder) -> {});
        for (int i = 0; i < 5000; i++) {
            table.deliver(77, 0, new byte[1]);
        }
        table.run(1);
        assertEquals(1024, table.peer(0).session.droppedPackets());
    }

    @Test
    void anotherVersionOfTheProtocolIsNamed() {
        table.start((player, builder) -> {});
        table.peer(2).frozen = true;
        ByteSink hello = new ByteSink().unsigned(Packets.HELLO).unsigned(1).string("whatever it will hold");
        Packets.seal(hello, 0);
        table.deliver(2, 0, hello.toByteArray());
        table.runUntil(() -> table.peer(0).session.status().isOver());
        assertEquals(
                "player 2 at 2 has another version of Retick's protocol: 1, not 4",
                table.peer(0).session.endReason());
    }

    static Stream<Arguments> offences() {
        return Stream.of(
                offence("too far ahead", link -> repeat(700, () -> link.send(Kind.FRAME, body()))),
                offence("number of a command", link -> link.send(Kind.FRAME, body().unsigned(99))),
                offence("end too early", link -> link.send(Kind.FRAME, body().unsigned(5))),
                offence("too long", link -> link.send(Kind.FRAME, body().raw(new byte[67_000], 0, 67_000))),
                offence(
                        "a player must be",
                        link -> link.send(
                                Kind.FRAME,
                                body().unsigned(Arena.CODEC.newWire().unusedNumber())
                                        .unsigned(8))),
                offence("too long", link -> link.send(Kind.FRAME, body().raw(new byte[1 << 18], 0, 1 << 18))),
                offence(
                        "tick of a checksum",
                        link -> link.send(Kind.CHECKSUM, body().unsigned(60).fixed(0))),
                offence("not its part", link -> link.send(Kind.FEED, body().unsigned(1))),
                offence(
                        "a player must be",
                        link -> link.send(Kind.RELAY, body().unsigned(3).unsigned(0))),
                offence(
                        "drops this peer",
                        link -> link.send(
                                Kind.RELAY, body().unsigned(0).unsigned(1).unsigned(3))),
                offence(
                        "drops this peer",
                        link -> link.send(
                                Kind.ENDED, body().unsigned(0).unsigned(0).unsigned(1))),
                offence(
                        "a number of terms",
                        link -> link.send(
                                Kind.ENDED, body().unsigned(0).unsigned(99).unsigned(0))));
    }

    @ParameterizedTest
    @MethodSource("offences")
    void aPlayerWhoBreaksTheProtocolIsDroppedAndTheRestPlayOn(String expected, Consumer<Link> offence) {
        table.length = 700;
        List<Link> links = startWithForger();
        offence.accept(links.get(0));
        playAgainst(links, () -> {});
        assertEquals(1, warnings.size());
        assertTrue(warnings.get(0).contains(expected), warnings.get(0));
    }

    @Test
    void aPlayerWhoNeverSendsAChecksumCannotMakeFramesPileUp() {
        table.length = 800;
        List<Link> links = startWithForger();
        playAgainst(links, () -> links.forEach(link -> link.send(Kind.FRAME, body())));
        assertTrue(warnings.get(0).contains("no checksums"), warnings.get(0));
    }

    @Test
    void aPlayerWhoSendsAFalseChecksumAndStaysIsDroppedAfterTheTimeout() {
        List<Link> links = startWithForger();
        links.forEach(link -> repeat(70, () -> link.send(Kind.FRAME, body())));
        table.runUntil(() -> {
            frame(links);
            return table.peer(0).session.tick() == 70;
        });
        links.forEach(link -> link.send(Kind.CHECKSUM, body().unsigned(60).fixed(1)));
        links.get(0).send(Kind.DESYNC, body().unsigned(60).string("a\nb" + "c".repeat(9000)));
        repeat(400, () -> frame(links));

        table.assertAgree(table.peers);
        assertEquals(Map.of(2, 70L), table.peer(1).left);
        assertEquals(
                "a\\u000ab" + "c".repeat(1992),
                table.peer(1).session.recording().desync().orElseThrow().description());
        assertEquals(Set.of(0), table.peer(0).session.desyncStates().keySet());
    }

    @Tag("slow")
    @Test
    void aSpectatorWhoHasMissedTooMuchIsSentAStateInstead() {
        table.length = 1000;
        table.script = (player, tick) -> List.of(new Arena.Hit("x".repeat(3900)));
        table.start(
                (player, builder) -> builder.spectator(Table.GALLERY + player).inputDelay(10));
        table.runUntil(() -> table.peer(0).session.tick() > 800);
        Table.Peer late = table.watch(0, peer -> {});
        table.runOut();
        assertEquals(PeerSession.Status.FINISHED, late.session.status());
        assertEquals(780, late.session.recording().startTick());
        assertEquals(table.peer(0).world.snapshot(), late.world.snapshot());
        table.assertFinished(table.peer(0));
    }

    static Stream<Arguments> badStates() {
        byte[] eight = deflated(new byte[8]);
        return Stream.of(
                Arguments.of("at most 67108864", Limits.MAX_STATE + 1, eight),
                Arguments.of("not of the size", 4, eight),
                Arguments.of("not of the size", 12, eight),
                Arguments.of("not of the size", 4, deflated(new byte[10_000_000])),
                Arguments.of("damaged", 8, new byte[] {1, 2, 3}),
                Arguments.of("cannot be loaded", 8, eight),
                Arguments.of(
                        "another checksum",
                        80,
                        deflated(new StateBuffer().save(new Arena()).toByteArray())));
    }

    private static byte[] deflated(byte[] bytes) {
        Deflater deflater = new Deflater();
        deflater.setInput(bytes);
        deflater.finish();
        byte[] room = new byte[60_000];
        return Arrays.copyOf(room, deflater.deflate(room));
    }

    @ParameterizedTest
    @MethodSource("badStates")
    void aBadStateEndsTheSessionAndLeavesTheWorldAsItWas(String expected, int size, byte[] piece) {
        Link host = startWithForgedHost();
        table.peer(0).world.owners[2] = 7;
        host.send(Kind.SNAPSHOT, body().unsigned(60).fixed(1).unsigned(size));
        host.send(Kind.PIECE, body().raw(piece, 0, piece.length));
        repeat(100, () -> frame(List.of(host)));
        assertTrue(table.peer(0).session.status().isOver());
        String said = warnings + table.peer(0).session.endReason();
        assertTrue(said.contains(expected), said);
        assertEquals(7, table.peer(0).world.owners[2]);
    }

    @Test
    void aHostWhoNeverSendsAChecksumCannotMakeFramesPileUp() {
        Link host = startWithForgedHost();
        for (int tick = 0; tick < 1000; tick++) {
            for (int player = 0; player < 3; player++) {
                host.send(Kind.FEED, body().signed(0));
            }
            frame(List.of(host));
        }
        assertEquals(PeerSession.Status.DISCONNECTED, table.peer(0).session.status());
        assertTrue(warnings.get(0).contains("no checksums"), warnings.get(0));
    }

    @Tag("slow")
    @Test
    void randomMessagesNeverThrow() {
        for (int seed = 0; seed < 150; seed++) {
            BadPeerTest round = new BadPeerTest();
            Random random = new Random(seed);
            round.table.length = 20;
            List<Link> links = round.startWithForger();
            for (int frame = 0; frame < 200; frame++) {
                ByteSink body = body();
                repeat(random.nextInt(4), () -> body.unsigned(random.nextInt(7)));
                links.get(random.nextInt(2)).send(Kind.values()[random.nextInt(Kind.values().length)], body);
                round.frame(links);
            }
            assertTrue(round.table.peer(0).session.status() != PeerSession.Status.FAILED);
        }
        assertTrue(warnings.size() > 100);
    }

    @Tag("slow")
    @Test
    void plausibleMessagesNeverThrowInAPlayerOrASpectator() {
        for (int seed = 0; seed < 200; seed++) {
            BadPeerTest round = new BadPeerTest();
            Random random = new Random(seed);
            round.table.length = 70;
            boolean host = seed % 2 == 0;
            List<Link> links = host ? List.of(round.startWithForgedHost()) : round.startWithForger();

            for (int frame = 0; frame < 300; frame++) {
                for (int player = 0; host && player < 3; player++) {
                    links.get(0).send(Kind.FEED, body().signed(0));
                }
                if (!host) {
                    links.forEach(link -> link.send(Kind.FRAME, body()));
                }
                if (random.nextInt(25) == 0) {
                    ByteSink body = body().unsigned(random.nextBoolean() ? random.nextInt(3) : random.nextInt(70));
                    repeat(random.nextInt(7), () -> body.unsigned(random.nextInt(4)));
                    links.get(random.nextInt(links.size()))
                            .send(Kind.values()[random.nextInt(Kind.values().length)], body);
                }
                round.frame(links);
            }
            round.table.runOut();
            assertTrue(round.table.peer(0).session.status() != PeerSession.Status.FAILED);
        }
    }

    private List<Link> startWithForger() {
        table.peers.remove(2);
        table.start((player, builder) -> builder.timeout(Duration.ofSeconds(2)));
        return List.of(forge(0, 0), forge(1, 1));
    }

    /** Leaves one peer, a spectator at address 0, who watches the forger. */
    private Link startWithForgedHost() {
        table.length = Long.MAX_VALUE;
        table.peers.subList(1, 3).clear();
        table.peer(0).start(table.peer(0).builder().watch(2));
        return forge(Hello.SPECTATOR, 0);
    }

    private Link forge(int to, int address) {
        CommandWire<Arena.Hand> wire = Arena.CODEC.newWire();
        List<String> terms = Hello.terms(
                Arena.INFO,
                new StateBuffer().save(new Arena()).checksum(),
                wire.fingerprint(),
                wire.digest(new Arena.Quit()),
                null,
                60);
        return new Link(
                Hello.of(false, 2, 3, 0, terms).to(to, 5, 1),
                address,
                true,
                0,
                packet -> table.deliver(2, address, packet.toByteArray()));
    }

    private void playAgainst(List<Link> links, Runnable eachFrame) {
        repeat(1100, () -> {
            eachFrame.run();
            frame(links);
        });
        table.peers.forEach(table::assertFinished);
        assertEquals(Set.of(2), table.peer(0).left.keySet());
        assertEquals(table.peer(0).left, table.peer(1).left);
    }

    private void frame(List<Link> links) {
        table.run(1);
        ByteBuffer buffer = ByteBuffer.allocate(1200);
        for (Integer from; (from = table.network.transport(2).receive(buffer.clear())) != null; ) {
            try {
                if (buffer.get(0) == Packets.HELLO) {
                    ByteReader in = Packets.open(buffer.array(), buffer.position(), 0);
                    in.unsigned();
                    links.get(from).receive(Hello.read(in), table.network.elapsedNanos());
                } else {
                    links.get(from).receive(buffer.array(), buffer.position(), table.network.elapsedNanos());
                }
            } catch (BadInput malformed) {
                throw new AssertionError(malformed);
            }
        }
        links.forEach(link -> link.flush(table.network.elapsedNanos(), Table.FRAME, 0, Hearing.ALL_WELL));
    }

    private static Arguments offence(String expected, Consumer<Link> offence) {
        return Arguments.of(expected, offence);
    }

    private static ByteSink body() {
        return new ByteSink();
    }

    private static void repeat(int times, Runnable action) {
        for (int i = 0; i < times; i++) {
            action.run();
        }
    }
}
