package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.Samples.Data;
import io.github.retick.replay.Recording;
import java.io.File;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A value comes back the same, or is refused with its field and the way out. */
class ExactValueTest {
    private static final Comparator<String> BY_LENGTH = Comparator.comparing(String::length);

    record Pos(int x, int y) {}

    static class Base {
        private int id;
    }

    static final class Shadow extends Base {
        private int id;
    }

    static final class Route extends ArrayList<Integer> {
        int cost;
        transient int cache;
    }

    static final class ByLength extends TreeSet<String> {
        ByLength() {
            super(BY_LENGTH);
        }
    }

    /** Does its own storing, and has one more field. */
    static final class Pile extends AbstractCollection<Integer> {
        private final List<Integer> items = new ArrayList<>();
        private int[] scratch = new int[1];
        String owner;

        @Override
        public boolean add(Integer item) {
            return items.add(item);
        }

        @Override
        public Iterator<Integer> iterator() {
            return items.iterator();
        }

        @Override
        public int size() {
            return items.size();
        }
    }

    static final class Packed implements Serializable {
        transient int bits;

        @JsonIgnore
        transient int cache;

        private void writeObject(ObjectOutputStream out) throws IOException {
            out.writeInt(bits);
        }
    }

    /** As an engine's: the array is of objects, whatever it is declared as. */
    static final class Bag<T> {
        @SuppressWarnings("unchecked")
        T[] items = (T[]) new Object[1];
    }

    static final class Link {
        Link next;
    }

    enum Twin {
        LEFT,
        RIGHT;

        @JsonValue
        String side() {
            return "side";
        }
    }

    record Bytes(@JsonValue byte[] bytes) {}

    static final class Side {
        static final Side LEFT = new Side();
        static final Side RIGHT = new Side();
    }

    record Rounded(float value) {}

    record ArrayKey(int[] cells) {}

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    static final class Ring {
        Ring next = this;
    }

    /** Has a field of each type, of which a case sets one. */
    static final class All implements Data {
        Shadow shadow;
        Route route;
        List<Integer> list;
        Pile pile;
        Packed packed;
        Bag<String> bag;
        Link link;
        Twin twin;
        Bytes bytes;
        Rounded rounded;
        Ring ring;
        Set<String> set;
        ByLength byLength;
        Queue<Integer> queue;
        Map<String, Integer> map;
        Hashtable<Integer, Integer> table;
        Map<Object, Integer> anyKeys;
        Map<ArrayKey, Integer> arrayKeys;
        List<Map<String, Serializable>> deep;
        Random random;
        BitSet bits;
        Optional<String> optional;
        Date date;
        File file;
        Pattern pattern;
        StringBuilder builder;
        AtomicReference<Serializable> reference = new AtomicReference<>();
        Side side;
        SortedSet<Pos> places;
        Map.Entry<String, Serializable> entry;
        Serializable[] array;

        @JsonSerialize(using = ToStringSerializer.class)
        Integer asText;
    }

    record Doubled(int n) implements UndoableCommand<Object> {
        Doubled {
            n *= 2;
        }

        @Override
        public void execute(Object target) {}

        @Override
        public void undo(Object target) {}
    }

    private static final RecordingCodec<Object> CODEC = RecordingCodec.builder()
            .command("all", All.class)
            .command("doubled", Doubled.class)
            .module(new SimpleModule().addSerializer(Rounded.class, new JsonSerializer<>() {
                @Override
                public void serialize(Rounded rounded, JsonGenerator json, SerializerProvider provider)
                        throws IOException {
                    json.writeObject(Map.of("value", Math.round(rounded.value)));
                }
            }))
            .build();

    private static Arguments with(String expected, Consumer<All> change) {
        All all = new All();
        change.accept(all);
        return Arguments.of(expected, all);
    }

    private static <V> V made(V value, Consumer<V> change) {
        change.accept(value);
        return value;
    }

    static Stream<Arguments> changed() {
        return Stream.of(
                with("side\", a constant of|an enum", all -> all.side = Side.RIGHT),
                with(
                        "places|the comparator of a sorted collection",
                        all -> all.places =
                                made(new TreeSet<>(Comparator.comparing(Pos::x)), it -> it.add(new Pos(1, 2)))),
                with("reference\", null would come back as a reference to null", all -> all.reference = null),
                with("queue\", the capacity of", all -> all.queue = new ArrayBlockingQueue<>(3)),
                with("queue\"|behaves differently", all -> all.queue = Collections.asLifoQueue(new ArrayDeque<>())),
                with(
                        "shadow.id\", the value that|Base holds|Rename one",
                        all -> all.shadow = made(new Shadow(), it -> ((Base) it).id = 7)),
                with(
                        "route.cost\", the value would be lost|holds a collection",
                        all -> all.route = made(new Route(), it -> it.cost = 1)),
                with("list.cost\", the value would be lost", all -> all.list = new Route()),
                with(
                        "pile.owner\", the value would be lost",
                        all -> all.pile = made(new Pile(), it -> it.owner = "Ada")),
                with("packed.bits\"|transient|module", all -> all.packed = made(new Packed(), it -> it.bits = 1)),
                with("bag.items\"|Copy it to a List", all -> all.bag = new Bag<>()),
                with("|.next.next|leads back to itself|an id", all -> all.link = made(new Link(), it -> it.next = it)),
                with("twin\"|would come back as", all -> all.twin = Twin.RIGHT),
                with(
                        "rounded\", Rounded[value=1.5] would come back as Rounded[value=2.0]",
                        all -> all.rounded = new Rounded(1.5f)),
                with(
                        "set\", the comparator of a java.util.TreeSet|sorted List",
                        all -> all.set = new TreeSet<>(String.CASE_INSENSITIVE_ORDER)),
                with("set\", the comparator", all -> all.set = Collections.unmodifiableSet(new ByLength())),
                with(
                        "map\", the comparator",
                        all -> all.map = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER)),
                with(
                        "queue\", the comparator",
                        all -> all.queue = new PriorityBlockingQueue<>(1, Comparator.comparing(n -> -n))),
                with(
                        "map\", a java.util.IdentityHashMap|behaves differently",
                        all -> all.map = new IdentityHashMap<>()),
                with(
                        "map\"|behaves differently",
                        all -> all.map = new LinkedHashMap<>() {
                            @Override
                            protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) {
                                return size() > 3;
                            }
                        }),
                with("map\", a map has null as a key", all -> all.map = Collections.singletonMap(null, 1)),
                with(
                        "anyKeys[1]\", a java.lang.Integer would come back as a java.lang.String|Declare",
                        all -> all.anyKeys = Map.of(1, 1)),
                with("anyKeys[Pos[x=1, y=2]]\"|java.lang.String", all -> all.anyKeys = Map.of(new Pos(1, 2), 1)),
                with(
                        "arrayKeys|would not be read back|given twice",
                        all -> all.arrayKeys = Map.of(new ArrayKey(new int[0]), 1, new ArrayKey(new int[0]), 2)),
                with("deep[1][b]\", a java.lang.Long", all -> all.deep = List.of(Map.of("a", "fine"), Map.of("b", 5L))),
                with(
                        "random\", Databind cannot see the state of a java.util.Random|SeededRandom",
                        all -> all.random = new Random(1)),
                with(
                        "bits\", Databind cannot see the state of a java.util.BitSet|plain values",
                        all -> all.bits = BitSet.valueOf(new long[] {1})),
                with(
                        "optional\", Databind cannot map a java.util.Optional|module",
                        all -> all.optional = Optional.of("a")),
                with("date\", a java.sql.Timestamp", all -> all.date = new java.sql.Timestamp(5)),
                with("file\", relative would come back as", all -> all.file = new File("relative")),
                with(
                        "pattern\", a with flags 2 would come back as a with flags 0",
                        all -> all.pattern = Pattern.compile("a", 2)),
                with("reference\", a java.lang.Long", all -> all.reference = new AtomicReference<>(5L)),
                with("entry\", a java.lang.Long", all -> all.entry = Map.entry("a", 5L)),
                with("array[1]\", a java.lang.Long", all -> all.array = new Serializable[] {"a", 5L}),
                with("asText\", it would not be read back", all -> all.asText = 5));
    }

    static Stream<Arguments> kept() {
        return Stream.of(
                with("an object that is none of its class's constants", all -> all.side = new Side()),
                with("a queue with no bound", all -> all.queue = new LinkedBlockingQueue<>(List.of(1))),
                with("a shadowed field that holds nothing", all -> all.shadow = made(new Shadow(), it -> it.id = 7)),
                with("a subclass whose field is as new", all -> all.route = made(new Route(), it -> it.add(3))),
                with(
                        "a subclass that only fills itself",
                        all -> all.list = new ArrayList<>() {
                            {
                                add(1);
                            }
                        }),
                with("a collection that does its own storing", all -> all.pile = made(new Pile(), it -> it.add(3))),
                with("a class that serializes itself, as new", all -> all.packed = new Packed()),
                with(
                        "a subclass that sets its comparator",
                        all -> all.byLength = made(new ByLength(), it -> it.addAll(List.of("bb", "c")))),
                with("a record that is an array", all -> all.bytes = new Bytes(new byte[] {1})),
                with("a value that its module keeps", all -> all.rounded = new Rounded(2)),
                with("strings as any keys", all -> all.anyKeys = new LinkedHashMap<>(Map.of("1", 1))),
                with(
                        "a key with an array",
                        all -> all.arrayKeys = new LinkedHashMap<>(Map.of(new ArrayKey(new int[] {1}), 1))),
                with("a pattern", all -> all.pattern = Pattern.compile("a")),
                with("a builder", all -> all.builder = new StringBuilder("a")),
                with("a date", all -> all.date = new Date(5)),
                with("a reference", all -> all.reference = new AtomicReference<>("a")));
    }

    @ParameterizedTest
    @MethodSource("changed")
    void whatWouldChangeIsRefusedByEveryWay(String expected, All all) {
        String[] parts = ("in the field \"" + expected).split("\\|");
        // A sound command comes first, so that the bad one is not tried just for being the first.
        Recording<Object> recording = Samples.of(new All(), Macro.of(new All()), Macro.of(all));
        for (Executable way : List.<Executable>of(
                () -> CODEC.check(all),
                () -> Format.JSON.write(CODEC, recording),
                () -> Format.BINARY.write(CODEC, recording),
                () -> States.text(CODEC.stateCodec(All.class), all))) {
            IllegalArgumentException refusal = assertThrows(IllegalArgumentException.class, way);
            Samples.assertSays(new AssertionError(refusal.getMessage().replace("\"[0].", "\"")), parts);
            assertFalse(refusal.getMessage().contains("fasterxml"), refusal.getMessage());
        }
    }

    @ParameterizedTest
    @MethodSource("kept")
    void whatWorksForSomeValuesKeepsThose(String what, All all) throws IOException {
        CODEC.check(all);
        for (Format format : Format.values()) {
            assertEquals(
                    Dump.of(all, false),
                    Dump.of(
                            Samples.commands(format.roundTrip(CODEC, Samples.of(all)))
                                    .get(0),
                            false));
        }
        assertEquals(Dump.of(all, true), Dump.of(States.reloaded(CODEC.stateCodec(All.class), all), true));
    }

    @Test
    void whatTheGameHasSaidToLeaveOutMayDiffer() {
        All all = new All();
        all.packed = made(new Packed(), it -> it.cache = 1);
        all.route = made(new Route(), it -> it.cache = 1);
        all.pile = made(new Pile(), it -> it.scratch = new int[9]);
        assertEquals(0, States.reloaded(CODEC.stateCodec(All.class), all).packed.cache);
    }

    @ParameterizedTest
    @EnumSource
    void objectsWithIdsComeBackInEveryCommandThatHoldsThem(Format format) throws IOException {
        All all = made(new All(), it -> it.ring = new Ring());
        Ring back = ((All) Samples.commands(format.roundTrip(CODEC, Samples.of(all, all)))
                        .get(1))
                .ring;
        assertSame(back, back.next);
    }

    @Test
    void aCommandsOrderIsPartOfIt() {
        All roomy = made(new All(), all -> all.table = new Hashtable<>(1000));
        List.of(1, 12, 2).forEach(key -> roomy.table.put(key, 0));
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> CODEC.check(roomy)),
                "\"table\"",
                "in another order");
        assertEquals(roomy.table, States.reloaded(CODEC.stateCodec(All.class), roomy).table);
    }

    @ParameterizedTest
    @EnumSource
    void aConstructorThatChangesItsValuesIsFoundWhereverItStands(Format format) {
        Doubled doubled = new Doubled(1);
        assertThrows(IllegalArgumentException.class, () -> States.text(CODEC.stateCodec(Doubled.class), doubled));
        for (ICommand<Object> command : List.<ICommand<Object>>of(doubled, Macro.of(doubled), doubled.perform(""))) {
            Samples.assertSays(
                    assertThrows(IllegalArgumentException.class, () -> CODEC.check(command)),
                    "n\", 2 would come back as 4");
            Samples.assertSays(
                    assertThrows(
                            IllegalArgumentException.class, () -> format.write(CODEC, Samples.of(Macro.of(), command))),
                    "at tick 1",
                    "2 would come back as 4");
        }
    }

    record Tour(List<Map<String, MappingTest.Face>> stops) implements Data {}

    record Keyed(Map<Runnable, Integer> jobs) implements Data {}

    record Threaded(Thread worker) implements Data {}

    @Test
    void buildNamesTheFieldOfATypeThatCanNeverWork() {
        Map.of(
                        Tour.class,
                        "in the field \"stops.angle\"|Angle cannot be constructed|-parameters",
                        Keyed.class,
                        "\"jobs\", a key is declared as java.lang.Runnable",
                        Threaded.class,
                        "\"worker|cannot see into a class of java.lang")
                .forEach((type, parts) -> Samples.assertSays(
                        assertThrows(
                                IllegalArgumentException.class,
                                () -> RecordingCodec.builder()
                                        .command("it", type)
                                        .build()),
                        parts.split("\\|")));
    }
}
