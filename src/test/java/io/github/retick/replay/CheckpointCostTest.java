package io.github.retick.replay;

import static io.github.retick.replay.Rider.INFO;
import static io.github.retick.replay.Rider.SECOND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.StateWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** What seeking costs, counted in steps. */
class CheckpointCostTest {
    private static final int HOUR = 60 * 60 * 60;
    private static final long BUDGET = 64L << 20;

    private final Rider world = restless(50_000);

    @Test
    void inAnHourOfPlayEverySeekIsShort() {
        Replayer<Rider> replayer = playedThrough(1);
        Random random = new Random(1);
        long worst = 0;
        for (int i = 0; i < 3000; i++) {
            // Half of the targets lie just before a round tick, which is the farthest from a checkpoint.
            long target = random.nextInt(HOUR) | (i % 2 == 0 ? 0 : 1023);
            world.steps = 0;
            replayer.seek(target);
            worst = Math.max(worst, world.steps);
            assertEquals(Math.min(target, HOUR), world.distance);
        }
        assertEquals(255, worst);

        replayer.seek(100_000);
        replayer.setSpeed(-1);
        assertStepsPerTickShown(3, () -> replayer.update(SECOND / 60 + 1));
        assertStepsPerTickShown(2, () -> replayer.seek(replayer.tick() - 1));
        assertTrue(replayer.checkpointBytes() <= BUDGET);
    }

    @Test
    void atTenHoursCheckpointsStayWithinTheBudget() {
        Replayer<Rider> replayer = playedThrough(10);
        assertTrue(replayer.checkpointBytes() > BUDGET / 3);
        world.steps = 0;
        replayer.seek(replayer.tick() - 1000);
        assertTrue(world.steps < 64, "checkpoints are dense near the playhead");
        replayer.seek(4096 * 100 - 1);
        assertStepsPerTickShown(3, replayer::stepBack);
    }

    @Test
    void holdingRewindInALiveGameIsCheap() {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Rider.playOnes(recorder, 6000);
        // Two of the steps check where it lands.
        assertStepsPerTickShown(4, () -> recorder.rewindTo(recorder.tick() - 1));
    }

    @Test
    void aSmallBudgetKeepsMoreNearThePlayheadThanFarFromIt() {
        Rider small = restless(1000);
        Recorder<Rider> recorder = Recorder.start(small, INFO);
        recorder.setCheckpointBudget(48_000);
        Rider.idle(recorder, 100_000);
        assertTrue(recorder.checkpointBytes() <= 48_000 && recorder.checkpointBytes() > 36_000);
        assertEquals(List.of(99_968L, 99_840L, 99_328L, 51_200L), origins(recorder, 99_999, 99_900, 99_400, 53_000));
    }

    @Test
    void aTinyStateIsNotKeptWithoutEnd() {
        Recorder<Rider> recorder = Recorder.start(new Rider(), INFO);
        Rider.idle(recorder, 1_000_000);
        assertEquals((4097 + 128) * (Checkpoint.OVERHEAD + 28), recorder.checkpointBytes());
        assertEquals(List.of(256L), origins(recorder, 511));
    }

    @Test
    void aStateThatGrowsStaysWithinTheBudget() {
        Rider growing = new Rider();
        Recorder<Rider> recorder = Recorder.start(growing, INFO);
        recorder.setCheckpointBudget(30_000);
        while (recorder.tick() < 40_000) {
            growing.padding = new byte[(int) recorder.tick() / 64 * 64];
            recorder.step();
            assertTrue(recorder.checkpointBytes() <= 30_000);
        }
    }

    /** All of its state changes, so that its checkpoints are whole. */
    private static Rider restless(int bytes) {
        return new Rider(bytes) {
            @Override
            public void save(StateWriter out) {
                Arrays.fill(padding, (byte) (1 + distance % 251));
                super.save(out);
            }
        };
    }

    private static List<Long> origins(Recorder<Rider> recorder, long... ticks) {
        return Arrays.stream(ticks)
                .mapToObj(tick -> recorder.timeline()
                        .requireStates()
                        .checkpoints
                        .floor(tick)
                        .tick())
                .toList();
    }

    private Replayer<Rider> playedThrough(int hours) {
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        recorder.setCheckpointBudget(0);
        Rider.idle(recorder, (long) hours * HOUR);
        Replayer<Rider> replayer = Replayer.open(recorder.stop(), world);
        replayer.addListener((tick, cause) -> assertTrue(replayer.checkpointBytes() <= BUDGET));
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        return replayer;
    }

    private void assertStepsPerTickShown(int most, Runnable oneTickBack) {
        long from = world.distance;
        world.steps = 0;
        for (int i = 1; i <= 4096; i++) {
            oneTickBack.run();
            assertTrue(Math.abs(from - i - world.distance) <= 1);
        }
        assertTrue(world.steps <= most * 4096L, world.steps / 4096.0 + " steps for each tick shown");
    }
}
