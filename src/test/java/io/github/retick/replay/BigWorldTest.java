package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What seeking costs in ten minutes of a large world, counted in steps. */
@Tag("slow")
class BigWorldTest {
    private static final int TICKS = 36_000;
    private static final long BUDGET = 64L << 20;

    @ParameterizedTest
    @ValueSource(ints = {5_000_000, 20_000_000})
    void everySeekAndReversePlayAreShort(int bytes) {
        Terrain world = new Terrain(bytes);
        Recorder<Terrain> recorder = Recorder.start(world, Terrain.INFO);
        recorder.setChecksumInterval(600);
        Terrain.play(recorder, TICKS);
        assertTrue(recorder.checkpointBytes() <= BUDGET);
        assertEquals(63, farthestFromACheckpoint(recorder));
        Replayer<Terrain> replayer = Replayer.open(recorder.stop(), world);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());

        Random random = new Random(1);
        long worst = 0;
        for (int i = 0; i < 100; i++) {
            world.steps = 0;
            replayer.seek(random.nextInt(TICKS) | (i % 2 == 0 ? 0 : 1023));
            worst = Math.max(worst, world.steps);
        }
        assertEquals(63, worst);

        replayer.seek(20_000);
        world.steps = 0;
        for (int i = 0; i < 300; i++) {
            replayer.stepBack();
        }

        assertTrue(world.steps <= 2 * 300, world.steps + " steps");
        assertTrue(replayer.checkpointBytes() <= BUDGET);
        replayer.seek(19_800);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    @Test
    void aFileWithSeekPointsIsSmallAndSeeksAtOnce() throws IOException {
        Terrain world = new Terrain(5_000_000);
        Recorder<Terrain> recorder = Recorder.start(world, Terrain.INFO);
        recorder.setChecksumInterval(600);
        recorder.setSeekPointInterval(600);
        Terrain.play(recorder, TICKS - 1);
        long expected = world.fingerprint();
        recorder.step();
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Terrain.CODEC.writeBinary(recorder.stop(), file);

        assertTrue(file.size() <= 7_500_000, file.size() + " bytes");

        Terrain fresh = new Terrain(4);
        Replayer.open(Terrain.CODEC.read(new ByteArrayInputStream(file.toByteArray())), fresh)
                .seek(TICKS - 1);
        assertEquals(List.of(599L, expected), List.of(fresh.steps, fresh.fingerprint()));
    }

    /** In a storm, nothing is gained by differences. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void costRisesSmoothlyAsTheBudgetFalls(boolean stormy) {
        for (long states = 64; states >= 2; states /= 2) {
            Terrain world = new Terrain(100_000);
            Recorder<Terrain> recorder = Recorder.start(world, Terrain.INFO);
            recorder.setCheckpointBudget(100_000 * states);
            recorder.setChecksumInterval(0);
            while (recorder.tick() < TICKS) {
                if (stormy) {
                    recorder.execute(new Terrain.Storm());
                }
                Terrain.play(recorder, recorder.tick() + 60);
            }
            assertTrue(farthestFromACheckpoint(recorder) <= (stormy ? 2 : 4) * TICKS / states, states + " states");
            recorder.rewindTo(30_000);
            world.steps = 0;
            for (int i = 0; i < 200; i++) {
                recorder.rewindTo(recorder.tick() - 1);
            }
            assertTrue(world.steps / 200 <= 1000 / states, world.steps + " steps with " + states + " states");
        }
    }

    @Test
    void aStateThatCouldNotBeKeptIsNotSaved() {
        Terrain world = new Terrain(100_000);
        Recorder<Terrain> recorder = Recorder.start(world, Terrain.INFO);
        recorder.setCheckpointBudget(50_000);
        recorder.setChecksumInterval(0);
        recorder.execute(new Terrain.Storm());
        Terrain.play(recorder, TICKS);
        assertTrue(world.saves <= 11, world.saves + " saves");
    }

    @Test
    void aBufferReachesTheSizeOfItsStateInAFewSaves() {
        for (int[] sizeAndSaves : new int[][] {{1_000, 1}, {1_000_000, 2}, {5_000_000, 3}, {20_000_000, 4}}) {
            int[] saves = {0};
            StateBuffer buffer = new StateBuffer().save(new Restorable() {
                @Override
                public void save(StateWriter out) {
                    saves[0]++;
                    for (int i = 0; i < sizeAndSaves[0]; i += 4) {
                        out.writeInt("cell", i);
                    }
                }

                @Override
                public void load(StateReader in) {}
            });
            assertEquals(sizeAndSaves[1], saves[0]);
            assertTrue(4L * buffer.words().length <= 1.5 * sizeAndSaves[0]);
        }
    }

    private static long farthestFromACheckpoint(Recorder<Terrain> recorder) {
        long farthest = 0;
        for (long tick = 63; tick < recorder.tick(); tick += 64) {
            farthest = Math.max(
                    farthest,
                    tick - recorder.timeline().states.checkpoints.floor(tick).tick());
        }
        return farthest;
    }
}
