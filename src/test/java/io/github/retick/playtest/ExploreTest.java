package io.github.retick.playtest;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExploreTest {
    private final List<Playtest.Progress> progress = new ArrayList<>();
    private long steps;

    record Pad(int lean, boolean jump) implements ICommand<Runner> {
        @Override
        public void execute(Runner runner) {
            runner.speed = Math.max(-20, Math.min(20, runner.speed + lean));
            runner.air = jump && runner.air == 0 ? 15 : runner.air;
        }
    }

    /** Thirty pits, each of which needs a run-up at full speed. */
    final class Runner implements Simulation<Runner> {
        int x;
        int speed;
        int air;

        boolean fell() {
            return x < 0 || (air == 0 && x % 1000 >= 760);
        }

        @Override
        public Runner target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            steps++;
            x += speed;
            air = Math.max(0, air - 1);
        }

        @Override
        public Restorable state() {
            return Capture.builder(this).ignore(ExploreTest.class).build();
        }
    }

    private Playtest<Runner, Runner> runner() {
        return Playtest.of(Runner::new)
                .moves((runner, random) -> new Pad(random.nextInt(-1, 2), random.nextBoolean()))
                .cell(runner -> List.of(runner.x / 100, runner.speed / 5, runner.air / 5))
                .avoid(Runner::fell)
                .until(runner -> runner.x > 30_000)
                .onProgress(progress::add);
    }

    private static Playtest<Vault, Vault> vault(Supplier<Vault> game) {
        return Playtest.of(game)
                .moves((vault, random) -> random.nextBoolean() ? null : new Vault.Key(random.nextInt(30)))
                .cell(vault -> vault.turned);
    }

    @ParameterizedTest
    @ValueSource(longs = {128 << 20, 2_500_000})
    void itFinishesALevelWithinItsMemory(long budget) {
        Recording<Runner> found =
                runner().memoryBudget(budget).explore(Vault.INFO, 5_000_000).orElseThrow();

        assertEquals(steps, progress.get(progress.size() - 1).steps());
        assertTrue(progress.stream().noneMatch(Playtest.Progress::isOutOfSteps));
        assertTrue(progress.stream().allMatch(report -> report.bytes() <= budget && report.size() > 0));
        Runner runner = new Runner();
        Replayer<Runner> replayer = Replayer.open(found, runner);
        replayer.addListener((tick, cause) -> assertFalse(runner.fell()));
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        assertTrue(runner.x > 30_000);
    }

    @Test
    void itDependsOnlyOnTheSeed() {
        Playtest<Runner, Runner> test = runner().until(runner -> runner.x > 3000);
        Recording<Runner> found = test.explore(Vault.INFO, 1_000_000).orElseThrow();

        assertEquals(Optional.of(found), test.explore(Vault.INFO, 2_000_000));
        assertTrue(Determinism.compare(
                        found,
                        test.explore(RecordingInfo.of("vault", "1", 60, 1), 1_000_000)
                                .orElseThrow())
                .isPresent());
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2, 5000})
    void itKeepsToItsSteps(long maxSteps) {
        assertEquals(Optional.empty(), runner().memoryBudget(maxSteps).explore(Vault.INFO, maxSteps));
        assertTrue(steps <= maxSteps && steps >= maxSteps / 2 - 1, steps + " steps");
        assertTrue(progress.get(progress.size() - 1).isOutOfSteps());
    }

    @Test
    void anyExceptionEndsItUnlessOneKindIsWanted() {
        Playtest<Vault, Vault> test = vault(Vault::new).until(vault -> false);
        Recording<Vault> any = test.explore(Vault.INFO, 1_000_000).orElseThrow();
        assertEquals(
                any.failure().isPresent(), test.shrink(any, 100_000).failure().isPresent());

        Recording<Vault> open = test.untilThrown(thrown -> thrown.getMessage().startsWith("open"))
                .explore(Vault.INFO, 1_000_000)
                .orElseThrow();

        assertTrue(open.failure().orElseThrow().description().contains("open at"));
        assertEquals(List.of("0 p0 1", "0 p0 2", "0 p0 3"), Vault.commands(test.shrink(open, 100_000)));
    }

    @Test
    void aGoalThatHoldsAtTheStartTakesNoTick() {
        assertEquals(
                0,
                vault(Vault::new)
                        .until(vault -> true)
                        .explore(Vault.INFO, 0)
                        .orElseThrow()
                        .length());
    }

    @Test
    void aFindThatRestsOnAFaultySaveIsNotPassedOff() {
        Playtest<Vault, Vault> test = vault(() -> new Vault() {
                    @Override
                    public void load(StateReader in) {
                        noise = in.readInt() + in.readLong();
                    }
                })
                .cell(vault -> 0)
                .untilThrown(thrown -> thrown.getMessage().startsWith("open"));

        assertTrue(assertThrows(IllegalStateException.class, () -> test.explore(Vault.INFO, 1_000_000))
                .getMessage()
                .contains("does not happen again"));
    }

    @Test
    void whatIsMissingIsNamed() {
        assertEquals(
                "explore needs moves(...)",
                assertThrows(
                                IllegalStateException.class,
                                () -> Playtest.of(Vault::new).explore(Vault.INFO, 1))
                        .getMessage());
    }

    @Test
    void aCellWithoutEqualsIsRefused() {
        Playtest<Vault, Vault> test = vault(Vault::new).cell(vault -> new int[] {vault.turned});
        assertTrue(assertThrows(IllegalStateException.class, () -> test.explore(Vault.INFO, 1))
                .getMessage()
                .endsWith("and not int[]"));
    }

    @Test
    void aFailedAssertionIsNeverPassedOver() {
        Playtest<Vault, Vault> test = vault(() -> new Vault() {
                    @Override
                    void onKey() {
                        assertTrue(turned < 2);
                    }
                })
                .untilThrown(thrown -> false);

        assertEquals(
                2,
                Vault.commands(test.shrink(test.explore(Vault.INFO, 1_000_000).orElseThrow(), 100_000))
                        .size());
    }
}
