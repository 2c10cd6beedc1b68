package io.github.retick.replay;

import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Rider.Add;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    @Test
    void theSamePlayHasNoDifference() {
        Recorder<Rider> sparse = Recorder.start(new Rider(), INFO.withMetadata("k", "v"));
        sparse.setChecksumInterval(25);
        sparse.mark("start");
        Rider.playOnes(sparse, 130);
        assertEquals(Optional.empty(), Determinism.compare(Rider.recordOnes(130), sparse.stop()));
        assertEquals(Optional.empty(), Determinism.compare(sparse.stop(), Rider.recordOnes(130)));
    }

    @Test
    void theFirstCommandThatDiffersIsNamed() {
        assertDifference(
                "tick 10: Add[amount=1] by player 0, then Add[amount=2] by player 0", (r, w) -> r.execute(new Add(2)));
        assertDifference(
                "tick 10: Add[amount=1] by player 0, then Add[amount=1] by player 3",
                (r, w) -> r.execute(3, new Add(1)));
        assertDifference("tick 10: Add[amount=1] by player 0, then no command", (r, w) -> r.step());
        assertDifference("tick 10: no command, then Add[amount=1] by player 0", (r, w) -> r.execute(new Add(1)));
    }

    @Test
    void aChecksumThatDiffersComesBeforeTheCommandsOfItsTick() {
        assertDifference("tick 60: checksum ", (recorder, world) -> {
            world.x++;
            Rider.playOnes(recorder, 50);
            recorder.execute(new Add(9));
        });
    }

    @Test
    void theEndsAreCompared() {
        assertDifference("tick 100: final checksum ", (recorder, world) -> {
            Rider.playOnes(recorder, 80);
            world.x++;
        });
        Recording<Rider> whole = Rider.recordOnes(100);
        Recorder<Rider> longer = Recorder.start(new Rider(), INFO);
        Rider.playOnes(longer, 100);
        longer.step();
        assertEquals("tick 100: one ends at tick 100, the other at 101", describe(whole, longer.stop()));
        assertEquals("tick 70: one starts at tick 0, the other at 70", describe(whole, longer.clip(70, 100)));
        assertEquals(
                "tick 0: the starting states differ",
                describe(whole, Recorder.start(new Rider(1), INFO).stop()));
    }

    private static void assertDifference(String expected, BiConsumer<Recorder<Rider>, Rider> atTickTen) {
        Rider world = new Rider();
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        Rider.playOnes(recorder, 10);
        atTickTen.accept(recorder, world);
        Rider.playOnes(recorder, 100 - (int) recorder.tick());
        String found = describe(Rider.recordOnes(100), recorder.stop());
        assertTrue(found.startsWith(expected), found);
    }

    private static String describe(Recording<Rider> first, Recording<Rider> second) {
        return Determinism.compare(first, second).orElseThrow().toString();
    }
}
