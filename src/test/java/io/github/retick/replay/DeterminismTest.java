package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadArgument;
import static io.github.retick.replay.Errors.assertFails;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.replay.Rider.Add;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeterminismTest {
    static class Unit implements Restorable {
        int hp = 100;

        @Override
        public void save(StateWriter out) {
            out.writeInt("hp", hp);
        }

        @Override
        public void load(StateReader in) {
            hp = in.readInt();
        }
    }

    /** A sound game, which each test breaks in its own way. */
    static class Battle implements Simulation<Battle>, Restorable {
        final List<Unit> units = Stream.generate(Unit::new).limit(12).toList();
        final SeededRandom random = new SeededRandom(1);
        int unsaved;

        @Override
        public Battle target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            units.get(0).hp -= random.nextInt(2);
        }

        @Override
        public void save(StateWriter out) {
            for (int i = 0; i < units.size(); i++) {
                out.write("units", i, units.get(i));
            }
            out.write("random", random);
        }

        @Override
        public void load(StateReader in) {
            units.forEach(in::read);
            in.read(random);
        }
    }

    static class Vector {
        int x;
    }

    record Push(String name, Vector force) implements UndoableCommand<Battle> {
        @Override
        public void execute(Battle battle) {
            battle.units.get(3).hp -= force.x;
        }

        @Override
        public void undo(Battle battle) {
            battle.units.get(3).hp += force.x;
        }
    }

    record Volley(int[] hits) {}

    record Orders(List<String> names) {}

    private static int spawned;

    @Test
    void aSoundGamePasses() {
        int[] built = {0};
        Determinism.check(record(Battle::new, battle -> battle.units.get(1).hp--), () -> {
            built[0]++;
            return new Battle();
        });
        assertTrue(built[0] > 30);
    }

    @Test
    void aFieldLeftOutOfSaveIsCaught() {
        Supplier<Battle> game = at(20, battle -> battle.units.get(3).hp -= battle.unsaved);
        DesyncException desync =
                assertCaught("tick 21: units[3].hp 95, then 100. A tick gave", game, battle -> battle.unsaved = 5);
        assertEquals(20, desync.lastGoodTick());
        assertEquals(21, desync.firstBadTick());
    }

    @Test
    void aListThatLoadFailsToClearIsCaught() {
        assertCaught(
                "tick 11: units[3].hp 99, then 98. A tick gave",
                Battle::new,
                battle -> battle.units.get(3).hp -= ++battle.unsaved);
    }

    @Test
    void aFieldThatLoadSkipsIsCaught() {
        Supplier<Battle> game = () -> new Battle() {
            @Override
            public void load(StateReader in) {
                super.load(in);
                units.get(2).hp = 100;
            }
        };
        assertCaught("tick 11: units[2].hp 7, then 100. A world differs", game, battle -> battle.units.get(2).hp = 7);
    }

    @Test
    void aStaticCounterIsCaught() {
        spawned = 16;
        assertCaught(
                "tick 11: units[3].hp 17, then 18. Two worlds",
                Battle::new,
                battle -> battle.units.get(3).hp = spawned++);
    }

    @Test
    void identityHashOrderIsCaught() {
        assertCaught("tick 11: units[", Battle::new, battle -> {
            int rank = 0;
            for (Unit unit : new HashSet<>(battle.units)) {
                unit.hp = rank++;
            }
        });
    }

    @Test
    void anUnseededRandomIsCaught() {
        assertCaught(
                "tick 16: units[5].hp ",
                at(15, battle -> battle.units.get(5).hp = new Random().nextInt()),
                battle -> {});
    }

    @Test
    void aCommandChangedAfterItWasRecordedIsCaught() {
        Vector reused = new Vector();
        reused.x = 4;
        Recording<Battle> recording = record(Battle::new, Macro.of(battle -> {}, new Push("a", reused)));
        reused.x = 9;
        DesyncException desync = assertFails(
                DesyncException.class,
                "The command of tick 10 may have changed after it was recorded: Push.force.x is not final",
                () -> Determinism.check(recording, Battle::new));
        assertEquals(8, desync.lastGoodTick());
        assertEquals(12, desync.firstBadTick());
    }

    @Test
    void otherChangeableCommandsAreRecognised() {
        assertEquals("Volley.hits is an array", Mutability.changeableField(new Volley(new int[0])));
        assertEquals("Orders.names is a collection", Mutability.changeableField(new Orders(new ArrayList<>())));
        assertEquals(null, Mutability.changeableField(new Orders(List.of("immutable"))));
        assertEquals(
                "Push.force.x is not final",
                Mutability.changeableField(new Push("", new Vector()).perform(new Battle())));
        assertEquals(".x is not final", Mutability.changeableField(new Vector() {}));
        assertEquals(null, Mutability.changeableField(Macro.of(new Add(1))));
    }

    @Test
    void aChangeOutsideTheRecorderIsCaughtEvenAfterTheLastTick() {
        Rider rider = new Rider();
        Recorder<Rider> recorder = Recorder.start(rider, INFO);
        Rider.playOnes(recorder, 3);
        rider.x++;
        assertFails(
                DesyncException.class, "not a recorded command", () -> Determinism.check(recorder.stop(), Rider::new));
    }

    @Test
    void worldsThatStartDifferentlyAreCaught() {
        Recorder<Rider> recorder = Recorder.start(new Rider().stateless(), INFO);
        recorder.step();
        int[] padding = {0};
        assertFails(
                DesyncException.class,
                "tick 0: padding.length 0, then 1",
                () -> Determinism.check(recorder.stop(), () -> new Rider(padding[0]++)));
    }

    @Test
    void aClipIsCheckedFromItsOwnState() {
        Replayer<Rider> replayer = Replayer.open(Rider.recordOnes(200), new Rider());
        replayer.playToEnd();
        List<Rider> riders = new ArrayList<>();
        Determinism.check(replayer.clip(130, 180), () -> {
            riders.add(new Rider());
            return riders.get(riders.size() - 1);
        });
        assertEquals(180, riders.get(0).x);
        assertEquals(50, riders.get(0).steps);
    }

    @Test
    void itNeverPassesWithNothingCompared() {
        Recording<Rider> recording = Rider.recordOnes(5);
        Rider only = new Rider();
        assertBadArgument("no state", () -> Determinism.check(recording, () -> new Rider().stateless()));
        assertBadArgument("same world", () -> Determinism.check(recording, () -> only));
        assertBadArgument("is empty", () -> Determinism.check(Rider.recordOnes(0), Rider::new));
        Supplier<Battle> mute = () -> new Battle() {
            @Override
            public void save(StateWriter out) {}

            @Override
            public void load(StateReader in) {}
        };
        assertBadArgument("writes nothing", () -> Determinism.check(record(mute, battle -> {}), mute));
    }

    private static Supplier<Battle> at(long when, Consumer<Battle> fault) {
        return () -> new Battle() {
            @Override
            public void step(long tick) {
                super.step(tick);
                if (tick == when) {
                    fault.accept(this);
                }
            }
        };
    }

    private static Recording<Battle> record(Supplier<Battle> game, ICommand<Battle> atTickTen) {
        Recorder<Battle> recorder = Recorder.start(game.get(), INFO);
        recorder.setChecksumInterval(4);
        Rider.idle(recorder, 10);
        recorder.execute(atTickTen);
        Rider.idle(recorder, 30);
        return recorder.stop();
    }

    private static DesyncException assertCaught(String words, Supplier<Battle> game, ICommand<Battle> atTickTen) {
        Recording<Battle> recording = record(game, atTickTen);
        return assertFails(DesyncException.class, words, () -> Determinism.check(recording, game));
    }
}
