package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.replay.Recording;
import io.github.retick.state.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DesyncTest {
    private Table table;

    @TempDir
    Path folder;

    private void seat(int players) {
        table = new Table(players, 1);
        table.network.setLatency(Duration.ofMillis(30));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick / 5, player));
    }

    private List<Status> playOut() {
        table.runOut();
        return table.peers.stream().map(peer -> peer.session.status()).toList();
    }

    @ParameterizedTest
    @CsvSource({"0, 10, 23, 30, 20", "8, 1, 23, 24, 23", "8, 60, 190, 200, 180"})
    void theMajorityPlaysOnAndAllLearnTheTickAndTheField(
            int window, int interval, long fault, long found, long matched) {
        seat(3);
        table.network.setLoss(0.3);
        table.network.setJitter(Duration.ofMillis(100));
        table.peers.forEach(peer -> peer.world.scenery = new byte[100_000]);
        table.peer(1).world.faultAt = fault;
        table.start((player, builder) -> builder.rollback(window).checksumInterval(interval));

        assertEquals(List.of(Status.FINISHED, Status.DESYNCED, Status.FINISHED), playOut());
        table.assertAgree(List.of(table.peer(0), table.peer(2)));
        String rest = ", which matched at tick " + matched;
        String shared = "player 1 differed from the majority: owners[3] is 99, but 0 for player 0" + rest;
        String own = "desync at tick " + found + ": owners[3] is 99 here, and 0 for player 0 at 0" + rest;
        assertEquals(own, table.peer(1).session.endReason());
        for (Peer peer : table.peers) {
            assertEquals(List.of(peer.address == 1 ? own : "desync at tick " + found + ": " + shared), peer.desyncs);
            assertEquals(
                    Optional.of(new Recording.Desync(found, shared)),
                    peer.session.recording().desync());
        }
    }

    @Test
    void bothSidesKeepBothStatesAndAskingForThemChangesNoWorld() {
        seat(3);
        table.length = 400;
        table.peer(2).world.faultAt = 70;
        table.start((player, builder) -> builder.rollback(8).inputDelay(0));
        assertEquals(Map.of(), table.peer(0).session.desyncStates());
        table.runUntil(() -> !table.peer(0).desyncs.isEmpty());
        Map<Integer, Snapshot> states = table.peer(0).session.desyncStates();
        table.runOut();

        assertEquals(List.of("owners[3]: 0, then 99"), states.get(0).diff(states.get(2)));
        assertEquals(states, table.peer(2).session.desyncStates());
        table.assertAgree(table.peers.subList(0, 2));
    }

    @Test
    void theMajorityNeverLoadsAStateInLockstep() {
        seat(3);
        table.peer(2).world.faultAt = 70;
        table.start((player, builder) -> {});
        table.runOut();

        assertEquals(List.of(0, 0), List.of(table.peer(0).world.loads, table.peer(1).world.loads));
    }

    @ParameterizedTest
    @CsvSource({
        "0 1, - -",
        "0 0 1 1, - - - -",
        "0 1 2, - - -",
        "0 0 1 2, - - - -",
        "0 0 0 1 2, + + + - -",
        "1 1 0 0 0, - - + + +"
    })
    void onlyAStrictMajorityPlaysOn(String states, String expected) {
        String[] sides = states.split(" ");
        for (boolean rejoining : List.of(false, true)) {
            seat(sides.length);
            table.length = 600;
            table.rejoining = rejoining;
            table.start((player, builder) -> {});
            table.run(80);
            table.peers.forEach(peer -> peer.world.owners[5] = Integer.parseInt(sides[peer.address]));

            String outcome = playOut()
                    .toString()
                    .replace("FINISHED", "+")
                    .replace("DESYNCED", "-")
                    .replaceAll("[,\\[\\]]", "");
            assertEquals(rejoining && expected.contains("+") ? expected.replace('-', '+') : expected, outcome);
            assertEquals(
                    1,
                    table.peers.stream()
                            .map(peer -> peer.session
                                    .recording()
                                    .desync()
                                    .orElseThrow()
                                    .tick())
                            .distinct()
                            .count());
            assertTrue(table.network.elapsedNanos() < 15_000 * Table.MILLI, "nobody waited for a timeout");
        }
    }

    @Test
    void oneWhoHasDifferedHasNoSayInTheNextDesync() {
        seat(4);
        table.peer(0).world.faultAt = 50;
        table.peer(3).world.faultAt = 51;
        table.start((player, builder) -> builder.checksumInterval(1).inputDelay(10));

        assertEquals(List.of(Status.DESYNCED, Status.FINISHED, Status.FINISHED, Status.DESYNCED), playOut());
        assertEquals(List.of("desync 51", "desync 52", "finished"), table.peer(1).heard);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void theOddPeerIsRepairedAndEveryFileSaysSo(int window) throws IOException {
        seat(3);
        table.length = 600;
        table.rejoining = true;
        table.peer(0).world.faultAt = 100;
        table.start((player, builder) -> builder.rollback(window).spectator(Table.GALLERY + 1 - player));
        table.watch(1, spectator -> {});
        for (Peer peer : table.peers) {
            peer.session.journal(folder.resolve(peer.address + ".retick"));
        }
        List<Status> seen = new ArrayList<>();
        table.runUntil(() -> seen.add(table.peer(0).session.status())
                && table.peer(0).session.tick() > 500);
        table.runOut();

        table.assertAgree(table.peers);
        assertFalse(seen.contains(Status.CLOSING));
        assertEquals(
                List.of(List.of("0 left"), List.of("0 returned")),
                List.copyOf(table.peer(1).comings.values()));
        assertTrue(table.peer(1).comings.lastKey() < 220, table.peer(1).comings.toString());
        assertEquals(120, table.peer(0).session.recording().startTick());
        for (Peer peer : table.peers) {
            Recording<Arena.Hand> file = Arena.CODEC.read(folder.resolve(peer.address + ".retick"));
            assertEquals(peer.session.recording(), file);
            assertTrue(file.desync()
                    .orElseThrow()
                    .description()
                    .startsWith("player 0 differed from the majority: owners[3]"));
        }
    }

    @Test
    void aPeerThatGoesAstrayAgainAndAgainGivesUp() {
        seat(3);
        table.length = 4000;
        table.rejoining = true;
        table.start((player, builder) -> {});
        table.runUntil(() -> {
            table.peer(2).world.trail += table.peer(2).session.status() == Status.RUNNING ? 1 : 0;
            return table.peer(2).session.status().isOver();
        });

        assertEquals(List.of(Status.FINISHED, Status.FINISHED, Status.DESYNCED), playOut());
        assertEquals(9, table.peer(2).desyncs.size());
    }

    @Test
    void aRepairThatFailsEndsAsADesync() {
        seat(3);
        table.length = 600;
        table.rejoining = true;
        table.start((player, builder) -> {});
        table.run(80);
        table.peer(2).world.trail++;
        table.runUntil(() -> !table.peer(2).desyncs.isEmpty());
        table.network.isolate(2);

        assertEquals(List.of(Status.FINISHED, Status.FINISHED, Status.DESYNCED), playOut());
        assertTrue(
                table.peer(2).session.endReason().matches("desync at tick 120: trail .*; the repair failed: .*"),
                table.peer(2).session.endReason());
    }

    @ParameterizedTest
    @CsvSource({"0, 100", "3, 100", "3, 300"})
    void aPeerWhoseGameEndsOnAnotherTickIsTheOddOne(int delay, long end) {
        seat(3);
        table.start((player, builder) -> builder.inputDelay(delay).endWhen(tick -> tick == (player == 0 ? end : 200)));

        assertEquals(List.of(Status.DESYNCED, Status.FINISHED, Status.FINISHED), playOut());
        table.assertAgree(table.peers.subList(1, 3));
        assertEquals(
                List.of("desync at tick " + Math.min(end, 200)
                        + ": player 0 differed from the majority: the game ends on another tick than for player 1"),
                table.peer(2).desyncs);
    }

    @Test
    void aDesyncInTheLastTicksIsNotRepaired() {
        seat(3);
        table.rejoining = true;
        table.peer(0).world.faultAt = 195;
        table.start((player, builder) -> {});

        assertEquals(List.of(Status.DESYNCED, Status.FINISHED, Status.FINISHED), playOut());
        assertTrue(table.network.elapsedNanos() < 6000 * Table.MILLI, "nobody waited for a timeout");
    }

    @Test
    void anOddPeerThatCrashesBeforeItHasExplainedStillMarksTheRecordings() {
        seat(3);
        table.peer(0).world.faultAt = 70;
        table.start((player, builder) -> builder.timeout(Duration.ofSeconds(1)));
        table.block((from, to) -> from == 0 && to == 2 && table.peer(0).session.confirmedTick() >= 120);
        table.runUntil(() -> table.peer(0).session.confirmedTick() >= 120);
        table.peer(0).frozen = true;
        table.runOut();

        table.assertAgree(table.peers.subList(1, 3));
        assertEquals(List.of("desync at tick 120: the peers' states differed"), table.peer(1).desyncs);
        assertEquals(
                120, table.peer(2).session.recording().desync().orElseThrow().tick());
    }
}
