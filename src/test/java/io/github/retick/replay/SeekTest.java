package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Rider.INFO;
import static io.github.retick.replay.Rider.SECOND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Rider.Add;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeekTest {
    private final Rider world = new Rider();
    private final List<String> heard = new ArrayList<>();

    @Test
    void goingBackUndoesTheStepsAsWellAsTheCommands() {
        Replayer<Rider> replayer = open(100);
        replayer.playToEnd();
        replayer.seek(50);
        assertEquals(50, world.distance);
        assertEquals(50, replayer.commandIndex());
        assertFalse(replayer.isFinished());
    }

    @Test
    void aSeekIsClampedToTheRecording() {
        Replayer<Rider> replayer = open(10);
        replayer.seek(Long.MAX_VALUE);
        assertTrue(replayer.isFinished());
        assertEquals(Verdict.VERIFIED, replayer.verdict());
        replayer.seek(Long.MIN_VALUE);
        assertEquals(0, replayer.tick());
        replayer.seek(10);
        assertTrue(replayer.isFinished());
    }

    @Test
    void seekingTheLastTickStopsBeforeTheTail() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        Rider.playOnes(recorder, 3);
        recorder.execute(new Add(10));
        Replayer<Rider> replayer = Replayer.open(recorder.stop(), world);
        replayer.seek(4);
        assertEquals(13, world.x);
        replayer.seek(3);
        assertEquals(3, world.x);
        assertFalse(replayer.isFinished());
        assertTrue(replayer.step());
        assertEquals(13, world.x);
    }

    @Test
    void eachTickIsHeardWithItsCause() {
        Replayer<Rider> replayer = open(3);
        replayer.seek(2);
        replayer.stepBack();
        replayer.step();
        replayer.playToEnd();
        replayer.seek(3);
        replayer.update(SECOND);
        assertEquals(
                List.of(
                        "SEEK 0",
                        "SEEK 1",
                        "jump 2",
                        "RESIMULATION 0",
                        "jump 1",
                        "PLAYBACK 1",
                        "PLAYBACK 2",
                        "finished"),
                heard);
    }

    @Test
    void scrubbingOverAJumpSoundsItOnlyInPlayback() {
        Replayer<Rider> replayer = open(100);
        int[] sounds = {0};
        replayer.addListener((tick, cause) -> sounds[0] += tick == 40 && cause.isShown() ? 1 : 0);
        for (int i = 0; i < 60; i++) {
            replayer.seek(45);
            replayer.stepBack();
            replayer.seek(35);
        }
        assertEquals(0, sounds[0]);
        replayer.playToEnd();
        assertEquals(1, sounds[0]);
        assertTrue(TickCause.LIVE.isShown());
    }

    @Test
    void reversePlayStopsAtTheStart() {
        Replayer<Rider> replayer = open(100);
        replayer.seek(90);
        replayer.setSpeed(-0.5);
        replayer.update(SECOND + SECOND / 40);
        assertEquals(59, world.x);
        assertEquals(0.25, replayer.alpha());
        replayer.update(10 * SECOND);
        assertEquals(0, world.x);
        assertEquals(0, replayer.progress());
        heard.clear();
        replayer.update(SECOND / 40);
        assertEquals(0, replayer.progress());
        assertFalse(replayer.stepBack());
        assertEquals(List.of(), heard);
    }

    @Test
    void aLoopWrapsBothWaysAndNeverFinishes() {
        Replayer<Rider> replayer = open(50);
        replayer.setLooping(true);
        replayer.update(SECOND);
        assertEquals(10, world.x);
        replayer.setSpeed(-1);
        replayer.update(SECOND / 2);
        assertEquals(30, world.x);
        replayer.playToEnd();
        assertTrue(replayer.isLooping());
        assertFalse(replayer.isFinished());
        assertFalse(heard.contains("finished"));
        assertTrue(replayer.step());
        assertEquals(1, world.x);
    }

    @Test
    void aLongStallInALoopOfNoLengthCostsLittle() {
        Replayer<Rider> replayer = open(0);
        replayer.setLooping(true);
        replayer.update(1001 * SECOND);
        replayer.setSpeed(-1);
        replayer.update(SECOND);
        assertEquals(0, replayer.tick());
        assertEquals(List.of(), heard);
    }

    @Test
    void aLongStallInALoopCostsLittle() {
        Replayer<Rider> replayer = open(50);
        replayer.setLooping(true);
        replayer.update(1001 * SECOND);
        assertEquals(10, replayer.tick());
        assertEquals(60, world.steps);
    }

    @Test
    void aLongSeekIsSpreadOverFrames() {
        Replayer<Rider> replayer = open(1000);
        replayer.seek(200);
        assertEquals(0.25, replayer.seekGradually(Long.MAX_VALUE, 200));
        assertEquals(400, world.steps);
        assertEquals(0.75, replayer.seekGradually(Long.MAX_VALUE, 400));
        assertEquals(1, replayer.seekGradually(Long.MAX_VALUE, 400));
        assertEquals(Verdict.VERIFIED, replayer.verdict());

        replayer.setCheckpointBudget(0);
        assertEquals(0.2, replayer.seekGradually(500, 100));
        assertEquals(0.4, replayer.seekGradually(500, 100));
        assertEquals(1, replayer.seekGradually(500, 300));
        assertEquals(500, world.x);
    }

    @Test
    void markersAreSought() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        for (String name : List.of("lap 1", "lap 2", "lap 2")) {
            recorder.mark(name);
            Rider.playOnes(recorder, 10);
        }
        Replayer.open(recorder.stop(), world).seek("lap 2");
        assertEquals(10, world.x);
    }

    @Test
    void aWorldWithNoWayBackSaysWhatToImplementAndStays() {
        Recorder<Rider> recorder = Recorder.start(new Rider().stateless(), INFO);
        Rider.playOnes(recorder, 20);
        assertBadState("Restorable", () -> recorder.rewindTo(5));
        assertBadState("Restorable", () -> recorder.setMaxLength(5));
        recorder.rewindTo(20);
        assertEquals(0, recorder.checkpointBytes());

        Replayer<Rider> replayer = Replayer.open(recorder.stop(), world.stateless());
        replayer.setCheckpointBudget(1);
        replayer.seek(10);
        assertBadState("go back to tick 5", () -> replayer.seek(5));
        assertBadState("Restorable", replayer::stepBack);
        assertBadState("play in reverse", () -> replayer.setSpeed(-1));
        assertBadState("loop", () -> replayer.setLooping(true));
        replayer.setSpeed(0);
        assertEquals(10, replayer.tick());
        assertEquals(0.5, replayer.seekGradually(20, 5));
        assertEquals(15, world.x);
    }

    private Replayer<Rider> open(int ticks) {
        Replayer<Rider> replayer = Replayer.open(Rider.recordOnes(ticks), world);
        replayer.addListener(Rider.logTo(heard));
        return replayer;
    }
}
