package io.github.retick.format.internal.mapping;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.direct.DirectType;
import io.github.retick.state.StateCodec;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which types get the fast ways, and what is said of each to a peer. */
class FormTest {
    enum Gear {
        LOW,
        HIGH
    }

    enum Twin {
        LEFT,
        RIGHT;

        @JsonValue
        String side() {
            return "side";
        }
    }

    @JsonFormat(shape = JsonFormat.Shape.NUMBER)
    enum Counted {
        ONE
    }

    interface Area {}

    interface Risk {}

    record Disc(float radius) implements Area {}

    record Wild(Date when, Area area) implements Risk {}

    record Numbers(int a, double b, Gear gear) {}

    record Renamed(@JsonProperty("b") @JsonAlias("c") int a) {}

    record Formatted(
            @JsonFormat(shape = JsonFormat.Shape.STRING) int a) {}

    record Custom(
            @JsonSerialize(using = ToStringSerializer.class) int a) {}

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Lenient(int a) {}

    record Texts(String text, Integer boxed, UUID id, int[] ints, List<Disc> discs, Map<Disc, Disc> more) {}

    record Nested(String text, Character letter, List<List<Integer>> rows, Disc first, List<Disc> more) {}

    record Linked(Linked next, Disc first, Disc second) {}

    record Open(Area area) {}

    record Risky(Risk risk) {}

    record OpenKey(Map<Area, Integer> map) {}

    record ListKey(Map<List<Integer>, Integer> map) {}

    record ArrayKey(Map<Blob, Integer> map) {}

    record Blob(int[] ints) {}

    record IdentityKey(Map<Mutable, Integer> map) {}

    record Twins(Twin twin) {}

    record Annotated(Typed typed) {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
    interface Typed {}

    static class Mutable {
        int a;
    }

    static final class Shadowing extends Mutable {
        int a;
    }

    static final class Empty {}

    @JsonIdentityInfo(generator = ObjectIdGenerators.IntSequenceGenerator.class)
    record WithId(int a) {}

    private static String describe(Class<?> type) throws Exception {
        Registration types = new Registration();
        types.addType("disc", Disc.class);
        types.addType("wild", Wild.class);
        Databind databind = new Databind(types, new Reachable());
        DatabindForm form = new DatabindForm(databind.type(type), databind);
        DirectType direct = new DirectTypes(new Mapping(types, ReadLimits.defaults()), false).ofCommand(type);
        assertTrue(direct == null || direct.describe().equals(form.describe()));
        return (form.isPlain() ? "plain " : "doubted ")
                + (direct == null ? "" : "direct ")
                + form.describe().replace("\"", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Gear        | plain direct [LOW, HIGH]
            Numbers     | plain direct {a:int,b:double,gear:[LOW, HIGH]}
            Twin        | doubted null
            Twins       | doubted {twin:null}
            Counted     | doubted null
            Renamed     | plain {b:int}
            Formatted   | doubted {a:int}
            Custom      | doubted {a:other}
            Lenient     | plain {a:int}
            Texts       | plain {boxed:int,discs:[{radius:float}],id:java.util.UUID,ints:[int],more:{#1:#1},text:java.lang.String}
            Nested      | plain direct {first:{radius:float},letter:char,more:[#1],rows:[[int]],text:java.lang.String}
            Linked      | plain {first:{radius:float},next:#0,second:#1}
            Open        | plain {area:named}
            Risky       | doubted {risk:named}
            OpenKey     | doubted {map:{named:int}}
            ListKey     | doubted {map:{[int]:int}}
            ArrayKey    | doubted {map:{{ints:[int]}:int}}
            IdentityKey | doubted {map:{{a:int}:int}}
            Annotated   | doubted {typed:named}
            Mutable     | plain {a:int}
            Shadowing   | doubted {a:int}
            Empty       | plain {}
            WithId      | doubted {a:int}
            """)
    void aTypeIsDescribedAndTrustedAsFarAsItCanBe(String name, String expected) throws Exception {
        assertEquals(expected, describe(Class.forName(FormTest.class.getName() + "$" + name)));
    }

    @Test
    void theJdksOwnCollectionsRaiseNoDoubtUnlessTheyHoldMoreThanTheirElementsAndKind() {
        for (Object usual : List.of(
                new ArrayList<>(),
                List.of(1),
                new HashSet<>(),
                new LinkedHashMap<>(),
                new TreeMap<>(),
                new ArrayDeque<>(),
                new PriorityQueue<>(),
                new LinkedHashMap<>(1, 1, true),
                Map.of(),
                EnumSet.noneOf(Gear.class))) {
            assertTrue(CollectionTraits.isUsual(usual), usual.getClass().getName());
        }
        for (Object unusual : List.of(
                new Hashtable<>(),
                new WeakHashMap<>(),
                new IdentityHashMap<>(),
                new TreeSet<>(String.CASE_INSENSITIVE_ORDER),
                new ConcurrentHashMap<>(),
                new ArrayList<>() {})) {
            assertFalse(CollectionTraits.isUsual(unusual), unusual.getClass().getName());
        }
    }

    @Test
    void eachCollectionHasItsKindAndCanBeMadeAgain() {
        for (CollectionKind kind : EnumSet.complementOf(EnumSet.of(CollectionKind.ENUM, CollectionKind.ENUM_KEYS))) {
            Stream.of(kind.create(true), kind.create(false))
                    .filter(Objects::nonNull)
                    .forEach(made -> assertEquals(
                            kind,
                            CollectionKind.isRow(kind)
                                    ? CollectionKind.inCommand(made, made)
                                    : CollectionKind.inState(made, StateLayout.TODAY)));
        }
        assertInstanceOf(Map.class, CollectionKind.ACCESSED.create(true));
        assertInstanceOf(Queue.class, CollectionKind.REVERSED_HEAP.create(false));
        assertInstanceOf(Map.class, CollectionKind.REVERSED.create(true));
        assertEquals(CollectionKind.LINKED, CollectionKind.inState(new CopyOnWriteArraySet<>(), StateLayout.TODAY));
        assertEquals(CollectionKind.HEAP, CollectionKind.inState(new PriorityBlockingQueue<>(), StateLayout.TODAY));
        assertNull(CollectionKind.inState(new ArrayDeque<>(), StateLayout.TODAY));
    }

    private static final AtomicInteger MADE = new AtomicInteger();

    private static final Integer LARGE = 1_000_000;

    record Counting(List<Integer> items) {
        Counting {
            // What is read has boxes of its own.
            if (!items.isEmpty() && items.get(0) != LARGE) {
                MADE.incrementAndGet();
            }
        }
    }

    @Test
    void onlyTheFirstValueOfAStateAndTheDoubtedAreReadBack() throws IOException {
        Registration types = new Registration();
        types.addType("counting", Counting.class);
        Mapping mapping = new Mapping(types, ReadLimits.defaults());
        ValueWriter writer = mapping.writer(mapping.newBudget());
        StateCodec<Counting> state = mapping.stateCodec(Counting.class);
        List<Integer> readings = new ArrayList<>();
        for (Counting value : List.of(
                new Counting(List.of(LARGE)),
                new Counting(List.of(LARGE)),
                new Counting(new CopyOnWriteArrayList<>(List.of(LARGE))),
                new Counting(List.of(LARGE)))) {
            MADE.set(0);
            writer.writeCells(writer.typeOf(value), value, new CellRow());
            new StateBuffer().write("", value, state);
            readings.add(MADE.get());
        }
        assertEquals(List.of(1, 0, 2, 0), readings);
    }

    @Test
    void fieldsThatATypeIgnoresAreSkippedWhole() throws IOException {
        Mapping mapping = new Mapping(new Registration(), ReadLimits.defaults());
        String json = "[{'x':{'y':[{}],'a':2},'z':3,'a':1}]".replace('\'', '"');
        assertArrayEquals(new Lenient[] {new Lenient(1)}, (Object[]) mapping.reader(mapping.newBudget(), false)
                .read(mapping.databind().type(Lenient[].class), json));
    }

    /** Compares two values that were made by hand, and returns the refusal or "same". */
    private static String compare(Object value, Object copy) {
        try {
            Mapping mapping = new Mapping(new Registration(), ReadLimits.defaults());
            mapping.writer(mapping.newBudget()).compare(value, copy, null);
            return "same";
        } catch (IOException refusal) {
            return refusal.getMessage();
        }
    }

    record Own(
            @JsonSerialize(using = ToStringSerializer.class) Object any) {}

    record Valued(@JsonValue int[] ints, int more) {}

    @Test
    void aValueThatTheGameMapsIsComparedAsFarAsItCanBe() {
        assertEquals("same", compare(new Own(new Random(1)), new Own(new Random(1))));
        assertEquals("same", compare(new Own(new Mutable()), new Own(new Mutable())));
        assertEquals("same", compare(new Own(List.of(new int[] {1})), new Own(List.of(new int[] {1}))));
        assertEquals("same", compare(Optional.of(new int[] {1}), Optional.of(new int[] {1})));
        assertEquals("same", compare(new java.awt.Point(1, 2), new java.awt.Point(1, 2)));
        assertEquals("same", compare(new Valued(new int[] {1}, 1), new Valued(new int[] {1}, 1)));
        for (Object[] pair : new Object[][] {
            {new Own(1), new Own(2)},
            {new Own(new Random(1)), new Own(new Random(2))},
            {new Own(1), new Own(null)},
            {new Own(null), new Own(1)},
            {Optional.of(1), Optional.empty()},
            {new Valued(new int[] {1}, 1), new Valued(new int[] {1}, 2)},
            {new int[] {1}, new int[] {2}},
            {new Mutable(), new Shadowing()},
            {new StringBuilder("a"), new StringBuilder("b")},
            {List.of(1), List.of()},
            {Map.entry(1, 1), Map.entry(2, 1)},
            {List.of(1), Map.of()}
        }) {
            assertTrue(compare(pair[0], pair[1]).contains("would come back as"), Arrays.deepToString(pair));
        }
        assertTrue(compare(new java.awt.Point(1, 2), new java.awt.Point())
                .contains("cannot see the state of a java.awt.Point"));
    }
}
