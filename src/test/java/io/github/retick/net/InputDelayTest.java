package io.github.retick.net;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Recording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputDelayTest {
    private final Table table = new Table(3, 1);

    /** Plays for ten seconds, and returns on how many frames of the last five the first player's world stood still. */
    private int frozenAt(int pingMillis) {
        table.network.setLatency(Duration.ofMillis(pingMillis / 2));
        table.run(300);
        int frozen = 0;
        for (int frame = 0; frame < 300; frame++) {
            long tick = table.peer(0).session.tick();
            table.run(1);
            frozen += table.peer(0).session.tick() == tick ? 1 : 0;
        }
        return frozen;
    }

    @ParameterizedTest
    @CsvSource({"0, 3, 11", "8, 2, 7"})
    void itRisesAndFallsWithThePingAndNoCommandIsLostOrDoubled(int window, int low, int high) {
        table.length = 2000;
        table.network.setJitter(Duration.ofMillis(15));
        table.script = (player, tick) -> List.of(new Arena.Stick(tick, player));
        table.start((player, builder) -> builder.rollback(window));
        List<Integer> delays = new ArrayList<>();
        for (int ping : new int[] {30, 300, 30}) {
            assertTrue(frozenAt(ping) <= 3);
            delays.add(table.peer(0).session.inputDelay());
        }
        table.runOut();

        assertEquals(List.of(low, high), delays.subList(0, 2));
        assertEquals(low, delays.get(2), 1);
        table.peers.forEach(table::assertFinished);
        assertEquals(
                3 * (2000 - 3),
                table.peer(0).session.recording().commandCount(),
                "one for each tick but the first three");
    }

    @Test
    void clicksKeepTheirOrderWhileItChanges() {
        table.length = 1500;
        table.start((player, builder) -> {});
        List<Object> issued = new ArrayList<>();
        for (int frame = 0; frame < 1200; frame++) {
            table.network.setLatency(Duration.ofMillis(frame % 600 < 100 ? 200 : 5));
            issued.add(new Arena.Hit("h" + frame));
            table.peer(0).session.issue(new Arena.Hit("h" + frame));
            table.run(1);
        }
        table.runOut();

        List<Object> ran = new ArrayList<>();
        for (Recording.Cursor<Arena.Hand> at = table.peer(1).session.recording().cursor(); at.next(); ) {
            ran.add(at.command());
        }
        assertEquals(issued, ran);
    }

    @Test
    void aPeerInLockstepGetsItsFramesInTimeFromOnesThatRollBack() {
        table.length = 2000;
        table.start((player, builder) -> builder.rollback(8 * player));

        assertEquals(0, frozenAt(200));
    }

    @Test
    void anOutageDoesNotRaiseItAndOneWhoIsGoneDoesNotKeepItUp() {
        table.length = 5000;
        table.network.setExtraLatency(2, Duration.ofMillis(100));
        table.start((player, builder) -> {});
        frozenAt(20);
        int far = table.peer(0).session.inputDelay();
        table.network.isolate(1);
        table.run(200);
        table.network.heal();
        table.run(30);

        assertEquals(far, table.peer(0).session.inputDelay(), 1);
        table.peer(2).session.leave();
        frozenAt(20);
        assertEquals(List.of(8, 2), List.of(far, table.peer(0).session.inputDelay()));
    }

    @ParameterizedTest
    @CsvSource({"20, 120", "600, 120", "600, 30", "600, 12"})
    void aHitchDoesNotRaiseIt(int at, int frames) {
        table.length = 5000;
        table.network.setLatency(Duration.ofMillis(50));
        table.start((player, builder) -> builder.rollback(8));
        table.run(at);
        table.peer(1).frozen = true;
        table.run(frames);
        table.peer(1).session.update(frames * Table.FRAME);
        table.peer(1).frozen = false;

        for (int frame = 0; frame < 120; frame++) {
            table.run(1);
            table.peers.forEach(peer -> assertEquals(2, peer.session.inputDelay(), 1));
        }
    }

    @Test
    void oneThatIsFixedStays() {
        table.length = 2000;
        table.start((player, builder) -> builder.inputDelay(3));

        assertTrue(frozenAt(200) > 100);
        assertEquals(3, table.peer(0).session.inputDelay());
    }
}
