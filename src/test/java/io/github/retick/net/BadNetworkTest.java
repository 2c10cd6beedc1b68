package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.RecordingCodec;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadNetworkTest {
    private final Table table = new Table(2, 1);

    private List<Object> commandsAt(Peer peer) {
        List<Object> commands = new ArrayList<>();
        for (Recording.Cursor<Arena.Hand> at = peer.session.recording().cursor(); at.next(); ) {
            commands.add(at.command());
        }
        return commands;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void whatDoesNotFitATickGoesIntoTheNextInOrder(int window) {
        table.network.setLoss(0.1);
        table.network.setLatency(Duration.ofMillis(40));
        table.start((player, builder) -> builder.rollback(window));
        table.run(30);
        table.block((from, to) -> true);
        List<ICommand<Arena.Hand>> issued = new ArrayList<>();
        for (int frame = 0; frame < 300; frame++) {
            issued.add(new Arena.Hit(frame + "x".repeat(frame % 100 == 7 ? 65_536 : 700)));
            assertTrue(table.peer(0).session.issue(issued.get(frame)));
            table.run(1);
        }
        table.network.setFilter(null);
        table.runOut();
        assertEquals(issued, commandsAt(table.peer(1)));
    }

    @Test
    void aFullBacklogTakesNoMoreUntilItHasDrained() {
        table.start((player, builder) -> {});
        Arena.Hit big = new Arena.Hit("x".repeat(60_000));
        int taken = 0;
        while (table.peer(0).session.issue(big)) {
            taken++;
        }
        assertEquals((4 << 20) / 60_048, taken);
        table.run(60);
        assertTrue(table.peer(0).session.issue(big));
        table.runOut();
        assertEquals(taken + 1, commandsAt(table.peer(1)).size());
    }

    /** Whatever the earlier sessions sent, and whenever they stopped, it all comes again during the next. */
    @net.jqwik.api.Tag("slow")
    @Property(seed = "1", tries = 200)
    void thePacketsOfEarlierSessionsDoNoHarm(@ForAll long seed) {
        Random random = new Random(seed);
        Table earlier = new Table(2, seed);
        Table next = new Table(2, seed);
        earlier.length = 30;
        earlier.rejoining = next.rejoining = random.nextBoolean();
        earlier.peers.forEach(peer -> peer.info = RecordingInfo.of("arena", "1", 60, 6 + random.nextInt(2)));
        List<Runnable> leftovers = new ArrayList<>();
        earlier.network.setFilter((from, to, packet) -> leftovers.add(() -> next.deliver(from, to, packet)));
        earlier.start((player, builder) -> {});
        earlier.run(1 + random.nextInt(80));
        if (earlier.rejoining) {
            earlier.rejoin(1);
            earlier.run(random.nextInt(20));
        }
        earlier.peer(0).session.leave();
        earlier.run(10);

        next.network.setLatency(Duration.ofMillis(random.nextInt(80)));
        leftovers.forEach(Runnable::run);
        next.start((player, builder) -> {});
        for (int frame = 0; frame < 60; frame++) {
            leftovers.get(random.nextInt(leftovers.size())).run();
            next.run(1);
        }
        next.runOut();
        next.peers.forEach(next::assertFinished);
        assertEquals(Map.of(), next.peer(0).left);
    }

    @Test
    void aSessionThatIsStillLeavingDoesNotRefuseTheNextMatch() {
        table.peer(0).info = RecordingInfo.of("arena", "1", 60, 1);
        table.start((player, builder) -> {});
        table.peer(1).frozen = true;
        table.run(20);
        table.peer(0).session.leave();
        table.run(1);
        table.peer(1).frozen = false;
        table.runUntil(() -> table.peer(0).session.status().isOver());
        table.peers.set(0, table.new Peer(0));
        table.start((player, builder) -> {});
        table.runOut();
        table.peers.forEach(table::assertFinished);
    }

    @ParameterizedTest
    @CsvSource({"5, false", "32, false", "40, false", "64, false", "100, false", "40, true", "70, true"})
    void pingAndPaceAreRightSoonAfterAnOutage(int seconds, boolean frozen) {
        table.length = 5000;
        table.network.setLatency(Duration.ofNanos(3 * Table.FRAME));
        table.start((player, builder) -> builder.rollback(8).timeout(Duration.ofHours(1)));
        table.run(200);
        table.block((from, to) -> !frozen);
        table.peer(1).frozen = frozen;
        table.run(seconds * 60);
        table.network.setFilter(null);
        table.peer(1).frozen = false;
        table.network.setLatency(Duration.ofNanos(2 * Table.FRAME));
        table.run(90);
        long tick = table.peer(0).session.tick();
        assertEquals(67, table.peer(0).session.pingNanos(1) / 1e6, 5);
        assertEquals(67, table.peer(1).session.pingNanos(0) / 1e6, 5);
        table.run(60);
        assertEquals(tick + 60, table.peer(0).session.tick(), 1);
    }

    enum Side {
        LEFT,
        RIGHT
    }

    record Flat(int force, float angle, boolean hard, Side side, double far, long id) implements ICommand<Arena.Hand> {
        @Override
        public void execute(Arena.Hand hand) {
            hand.arena().note(hand.player(), Objects.hash(force, angle, hard, String.valueOf(side), far, id));
        }
    }

    static final class Mutable implements ICommand<Arena.Hand> {
        long id = Long.MIN_VALUE;
        Side side = Side.RIGHT;
        float angle = 0.1f;
        double far = -0.0;
        boolean hard = true;
        int force = 3;

        @Override
        public void execute(Arena.Hand hand) {
            new Flat(force, angle, hard, side, far, id).execute(hand);
        }
    }

    @Test
    void aRecordAndAClassWithTheSameFieldsPlayTogether() {
        Flat same = new Flat(3, 0.1f, true, Side.RIGHT, -0.0, Long.MIN_VALUE);
        table.peer(0).codec = RecordingCodec.<Arena.Hand>builder()
                .command("quit", Arena.Quit.class)
                .command("c", Flat.class)
                .build();
        table.peer(1).codec = RecordingCodec.<Arena.Hand>builder()
                .command("quit", Arena.Quit.class)
                .command("c", Mutable.class)
                .build();
        table.script = (player, tick) -> List.of(
                player == 1 ? new Mutable() : Macro.of(same, new Flat(-1, Float.NaN, false, null, 1e300, tick)));
        table.start((player, builder) -> builder.rollback(4).leaveCommand(player == 0 ? same : new Mutable()));
        table.runOut();
        table.assertAgree(table.peers);
    }

    @Test
    void aFailedConnectionSaysThatTheAddressCannotBeSentTo() throws IOException {
        try (UdpTransport four = UdpTransport.bind(new InetSocketAddress("127.0.0.1", 0))) {
            PeerSession<Arena.Hand> session = PeerSession.builder(new Arena(), Arena.INFO, Arena.CODEC, four)
                    .localPlayer(0)
                    .remotePlayer(
                            1, new InetSocketAddress("::1", four.localAddress().getPort()))
                    .remotePlayer(
                            2,
                            InetSocketAddress.createUnresolved(
                                    "localhost", four.localAddress().getPort()))
                    .build();
            for (int second = 0; second < 40; second++) {
                session.update(1_000_000_000);
            }
            assertEquals(Status.DISCONNECTED, session.status());
            assertTrue(
                    session.endReason()
                            .matches(".*cannot be sent to .*another family.*cannot be sent to .*not resolved"),
                    session.endReason());
        }
    }
}
