package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.net.PeerSession.Presence;
import io.github.retick.net.PeerSession.Status;
import io.github.retick.net.Table.Peer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PresenceTest {
    private final Table table = new Table(3, 1);

    private void start() {
        table.length = 3000;
        table.rejoining = true;
        table.network.setLatency(Duration.ofMillis(30));
        table.start((player, builder) -> builder.timeout(Duration.ofSeconds(3)).spectator(Table.GALLERY + player));
    }

    private List<Presence> seenBy(Peer peer) {
        return IntStream.range(0, 3).mapToObj(peer.session::presence).toList();
    }

    @Test
    void aPlayerIsSeenToConnectPlayLagGoAndReturn() {
        start();
        List<Presence> seen = new ArrayList<>();
        for (int frame = 0; frame < 700; frame++) {
            table.peer(2).frozen = frame >= 100 && frame < 400;
            if (frame == 400) {
                assertEquals(Presence.RETURNING, table.rejoin(2).session.presence(2));
            }
            Presence now = table.peer(0).session.presence(2);
            if (seen.isEmpty() || seen.get(seen.size() - 1) != now) {
                seen.add(now);
            }
            assertNotEquals(Presence.LAGGING, table.peer(0).session.presence(1));
            table.run(1);
        }

        assertEquals(
                List.of(
                        Presence.CONNECTING,
                        Presence.PLAYING,
                        Presence.LAGGING,
                        Presence.GONE,
                        Presence.RETURNING,
                        Presence.PLAYING),
                seen);
        assertThrows(IllegalArgumentException.class, () -> table.peer(0).session.presence(3));
    }

    @Test
    void thePingGrowsWithSilenceAndHasNoEndOnceThePlayerIsGone() {
        start();
        table.run(100);
        table.peer(2).frozen = true;
        table.run(120);

        assertEquals(2000, table.peer(0).session.pingNanos(2) / 1e6, 50);
        table.run(120);
        assertEquals(Long.MAX_VALUE, table.peer(0).session.pingNanos(2));
        table.runOut();
        assertEquals(67, table.peer(0).session.pingNanos(1) / 1e6, 5);
        assertEquals(List.of(Presence.PLAYING, Presence.PLAYING, Presence.GONE), seenBy(table.peer(0)));
    }

    @Test
    void aLateSpectatorKnowsWhoHasGoneBeforeItsState() {
        start();
        table.run(60);
        table.peer(1).session.leave();
        table.run(900);
        Peer spectator = table.watch(0, peer -> {});
        assertEquals(Presence.CONNECTING, spectator.session.presence(1));
        table.run(60);

        assertEquals(List.of(Presence.PLAYING, Presence.GONE, Presence.PLAYING), seenBy(spectator));
        table.runOut();
        assertEquals(table.peer(0).session.endReason(), spectator.session.endReason());
    }

    @Test
    void aSpectatorWhoseHostIsCutOffDoesNotFinish() {
        start();
        Peer spectator = table.watch(0, peer -> {});
        table.run(60);
        table.block((from, to) -> (from == 0) != (to == 0) && from + to < Table.GALLERY);
        table.runOut();

        assertEquals(Status.DISCONNECTED, spectator.session.status());
        assertEquals(List.of(Presence.GONE, Presence.GONE, Presence.GONE), seenBy(table.peer(0)));
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "false, 100", "true, 0", "true, 100"})
    void aPausedClockStaysConnectedAndIsSeenToLag(boolean relayed, int from) {
        if (relayed) {
            table.startRelay();
        }
        start();
        table.run(from);
        table.peer(2).frozen = true;
        for (int frame = 0; frame < 2000; frame++) {
            table.run(1);
            table.peer(2).session.update(0);
        }

        assertEquals(List.of(Presence.PLAYING, Presence.PLAYING, Presence.LAGGING), seenBy(table.peer(0)));
        assertTrue(table.peer(0).session.pingNanos(2) < 200 * Table.MILLI);
        table.peer(2).frozen = false;
        table.runOut();
        table.assertAgree(table.peers);
        assertEquals(Map.of(), table.peer(0).comings);
    }

    @Test
    void aPausedPeerNoticesWhoIsGone() {
        start();
        table.run(60);
        table.peer(2).session.setPaused(true);
        long tick = table.peer(2).session.tick();
        table.network.isolate(1);
        table.run(1000);

        assertEquals(tick, table.peer(2).session.tick());
        assertEquals(List.of(Presence.PLAYING, Presence.GONE, Presence.PLAYING), seenBy(table.peer(2)));
        assertEquals(0, table.peer(2).session.pingNanos(2));
        table.peer(2).session.setPaused(false);
        table.runOut();
        table.assertAgree(List.of(table.peer(0), table.peer(2)));
        assertEquals(
                List.of("cut off"),
                table.peer(1).session.recording().markers().stream()
                        .map(marker -> marker.name().split(":", 2)[0])
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"false, FINISHED", "true, LEFT"})
    void aSessionClosesWhileTheClockIsPaused(boolean abandoned, Status end) {
        start();
        PeerSession<Arena.Hand> session = table.peer(2).session;
        table.run(60);
        if (abandoned) {
            table.network.isolate(2);
            session.leave();
        }
        table.runUntil(() -> session.status() == Status.CLOSING);
        table.peer(2).frozen = true;
        table.runUntil(() -> {
            session.update(0);
            return session.status().isOver();
        });

        assertEquals(end, session.status());
    }

    @Test
    void aPausedClockFindsARelayThatStartsLate() {
        table.startRelay();
        start();
        table.network.isolate(2);
        table.peer(2).frozen = true;
        for (int frame = 0; frame < 200; frame++) {
            table.run(1);
            table.peer(2).session.update(0);
            if (frame == 20) {
                table.network.heal();
            }
        }

        assertEquals(Status.RUNNING, table.peer(2).session.status());
    }

    @Test
    void oneCanLeaveWhileTheClockIsPaused() {
        start();
        table.run(60);
        table.peer(2).frozen = true;
        table.peer(2).session.leave();
        for (int frame = 0; frame < 40; frame++) {
            table.run(1);
            table.peer(2).session.update(0);
        }

        assertEquals(Status.LEFT, table.peer(2).session.status());
        assertEquals(Presence.GONE, table.peer(0).session.presence(2));
    }
}
