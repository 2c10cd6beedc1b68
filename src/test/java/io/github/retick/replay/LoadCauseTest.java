package io.github.retick.replay;

import static io.github.retick.replay.CheckedGame.assertOmits;
import static io.github.retick.replay.CheckedGame.report;
import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A captured game that leaves out something that matters hears which field that is. */
class LoadCauseTest {
    static class Unit {
        int hp = 100;
        transient int poison;
        transient int blink;
    }

    static class Combo {
        int hits;
    }

    static class Army extends CheckedGame {
        static int drawn;
        final List<Unit> units =
                new ArrayList<>(Stream.generate(Unit::new).limit(50).toList());
        final Combo combo = new Combo();

        @Override
        void play(long tick) {
            drawn++;
            units.forEach(unit -> unit.blink++);
            score += ++combo.hits / 5;
        }
    }

    @Test
    void aTransientFieldThatManyObjectsLoseIsNamed() {
        assertNames("The field Unit.poison matters, but is transient: units[10].poison was", () -> new Army() {
            @Override
            void play(long tick) {
                super.play(tick);
                units.forEach(unit -> unit.hp -= unit.poison);
                units.subList(10, 50).forEach(unit -> unit.poison = tick == 5 ? 1 : 0);
            }
        });
    }

    @Test
    void anIgnoredNumberIsNamed() {
        assertNames(
                "The field Combo.hits matters, but is ignored",
                () -> new Army().hinted(hints -> hints.ignore(Combo.class, "hits")));
    }

    @Test
    void ofAnIgnoredObjectTheFieldThatHoldsItIsNamed() {
        assertNames(
                "The field Army.combo matters, but is ignored, or out of the capture's reach: combo.hits was",
                () -> new Army().hinted(hints -> hints.ignore(Combo.class)));
    }

    static class Duel extends Army {
        transient Unit victim;

        @Override
        void play(long tick) {
            if (victim != null) {
                victim.hp--;
            }
            victim = tick == 5 ? units.get(7) : null;
        }
    }

    @Test
    void aTransientReferenceIntoTheWorldIsNamed() {
        assertNames("The field Duel.victim matters, but is transient", Duel::new);
    }

    static class Siege extends Army {
        final transient List<Unit> burning = new ArrayList<>();

        @Override
        void play(long tick) {
            burning.forEach(unit -> unit.hp--);
            if (tick == 5) {
                burning.add(units.get(7));
            }
        }
    }

    @Test
    void aTransientListOfTheWorldsObjectsIsNamed() {
        assertNames("The field Siege.burning matters, but is transient", Siege::new);
    }

    @Test
    void aFieldThatOnlyALoadFromBytesLosesIsNamed() {
        assertNames("after a load from bytes. The field Unit.poison matters", () -> new Army() {
            @Override
            void play(long tick) {
                score += units.get(0).poison;
                if (tick == 5) {
                    units.add(0, new Unit());
                    units.get(0).poison = 1;
                }
            }
        });
    }

    static class Oven implements Restorable {
        int heat;

        @Override
        public void save(StateWriter out) {}

        @Override
        public void load(StateReader in) {}
    }

    @Test
    void aFieldThatAPartsOwnSaveLeavesOutIsNotCalledIgnored() {
        assertNames("A field is left out of save or load, wholly or in part: oven.heat was", () -> new Army() {
            final Oven oven = new Oven();

            @Override
            void play(long tick) {
                score += ++oven.heat;
            }
        });
    }

    private static void assertNames(String words, Supplier<CheckedGame> game) {
        String report = report(game, 20);
        assertSays(report, words);
        assertOmits(report, "chance", "static", "blink", "frames");
    }

    static final class Porter implements Simulation<Porter> {
        final List<Integer> bag = new ArrayList<>();
        int carried;
        transient Integer total;

        @Override
        public Porter target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            if (tick % 50 == 25) {
                bag.add(10);
                total = null;
            }
            total = total != null
                    ? total
                    : bag.stream().mapToInt(weight -> weight).sum();
            carried = total;
        }

        @Override
        public Restorable state() {
            return Capture.of(this);
        }
    }

    @Test
    void aCacheThatIsStaleOnlyAfterALongWayBackIsFound() {
        Recorder<Porter> recorder = Recorder.start(new Porter(), RecordingInfo.of("porter", "1", 60, 0));
        while (recorder.tick() < 200) {
            recorder.step();
        }
        String message = assertThrows(DesyncException.class, () -> Determinism.check(recorder.stop(), Porter::new))
                .getMessage();
        assertTrue(message.contains("carried") && message.contains("clear it with afterLoad"), message);
    }
}
