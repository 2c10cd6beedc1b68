package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.replay.Recording;
import io.github.retick.sim.Simulation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RejoinTest {
    private Table table = table(3);

    private static Table table(int players) {
        Table table = new Table(players, 1);
        table.rejoining = true;
        table.length = 900;
        table.network.setLatency(Duration.ofMillis(50));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick / 5, player));
        return table;
    }

    private void start(int window, int stateBytes) {
        byte[] scenery = new byte[stateBytes];
        new Random(1).nextBytes(scenery);
        table.peers.forEach(peer -> peer.world.scenery = scenery);
        table.start((player, builder) ->
                builder.rollback(window).inputDelay(window == 0 ? 8 : 2).timeout(Duration.ofSeconds(3)));
        table.run(100);
    }

    private void crash(int player) {
        table.peer(player).frozen = true;
        table.runUntil(() -> table.peers.stream().allMatch(peer -> peer.frozen || peer.left.containsKey(player)));
    }

    private void runUntilBack(Peer peer) {
        table.runUntil(
                () -> peer.comings.values().stream().anyMatch(events -> events.contains(peer.address + " returned")));
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"0, 1", "0, 2", "0, 3", "8, 1", "8, 2", "8, 3"})
    void aMegabyteArrivesWithinFiveSecondsWhileTheOthersPlayOn(int window, int seed) {
        table.network.setLoss(0.05);
        start(window, 1 << 20);
        table.run(seed * 7);
        crash(2);
        long began = table.network.elapsedNanos();
        long tick = table.peer(0).session.tick();
        Peer back = table.rejoin(2);
        runUntilBack(back);
        long frames = (table.network.elapsedNanos() - began) / Table.FRAME;
        assertTrue(frames <= 300, frames + " frames");
        assertTrue(table.peer(0).session.tick() - tick >= 0.9 * frames);
        tick = table.peer(0).session.tick();
        table.run(120);
        assertTrue(table.peer(0).session.tick() - tick >= 108);
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals(0, table.peer(1).session.recording().startTick());
        assertTrue(back.session.recording().startTick() >= 60);

        long size = (1 << 20) + 80;
        assertEquals(List.of(2L, 0L, size), back.transfers.get(0));
        assertEquals(List.of(2L, size, size), back.transfers.get(back.transfers.size() - 1));
        assertTrue(back.transfers.size() > 20);
        assertTrue(
                table.peers.subList(0, 2).stream().anyMatch(peer -> peer.transfers.contains(List.of(2L, size, size))));
    }

    @Test
    void theRejoinCommandRunsFirstOnTheFirstTickBackAndThePlayersOwnFollow() {
        start(8, 0);
        crash(0);
        Peer back = table.rejoin(0);
        assertTrue(back.session.issue(new Arena.Claim(5)));
        table.runOut();
        table.assertAgree(table.peers);
        long returned = table.peer(1).comings.lastKey();
        List<ICommand<? super Arena.Hand>> first = new ArrayList<>();
        for (Recording.Cursor<Arena.Hand> at = table.peer(1).session.recording().cursor(); at.next(); ) {
            if (at.player() == 0 && at.tick() > table.peer(1).comings.firstKey() && at.tick() <= returned) {
                first.add(at.command());
            }
        }
        assertEquals(List.of(Table.BACK, new Arena.Claim(5), new Arena.Stick(returned / 5, 0)), first);
    }

    @Tag("slow")
    @Test
    void aTransferYieldsToPlayOnANarrowUplink() {
        table.length = 2000;
        table.network.setUplink(125_000);
        start(8, 1 << 20);
        crash(2);
        long began = table.network.elapsedNanos();
        long tick = table.peer(0).session.tick();
        runUntilBack(table.rejoin(2));
        long frames = (table.network.elapsedNanos() - began) / Table.FRAME;
        assertTrue(table.peer(0).session.tick() - tick >= 0.9 * frames);
    }

    @Tag("slow")
    @Test
    void aStateThatCompressesTakesFewBytes() {
        table.peers.forEach(peer -> peer.world.scenery = new byte[4 << 20]);
        table.start((player, builder) -> builder.inputDelay(8).timeout(Duration.ofSeconds(1)));
        table.run(70);
        crash(2);
        runUntilBack(table.rejoin(2));
        assertTrue(table.peer(0).session.bytesSent() + table.peer(1).session.bytesSent() < 200_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aQuickRestartNeedNotWaitForTheTimeout(int players) {
        table = table(players);
        start(0, 0);
        long began = table.network.elapsedNanos();
        runUntilBack(table.rejoin(1));
        assertTrue(table.network.elapsedNanos() - began < 2500 * Table.MILLI);
        table.runOut();
        table.assertAgree(table.peers);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anotherTakesOverFromASenderThatIsLost(boolean leaves) {
        start(8, 200_000);
        crash(2);
        Peer back = table.rejoin(2);
        table.runUntil(() -> back.transfers.size() > 4);
        Peer sender = table.peer(table.peer(0).transfers.isEmpty() ? 1 : 0);
        sender.session.leave();
        sender.frozen = !leaves;
        runUntilBack(back);
        table.runOut();
        table.assertAgree(List.of(table.peer(1 - sender.address), back));
        assertEquals(2, back.transfers.stream().filter(step -> step.get(1) == 0).count());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void theMatchGoesOnWhereverTheRejoinerIsLost(int window) {
        for (int frames = 0; frames < 120; frames += 7) {
            table = table(3);
            table.length = 400;
            start(window, 5000);
            crash(2);
            Peer back = table.rejoin(2);
            table.run(frames);
            back.frozen = true;
            table.runOut();
            table.assertAgree(table.peers.subList(0, 2));
            assertEquals(Set.of(2), table.peer(0).left.keySet());
            assertEquals(1, table.peer(0).comings.size() % 2);
        }
    }

    @Test
    void severalReturnAtOnceAndAgain() {
        table = table(5);
        table.length = 1500;
        start(8, 100);
        for (int round = 0; round < 3; round++) {
            List<Peer> back = List.of(table.rejoin(round), table.rejoin(4));
            back.forEach(this::runUntilBack);
        }
        table.runOut();
        table.assertAgree(table.peers);
    }

    @Test
    void aMatchThatEndsMeanwhileEndsForTheRejoinerToo() {
        table.length = 170;
        start(0, 1 << 20);
        crash(2);
        table.rejoin(2);
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals(Set.of(2), table.peer(0).left.keySet());
    }

    @Test
    void aRejoinerThatGoesAstrayIsRefusedAndHarmsNobody() {
        start(0, 300_000);
        crash(2);
        Peer back = table.rejoin(2);
        back.world.faultAt = 100;
        table.runOut();
        table.assertAgree(table.peers.subList(0, 2));
        assertEquals(Status.REFUSED, back.session.status());
        assertTrue(back.session.endReason().contains("has led to another at tick"), back.session.endReason());
    }

    @Test
    void aMatchWithoutARejoinCommandRefuses() {
        table.rejoining = false;
        start(0, 0);
        crash(2);
        table.rejoining = true;
        Peer back = table.rejoin(2);
        table.runOut();
        assertEquals(Status.REFUSED, back.session.status());
        assertTrue(back.session.endReason().contains("another rejoin command"), back.session.endReason());
        table.assertFinished(table.peer(0));
    }

    @Test
    void aRejoinerWhoCannotReachAMemberIsToldWhichOne() {
        table.length = 3000;
        start(0, 0);
        crash(2);
        table.block((from, to) -> from == 1 && to == 2);
        Peer back = table.rejoin(2);
        table.runOut();
        assertEquals(Status.DISCONNECTED, back.session.status());
        assertTrue(back.session.endReason().contains("no answer from [player 1 at 1]"), back.session.endReason());
        assertEquals(1, table.peer(0).comings.size());
    }

    @ParameterizedTest
    @CsvSource({"true, false, 1980", "false, true, 1980", "false, false, 0"})
    void aLateSpectatorGetsAStateWhereTheGameOrItSaysSo(boolean rejoining, boolean asks, long startTick) {
        table.rejoining = rejoining;
        table.length = 2400;
        table.start((player, builder) -> builder.inputDelay(8).spectator(Table.GALLERY + player));
        table.runUntil(() -> table.peer(0).session.tick() == 2000);
        Peer spectator = table.new Peer(Table.GALLERY);
        spectator.start(
                asks
                        ? spectator.builder().watch(0).rejoin()
                        : spectator.builder().watch(0));
        table.peers.add(spectator);
        table.run(60);
        if (rejoining) {
            table.rejoin(1);
        }
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals(startTick, spectator.session.recording().startTick());
    }

    @Test
    void aSpectatorMayStartAgain() {
        table.start((player, builder) -> builder.inputDelay(8).spectator(Table.GALLERY + player));
        table.watch(0, peer -> {});
        table.run(200);
        table.peers.remove(3);
        table.watch(0, peer -> {});
        table.runOut();
        table.assertAgree(table.peers);
    }

    @ParameterizedTest
    @CsvSource({"0, 8", "8, 2", "8, 40"})
    void aRejoinerCatchesUpQuicklyAndIsLevelAtOnce(int window, int delay) {
        table.peers.forEach(peer -> peer.world.scenery = new byte[0]);
        table.checksumInterval = 600;
        table.start(
                (player, builder) -> builder.rollback(window).inputDelay(delay).timeout(Duration.ofSeconds(1)));
        table.run(400);
        crash(2);
        long began = table.network.elapsedNanos();
        long from = table.peer(0).session.tick();
        Peer back = table.rejoin(2);
        table.runUntil(() -> back.session.status() == Status.RUNNING);
        assertTrue(
                (table.network.elapsedNanos() - began) / Table.FRAME < 75 + delay,
                "" + (table.network.elapsedNanos() - began) / Table.FRAME);
        runUntilBack(back);
        table.run(delay == 40 ? 300 : 60);
        assertEquals(
                (table.network.elapsedNanos() - began) / Table.FRAME,
                table.peer(0).session.tick() - from,
                5);
        assertEquals(table.peer(0).session.tick(), back.session.tick(), 5);
        assertEquals(0, back.session.recording().startTick());
    }

    @Test
    void aRejoinerThatLosesSenderAfterSenderGivesUp() {
        table = table(2);
        table.length = 100_000;
        start(0, 100_000);
        Peer back = table.rejoin(1);
        int[] seen = {0};
        table.runUntil(() -> {
            if (back.transfers.size() > seen[0]) {
                table.block((from, to) -> true);
                table.run(130);
                table.network.setFilter(null);
                seen[0] = back.transfers.size();
            }
            return back.session.status().isOver();
        });
        assertEquals(
                "16 attempts to return have failed, the last because player 0 at 0 is silent",
                back.session.endReason());
        assertEquals(
                16, back.transfers.stream().filter(step -> step.get(1) == 0).count());
    }

    @Test
    void aSlowTransferOutlastsTheConnectTimeout() {
        table.network.setUplink(40_000);
        start(0, 120_000);
        crash(2);
        Peer back = table.new Peer(2);
        back.start(back.seated().rejoin().connectTimeout(Duration.ofSeconds(2)));
        table.peers.set(2, back);
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals(
                List.of(2L, 120_080L, 120_080L),
                table.peers.subList(0, 2).stream()
                        .flatMap(peer -> peer.transfers.stream())
                        .reduce((one, next) -> {
                            assertTrue(next.get(1) >= one.get(1));
                            return next;
                        })
                        .orElseThrow());
    }

    @Test
    void aRejoinerWhoLeavesIsForgottenAtOnce() {
        start(0, 200_000);
        crash(2);
        Peer back = table.rejoin(2);
        table.runUntil(() -> back.transfers.size() > 2);
        back.session.leave();
        table.runUntil(() -> back.session.status().isOver());
        table.run(90);
        table.block((from, to) -> {
            assertNotEquals(2, to);
            return false;
        });
        table.runOut();
        table.assertAgree(table.peers.subList(0, 2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEndThatOnlyAMinorityHasConfirmedDoesNotCount(boolean rejoining) {
        table.rejoining = rejoining;
        table.length = 200;
        start(0, 0);
        table.block((from, to) -> from == 2 && table.peer(2).session.tick() > 188);
        table.runUntil(() -> table.peer(2).session.status().isOver());

        assertEquals(200, table.peer(2).session.tick());
        assertEquals(Status.DISCONNECTED, table.peer(2).session.status());
        assertEquals(
                "the game ended at tick 200 here, but players 0, 1 have not confirmed that",
                table.peer(2).session.endReason());
        assertFalse(table.peer(2).session.recording().isComplete());
        table.runOut();
        table.assertAgree(table.peers.subList(0, 2));
    }

    @Test
    void aSpectatorWhoComesAsTheMatchEndsGetsItsLastState() {
        table.length = 120;
        table.start((player, builder) -> builder.inputDelay(8).spectator(Table.GALLERY + player));
        table.runUntil(() -> table.peer(0).session.status() == Status.CLOSING);
        Peer spectator = table.new Peer(Table.GALLERY);
        spectator.start(spectator.builder().watch(0).rejoin());
        table.peers.add(spectator);
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals("the game ended at tick 120", spectator.session.endReason());
        assertEquals(List.of("jump 120", "finished"), spectator.heard);
    }

    @Test
    void aBadSetUpSaysWhatIsMissing() {
        table.rejoining = false;
        table.start((player, builder) -> {});
        assertTrue(assertThrows(IllegalArgumentException.class, () -> table.rejoin(1))
                .getMessage()
                .contains("rejoinCommand"));
        PeerSession.Builder<Arena.Hand, Integer> stateless = PeerSession.builder(
                        Simulation.of(new Arena().target(0)), Arena.INFO, Arena.CODEC, table.network.transport(0))
                .localPlayer(0)
                .remotePlayer(1, 1)
                .rejoinCommand(Table.BACK);
        assertTrue(assertThrows(IllegalArgumentException.class, stateless::build)
                .getMessage()
                .contains("needs a state"));
    }
}
