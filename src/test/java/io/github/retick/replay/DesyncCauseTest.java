package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import io.github.retick.command.ICommand;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each game has one fault, and the report must name that one and no other. */
class DesyncCauseTest {
    private static final List<String> CAUSES = List.of(
            "left out", "are shared", "is hashed", "the static", "changed the command", "identity of", "of chance");
    private static Random dice;

    static class Unit implements Restorable {
        int hp = 100;
        int poison;

        @Override
        public void save(StateWriter out) {
            out.writeInt("hp", hp);
        }

        @Override
        public void load(StateReader in) {
            hp = in.readInt();
        }
    }

    static class Game implements Simulation<Game>, Restorable {
        final List<Unit> units = Stream.generate(Unit::new).limit(12).toList();
        long total;

        /** It differs after a load, and does no harm. */
        int frames;

        @Override
        public Game target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            frames++;
            play(tick);
        }

        void play(long tick) {}

        @Override
        public void save(StateWriter out) {
            out.writeLong("total", total);
            units.forEach(unit -> out.write("unit", unit));
        }

        @Override
        public void load(StateReader in) {
            total = in.readLong();
            units.forEach(in::read);
        }
    }

    record Wave(List<Integer> sizes) implements ICommand<Game> {
        @Override
        public void execute(Game game) {
            game.total += sizes.isEmpty() ? 0 : sizes.remove(0);
        }
    }

    @Test
    void aFieldOfAPartThatIsLeftOutIsNamedAmongHarmlessOnes() {
        assertBlames(
                "A field is left out of save or load, wholly or in part: units[3].poison was 0, and after the load is 2.",
                () -> new Game() {
                    @Override
                    void play(long tick) {
                        units.forEach(unit -> unit.hp -= unit.poison);
                        units.get(3).poison = tick == 12 ? 2 : 0;
                    }
                });
    }

    @Test
    void aFieldThatOnlyAUsedWorldHasWrongIsNamed() {
        assertBlames(
                "A field is left out of save or load, wholly or in part: spent was false, and after the load is true.",
                () -> new Game() {
                    boolean spent;

                    @Override
                    void play(long tick) {
                        total += tick == 29 && !spent ? 5 : 0;
                        spent = tick == 29;
                    }
                });
    }

    @Test
    void aSeededGeneratorThatIsLeftOutIsNamed() {
        assertBlames("A field is left out of save or load, wholly or in part: luck was a Random", () -> new Game() {
            final Random luck = new Random(1);

            @Override
            void play(long tick) {
                total += luck.nextInt();
            }
        });
    }

    @Test
    void aFieldWhoseLackMakesTheGameThrowIsNamed() {
        DesyncException desync = assertBlames(
                "A field is left out of save or load, wholly or in part: chosen was a Unit, and after the load is null.",
                () -> new Game() {
                    Unit chosen;

                    @Override
                    void play(long tick) {
                        chosen = tick == 4 ? new Unit() : chosen;
                        total += tick > 4 ? chosen.hp : 0;
                    }
                });
        assertInstanceOf(NullPointerException.class, desync.getCause());
    }

    @Test
    void fieldsThatMatterOnlyTogetherAreListed() {
        assertBlames("the world differs in a, b, c, frames", () -> new Game() {
            int a;
            int b;
            int c;

            @Override
            void play(long tick) {
                total += a + b + c > 1 ? 1 : 0;
                a = b = c = tick == 5 ? 1 : 0;
            }
        });
    }

    @Test
    void aLoadThatLosesASharedReferenceIsToldFromAnImmutableCommand() {
        Supplier<Game> game = () -> new Game() {
            Unit hero = new Unit();
            Unit victim = hero;

            @Override
            void play(long tick) {
                victim.hp--;
            }

            @Override
            public void save(StateWriter out) {
                out.write("hero", hero);
                out.write("victim", victim);
            }

            @Override
            public void load(StateReader in) {
                in.read(hero = new Unit());
                in.read(victim = new Unit());
            }
        };
        assertBlames(
                "tick 1: hero.hp 99, then 100. A tick gave another result after a save and a load. The load does not keep which objects are shared: victim was the same object as hero",
                game,
                new Wave(List.of()));
    }

    @Test
    void theOrderThatAMapHasFromItsPastSizeIsNamedWhetherOrNotSaveSorts() {
        for (boolean sorts : new boolean[] {false, true}) {
            assertBlames("The load changes the order of owners, which is hashed", () -> new Game() {
                Map<Integer, Integer> owners = new HashMap<>();

                @Override
                void play(long tick) {
                    if (tick == 5) {
                        IntStream.range(0, 100).forEach(key -> owners.put(key, key));
                        owners.keySet().retainAll(List.of(3, 17));
                    }
                    owners.keySet().forEach(key -> total = 31 * total + key);
                }

                @Override
                public void save(StateWriter out) {
                    super.save(out);
                    out.writeInts(
                            "owners",
                            (sorts ? new TreeMap<>(owners) : owners)
                                    .keySet().stream().mapToInt(key -> key).toArray());
                }

                @Override
                public void load(StateReader in) {
                    super.load(in);
                    owners = new HashMap<>();
                    IntStream.of(in.readInts()).forEach(key -> owners.put(key, key));
                }
            });
        }
    }

    @Test
    void theOrderOfASetOfObjectsIsNamed() {
        assertBlames("The order of awake, which is hashed, differs from world to world", () -> new Game() {
            final Set<Unit> awake = new HashSet<>(units);

            @Override
            void play(long tick) {
                awake.forEach(unit -> unit.hp += (int) total++);
            }
        });
    }

    @Test
    void suchASetThatOnlyTheTickHoldsIsToldByItsEffect() {
        assertBlames("depends on the identity of its objects", () -> new Game() {
            @Override
            void play(long tick) {
                new HashSet<>(units).forEach(unit -> unit.hp += (int) total++);
            }
        });
    }

    @Test
    void aStaticCoinIsNamedHoweverItFalls() {
        dice = new Random(1);
        for (int round = 0; round < 40; round++) {
            assertBlames("The result depends on the static DesyncCauseTest.dice", () -> new Game() {
                @Override
                void play(long tick) {
                    total += tick % 10 == 9 ? dice.nextInt(2) : 0;
                }
            });
        }
    }

    @Test
    void aSourceThatCannotBeSeenIsNotGuessed() {
        assertBlames("a matter of chance. Look for an unseeded random", () -> new Game() {
            @Override
            void play(long tick) {
                total += System.nanoTime();
            }
        });
    }

    @Test
    void anUnseededGeneratorInAFieldIsNamed() {
        assertBlames("of chance. " + ChanceCause.SOURCES + " The tick draws from the unseeded luck.", () -> new Game() {
            final Random luck = new Random();

            @Override
            void play(long tick) {
                total += luck.nextLong();
            }
        });
    }

    @Test
    void aCommandThatChangesAsItRunsIsNamed() {
        assertBlames(
                "Playing has changed the command of tick 0: Wave.sizes",
                Game::new,
                new Wave(new ArrayList<>(List.of(1, 2))));
    }

    @Test
    void aSeekPointNamesTheFieldOfAChangeOutsideTheRecorder() {
        Game game = new Game();
        Recorder<Game> recorder = Recorder.start(game, Rider.INFO);
        recorder.setSeekPointInterval(10);
        Rider.idle(recorder, 15);
        game.total = 7;
        Rider.idle(recorder, 30);
        Errors.assertFails(
                DesyncException.class,
                "tick 20: total 7, then 0: the replays agree",
                () -> Determinism.check(recorder.stop(), Game::new));
    }

    private static DesyncException assertBlames(String words, Supplier<Game> game) {
        return assertBlames(words, game, unchanged -> {});
    }

    private static DesyncException assertBlames(String words, Supplier<Game> game, ICommand<Game> command) {
        Recorder<Game> recorder = Recorder.start(game.get(), Rider.INFO);
        recorder.execute(command);
        Rider.idle(recorder, 30);
        DesyncException desync =
                Errors.assertFails(DesyncException.class, words, () -> Determinism.check(recorder.stop(), game));
        for (String cause : CAUSES) {
            assertEquals(words.contains(cause), desync.getMessage().contains(cause), desync.getMessage());
        }
        return desync;
    }

    static final class Spawner extends Game {
        static int nextId;

        @Override
        void play(long tick) {
            total = nextId++;
        }
    }

    @Test
    void aStaticOfAClassWithNoOtherFieldsIsNamed() {
        assertBlames("The result depends on the static Spawner.nextId", Spawner::new);
    }

    @Test
    void aCooldownThatIsLeftOutIsNamedThoughItFiresEarlyInAUsedWorld() {
        for (int period : new int[] {10, 11}) {
            assertBlames("left out of save or load, wholly or in part: cooldown was", () -> new Game() {
                int cooldown;

                @Override
                void play(long tick) {
                    cooldown = (cooldown + 1) % period;
                    total += cooldown == 0 ? 1 : 0;
                }
            });
        }
    }
}
