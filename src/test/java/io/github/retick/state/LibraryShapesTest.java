package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.input.Combo;
import io.github.retick.input.ComboMatcher;
import io.github.retick.input.InputHistoryBuffer;
import io.github.retick.queue.CommandOrder;
import io.github.retick.queue.Order;
import io.github.retick.queue.OrderQueue;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.FixedTimestep;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.TickRate;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The library's own classes in a capture. */
class LibraryShapesTest {
    enum Pad {
        DOWN,
        BACK,
        FORWARD,
        CENTRE,
        PUNCH,
        PUNCH_UP,
        KICK
    }

    record Heal(int amount) implements UndoableCommand<Fighter> {
        @Override
        public void execute(Fighter fighter) {
            fighter.health += amount;
        }

        @Override
        public void undo(Fighter fighter) {
            fighter.health -= amount;
        }
    }

    record Walk(int ticks) implements Order<Fighter> {
        @Override
        public Status advance(Fighter fighter, long elapsed) {
            fighter.x++;
            return elapsed + 1 < ticks ? Status.RUNNING : Status.SUCCEEDED;
        }
    }

    record Cheer(Fighter fighter, int by) implements Runnable {
        @Override
        public void run() {
            fighter.health += by;
        }
    }

    static final class Fighter {
        int health;
        int x;
        final SeededRandom seeded = new SeededRandom(7);
        final Random dice = seeded.asRandom();
        final TickRate rate = TickRate.of(59.94);
        final Combo<Pad> super1 =
                Combo.of(Pad.DOWN).thenChord(2, Pad.KICK, Pad.PUNCH).tolerant().within(9);
        final InputHistoryBuffer<Pad> pad = new InputHistoryBuffer<>(5);
        final ComboMatcher<Pad, ICommand<Fighter>> combos = ComboMatcher.<Pad, ICommand<Fighter>>builder()
                .stick(Pad.CENTRE, Pad.DOWN, Pad.BACK, Pad.FORWARD)
                .button(Pad.PUNCH, Pad.PUNCH_UP)
                .add(new Heal(1), Combo.anyOf(Pad.PUNCH, Pad.KICK), () -> health % 3 > 0)
                .add(Macro.of(new Heal(2), new Heal(3)), super1)
                .add(
                        new Heal(7),
                        Combo.chargeAnyOf(2, Pad.BACK, Pad.DOWN).then(Pad.KICK).maxGap(3))
                .build(pad);
        final OrderQueue<Fighter, Order<Fighter>> orders = new OrderQueue<>(this);
        final List<Order<Fighter>> plan = orders.waiting();
        final ReversibleCommand<? super Fighter> inverse = new Heal(4).perform(this);
        final ICommand<Fighter> cheer = UndoableCommand.of(new Cheer(this, 1), new Cheer(this, -1));
        final InputHistoryBuffer.Playback ghost;

        Fighter() {
            InputHistoryBuffer<ICommand<Fighter>> past = new InputHistoryBuffer<>(4);
            past.record(3, new Heal(100));
            past.record(40, inverse::execute);
            ghost = InputHistoryBuffer.playback(past, this, 0);
        }

        void step(long tick) {
            pad.record(tick, Pad.values()[dice.nextInt(Pad.values().length)]);
            ICommand<Fighter> move = combos.poll();
            if (move != null) {
                orders.append(new CommandOrder<>(Macro.of(move, cheer)));
                orders.pushFront(new Walk(1 + plan.size() % 4));
            }
            orders.advance();
            ghost.step();
        }
    }

    static final class Arena implements Simulation<Arena> {
        final List<Fighter> fighters = new ArrayList<>();

        Arena play(int from, int to) {
            for (int tick = from; tick < to; tick++) {
                step(tick);
            }
            return this;
        }

        @Override
        public void step(long tick) {
            if (tick == 1) {
                fighters.add(new Fighter());
            }
            fighters.forEach(fighter -> fighter.step(tick));
        }

        @Override
        public Arena target(int player) {
            return this;
        }

        @Override
        public Restorable state() {
            return Capture.of(this);
        }
    }

    /** It owns its matcher. */
    static final class Dojo {
        final InputHistoryBuffer<Pad> pad;
        final ComboMatcher<Pad, String> moves;

        Dojo(int capacity, Consumer<ComboMatcher.Builder<Pad, String>> combos) {
            ComboMatcher.Builder<Pad, String> builder = ComboMatcher.builder();
            combos.accept(builder);
            pad = new InputHistoryBuffer<>(capacity);
            moves = builder.build(pad);
        }

        static Dojo withWindow(int capacity, int window) {
            return new Dojo(
                    capacity,
                    combos -> combos.add("sweep", Combo.of(Pad.DOWN, Pad.KICK).within(window)));
        }

        String press(long tick, Pad input) {
            pad.record(tick, input);
            return moves.poll();
        }
    }

    private static Snapshot snapshot(Object world) {
        return Snapshot.of(Capture.of(world));
    }

    private static void assertSameState(Object expected, Object actual) {
        assertEquals(List.of(), snapshot(expected).diff(snapshot(actual)));
        assertEquals(snapshot(expected), snapshot(actual));
    }

    @Test
    void aRewindKeepsTheObjectsAndPlaysTheSameAgain() {
        Arena arena = new Arena().play(0, 30);
        Fighter fighter = arena.fighters.get(0);
        Snapshot early = snapshot(arena);
        arena.play(30, 200);
        early.restore(arena.state());
        assertEquals(early, snapshot(arena));
        assertSame(fighter.plan, arena.fighters.get(0).orders.waiting());
        assertSameState(new Arena().play(0, 200), arena.play(30, 200));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 90})
    void aWorldOfAnyAgeGoesOnFromBytes(int age) {
        Arena loaded = Bytes.copy(new Arena().play(0, 33), new Arena().play(0, age));
        assertSame(loaded.fighters.get(0).plan, loaded.fighters.get(0).orders.waiting());
        assertSameState(new Arena().play(0, 300), loaded.play(33, 300));
    }

    @Test
    void aClipStartsWithAFighterWhoWasSpawnedBeforeIt() {
        Arena live = new Arena();
        Recorder<Arena> recorder = Recorder.start(live, RecordingInfo.of("arena", "1", 60, 0));
        while (recorder.tick() < 120) {
            recorder.step();
        }
        Arena shown = new Arena();
        Replayer.open(recorder.clip(37, 120), shown).playToEnd();
        assertSameState(live, shown);
    }

    @Test
    void aWorldFromTheFirstFormatCanBeSavedInTodays() {
        Arena old = new Arena().play(0, 33);
        Arena loaded = new Arena();
        Bytes.load(firstFormat(old), loaded.state());
        assertSameState(old.play(33, 300), Bytes.copy(loaded, new Arena()).play(33, 300));
    }

    @Test
    void combosThatTheFirstFormatHasReplacedAreDescribedAnew() {
        List<Dojo> dojos = new ArrayList<>(List.of(Dojo.withWindow(4, 2)));
        Dojo dojo = dojos.get(0);
        snapshot(dojo);
        Bytes.load(firstFormat(Dojo.withWindow(4, 9)), Capture.of(dojo));
        Dojo copy =
                Bytes.copy(new Club(dojos), new Club(new ArrayList<>())).dojos.get(0);
        copy.press(0, Pad.DOWN);
        assertEquals("sweep", copy.press(9, Pad.KICK));
    }

    private static byte[] firstFormat(Object world) {
        return new StateBuffer()
                .save(Capture.of(world), new StateLayout(2, StateLayout.Check.FALL_BACK))
                .toByteArray();
    }

    record Club(List<Dojo> dojos) {}

    @Test
    void aMatcherFromBytesFiresAsItsOriginalDoes() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(seed);
            Dojo original = new Dojo(8, combos -> addRandomCombos(combos, random));
            Dojo copy = original;
            long tick = 0;
            for (int i = 0; i < 300; i++) {
                if (i % 100 == 10) {
                    Club from = new Club(new ArrayList<>(List.of(copy)));
                    copy = Bytes.copy(from, new Club(new ArrayList<>())).dojos.get(0);
                }
                tick += 1 + random.nextInt(2);
                for (int left = random.nextInt(3); left >= 0; left--) {
                    Pad input = Pad.values()[random.nextInt(Pad.values().length)];
                    original.pad.record(tick, input);
                    if (copy != original) {
                        copy.pad.record(tick, input);
                    }
                }
                String fired = original.moves.poll();
                assertEquals(fired, copy == original ? fired : copy.moves.poll(), "seed " + seed);
            }
            assertSameState(original, copy);
        }
    }

    private static void addRandomCombos(ComboMatcher.Builder<Pad, String> combos, Random random) {
        combos.stick(Pad.CENTRE, Pad.DOWN, Pad.BACK, Pad.FORWARD).button(Pad.PUNCH, Pad.PUNCH_UP);
        if (random.nextBoolean()) {
            combos.anyOrderWithinTick();
        }
        Pad[] all = Pad.values();
        for (int left = random.nextInt(7); left > 0; left--) {
            Combo<Pad> combo = switch (random.nextInt(4)) {
                case 0 -> Combo.charge(random.nextInt(4), Pad.PUNCH);
                case 1 -> Combo.chargeAnyOf(random.nextInt(4), Pad.BACK, all[4 * random.nextInt(2)]);
                case 2 -> Combo.chord(random.nextInt(3), Pad.KICK, all[random.nextInt(6)]);
                default -> Combo.of(all[random.nextInt(7)]);
            };
            for (int steps = random.nextInt(3); steps > 0; steps--) {
                combo = random.nextBoolean()
                        ? combo.thenAnyOf(all[random.nextInt(7)], all[random.nextInt(7)])
                        : combo.thenChord(random.nextInt(4), all[1 + random.nextInt(6)], Pad.DOWN);
            }
            combo = random.nextBoolean() ? combo.within(random.nextInt(9)) : combo;
            combo = random.nextBoolean() ? combo.maxGap(random.nextInt(5)) : combo;
            combo = random.nextBoolean() ? combo.tolerant() : combo;
            combos.add("move " + random.nextInt(4), combo.priority(random.nextInt(3)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 300})
    void aRetunedComboKeepsItsTimingAndTakesTheProgress(int capacity) {
        Dojo before = Dojo.withWindow(4, 2);
        before.press(0, Pad.DOWN);
        Dojo patched = Dojo.withWindow(capacity, 9);
        ComboMatcher<Pad, String> matcher = patched.moves;
        Bytes.copy(before, patched);
        assertSame(matcher, patched.moves);
        assertSameState(before, patched);
        assertEquals("sweep", patched.press(9, Pad.KICK));
        assertNull(before.press(9, Pad.KICK));
    }

    @Test
    void aMatcherThatAFactoryBuildsKeepsItsTiming() {
        Dojo before = Dojo.withWindow(4, 2);
        before.press(0, Pad.DOWN);
        byte[] saved = Bytes.of(Capture.of(new Club(new ArrayList<>(List.of(before)))));
        List<Consumer<Capture.Builder>> factories = List.of(
                hints -> hints.factory(Dojo.class, () -> Dojo.withWindow(4, 9)),
                hints -> hints.factory(ComboMatcher.class, () -> Dojo.withWindow(4, 9).moves));
        for (Consumer<Capture.Builder> factory : factories) {
            Club patched = new Club(new ArrayList<>());
            Capture.Builder hints = Capture.builder(patched);
            factory.accept(hints);
            Bytes.load(saved, hints.build());
            assertEquals("sweep", patched.dojos.get(0).press(9, Pad.KICK));
        }
    }

    @Test
    void theProgressOfOtherCombosIsRefused() {
        Combo<Pad> kick = Combo.of(Pad.DOWN, Pad.KICK);
        byte[] saved =
                Bytes.of(Capture.of(new Dojo(4, combos -> combos.add("a", kick).add("b", kick))));
        List<Dojo> others = List.of(
                new Dojo(4, combos -> combos.add("a", kick)),
                new Dojo(4, combos -> combos.add("a", kick).add("b", Combo.of(Pad.BACK, Pad.KICK))),
                new Dojo(4, combos -> combos.add("a", kick).add("b", Combo.chord(1, Pad.DOWN, Pad.KICK))),
                new Dojo(4, combos -> combos.add("a", kick).add("b", kick.priority(1))));
        for (Dojo other : others) {
            assertSays(Bytes.refusal(saved, Capture.of(other)), "at moves", "progress is that of other combos");
        }
    }

    @Test
    void aKeptMatcherTakesTheSavedMovesAndGuards() {
        Dojo saved = new Dojo(4, combos -> combos.add("old", Combo.of(Pad.KICK)));
        Dojo loaded = new Dojo(4, combos -> combos.add("new", Combo.of(Pad.KICK), () -> false));
        Snapshot own = snapshot(loaded);
        Bytes.copy(saved, loaded);
        assertEquals("old", loaded.press(0, Pad.KICK));
        assertTrue(loaded.moves.consume("old", 0, 0));
        own.restore(Capture.of(loaded));
        assertNull(loaded.press(0, Pad.KICK));
        assertFalse(loaded.moves.consume("new", 0, 0));
    }

    @Test
    void twoRoutesToEqualContentGiveEqualSnapshots() {
        Fighter direct = new Fighter();
        Fighter roundabout = new Fighter();
        for (int i = 0; i < 11; i++) {
            roundabout.orders.pushFront(new Walk(9));
        }
        roundabout.orders.clear();
        for (Fighter fighter : List.of(direct, roundabout)) {
            fighter.orders.append(new Walk(2));
            for (int tick = 0; tick < 7; tick++) {
                fighter.pad.record(tick, fighter == direct || tick > 1 ? Pad.CENTRE : Pad.PUNCH_UP);
            }
        }
        // These start the ring at another place, and swap the matcher's arrays.
        StateCodec<Pad> codec = StateCodec.ofEnum(Pad.class);
        Restorable byHand = new Restorable() {
            @Override
            public void save(StateWriter out) {
                roundabout.pad.save(out, codec);
                roundabout.combos.save(out);
            }

            @Override
            public void load(StateReader in) {
                roundabout.pad.load(in, codec);
                roundabout.combos.load(in);
            }
        };
        roundabout.pad.record(6, Pad.KICK);
        direct.pad.record(6, Pad.KICK);
        Bytes.load(Bytes.of(byHand), byHand);
        assertSameState(direct, roundabout);
        direct.orders.advance();
        assertNotEquals(snapshot(direct), snapshot(roundabout));
    }

    @Test
    void valuesHaveTheNamesOfThePublicMethods() {
        Fighter fighter = new Fighter();
        fighter.pad.record(12, Pad.KICK);
        fighter.orders.append(new Walk(3));
        fighter.orders.append(new Walk(5));
        fighter.orders.advance();
        Map<String, String> values = snapshot(fighter).values();
        Map.of(
                        "pad[0]", "KICK",
                        "pad.ticks[0]", "12",
                        "pad.capacity", "5",
                        "orders.current.ticks", "3",
                        "orders.elapsed", "1",
                        "plan[0].ticks", "5",
                        "combos.moves[2].amount", "1",
                        "ghost.played", "0",
                        "super1.within", "9",
                        "rate.ticks", "2997")
                .forEach((path, value) -> assertEquals(value, values.get(path), path + " in " + values));
        assertNull(values.get("pad.ticks[1]"));
        assertNull(values.get("combos.combos[0]"));
    }

    @Test
    void theBytesNameNoInternalClass() {
        String text = new String(Bytes.of(new Arena().play(0, 33).state()), StandardCharsets.UTF_16LE);
        assertSays(text, "retick OrderQueue", "retick ComboMatcher", "retick Macro", "retick inverse");
        for (String part : List.of(".internal.", "retick.input.", "OrderRing", "RandomView", "UndoableCommand$")) {
            assertFalse(text.contains(part), part);
        }
    }

    @Test
    void noOtherClassOfTheLibraryHasItsFieldsWalked() {
        Shapes shapes = new Shapes(new Hints(new Arena(), capture -> capture), true);
        Set<String> walked = new TreeSet<>();
        for (JavaClass type : new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackages(
                        "io.github.retick.command",
                        "io.github.retick.input",
                        "io.github.retick.queue",
                        "io.github.retick.sim")) {
            boolean hasFields = type.getFields().stream()
                    .anyMatch(field -> !field.getModifiers().contains(JavaModifier.STATIC));
            Shape shape = hasFields ? shapes.usualShape(type.reflect()) : null;
            if (shape != null && !(shape instanceof RefusedShape) && !shape.fields.slots.isEmpty()) {
                walked.add(type.getSimpleName());
            }
        }
        assertEquals(Set.of("CommandOrder"), walked);
    }

    @Test
    void machineryIsRefusedWithAdvice() {
        Object[] world = {new FixedTimestep(60), ComboMatcher.builder()};
        assertSays(
                assertThrows(IllegalStateException.class, () -> snapshot(world)).getMessage(),
                ".ignore(io.github.retick.sim.FixedTimestep.class)",
                "ComboMatcher$Builder at [1]: Retick's own machinery is no state",
                "name it with constant");
    }

    record Peek() implements Order<Fighter> {
        @Override
        public Status advance(Fighter fighter, long elapsed) {
            snapshot(fighter);
            return Status.SUCCEEDED;
        }
    }

    @Test
    void aQueueIsNotSavedFromInsideItsOrder() {
        Fighter fighter = new Fighter();
        fighter.orders.append(new Peek());
        assertSays(
                assertThrows(IllegalStateException.class, fighter.orders::advance)
                        .getMessage(),
                "at orders: one of its orders is running");
    }

    @Test
    void damagedWordsAreRefusedOrGiveAWorldThatSavesAgain() {
        byte[] bytes = Bytes.of(new Arena().play(0, 33).state());
        Arena target = new Arena();
        Capture capture = Capture.of(target);
        LoadableState empty = new LoadableState().set(new StateBuffer().save(capture));
        StringBuilder refusals = new StringBuilder();
        for (int at = 0; at < bytes.length; at += 4) {
            ByteBuffer words = ByteBuffer.wrap(bytes.clone()).order(ByteOrder.LITTLE_ENDIAN);
            int old = words.getInt(at);
            // The others are names and hashes.
            for (int word : Math.abs(old) > 999 ? new int[0] : new int[] {-2, 0, old + 1, 1 << 30}) {
                try {
                    Bytes.load(words.putInt(at, word).array(), capture);
                } catch (IllegalStateException refused) {
                    refusals.append(refused.getMessage()).append('\n');
                    empty.load(capture);
                    continue;
                }
                assertEquals(Snapshot.of(capture), snapshot(Bytes.copy(target, new Arena())));
                empty.load(capture);
            }
        }
        assertSays(
                refusals.toString(),
                "ticks have elapsed",
                "ticks decrease",
                "cannot hold",
                "entries have been played",
                "does not fit its combos",
                "a step has",
                "a combo has a limit",
                "too few inputs",
                "is missing");
        assertFalse(refusals.toString().contains("too large for a heap"));
    }
}
