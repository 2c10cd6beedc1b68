package io.github.retick.replay;

import static io.github.retick.replay.CheckedGame.assertOmits;
import static io.github.retick.replay.CheckedGame.record;
import static io.github.retick.replay.CheckedGame.report;
import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Chance is never blamed on a load or a field, wherever it strikes. */
class ChanceCauseTest {
    /** Stands for Math.random or a clock: the check cannot look into it. */
    private static final ThreadLocal<BooleanSupplier> CHANCE = new ThreadLocal<>();

    /** Only making a world takes time on this clock. */
    private static final ThreadLocal<int[]> CLOCK = ThreadLocal.withInitial(() -> new int[1]);

    static class Timed extends CheckedGame {
        transient int last = CLOCK.get()[0]++;

        @Override
        void play(long tick) {
            score += tick == 3 && CLOCK.get()[0] > last ? 1 : 0;
            last = CLOCK.get()[0];
        }
    }

    static class Lottery extends CheckedGame {
        static int drawn;
        final transient Random sparks = new Random();

        @Override
        void play(long tick) {
            drawn++;
            score += CHANCE.get().getAsBoolean() ? 1 : 0;
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void oneEventIsChanceInWhicheverRunItShows(boolean captured) {
        int runsOfATick = captured ? 7 : 5;
        for (int run = 0; run < runsOfATick; run++) {
            if (captured && run == 2) {
                // This run is undone by the restore in place.
                continue;
            }
            CHANCE.set(() -> false);
            Recording<CheckedGame> recording = record(lottery(captured), 10);
            int[] left = {3 * runsOfATick + run};
            CHANCE.set(() -> left[0]-- == 0);
            assertBlamesChance(report(recording, lottery(captured)));
        }
    }

    @Property(seed = "1", tries = 24)
    void anEventOfAnyRarityIsChance(
            @ForAll long seed, @ForAll boolean captured, @ForAll @IntRange(min = 1, max = 7) int rarity) {
        Random random = new Random(seed);
        CHANCE.set(() -> random.nextInt(1 << rarity) == 0);
        assertBlamesChance(report(lottery(captured), 4 << rarity));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 6, 7, 8, 100})
    void anEventThatComesRoundRegularlyIsNotBlamedOnALoad(int period) {
        int[] calls = {0};
        CHANCE.set(() -> ++calls[0] % period == 0);
        assertOmits(report(lottery(false), 100), "load", "frames", "drawn");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClockThatMovesOnOnceIsChanceWheneverItDoes(boolean captured) {
        for (int calm = 20; calm < 30; calm++) {
            CHANCE.set(() -> false);
            Recording<CheckedGame> recording = record(lottery(captured), 10);
            int[] left = {calm};
            CHANCE.set(() -> left[0]-- <= 0);
            assertBlamesChance(report(recording, lottery(captured)));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEventOfOneInTenThousandIsFoundThoughOnlyTheRecordedGameHadIt(boolean captured) {
        int[] calls = {9_990};
        CHANCE.set(() -> ++calls[0] % 10_000 == 0);
        String report = report(lottery(captured), 60);
        assertSays(report, "not with the recorded game");
        assertBlamesChance(report);
    }

    @Test
    void anEventThatNeverComesAgainIsNotBlamedOnTheStartingState() {
        int[] calls = {0};
        CHANCE.set(() -> ++calls[0] == 5);
        String report = report(lottery(true), 60);
        assertSays(report, "cannot be told", "a very rare event of chance");
        assertOmits(report, "load", "ignored");
    }

    static class Stamped extends Rider {
        @Override
        public void save(StateWriter out) {
            out.writeBoolean("lucky", CHANCE.get().getAsBoolean());
        }

        @Override
        public void load(StateReader in) {
            in.readBoolean();
        }
    }

    @Test
    void aRareEventInASaveIsNotBlamedOnTheLoadBeforeIt() {
        for (int calm = 20; calm < 40; calm++) {
            CHANCE.set(() -> false);
            Recorder<Rider> recorder = Recorder.start(new Stamped(), Rider.INFO);
            Rider.idle(recorder, 10);
            Recording<Rider> recording = recorder.stop();
            int[] left = {calm};
            CHANCE.set(() -> left[0]-- <= 0);
            assertBlamesChance(assertThrows(DesyncException.class, () -> Determinism.check(recording, Stamped::new))
                    .getMessage());
        }
    }

    @Test
    void aHarmlessSetOfObjectsDoesNotTakeTheBlame() {
        Random random = new Random(1);
        CHANCE.set(() -> random.nextInt(100) == 0);
        for (int round = 0; round < 8; round++) {
            assertBlamesChance(report(
                    () -> new Lottery() {
                        final Set<int[]> marks = new HashSet<>(List.of(new int[] {1}, new int[] {2}, new int[] {3}));
                    },
                    200));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClockThatTimesTheTicksIsNotBlamedOnTheLoadThatTookTheTime(boolean captured) {
        String report = report(() -> captured ? new Timed() : new Timed().savedByHand(), 10);
        assertSays(report, "a clock");
        assertOmits(report, "load");
    }

    private static Supplier<CheckedGame> lottery(boolean captured) {
        return () -> captured ? new Lottery() : new Lottery().savedByHand();
    }

    private static void assertBlamesChance(String report) {
        assertSays(report, "a matter of chance", "unseeded random");
        assertOmits(report, "load", "restored", "ignored", "transient", "left out", "frames", "drawn", "sparks");
    }
}
