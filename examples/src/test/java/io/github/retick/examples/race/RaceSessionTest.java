package io.github.retick.examples.race;

import static java.awt.event.KeyEvent.VK_A;
import static java.awt.event.KeyEvent.VK_B;
import static java.awt.event.KeyEvent.VK_ESCAPE;
import static java.awt.event.KeyEvent.VK_F;
import static java.awt.event.KeyEvent.VK_LEFT;
import static java.awt.event.KeyEvent.VK_N;
import static java.awt.event.KeyEvent.VK_R;
import static java.awt.event.KeyEvent.VK_RIGHT;
import static java.awt.event.KeyEvent.VK_S;
import static java.awt.event.KeyEvent.VK_SPACE;
import static java.awt.event.KeyEvent.VK_T;
import static java.awt.event.KeyEvent.VK_UP;
import static java.awt.event.KeyEvent.VK_Z;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.examples.race.RaceSession.Mode;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RaceSessionTest {
    private static final long TICK = 16_666_667;

    private final RaceSession session = new RaceSession();

    @Test
    void aTakeIsRecordedStoppedAndPlayed() {
        hold(VK_LEFT, 5);
        tap(VK_SPACE);
        assertEquals(Mode.READY, session.mode());

        long x = ride(VK_LEFT, 30);
        assertTrue(x < 0);
        assertEquals(Mode.REPLAY, session.mode());
        assertFalse(session.isPlaying());

        tap(VK_SPACE);
        assertEquals(1, session.tick());
        hold(VK_RIGHT, 60);
        assertEquals(x, session.bike().x);
        assertEquals(30, session.commandIndex());
        assertFalse(session.isPlaying());
    }

    @Test
    void aReplayPausesDoublesAndReverses() {
        ride(VK_LEFT, 100);
        session.scrub(0.2);
        idle(5);
        assertEquals(20, session.tick());
        tap(VK_F);
        tap(VK_SPACE);
        idle(9);
        assertEquals(40, session.tick());
        tap(VK_B);
        idle(9);
        assertEquals(20, session.tick(), 1);
        tap(VK_SPACE);
        long paused = session.tick();
        idle(5);
        assertEquals(paused, session.tick());
        session.scrub(-3);
        tap(VK_SPACE);
        assertEquals(98, session.tick(), 1);
    }

    @Test
    void aRewindTakesBackTheRideAndItsMarkers() {
        tap(VK_R);
        idle(9);
        long distance = session.bike().distance;
        idle(2);
        hold(VK_UP, 18);
        assertEquals(
                List.of(new Recording.Marker("turbo", 12)), session.recording().markers());
        hold(VK_Z, 10);
        assertTrue(session.isRewinding());
        assertEquals(distance, session.bike().distance);
        assertEquals(Bike.FULL_TANK, session.bike().fuel);
        assertEquals(List.of(), session.recording().markers());
        hold(VK_Z, 50);
        idle(3);
        assertEquals(3, session.tick());
        assertEquals(Mode.RECORDING, session.mode());
    }

    @Test
    void takingOverBranchesAndLeavesTheOldTakeAsAGhost() {
        long x = ride(VK_LEFT, 60);
        assertEquals(List.of(), session.ghosts());
        session.scrub(0.5);
        tap(VK_T);
        hold(VK_RIGHT, 29);
        assertEquals(Mode.RECORDING, session.mode());
        assertEquals(x, session.ghosts().get(0).bikeAt(session.tick()).x);
        assertTrue(session.bike().x > x);
        tap(VK_S);
        assertEquals(59, session.recording().commandCount());
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(session.recording(), Circuit.CANYON.newRace()).playToEnd());
    }

    @Test
    void everyEarlierAttemptHauntsItsOwnTrack() {
        long left = ride(VK_LEFT, 20);
        long right = ride(VK_RIGHT, 40);
        tap(VK_R);
        assertEquals(
                List.of(left, right),
                session.ghosts().stream().map(ghost -> ghost.bikeAt(500).x).toList());
        assertEquals(0, session.ghosts().get(1).bikeAt(0).x);
        tap(VK_N);
        assertEquals(Mode.READY, session.mode());
        assertEquals(List.of(), session.ghosts());
        tap(VK_N);
        tap(VK_N);
        assertEquals(3, session.ghosts().size());
    }

    @Test
    void theFinishEndsTheTakeWhichCanOnlyBeTakenOverEarlier() {
        tap(VK_R);
        idle(3000);
        assertTrue(session.attempts().get(0).finished);
        assertTrue(session.recording().markers().contains(new Recording.Marker("finish", session.tick())));
        tap(VK_T);
        assertEquals(Mode.REPLAY, session.mode());
        hold(VK_Z, 10);
        tap(VK_T);
        assertEquals(Mode.RECORDING, session.mode());
    }

    @Test
    void rebindingRefusesATakenKeyAndThenTakesAFreeOne() {
        session.keyboard.startRebinding(Action.LEFT);
        tap(VK_R);
        assertEquals("Taken by Record", session.keyboard.hint());
        assertEquals(Mode.READY, session.mode());
        tap(VK_A);
        session.keyboard.startRebinding(Action.LEFT);
        tap(VK_ESCAPE);
        assertEquals("A", session.keyboard.keyOf(Action.LEFT));
        assertEquals(0, ride(VK_LEFT, 10));
        assertTrue(ride(VK_A, 10) < 0);
    }

    /** Records a take with one key held, and returns where across the road it ended. */
    private long ride(int key, int ticks) {
        session.record();
        hold(key, ticks);
        long x = session.bike().x;
        tap(VK_S);
        return x;
    }

    private void tap(int key) {
        hold(key, 1);
    }

    private void hold(int key, int ticks) {
        session.keyboard.down(key);
        idle(ticks);
        session.keyboard.up(key);
    }

    private void idle(int ticks) {
        for (int i = 0; i < ticks; i++) {
            session.update(TICK);
        }
    }

    @Test
    void aSavedRideOpensInAnotherSessionAndRidesAsAGhost(@TempDir Path folder) throws IOException {
        RaceSession first = new RaceSession();
        first.nextCircuit();
        first.record();
        for (int frame = 0; frame < 50; frame++) {
            first.update(16_666_667);
        }
        first.stop();
        first.save(folder.resolve("ride"));

        RaceSession second = new RaceSession();
        assertThrows(IOException.class, () -> second.open(Files.writeString(folder.resolve("bad"), "{}")));
        assertEquals(RaceSession.Mode.READY, second.mode());
        second.open(folder.resolve("ride"));
        assertEquals(List.of(first.circuit(), first.recording()), List.of(second.circuit(), second.recording()));
        second.record();
        assertEquals(Optional.of("riding"), second.ghosts().get(0).resultAt(49));
        assertEquals(Optional.of("stopped"), second.ghosts().get(0).resultAt(50));
    }

    @Test
    void aRideThatDesyncsIsNamedInASentenceAndCanBeWatchedUnverified(@TempDir Path folder) throws IOException {
        ride(VK_LEFT, 150);
        Path file = folder.resolve("ride.json");
        Controls.CODEC.writeJson(session.recording(), file);
        Files.writeString(file, Files.readString(file).replaceAll("(\"tick\":1\\d\\d,[^\\n]*)-", "$1"));

        RaceSession viewer = new RaceSession();
        assertEquals(
                Optional.of(
                        "ride.json stops playing as it was recorded after 1.00 s. It is shown unverified, and gives no ghost."),
                viewer.open(file));
        for (int frame = 0; frame < 200; frame++) {
            viewer.update(16_666_667);
        }
        assertEquals(
                List.of(150L, true, false, List.of()),
                List.of(viewer.tick(), viewer.isUnverified(), viewer.canTakeOver(), viewer.ghosts()));
        viewer.scrub(0.2);
        assertEquals(30, viewer.tick());

        IOException refused = assertThrows(IOException.class, () -> viewer.open(folder.resolve("none")));
        assertEquals(
                "The ride was not opened: " + folder.resolve("none") + ": no such file or folder",
                refused.getMessage());
        assertTrue(viewer.isUnverified());
        viewer.record();
        assertEquals(List.of(false, List.of()), List.of(viewer.isUnverified(), viewer.ghosts()));
    }
}
