package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.RecordingCodec;
import io.github.retick.net.Arena.Claim;
import io.github.retick.net.Arena.Stick;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndingTest {
    private final Table table = new Table(3, 1);

    @BeforeEach
    void everyonePlays() {
        table.script = (player, tick) -> List.of(new Stick(tick / 5, player));
    }

    @ParameterizedTest
    @CsvSource({
        "game, 'game: \"chess\", not \"arena\"'",
        "rules, 'rules version: \"2\", not \"1\"'",
        "seed, 'seed: \"8\", not \"7\"'",
        "rate, 'tick rate: \"30\", not \"60\"'",
        "state, starting state",
        "commands, set of commands",
        "farewell, leave command",
        "interval, checksum interval"
    })
    void theHandshakeSaysWhatDiffers(String what, String expected) {
        Peer odd = table.peer(2);
        switch (what) {
            case "game" -> odd.info = RecordingInfo.of("chess", "1", 60, 7);
            case "rules" -> odd.info = RecordingInfo.of("arena", "2", 60, 7);
            case "seed" -> odd.info = RecordingInfo.of("arena", "1", 60, 8);
            case "rate" -> odd.info = RecordingInfo.of("arena", "1", 30, 7);
            case "state" -> odd.world.trail = 1;
            case "commands" ->
                odd.codec = RecordingCodec.<Arena.Hand>builder()
                        .command("quit", Arena.Quit.class)
                        .build();
            default -> {}
        }
        table.network.setLoss(0.3);
        table.start((player, builder) -> {
            if (player == 2 && what.equals("interval")) {
                builder.checksumInterval(1);
            } else if (player == 2 && what.equals("farewell")) {
                builder.leaveCommand(new Claim(1));
            }
        });
        table.runOut();
        for (Peer peer : table.peers) {
            assertEquals(Status.REFUSED, peer.session.status(), peer.session.endReason());
            assertEquals(0, peer.session.tick());
        }
        assertReason("player 2 at 2 has another " + expected, table.peer(0));
    }

    @Test
    void thePlayerIsKnownFromTheConnectionAndNotFromItsClaim() {
        Peer impostor = table.peer(2);
        impostor.start(impostor.builder().localPlayer(1).remotePlayer(0, 0).remotePlayer(2, 1));
        table.start((player, builder) -> {});
        table.runOut();
        assertReason("player 2 at 2 takes itself for player 1", table.peer(0));
        assertReason("player 0 at 0 takes this peer for player 2, not player 1", impostor);
    }

    @Test
    void peersMustCountTheSamePlayers() {
        table.peer(1).start(table.peer(1).builder().localPlayer(1).remotePlayer(0, 0));
        table.start((player, builder) -> {});
        table.peer(2).frozen = true;
        table.runOut();
        assertReason("counts 2 players, not 3", table.peer(0));
    }

    @Test
    void longNamesFitTheGreetingAndStillDiffer() {
        table.peers.forEach(
                peer -> peer.info = RecordingInfo.of("語".repeat(999), "語".repeat(999) + peer.address, 60, 7));
        table.start((player, builder) -> {});
        table.runOut();
        assertReason("another rules version", table.peer(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aPlayerLeavesAtTickZeroAndTheGameGoesOn(int window) {
        table.start((player, builder) -> builder.rollback(window).inputDelay(0));
        table.peer(1).session.leave();
        table.runOut();
        assertEquals(Status.LEFT, table.peer(1).session.status());
        assertEquals(Map.of(1, 0L), table.peer(0).left);
        table.assertFinished(table.peer(0));
        table.assertFinished(table.peer(2));
        assertTrue(table.network.elapsedNanos() < 6000 * Table.MILLI, "nobody waited for a timeout");
    }

    @Test
    void oneWhoLeavesKeepsTheConfirmedPartAndTheLastPlayerPlaysOn() {
        table.network.setLatency(Duration.ofMillis(60));
        table.start((player, builder) -> builder.rollback(8).inputDelay(0));
        table.run(50);
        assertTrue(table.peer(1).session.tick() > table.peer(1).session.confirmedTick());
        table.peer(1).session.leave();
        assertFalse(table.peer(1).session.issue(new Claim(1)));
        table.run(30);
        table.peer(2).session.leave();
        table.runOut();
        assertEquals(table.peer(1).session.tick(), table.peer(1).session.confirmedTick());
        table.assertAsOffline(table.peer(1));
        table.assertFinished(table.peer(0));
        assertEquals(2, table.peer(0).left.size());
    }

    @Test
    void aSilentPlayerIsDroppedAndLearnsOfItOnComingBack() {
        table.length = 400;
        table.start((player, builder) -> builder.inputDelay(3).timeout(Duration.ofSeconds(1)));
        table.run(30);
        table.peer(2).frozen = true;
        table.run(55);
        assertEquals(Map.of(), table.peer(1).left);
        table.run(20);
        assertEquals(Map.of(2, table.peer(2).session.tick() + 3), table.peer(1).left);
        table.peer(2).frozen = false;
        table.runOut();
        assertEquals(Status.DISCONNECTED, table.peer(2).session.status());
        assertReason("has dropped this peer", table.peer(2));
        table.assertFinished(table.peer(0));
        table.assertFinished(table.peer(1));
    }

    @Test
    void theChecksumsOfALostPlayerWhoKnewMoreAreNoDesync() {
        table.checksumInterval = 1;
        table.start((player, builder) -> builder.inputDelay(10));
        table.run(30);
        table.block((from, to) -> from == 1 && to == 0);
        table.run(30);
        assertTrue(table.peer(2).session.confirmedTick() > table.peer(0).session.confirmedTick());
        for (int player = 1; player < 3; player++) {
            table.peer(player).frozen = true;
            table.peer(0).session.drop(player);
        }
        table.runOut();
        table.assertFinished(table.peer(0));
    }

    @Test
    void aPlayerWhoNeverAnswersIsLeftOut() {
        table.start((player, builder) -> builder.connectTimeout(Duration.ofSeconds(2)));
        table.peer(2).frozen = true;
        table.run(110);
        assertEquals(Status.CONNECTING, table.peer(0).session.status());
        table.run(30);
        table.peer(2).frozen = false;
        table.runOut();
        assertEquals(Map.of(2, 0L), table.peer(0).left);
        table.assertFinished(table.peer(1));
        assertEquals(Status.DISCONNECTED, table.peer(2).session.status());
    }

    @Test
    void withNoAnswerAtAllThereIsNoMatch() {
        table.network.setLoss(1);
        table.start((player, builder) -> {});
        table.runOut();
        assertEquals(Status.DISCONNECTED, table.peer(0).session.status());
        assertReason("no answer from [player 1 at 1, player 2 at 2]", table.peer(0));
    }

    @Test
    void anExceptionEndsThatPeerAndKeepsItsRecording() {
        table.start((player, builder) -> builder.endWhen(tick -> {
            if (player == 2 && tick == 40) {
                table.peer(2).session.issue(new Claim(1));
            }
            return tick == 200;
        }));
        List<Recording<Arena.Hand>> saved = new ArrayList<>();
        table.peer(2).session.addListener(new PeerListener() {
            @Override
            public void onFinished() {
                saved.add(table.peer(2).session.recording());
                throw new UnsupportedOperationException();
            }
        });
        Throwable thrown = assertThrows(IllegalStateException.class, table::runOut);
        assertEquals(List.of(table.peer(2).session.recording()), saved);
        assertEquals(UnsupportedOperationException.class, thrown.getSuppressed()[0].getClass());
        assertEquals(Status.FAILED, table.peer(2).session.status());
        assertReason("called back into its session", table.peer(2));
        Recording<Arena.Hand> recording = table.peer(2).session.recording();
        assertEquals(39, recording.length());
        assertEquals(Verdict.INCOMPLETE, Replayer.open(recording, new Arena()).playToEnd());
        table.runOut();
        table.assertFinished(table.peer(0));
        assertTrue(table.network.elapsedNanos() < 6000 * Table.MILLI, "nobody waited for a timeout");
    }

    @Test
    void aSpectatorMayComeLateAndCatchesUp() {
        table.length = 3000;
        table.network.setLatency(Duration.ofMillis(100));
        startWithGallery();
        table.run(2000);
        Peer spectator = table.watch(1, peer -> {});
        assertEquals(0, spectator.session.pingNanos(1));
        table.run(400);
        assertTrue(table.peer(1).session.confirmedTick() - spectator.session.tick() < 45);
        assertEquals(200, spectator.session.pingNanos(1) / 1e6, 40);
        assertThrows(IllegalStateException.class, () -> spectator.session.issue(new Claim(1)));
        table.peer(1).session.leave();
        table.runOut();
        assertEquals(Status.FINISHED, spectator.session.status());
        assertEquals(table.peer(1).session.recording(), spectator.session.recording());
    }

    @Test
    void aSpectatorWhoHasBeenSentEverythingWatchesItAfterTheHostHasGone() {
        table.script = (player, tick) -> List.of();
        table.length = 2000;
        startWithGallery();
        table.run(1990);
        Peer spectator = table.new Peer(Table.GALLERY);
        spectator.start(spectator.builder().watch(1).timeout(Duration.ofMillis(200)));
        table.peers.add(spectator);
        table.runOut();
        table.assertFinished(spectator);
    }

    @Test
    void aSpectatorThatIsRefusedOrDesyncedLeavesTheMatchAlone() {
        startWithGallery();
        Peer refused = table.watch(1, peer -> peer.world.trail = 1);
        table.runUntil(() -> refused.session.status().isOver());
        assertReason("the host at 1 has another starting state", refused);
        Peer broken = table.watch(1, peer -> peer.world.faultAt = 70);
        table.runOut();
        assertReason("desync at tick 120: the state differs from that of the host at 1", broken);
        table.assertFinished(table.peer(1));
    }

    @Test
    void aSpectatorLearnsThatItsHostIsLost() {
        startWithGallery();
        Peer spectator = table.watch(1, peer -> {});
        table.run(50);
        table.peer(1).frozen = true;
        table.runOut();
        assertEquals(Status.DISCONNECTED, spectator.session.status());
        table.assertAsOffline(spectator);
    }

    private void startWithGallery() {
        table.start((player, builder) -> {
            builder.rollback(20);
            if (player == 1) {
                builder.spectator(Table.GALLERY);
            }
        });
    }

    private static void assertReason(String expected, Peer peer) {
        assertTrue(peer.session.endReason().contains(expected), peer.session.endReason());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8})
    void aStepThatThrowsInAMatchThrowsAgainFromItsFileEvenOnAPrediction(int window) throws IOException {
        table.script = (player, tick) -> List.of(new Arena.Stick(player, tick / 3));
        table.network.setLatency(Duration.ofMillis(50));
        table.peer(0).world.throwAt = 90;
        table.start((player, builder) -> {
            if (window > 0) {
                builder.rollback(window).inputDelay(0);
            }
        });
        Throwable thrown = assertThrows(ArithmeticException.class, table::runOut);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Arena.CODEC.writeBinary(table.peer(0).session.recording(), file);
        Recording<Arena.Hand> recording = Arena.CODEC.read(new ByteArrayInputStream(file.toByteArray()));

        assertEquals(90, recording.failure().orElseThrow().tick());
        assertEquals(window > 0, recording.endTick() < 90);
        Arena again = new Arena();
        again.throwAt = 90;
        assertEquals(
                thrown.getMessage(),
                assertThrows(ArithmeticException.class, Replayer.open(recording, again)::playToFailure)
                        .getMessage());
    }

    @Test
    void aSessionLingersForHalfASecondOrUntilItsTimeoutIfAPeerIsSilent() {
        for (boolean silent : List.of(false, true)) {
            Table two = new Table(2, 1);
            two.network.setLatency(Duration.ofNanos(2 * Table.FRAME));
            two.start((player, builder) -> builder.timeout(Duration.ofSeconds(2)));
            two.runUntil(() -> two.peer(0).session.status() == Status.CLOSING);
            long began = two.network.elapsedNanos();
            two.peer(1).frozen = silent;
            two.runOut();
            assertEquals(silent ? 2500 : 580, (two.network.elapsedNanos() - began) / 1e6, 60);
        }
    }

    @Test
    void leavingTakesBackWhatWasPredicted() {
        table.script = (player, tick) -> player == 0 ? List.of(new Arena.Hit("h" + tick)) : List.of();
        table.network.setLatency(Duration.ofMillis(100));
        table.start((player, builder) -> builder.rollback(8).inputDelay(0));
        table.run(50);
        Peer peer = table.peer(0);
        peer.session.leave();
        table.run(1);
        assertEquals(List.of("jump " + peer.session.tick()), peer.heard);
        assertTrue(peer.sounds.contains("cancelled h" + peer.session.tick() + " " + peer.session.tick()));
    }
}
