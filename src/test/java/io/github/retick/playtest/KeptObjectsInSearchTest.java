package io.github.retick.playtest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A search's memory budget counts the objects that only its states keep alive. */
class KeptObjectsInSearchTest {
    private static final RecordingInfo INFO = RecordingInfo.of("tower", "1", 60, 0);
    private static final int MAP = 100_000;

    static class Floor {
        final transient byte[] map = new byte[MAP];
    }

    static class Tower implements Simulation<Tower> {
        int height;
        Floor floor;

        @Override
        public Tower target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {}

        @Override
        public Restorable state() {
            return Capture.of(this);
        }
    }

    record Climb() implements ICommand<Tower> {
        @Override
        public void execute(Tower tower) {
            tower.height++;
            tower.floor = new Floor();
        }
    }

    private final List<Playtest.Progress> progress = new ArrayList<>();

    private Playtest<Tower, Tower> search(long budget) {
        return Playtest.of(Tower::new)
                .moves((tower, random) -> new Climb())
                .cell(tower -> tower.height)
                .until(tower -> tower.height == 30)
                .memoryBudget(budget)
                .onProgress(progress::add);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 1000})
    void exploringCountsTheFloorsThatItsStatesHold(int floors) {
        search((long) floors * MAP).explore(INFO, 100_000).orElseThrow();

        long counted = progress.get(progress.size() - 1).bytes();
        assertTrue(counted <= (long) floors * MAP && counted > Math.min(floors / 2, 27) * MAP, counted + " bytes");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 1000})
    void shrinkingKeepsToItsBudget(int floors) {
        Recorder<Tower> recorder = Recorder.start(new Tower(), INFO);
        for (int i = 0; i < 30; i++) {
            recorder.execute(new Climb());
            recorder.step();
        }

        assertEquals(
                30, search((long) floors * MAP).shrink(recorder.stop(), 100_000).commandCount());
        assertTrue(progress.stream().allMatch(report -> report.bytes() <= (long) floors * MAP));
    }
}
