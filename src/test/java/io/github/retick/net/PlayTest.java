package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.net.Arena.Claim;
import io.github.retick.net.Arena.Hit;
import io.github.retick.net.Arena.Stick;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.net.internal.rollback.Effects;
import io.github.retick.net.internal.rollback.Pacer;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.TickRate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlayTest {
    private final Table table = new Table(2, 1);
    private final Peer first = table.peer(0);
    private final Peer second = table.peer(1);
    private final Map<List<Number>, List<ICommand<Arena.Hand>>> script = new HashMap<>();

    @BeforeEach
    void followTheScript() {
        table.script = (player, tick) -> script.getOrDefault(List.of(player, tick), List.of());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void ofTwoClaimsOnOneTickTheLowerPlayerWinsEverywhere(int window) {
        table.network.setLatency(Duration.ofMillis(60));
        at(1, 7, new Claim(5));
        at(0, 7, new Claim(5));
        start(0, window);
        table.runOut();
        for (Peer peer : table.peers) {
            table.assertFinished(peer);
            assertEquals(1, peer.world.owners[5]);
            assertEquals(1, peer.session.recording().commandCount());
            assertEquals(
                    Verdict.VERIFIED,
                    Replayer.open(peer.session.recording(), new Arena()).playToEnd());
            assertEquals("the game ended at tick 200", peer.session.endReason());
            assertEquals("finished", peer.heard.get(peer.heard.size() - 1));
        }
    }

    @Test
    void idlePlayersNeverStallAndALateOneIsWaitedFor() {
        start(3, 0);
        table.run(10);
        long tick = first.session.tick();
        table.run(60);
        assertEquals(tick + 60, first.session.tick());
        assertFalse(first.session.isWaiting());
        assertNull(first.session.endReason());

        second.frozen = true;
        table.run(60);
        assertTrue(first.session.isWaiting());
        assertEquals(second.session.tick() + 3, first.session.tick());
        assertTrue(first.session.alpha() > 0.99);
        second.frozen = false;
        table.runOut();
        table.assertFinished(first);
        assertEquals(0, first.session.rollbacks());
    }

    @Test
    void aCommandRunsAfterTheInputDelay() {
        start(4, 0);
        assertTrue(first.session.issue(new Claim(2)));
        table.runOut();
        Recording.Cursor<Arena.Hand> cursor = second.session.recording().cursor();
        assertTrue(cursor.next());
        assertEquals(4, cursor.tick());
        assertFalse(first.session.issue(new Claim(3)));
    }

    @Test
    void predictionStallsAtItsWindowAndTheOldestTickCanStillBeCorrected() {
        at(1, 20, new Claim(1));
        start(0, 8);
        holdBack(1, 20);
        assertEquals(20, first.session.confirmedTick());
        assertEquals(28, first.session.tick());
        assertTrue(first.session.isWaiting());
        table.assertAsOffline(first);

        table.network.setFilter(null);
        table.runOut();
        table.assertFinished(first);
        assertEquals(List.of(20L, 21L, 22L, 23L, 24L, 25L, 26L, 27L), first.resimulated);
        assertEquals(List.of("jump 28", "finished"), first.heard);
        assertEquals(1, first.session.rollbacks());
    }

    @Test
    void correctionsForSevenAndThenFourGoBackToFour() {
        Table three = new Table(3, 1);
        three.script = (player, tick) -> tick == new int[] {-1, 7, 4}[player] ? List.of(new Claim(player)) : List.of();
        three.start((player, builder) -> builder.inputDelay(0).rollback(10));
        three.runUntil(() -> three.peer(1).session.tick() == 3);
        three.block((from, to) -> to == 0);
        three.run(30);
        three.block((from, to) -> to == 0 && from == 2);
        three.run(30);
        assertEquals(7, three.peer(0).resimulated.get(0));
        three.peer(0).resimulated.clear();
        three.network.setFilter(null);
        three.runOut();
        assertEquals(4, three.peer(0).resimulated.get(0));
        three.assertFinished(three.peer(0));
    }

    @Test
    void heldInputIsRepeatedAndOtherCommandsAreNot() {
        table.network.setLatency(Duration.ofMillis(80));
        table.script =
                (player, tick) -> tick == 50 ? List.of(new Stick(1, 1), new Hit("once")) : List.of(new Stick(1, 1));
        start(0, 10);
        table.runUntil(() -> first.session.tick() == 40);
        long rollbacks = first.session.rollbacks();
        table.runOut();
        assertEquals(rollbacks + 1, first.session.rollbacks());
        assertEquals(4, first.sounds.size());
    }

    @Test
    void aHitThatIsRunAgainSoundsOnce() {
        table.network.setLatency(Duration.ofMillis(80));
        table.script =
                (player, tick) -> player == 0 && tick == 30 ? List.of(new Hit("a")) : List.of(new Stick(tick, 0));
        start(0, 10);
        table.runOut();
        assertTrue(first.resimulated.stream().filter(tick -> tick == 30).count() >= 3);
        assertEquals(List.of("predicted a 30", "confirmed a 30"), first.sounds);
        assertEquals(List.of("certain a 30", "confirmed a 30"), second.sounds);
    }

    @Test
    void aHitThatTheCorrectionRemovesIsNeverConfirmed() {
        at(1, 20, new Claim(0));
        at(0, 22, new Hit("a"));
        start(0, 8);
        holdBack(1, 20);
        table.network.setFilter(null);
        table.runOut();
        assertEquals(List.of("predicted a 22", "cancelled a 22"), first.sounds);
    }

    @Test
    void ofTwoEqualEffectsTheOneThatIsGoneIsCancelled() {
        List<String> raised = new ArrayList<>();
        Effects<String> effects = new Effects<>(raised, first);
        for (long tick : new long[] {5, 7}) {
            raised.add("hit");
            effects.collect(tick, false);
        }
        effects.recall(5);
        raised.add("hit");
        effects.collect(7, false);
        effects.cancelRest();
        effects.confirm(7);
        assertEquals(List.of("predicted hit 5", "predicted hit 7", "cancelled hit 5", "confirmed hit 7"), first.sounds);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aMacroThatIsRefusedPastItsPointOfNoReturnStopsThereOnEveryPeer(int window) {
        at(1, 20, Macro.of(new Claim(1), Macro.of(new Claim(2), new Claim(1)), new Claim(3)));
        at(0, 30, Macro.of(new Claim(4), new Claim(1)));
        start(0, window);
        table.runOut();
        for (Peer peer : table.peers) {
            assertEquals(Status.FINISHED, peer.session.status());
            assertArrayEquals(new int[] {0, 2, 2, 0, 0}, Arrays.copyOf(peer.world.owners, 5));
            assertEquals(
                    Verdict.VERIFIED,
                    Replayer.open(peer.session.recording(), new Arena()).playToEnd());
        }
    }

    @Test
    void anEndThatWasOnlyPredictedIsPlayedPast() {
        at(1, 20, new Claim(1));
        table.start((player, builder) -> builder.inputDelay(0)
                .rollback(8)
                .endWhen(tick -> tick == (table.peer(player).world.owners[1] == 0 ? 23 : 200)));
        holdBack(1, 20);
        assertEquals(23, first.session.tick());
        assertEquals(Status.RUNNING, first.session.status());
        table.network.setFilter(null);
        table.runOut();
        table.assertFinished(first);
    }

    @Test
    void aPeerThatRunsAheadIsSlowed() {
        table.length = 5000;
        table.network.setLatency(Duration.ofMillis(50));
        start(0, 60);
        table.run(30);
        second.frozen = true;
        table.run(30);
        second.frozen = false;
        long behind = second.session.tick();
        assertTrue(first.session.tick() - behind >= 20);
        table.run(300);
        assertTrue(Math.abs(first.session.tick() - second.session.tick()) <= 2);
        assertEquals(behind + 300, second.session.tick(), 2);
    }

    @Test
    void pingAndTrafficCanBeRead() {
        table.length = 5000;
        table.network.setLatency(Duration.ofNanos(3 * Table.FRAME));
        Random random = new Random(1);
        table.script = (player, tick) -> List.of(new Stick(random.nextFloat(), random.nextFloat()));
        long[] observed = {0};
        table.network.setFilter((from, to, packet) -> (observed[0] += packet.length) > 0);
        start(0, 8);
        assertEquals(0, first.session.pingNanos(1));
        table.run(4200);
        assertEquals(100, first.session.pingNanos(1) / 1e6, 1.5);
        assertEquals(observed[0], first.session.bytesSent() + second.session.bytesSent());
        assertTrue(first.session.bytesSent() / 70 < 4000, first.session.bytesSent() / 70 + " bytes a second");
        assertThrows(IllegalArgumentException.class, () -> first.session.pingNanos(7));
    }

    @Test
    void aGameWithoutAStateCanPlayInLockstepIfItAsksToGoUnchecked() {
        Simulation<Arena.Hand> stateless = Simulation.of(first.world.target(0));
        first.start(PeerSession.builder(stateless, Arena.INFO, Arena.CODEC, table.network.transport(0))
                .localPlayer(0)
                .remotePlayer(1, 1)
                .unchecked()
                .endWhen(tick -> tick == 100));
        second.start(PeerSession.builder(
                        Simulation.of(second.world.target(0)), Arena.INFO, Arena.CODEC, table.network.transport(1))
                .localPlayer(1)
                .remotePlayer(0, 0)
                .unchecked()
                .endWhen(tick -> tick == 100));
        at(1, 9, new Claim(4));
        table.runOut();
        assertEquals(Status.FINISHED, first.session.status());
        assertEquals(1, first.world.owners[4]);
        assertEquals(first.session.recording(), second.session.recording());
    }

    @Test
    void eightPlayersWithLargeCommandsGetThrough() {
        Table eight = new Table(8, 1);
        eight.length = 70;
        eight.network.setLoss(0.2);
        eight.network.setJitter(Duration.ofMillis(50));
        eight.script = (player, tick) -> tick % 8 == player ? List.of(new Hit("x".repeat(3900))) : List.of();
        eight.start((player, builder) -> builder.rollback(player));
        eight.runOut();
        eight.peers.forEach(eight::assertFinished);
    }

    /** Lets the other peer have this player's frames before {@code tick} and no more, and runs on for a while. */
    private void holdBack(int player, long tick) {
        table.block((from, to) -> from == player && table.peer(player).session.tick() > tick);
        table.run(60);
    }

    private void at(int player, long tick, ICommand<Arena.Hand> command) {
        script.put(List.of(player, tick), List.of(command));
    }

    private void start(int delay, int window) {
        table.start((player, builder) -> builder.inputDelay(delay).rollback(window));
    }

    @Test
    void aPeerIsSlowedByItsLeadUpToAQuarter() {
        for (double[] expected : new double[][] {{1, 600}, {3, 540}, {50, 450}}) {
            Pacer pacer = new Pacer(TickRate.of(60));
            int ticks = 0;
            for (int frame = 0; frame < 600; frame++) {
                for (pacer.advance(Table.FRAME, expected[0]); pacer.owesTick(); pacer.onTick()) {
                    ticks++;
                }
            }
            assertEquals(expected[1], ticks, 1);
            assertEquals(25 * Table.MILLI, pacer.paceNanos());
        }
    }
}
