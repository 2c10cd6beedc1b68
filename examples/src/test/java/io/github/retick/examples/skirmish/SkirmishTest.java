package io.github.retick.examples.skirmish;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.examples.Run;
import io.github.retick.examples.relay.Invitation;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import java.awt.geom.Rectangle2D;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SkirmishTest {
    private final Skirmish world = new Skirmish(1);
    private final Recorder<Skirmish.Side> recorder = Recorder.start(world, Skirmish.INFO);

    @Test
    void unitsSpawnFightAndDieDeterministically() {
        List<Bot> bots = List.of(new Bot(world, 0), new Bot(world, 1));
        while (recorder.tick() < 1200) {
            bots.get(0).play(recorder.tick(), command -> recorder.execute(0, command));
            bots.get(1).play(recorder.tick(), command -> recorder.execute(1, command));
            recorder.step();
        }
        assertTrue(world.recruited - world.units.size() > 10);
        Determinism.check(recorder.stop(), () -> new Skirmish(1));
    }

    @Test
    void nobodyCanOrderAnothersUnit() {
        world.gold[0] = 100;
        recorder.execute(0, new Skirmish.Recruit());
        assertFalse(recorder.execute(1, new Skirmish.Give(0, new Task.Move(1, 1))));
        assertTrue(recorder.execute(0, new Skirmish.Give(0, new Task.Move(1, 1))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lockstep", "rollback"})
    void twoProcessesStayInSync(String mode) {
        Run run = Run.of("skirmish", "--mode", mode, "--loss", 0.2, "--ticks", 120);
        assertTrue(run.lastLine().startsWith("in sync: 120 ticks"), run.toString());
        assertEquals(0, run.code());
    }

    @Test
    void aProcessThatIsEndedComesBack() {
        Run run = Run.of("skirmish", "--mode", "rollback", "--rejoin");
        assertTrue(run.toString().contains("player 0: player 1 is back"), run.toString());
        assertTrue(run.lastLine().startsWith("in sync: 600 ticks"), run.toString());
    }

    @Test
    void eightProcessesEachSendAboutAPacketATick() {
        Run run = Run.of("skirmish", "--players", 8, "--ticks", 240);
        List<Integer> rates = run.out().stream()
                .filter(line -> line.endsWith(" packets a second"))
                .map(line -> Integer.valueOf(line.replaceAll(".*, (\\d+) packets.*", "$1")))
                .toList();

        assertTrue(run.lastLine().startsWith("in sync: 240 ticks"), run.toString());
        assertTrue(rates.size() == 8 && Collections.max(rates) <= 75, rates.toString());
    }

    @Test
    void aPersonsClicksRecruitSelectAndTakeTheHill() {
        Commander commander = new Commander(world.target(0), command -> recorder.execute(0, command));
        world.gold[0] = 2 * Skirmish.PRICE;
        IntStream.range(0, 3).forEach(press -> commander.recruit());
        commander.select(new Rectangle2D.Double(0, 20, 10, 20));
        commander.order(0, 0, false);
        commander.order(30, 30, false);
        IntStream.range(0, 120).forEach(tick -> recorder.step());

        assertEquals(Set.of(0, 1), commander.selected);
        assertEquals(0, Skirmish.leader(world.score));
    }

    @Test
    void aRelayAloneStopsWhenNobodyComes() {
        Run run = Run.of("relay", "--key", "abc", "--idle", 1);

        assertEquals(
                0xabc, Invitation.parse(run.out().get(0).replaceAll(".* ", "")).key());
        assertEquals(0, run.code());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--rejoin --ticks 9",
                "--mode turns",
                "--loss 1",
                "--ticks 0",
                "--players 9",
                "--lag -1",
                "--window --join nowhere"
            })
    void badOptionsAreRefused(String option) {
        assertEquals(2, Run.of((Object[]) ("skirmish " + option).split(" ")).code());
    }
}
