package io.github.retick.playtest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.UndoableCommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.state.Restorable;
import io.github.retick.undo.Invoker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ShrinkTest {
    private static final List<String> AT_ONCE = List.of("0 p0 1", "0 p1 2", "0 p2 3");

    private final List<Playtest.Progress> progress = new ArrayList<>();
    private long steps;

    private class Counted extends Vault {
        @Override
        public void step(long tick) {
            steps++;
        }
    }

    /** It opens in the step, and only from a given tick on. */
    private final class Timed extends Counted {
        private final long from;

        Timed(long from) {
            this.from = from;
        }

        @Override
        void onKey() {}

        @Override
        public void step(long tick) {
            super.step(tick);
            if (turned == 3 && tick >= from) {
                throw new IllegalStateException("open at tick " + tick);
            }
        }
    }

    private Playtest<Vault, Vault> test(Supplier<Vault> game) {
        steps = 0;
        return Playtest.of(game).onProgress(progress::add);
    }

    @Test
    void aHundredThousandCommandsShrinkToTheThreeThatMatter() {
        Recording<Vault> recording = Vault.record(new Vault(), 3_111, 48_765, 99_999);

        Recording<Vault> small = test(Counted::new)
                .untilThrown(IllegalStateException.class::isInstance)
                .shrink(recording, 3_000_000);

        assertEquals(AT_ONCE, Vault.commands(small));
        assertEquals(
                "open at 6",
                assertThrows(IllegalStateException.class, Replayer.open(small, new Vault())::playToFailure)
                        .getMessage());
        assertTrue(steps < 1_000_000, steps + " steps");
        assertEquals(3, progress.get(progress.size() - 1).size());
        assertTrue(progress.size() > steps / 10_000);
    }

    @Test
    void aFailureThatNeedsTheTimeKeepsNoMoreOfItThanItNeeds() {
        Recording<Vault> recording = Vault.record(new Timed(7_777), 311, 4_876, 9_999);

        Recording<Vault> small = test(() -> new Timed(7_777)).shrink(recording, 3_000_000);

        assertEquals(3, Vault.commands(small).size());
        assertEquals(7_777, small.failure().orElseThrow().tick());
    }

    @Test
    void itSaysWhenItsStepsRunOutAndCanGoOnFromThere() {
        Recording<Vault> part = test(Vault::new).shrink(Vault.record(new Vault(), 10, 500, 900), 3_000);
        assertTrue(progress.get(progress.size() - 1).isOutOfSteps());

        assertEquals(AT_ONCE, Vault.commands(test(Vault::new).shrink(part, 100_000)));
        assertFalse(progress.get(progress.size() - 1).isOutOfSteps());
    }

    @Test
    void aGoalIsReachedAfterAStep() {
        Recording<Vault> small = test(Vault::new)
                .until(vault -> vault.turned == 2)
                .shrink(Vault.record(new Vault(), 10, 500, 900), 100_000);

        assertEquals(AT_ONCE.subList(0, 2), Vault.commands(small));
        assertEquals(
                List.of(1L, Verdict.VERIFIED),
                List.of(small.length(), Replayer.open(small, new Vault()).playToEnd()));
    }

    @Test
    void aGoalThatOnlyTheTailReachesCounts() {
        Recorder<Vault> recorder = Recorder.start(new Vault(), Vault.INFO);
        recorder.step();
        recorder.execute(new Vault.Key(1));

        Recording<Vault> small =
                test(Vault::new).until(vault -> vault.turned == 1).shrink(recorder.stop(), 100);

        assertEquals(List.of(0L, 1L), List.of(small.length(), small.commandCount()));
    }

    @Test
    void aClipIsShrunkFromItsOwnState() {
        Replayer<Vault> replayer = Replayer.open(Vault.record(new Vault(), 10, 500, 900), new Vault());
        replayer.playToEnd();

        Recording<Vault> small = test(Vault::new).shrink(replayer.clip(200, 999), 100_000);

        assertEquals(List.of("200 p1 2", "200 p2 3"), Vault.commands(small));
    }

    @Test
    void aResultThatStartsFromASavedGameIsATestInAFreshWorld() {
        Vault saved = new Vault();
        saved.turned = 2;

        Recording<Vault> small = test(Vault::new).shrink(Vault.record(saved, 10, 20, 30), 100_000);

        assertEquals(List.of("0 p2 3"), Vault.commands(small));
        assertTrue(Recorder.rerecord(small, new Vault(), "2").failure().isPresent());
    }

    @Test
    void aGameWithoutAStateAndOneWithoutMemoryAreShrunkToo() {
        Supplier<Vault> stateless = () -> new Vault() {
            @Override
            public Restorable state() {
                return null;
            }
        };
        assertEquals(
                AT_ONCE, Vault.commands(test(stateless).shrink(Vault.record(stateless.get(), 10, 500, 900), 100_000)));
        assertEquals(
                AT_ONCE,
                Vault.commands(
                        test(Vault::new).memoryBudget(0).shrink(Vault.record(new Vault(), 10, 500, 900), 100_000)));
        assertTrue(progress.stream().allMatch(report -> report.bytes() == 0));
    }

    @Test
    void aRecordingThatDoesNotGetThereIsRefused() {
        Recording<Vault> crash = Vault.record(new Vault(), 1, 2, 3);
        Recording<Vault> calm = Replayer.open(crash, new Vault()).clip(0, 2);

        assertRefused("nothing is thrown", () -> test(Vault::new).shrink(calm, 100));
        assertRefused(
                "the condition never holds",
                () -> test(Vault::new).until(vault -> false).shrink(calm, 100));
        assertRefused(
                "it throws java.lang.IllegalStateException: open",
                () -> test(Vault::new)
                        .untilThrown(ArithmeticException.class::isInstance)
                        .shrink(crash, 100));
        assertRefused("must not be negative", () -> test(Vault::new).shrink(crash, -1));
    }

    private static void assertRefused(String words, org.junit.jupiter.api.function.Executable call) {
        String message = assertThrows(IllegalArgumentException.class, call).getMessage();
        assertTrue(message.contains(words), message);
    }

    record Lend() implements UndoableCommand<Vault> {
        @Override
        public void execute(Vault vault) {
            vault.noise++;
        }

        @Override
        public void undo(Vault vault) {
            vault.turned = 3;
        }
    }

    @Test
    void anUndoKeepsWhatItTakesBack() {
        Vault vault = new Vault();
        Recorder<Vault> recorder = Recorder.start(vault, Vault.INFO);
        Invoker<Vault> invoker = new Invoker<>(vault);
        invoker.onApplied(recorder::record);
        invoker.execute(new Lend());
        invoker.execute(new Lend());
        invoker.undo();
        recorder.step();

        assertEquals(
                2,
                test(Vault::new)
                        .until(open -> open.turned == 3)
                        .shrink(recorder.stop(), 1000)
                        .commandCount());
    }
}
