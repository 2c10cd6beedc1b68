package io.github.retick.replay;

import static io.github.retick.replay.CheckedGame.assertOmits;
import static io.github.retick.replay.CheckedGame.record;
import static io.github.retick.replay.CheckedGame.report;
import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** A static field that matters is named with its hint, and that hint mends the game. */
class StaticCauseTest {
    static class Unit {
        static final List<String> LOG = new ArrayList<>();
        static int nextId;
        static int nextName;
        final int id = nextId++;

        Unit() {
            LOG.add("born");
        }
    }

    static class Barracks extends CheckedGame {
        final List<Unit> units = new ArrayList<>();

        @Override
        void play(long tick) {
            if (tick % 7 == 6) {
                units.add(new Unit());
            }
        }
    }

    @Test
    void aCounterIsNamedAndALogIsNot() {
        String report = assertHint(
                ".statics(StaticCauseTest.Unit.class, \"nextId\")",
                hints -> hints.statics(StaticCauseTest.Unit.class, "nextId"),
                Barracks::new);
        assertOmits(report, "LOG");
    }

    @Test
    void aGameThatSavesByHandGetsNoHint() {
        String report = report(
                () -> new CheckedGame() {
                    @Override
                    void play(long tick) {
                        score = new Unit().id;
                    }
                }.savedByHand(),
                5);
        assertSays(report, "the static Unit.nextId, which all worlds share", "move it into the world's state");
        assertOmits(report, "statics(");
    }

    @Test
    void aCounterIsNamedWhereTwoNewWorldsDiffer() {
        Supplier<CheckedGame> game = () -> new Barracks() {
            final Unit hero = new Unit();
        };
        Simulation<CheckedGame> stateless = new Barracks() {
            @Override
            public Restorable state() {
                return null;
            }
        };
        Recorder<CheckedGame> recorder = Recorder.start(stateless, Rider.INFO);
        recorder.step();
        assertSays(
                report(recorder.stop(), game),
                "Two new worlds differ before any command.",
                ".statics(StaticCauseTest.Unit.class, \"nextId\")");
    }

    static final class Ids {
        private static long last;

        static long next() {
            return ++last;
        }
    }

    @Test
    void fieldsOfSeveralClassesAreNamedAtOnceThoughTheWorldHasNoObjectOfOne() {
        assertHint(
                ".statics(StaticCauseTest.Unit.class, \"nextId\", \"nextName\").statics(StaticCauseTest.Ids.class, \"last\")",
                hints -> hints.statics(Unit.class, "nextId", "nextName").statics(Ids.class, "last"),
                () -> new Barracks() {
                    @Override
                    void play(long tick) {
                        units.add(new Unit());
                        score = Ids.next() + Unit.nextName++;
                    }
                });
    }

    @Test
    void aFieldThatIsAlreadyCapturedIsNotNamedAgain() {
        String report = report(
                () -> new Barracks() {
                    @Override
                    void play(long tick) {
                        units.add(new Unit());
                        score = Ids.next();
                    }
                }.hinted(hints -> hints.statics(Unit.class, "nextId")),
                5);
        assertSays(report, "Ids.last");
        assertOmits(report, "nextId");
    }

    static class Registry extends CheckedGame {
        static final List<long[]> ALL = new ArrayList<>();

        @Override
        void play(long tick) {
            ALL.add(new long[] {tick});
            score = ALL.size();
        }
    }

    @Test
    void aCollectionIsNamed() {
        assertHint(
                ".statics(StaticCauseTest.Registry.class, \"ALL\")",
                hints -> hints.statics(Registry.class, "ALL"),
                Registry::new);
    }

    static final class Dice {
        static final Random RANDOM = new Random();
    }

    @Test
    void aGeneratorIsNamedHoweverSeldomItDecidesAnything() {
        for (int odds : new int[] {2, 100, 2_000}) {
            for (int seed = 0; seed < 2; seed++) {
                Dice.RANDOM.setSeed(seed);
                Supplier<CheckedGame> game = () -> new CheckedGame() {
                    @Override
                    void play(long tick) {
                        score += Dice.RANDOM.nextInt(odds) == 0 ? 1 : 0;
                    }
                };
                assertSays(
                        report(game, 10 + 2 * odds),
                        "depends on the static Dice.RANDOM",
                        ".statics(StaticCauseTest.Dice.class, \"RANDOM\")");
            }
        }
    }

    static class Weather extends CheckedGame {
        static int wind;

        Weather() {
            wind = 0;
        }

        @Override
        void play(long tick) {
            score += wind;
            wind = tick >= 5 ? 3 : 0;
        }
    }

    @Test
    void aFieldThatEachNewWorldResetsIsNotTakenForABadLoad() {
        assertHint(
                ".statics(StaticCauseTest.Weather.class, \"wind\")",
                hints -> hints.statics(Weather.class, "wind"),
                Weather::new);
    }

    static class Gun extends CheckedGame {
        static final Deque<int[]> POOL = new ArrayDeque<>();
        final Deque<int[]> bullets = new ArrayDeque<>();

        @Override
        void play(long tick) {
            bullets.forEach(bullet -> bullet[0]++);
            if (tick % 4 == 3) {
                POOL.push(bullets.removeFirst());
            }
            for (int shot = 0; shot < 3 && tick % 4 == 0; shot++) {
                int[] bullet = POOL.isEmpty() ? new int[1] : POOL.pop();
                bullet[0] = 0;
                bullets.addLast(bullet);
            }
        }
    }

    @Test
    void aPoolThatARestoreInPlaceSpoilsIsNamed() {
        assertSays(report(Gun::new, 30), ".statics(StaticCauseTest.Gun.class, \"POOL\")");
    }

    @Test
    void anObjectThatTheSupplierGivesToEveryWorldIsNotTakenForChance() {
        int[] wind = {0};
        String report = report(
                () -> {
                    wind[0] = 0;
                    return new CheckedGame() {
                        @Override
                        void play(long tick) {
                            score += wind[0]++;
                        }
                    }.savedByHand();
                },
                5);
        assertSays(report, "an object that the supplier gives to every world");
    }

    static final class Screen {
        static final String OPENED = String.valueOf(System.setProperty(Screen.class.getName(), new File("").getName()));

        static void draw() {}
    }

    @Test
    void aClassThatOnlyDrawingUsesIsNotInitialized() {
        String report = report(
                () -> new Barracks() {
                    @Override
                    public String toString() {
                        Screen.draw();
                        return "";
                    }
                },
                10);
        assertSays(report, "nextId");
        assertEquals(null, System.getProperty(Screen.class.getName()));
    }

    private static String assertHint(String code, UnaryOperator<Capture.Builder> hint, Supplier<CheckedGame> game) {
        String report = report(game, 20);
        assertSays(report, "add " + code + " to the capture's builder");
        assertOmits(report, "load", "chance");
        Supplier<CheckedGame> mended = () -> game.get().hinted(hint);
        Determinism.check(record(mended, 20), mended);
        return report;
    }
}
