package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SeekPointTest {
    private final Terrain world = new Terrain(4);

    /** From tick 250 on, its luck is one too high. */
    private final Terrain patched = new Terrain(4) {
        @Override
        public void step(long tick) {
            super.step(tick);
            luck += tick == 250 ? 1 : 0;
        }
    };

    private final Recording<Terrain> recording = record(1000);

    private static Recording<Terrain> record(long ticks) {
        Recorder<Terrain> recorder = Recorder.start(new Terrain(40_000), Terrain.INFO);
        recorder.setSeekPointInterval(100);
        Terrain.play(recorder, ticks);
        return recorder.stop();
    }

    private static long straight(long ticks) {
        Terrain model = new Terrain(40_000);
        Terrain.play(Recorder.start(model, Terrain.INFO), ticks);
        return model.fingerprint();
    }

    private static List<Long> seekPoints(Recording<?> recording) {
        TickLog<ChainedState> log = FrozenRecording.of(recording).contents().seekPoints();
        return LongStream.range(log.first(), log.end()).map(log::tick).boxed().toList();
    }

    @Test
    void aSeekStartsFromTheNearest() {
        Replayer<Terrain> replayer = Replayer.open(recording, world);
        replayer.seek(730);
        assertEquals(List.of(30L, straight(730)), List.of(world.steps, world.fingerprint()));
        replayer.seek(205);
        assertEquals(List.of(35L, straight(205)), List.of(world.steps, world.fingerprint()));
    }

    @Test
    void playThatWasSkippedIsNotVerifiedUntilItIsPlayed() {
        Replayer<Terrain> replayer = Replayer.open(recording, world);
        replayer.seek(730);
        assertEquals(Verdict.UNVERIFIED, replayer.playToEnd());
        replayer.seek(0);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    @Test
    void aSeekCannotHideADesync() {
        Replayer<Terrain> replayer = Replayer.open(recording, patched);
        replayer.seek(2000);
        assertEquals(Verdict.UNVERIFIED, replayer.verdict());
    }

    @Test
    void playingToTheEndRunsEveryTick() {
        assertEquals(Verdict.VERIFIED, Replayer.open(recording, world).playToEnd());
        assertEquals(1000, world.steps);

        Replayer<Terrain> gradual = Replayer.open(recording, world);
        while (gradual.seekGradually(Long.MAX_VALUE, 150) < 1) {
            assertEquals(Verdict.UNVERIFIED, gradual.verdict());
        }
        assertEquals(List.of(Verdict.VERIFIED, 2000L), List.of(gradual.verdict(), world.steps));
    }

    @Test
    void oneThatDisagreesWithItsChecksumIsAnErrorWhetherItIsLoadedOrPassed() {
        MutableRecording<Terrain> contents =
                FrozenRecording.of(record(300)).contents().copy();
        int[] words = contents.seekPoints().at(300).words().clone();
        words[0]++;
        contents.seekPoints().dropFrom(contents.seekPoints().end() - 1);
        contents.addSeekPoint(new ChainedState(300, words));
        Recording<Terrain> forged = contents.freeze(Terrain.INFO, 300, null, true);

        String error = "the seek point of tick 300 disagrees with its checksum";
        Errors.assertFails(
                DesyncException.class, error, () -> Replayer.open(forged, world).seek(300));
        Errors.assertFails(DesyncException.class, error, Replayer.open(forged, world)::playToEnd);
    }

    @Test
    void aDesyncNamesTheFieldsAndBothValuesAndLeavesTheWorldWhereItWas() {
        Terrain drifting = new Terrain(4) {
            @Override
            public void step(long tick) {
                super.step(tick);
                cells[7] += tick == 130 ? 1 : 0;
            }
        };
        int cell = new Terrain(40_000).cells[7];
        Replayer<Terrain> replayer = Replayer.open(recording, drifting);

        DesyncException desync = Errors.assertFails(
                DesyncException.class,
                "At tick 200 the recording and then the replay have cells[7]: " + cell + ", then " + (cell + 1) + ".",
                replayer::playToEnd);

        assertEquals(List.of(120L, 180L, 180L), List.of(desync.lastGoodTick(), desync.firstBadTick(), replayer.tick()));
        drifting.cells[7]--;
        assertEquals(straight(180), drifting.fingerprint());
    }

    @Test
    void withVerifyingOffAReplayIsPutBackOnCourse() {
        Replayer<Terrain> replayer = Replayer.open(recording, patched);
        replayer.setVerifying(false);
        List<String> heard = new ArrayList<>();
        replayer.addListener(Rider.logTo(heard));

        assertEquals(Verdict.UNVERIFIED, replayer.playToEnd());
        assertEquals(straight(1000), patched.fingerprint());
        assertEquals(
                List.of("jump 300"),
                heard.stream().filter(line -> line.startsWith("jump")).toList());
    }

    @Test
    void theyFollowRewindsClipsAndAMaximumLength() {
        Recorder<Terrain> recorder = Recorder.start(world, Terrain.INFO);
        recorder.setSeekPointInterval(100);
        Terrain.play(recorder, 450);
        recorder.rewindTo(250);
        recorder.setSeekPointInterval(70);
        Terrain.play(recorder, 400);
        assertEquals(List.of(100L, 200L, 280L, 350L), seekPoints(recorder.recording()));
        assertEquals(List.of(200L, 280L), seekPoints(recorder.clip(195, 300)));

        recorder.setMaxLength(150);
        Terrain.play(recorder, 2000);
        assertTrue(recorder.timeline().contents.seekPoints().size() <= 5);
        assertEquals(List.of(1890L, 1960L, 2000L), seekPoints(recorder.stop()));
    }

    @Test
    void theyNeedAStateAndAnInterval() {
        Errors.assertBadState(
                "needs a state",
                () -> Recorder.start(new Rider().stateless(), Rider.INFO).setSeekPointInterval(1));
        Errors.assertBadArgument(
                "must not be negative",
                () -> Recorder.start(world, Terrain.INFO).setSeekPointInterval(-1));
    }

    private static Terrain captured() {
        return new Terrain(400) {
            @Override
            public Restorable state() {
                return Capture.of(this);
            }
        };
    }

    @Test
    void aCapturedWorldPrefersItsOwnCheckpointsWhereItHasPlayed() {
        Recorder<Terrain> recorder = Recorder.start(captured(), Terrain.INFO);
        recorder.setSeekPointInterval(100);
        Terrain.play(recorder, 1000);
        Terrain shown = captured();
        Replayer<Terrain> replayer = Replayer.open(recorder.stop(), shown);
        while (replayer.tick() < 400) {
            replayer.step();
        }

        replayer.seek(310);
        assertEquals(400 + 310 - 256, shown.steps);
        shown.steps = 0;
        replayer.seek(810);
        assertEquals(10, shown.steps);
    }
}
