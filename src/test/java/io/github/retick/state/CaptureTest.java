package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimap;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.input.Combo;
import io.github.retick.input.ComboMatcher;
import io.github.retick.input.InputHistoryBuffer;
import io.github.retick.queue.CommandOrder;
import io.github.retick.queue.OrderQueue;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.awt.Color;
import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What comes back, and what is left alone. */
class CaptureTest {
    /** A root for any value. */
    static final class Holder {
        Object value;

        Holder(Object value) {
            this.value = value;
        }
    }

    @SuppressWarnings("unchecked")
    static <V> V copied(V value) {
        return (V) Bytes.copy(new Holder(value), new Holder(null)).value;
    }

    static final class Link {
        Link next;
        int value;
    }

    @Test
    void aChainOfAHundredThousandNeedsNoStackAndHasAShortPath() {
        Link first = new Link();
        Link last = first;
        for (int i = 1; i < 100_000; i++) {
            last.next = new Link();
            last = last.next;
        }
        Capture capture = Capture.of(first);
        Snapshot before = Snapshot.of(capture);
        last.value = 7;

        assertEquals(List.of("next{99999}.value: 0, then 7"), before.diff(Snapshot.of(capture)));
        assertEquals(Snapshot.of(capture), Snapshot.of(Capture.of(Bytes.copy(first, new Link()))));
        before.restore(capture);
        assertEquals(0, last.value);
    }

    static final class Counted {
        static int constructed;

        final int id;

        Counted(int id) {
            this.id = id;
            constructed++;
        }
    }

    @Test
    void bytesRunNoConstructor() {
        Counted original = new Counted(4);
        int before = Counted.constructed;
        assertEquals(4, copied(original).id);
        assertEquals(before, Counted.constructed);
    }

    static final class Direction {
        static final Direction UP = new Direction(1);
        static final Direction DOWN = new Direction(-1);

        int y;

        Direction(int y) {
            this.y = y;
        }
    }

    @Test
    void aStaticFinalOfItsOwnClassIsAConstant() {
        Holder loaded = Bytes.copy(new Holder(Direction.DOWN), new Holder(Direction.UP));
        assertSame(Direction.DOWN, loaded.value);
        assertEquals(1, Direction.UP.y);
        assertEquals(
                Map.of("value", "Direction.DOWN"),
                Snapshot.of(Capture.of(loaded)).values());
    }

    @Test
    void aSharedObjectThatCannotChangeIsNeverOverwritten() {
        Counted shared = new Counted(1);
        assertEquals(2, ((Counted) Bytes.copy(new Holder(new Counted(2)), new Holder(shared)).value).id);
        assertEquals(1, shared.id);
    }

    static final class Team {
        final long seed;
        final List<Link> all = new ArrayList<>();
        final Link captain = new Link();
        final Map<String, Link> byName = new TreeMap<>();

        Team(long seed) {
            this.seed = seed;
        }
    }

    @Test
    void bytesReuseTheObjectsInFinalFieldsAndUnderTheSameKeys() {
        Team saved = new Team(1);
        saved.all.add(saved.captain);
        saved.captain.value = 9;
        saved.byName.putAll(Map.of("a", new Link(), "b", new Link()));
        Team other = new Team(2);
        Link captain = other.captain;
        Link b = new Link();
        other.all.add(new Link());
        other.byName.put("b", b);

        Bytes.copy(saved, other);
        assertEquals(1, other.seed);
        assertEquals(9, captain.value);
        assertSame(captain, other.all.get(0));
        assertSame(b, other.byName.get("b"));
    }

    record Squad(List<Soldier> members) {
        Squad {
            members = new ArrayList<>(members);
        }
    }

    static final class Soldier {
        Squad squad;
    }

    @Test
    void aRecordThatCopiesItsListIsBuiltAfterItEvenInACycle() {
        Soldier soldier = new Soldier();
        soldier.squad = new Squad(List.of(soldier));
        Squad squad = copied(soldier.squad);
        assertSame(squad, squad.members.get(0).squad);
    }

    record Doubling(int value) {
        Doubling {
            value *= 2;
        }
    }

    @Test
    void aRecordThatChangesItsValuesIsRefusedAndNotLoadedWrong() {
        byte[] bytes = Bytes.of(Capture.of(new Holder(new Doubling(2))));
        assertSays(
                Bytes.refusal(bytes, Capture.of(new Holder(null))), "value.value was saved as 4, but comes back as 8");
    }

    @Test
    void aViewStaysAViewOfItsList() {
        List<String> list = new ArrayList<>(List.of("a"));
        String[] array = {"x"};
        List<Object> loaded = copied(List.of(Collections.unmodifiableList(list), list, Arrays.asList(array), array));
        ((List<?>) loaded.get(1)).clear();
        ((String[]) loaded.get(3))[0] = "y";
        assertEquals(List.of(), loaded.get(0));
        assertEquals(List.of("y"), loaded.get(2));
        assertThrows(UnsupportedOperationException.class, ((List<?>) loaded.get(0))::clear);
    }

    @Test
    void equalStringsAreOneValueWhetherOrNotTheyAreOneObject() {
        assertEquals(
                Snapshot.of(Capture.of(new Holder(List.of("ab", "ab", 1000, 1000)))),
                Snapshot.of(Capture.of(new Holder(List.of("ab", new String("ab"), 1000, Integer.valueOf("1000"))))));
        assertSame("idle", copied(new String("idle")));
    }

    @Test
    void aListFromAStreamMayStillBeAskedForNull() {
        for (List<Integer> list : List.of(
                Stream.of(1).toList(),
                Stream.of(1, 2, 3).toList(),
                Stream.<Integer>empty().toList())) {
            assertFalse(copied(list).contains(null));
        }
        List<Integer> strict = copied(List.of(1, 2, 3));
        assertSame(strict, List.copyOf(strict));
    }

    @Test
    void awtsGeometryAndColoursAreState() {
        List<Object> shapes = List.of(new Rectangle(1, 2, 3, 4), new Color(1, 2, 3, 4));
        assertEquals(shapes, copied(shapes));
    }

    static final class Cached {
        int state;
        transient int cache;
    }

    @Test
    void transientFieldsAreLeftAloneUnlessTheClassSerializesItself() {
        Cached cached = new Cached();
        Multimap<String, Object> map = ArrayListMultimap.create();
        map.put("a", ImmutableList.of(1, 2));
        Holder world = new Holder(List.of(cached, map));
        Capture capture = Capture.builder(world).allow("com.google.common").build();
        Snapshot before = Snapshot.of(capture);
        cached.state = cached.cache = 5;
        map.put("b", 3);

        before.restore(capture);
        assertEquals(List.of(0, 5), List.of(cached.state, cached.cache));
        Holder other = new Holder(null);
        before.restore(Capture.builder(other).allow("com.google.common").build());
        assertEquals("{a=[[1, 2]]}", ((List<?>) other.value).get(1).toString());
        assertEquals("{a=[[1, 2]]}", map.toString());
    }

    /** Written by hand, around a capture. */
    static final class Sandwich implements Restorable {
        final Thread uncapturable = Thread.currentThread();
        final Holder filling = new Holder(null);
        final Capture inner = Capture.builder(filling).reuse(Sandwich.class).build();
        int slices;

        @Override
        public void save(StateWriter out) {
            out.writeInt("slices", slices);
            out.write("filling", inner);
            out.writeInt("crust", -slices);
        }

        @Override
        public void load(StateReader in) {
            slices = in.readInt();
            in.read(inner);
            assertEquals(-slices, in.readInt());
        }
    }

    @Test
    void writtenAndCapturedStatesLieInsideEachOther() {
        Sandwich outer = new Sandwich();
        Sandwich inner = new Sandwich();
        Link link = new Link();
        outer.filling.value = inner;
        inner.filling.value = link;
        inner.slices = 2;
        Snapshot before = Snapshot.of(outer);
        byte[] bytes = Bytes.of(outer);
        link.value = 5;
        assertEquals(List.of("filling.value.filling.value.value: 0, then 5"), before.diff(Snapshot.of(outer)));
        assertEquals(
                new StateTrace.Difference("filling.value.filling.value.value", "5", "0"),
                StateTrace.firstDifference(outer, bytes));

        inner.filling.value = outer.filling.value = null;
        before.restore(outer);
        assertSame(link, inner.filling.value);
        assertEquals(0, link.value);

        assertSays(Bytes.refusal(bytes, Capture.of(new Holder(null))), "not saved by a Capture");
        assertSays(Bytes.refusal(bytes, new Sandwich()), "at value", "factory");
        Sandwich other = new Sandwich();
        other.filling.value = new Sandwich();
        Bytes.load(bytes, other);
        assertEquals(before, Snapshot.of(other));
    }

    static final class SelfCapturing implements Restorable {
        final Restorable state = Capture.of(this);
        Object other;
        int score;

        @Override
        public void save(StateWriter out) {
            state.save(out);
        }

        @Override
        public void load(StateReader in) {
            state.load(in);
        }
    }

    @Test
    void aWorldMayHoldItsOwnCaptureAndSaveItselfThroughIt() {
        SelfCapturing world = new SelfCapturing();
        world.score = 3;
        SelfCapturing other = new SelfCapturing();
        Restorable state = other.state;
        Bytes.load(Bytes.of(world), other);
        assertEquals(3, other.score);
        assertSame(state, other.state);

        SelfCapturing part = new SelfCapturing();
        part.other = world;
        world.other = part;
        assertSays(
                assertThrows(IllegalStateException.class, () -> Snapshot.of(world))
                        .getMessage(),
                "same capture");
    }

    @Test
    void aCaptureOfOtherObjectsIsPartOfTheState() {
        Link elsewhere = new Link();
        Capture capture = Capture.of(new Holder(Capture.of(elsewhere)));
        Snapshot before = Snapshot.of(capture);
        elsewhere.value = 1;
        before.restore(capture);
        assertEquals(0, elsewhere.value);
    }

    @Test
    void aPartIsSavedInTheLayoutOfTheWhole() {
        List<StateLayout> layouts = new ArrayList<>();
        Restorable part = new Restorable() {
            @Override
            public void save(StateWriter out) {
                layouts.add(((StateBuffer) out).layout());
            }

            @Override
            public void load(StateReader in) {}
        };
        new StateBuffer().save(Capture.of(new Holder(part)), StateLayout.FIRST);
        assertEquals(List.of(StateLayout.FIRST), layouts);
    }

    enum Button {
        DOWN,
        PUNCH
    }

    record Strike(int damage) implements ICommand<Link> {
        @Override
        public void execute(Link target) {
            target.value -= damage;
        }
    }

    static final class Fighter {
        final Link enemy = new Link();
        final InputHistoryBuffer<Button> inputs = new InputHistoryBuffer<>(8);
        final ComboMatcher<Button, Strike> combos = ComboMatcher.<Button, Strike>builder()
                .add(new Strike(3), Combo.of(Button.DOWN, Button.PUNCH))
                .build(inputs);
        final OrderQueue<Link, CommandOrder<Link>> orders = new OrderQueue<>(enemy);
    }

    @Test
    void theLibrarysOwnStatefulTypesAreMadeFromBytes() {
        Fighter original = new Fighter();
        original.inputs.record(0, Button.DOWN);
        assertNull(original.combos.poll());
        original.orders.append(new CommandOrder<>(Macro.of(new Strike(1), new Strike(1))));

        Fighter loaded = copied(original);
        loaded.inputs.record(1, Button.PUNCH);
        assertEquals(new Strike(3), loaded.combos.poll());
        loaded.orders.advance();
        assertEquals(List.of(-2, 0), List.of(loaded.enemy.value, original.enemy.value));
    }
}
