package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.math.Vector2;
import io.github.retick.state.CaptureTest.Holder;
import io.github.retick.state.CaptureTest.Link;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.words.WordBytes;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bytes that no save would write. Each test starts from a real state, and edits it. */
@Timeout(60)
class HostileStateTest {
    private static boolean initialized;

    static final class Trap {
        static {
            initialized = true;
        }
    }

    private static String refusal(byte[] bytes) {
        return Bytes.refusal(bytes, Capture.of(new Holder(new ArrayList<>(List.of(new Link(), "kept")))));
    }

    private static byte[] holding(Object value) {
        return Bytes.of(Capture.of(new Holder(value)));
    }

    private static byte[] name(String name) {
        return Bytes.of(new Restorable() {
            @Override
            public void save(StateWriter out) {
                out.writeString("", name);
            }

            @Override
            public void load(StateReader in) {}
        });
    }

    /** Gives a type another name, with the definition that goes with it if there is one. */
    private static byte[] renamed(byte[] state, Class<?> type, String name) {
        String text = new String(state, StandardCharsets.ISO_8859_1);
        assertTrue(text.contains(definition(type.getName())));
        return text.replace(definition(type.getName()), definition(name)).getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String definition(String name) {
        byte[] bytes;
        try {
            // Looking it up would initialize the trap.
            int[] words = name.endsWith("Trap")
                    ? new int[0]
                    : new Shapes(new Hints(new Holder(null), capture -> capture), true).named(name).definition;
            bytes = words.length == 0 ? name(name) : WordBytes.toBytes(words, words.length);
        } catch (RuntimeException refused) {
            bytes = name(name);
        }
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    private static byte[] withWord(byte[] state, int fromEnd, int word) {
        byte[] edited = state.clone();
        ByteBuffer.wrap(edited).order(ByteOrder.LITTLE_ENDIAN).putInt(state.length - 4 * fromEnd, word);
        return edited;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java.lang.ProcessBuilder",
                "java.lang.Thread",
                "java.lang.Runnable",
                "java.util.AbstractList",
                "javax.naming.InitialContext",
                "io.github.retick.HostileOutsider",
                "static io.github.retick.ChildJvm",
                "static java.lang.System",
                "written io.github.retick.scenarios.OtherJvmTest$Probe",
                "stand-in io.github.retick.ChildJvm",
                "io.github.retick.state.Missing\n",
                "Capture1",
                ""
            })
    void aClassThatIsNotAllowedIsNeverMade(String name) {
        String message = refusal(renamed(holding(new Object()), Object.class, name));
        assertSays(message, "cannot load the captured state at value: ");
        assertFalse(message.contains("\n"), message);
    }

    @Test
    void aClassThatIsNotAllowedIsNotEvenInitialized() {
        byte[] list = Bytes.of(Capture.of(new ArrayList<>(List.of(new Object()))));
        String trap = HostileStateTest.class.getName() + "$Trap";
        for (String name : List.of(trap, "static " + trap, "stand-in " + trap, "written " + trap)) {
            assertSays(
                    Bytes.refusal(renamed(list, Object.class, name), Capture.of(new ArrayList<>())),
                    "not in the allowed");
        }
        assertFalse(initialized);
        Capture.of(new Holder(new Trap()));
        assertTrue(initialized);
    }

    @Test
    void whatOneCaptureAllowsAnotherRefuses() {
        for (Object value : List.of(new Vector2(), Vector2.class, new Vector2[1][0])) {
            assertSays(
                    refusal(Bytes.of(Capture.builder(new Holder(value))
                            .allow("com.badlogic")
                            .build())),
                    "not in the allowed");
        }
    }

    static class Animal {}

    static final class Stone {}

    static final class Farm {
        Animal first;
        Map<String, List<? extends Animal>> pens;
        Optional<Animal> pet;
        Collection<Animal> view;
        Animal[] herd;
    }

    static Stream<Consumer<Farm>> places() {
        return Stream.of(
                farm -> farm.first = new Animal(),
                farm -> farm.pens = Map.of("a", List.of(new Animal())),
                farm -> farm.pet = Optional.of(new Animal()),
                farm -> farm.view = Collections.unmodifiableList(Arrays.asList(new Animal())),
                farm -> farm.herd = new Animal[] {new Animal()});
    }

    @ParameterizedTest
    @MethodSource("places")
    void anAllowedClassMustFitItsPlace(Consumer<Farm> place) {
        Farm farm = new Farm();
        place.accept(farm);
        assertSays(
                refusal(renamed(holding(farm), Animal.class, Stone.class.getName())),
                "takes a",
                "Animal, and not a",
                "Stone");
    }

    @Test
    void aChangedClassIsNamed() {
        String text = new String(holding(new Link()), StandardCharsets.ISO_8859_1);
        String link = new String(name(Link.class.getName()), StandardCharsets.ISO_8859_1);
        byte[] otherSignature = text.getBytes(StandardCharsets.ISO_8859_1);
        otherSignature[text.indexOf(link) + link.length()]++;
        assertSays(refusal(otherSignature), "the fields of", "Link");
        assertSays(Bytes.refusal(holding(1), Capture.of(new Link())), "and not with " + Link.class.getName());
    }

    @Test
    void everyCutIsRefused() {
        byte[] whole = holding(List.of(new int[3], "text", new HashMap<>(Map.of(1, new Link())), Set.of(1, 2)));
        for (int length = 0; length < whole.length; length += 4) {
            assertSays(refusal(Arrays.copyOf(whole, length)), "cannot load the captured state");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {Integer.MAX_VALUE, 1 << 30, 1 << 16, -2, Integer.MIN_VALUE})
    void aFewWordsCannotAskForMuchMemory(int size) {
        for (Object empty : List.of(new long[0], new Object[0], new ArrayList<>(), "", new BitSet(), new HashMap<>())) {
            assertSays(refusal(withWord(holding(empty), 1, size)), "a count that fits");
        }
        assertSays(refusal(withWord(holding(new HashMap<>()), 3, size)), "at value");
    }

    record Knot(Object left, Object right) {}

    /** The state of a set of these keys, which is made without hashing them. */
    private static byte[] setOf(List<?> keys) {
        return renamed(holding(new LinkedList<>(keys)), LinkedList.class, LinkedHashSet.class.getName());
    }

    static final class Twice {
        Object part;
        Object same;

        @Override
        public boolean equals(Object other) {
            return this == other;
        }

        @Override
        public int hashCode() {
            return Objects.hash(part, same);
        }
    }

    @Test
    void keysThatShareTheirPartsAreRefusedBeforeTheyAreHashed() {
        List<UnaryOperator<Object>> doublers =
                List.of(part -> new Knot(part, part), part -> List.of(part, part), part -> {
                    Twice twice = new Twice();
                    twice.part = twice.same = part;
                    return twice;
                });
        for (UnaryOperator<Object> doubler : doublers) {
            assertSays(
                    refusal(setOf(List.of(Stream.iterate((Object) 1, doubler)
                            .skip(90)
                            .findFirst()
                            .orElseThrow()))),
                    "far more work");
            Holder fair = new Holder(null);
            Bytes.load(setOf(List.of(doubler.apply(doubler.apply(1)))), Capture.of(fair));
            assertEquals(1, assertInstanceOf(LinkedHashSet.class, fair.value).size());
        }
    }

    @Test
    void aKeyThatHoldsItselfOrIsTooDeepIsRefused() {
        List<Object> itself = new ArrayList<>();
        itself.add(itself);
        assertSays(refusal(setOf(List.of(itself))), "holds itself");
        List<Object> chain =
                Stream.iterate((Object) 1, Optional::of).limit(200_000).toList();
        assertSays(refusal(setOf(List.of(chain.get(199_999)))), "nested too deeply");
        assertSays(refusal(setOf(chain)), "far more work");
    }

    @Test
    void keysThatAllCollideAreRefused() {
        List<Object> colliding = IntStream.range(0, 40_000)
                .<Object>mapToObj(i -> new Knot(i, -31 * i))
                .toList();
        assertSays(refusal(setOf(colliding)), "far more work");
        List<Integer> onePlace =
                IntStream.range(0, 20_000).mapToObj(i -> i * 40_000).toList();
        assertSays(refusal(renamed(holding(new LinkedList<>(onePlace)), LinkedList.class, "Set.of")), "far more work");
    }

    @ParameterizedTest
    @ValueSource(strings = {"unmodifiableList", "newSetFromMap"})
    void manyViewsOfOneLargeCollectionAreRefused(String view) {
        Map<Integer, Boolean> large = new LinkedHashMap<>();
        IntStream.range(0, 20_000).forEach(i -> large.put(i, true));
        Object behind = view.equals("newSetFromMap") ? large : List.copyOf(large.keySet());
        byte[] references = holding(Stream.generate(() -> new AtomicReference<>(behind))
                .limit(20_000)
                .toList());
        assertSays(refusal(renamed(references, AtomicReference.class, view)), "far more work");
    }

    @Test
    void aComparatorThatDoublesItsWorkIsRefused() {
        Comparator<String> plain = Comparator.naturalOrder();
        Comparator<String> doubled = Stream.iterate(plain, order -> order.thenComparing(order))
                .skip(60)
                .findFirst()
                .orElseThrow();
        Capture world = Capture.of(new Holder(plain.thenComparing(plain)));
        Set<String> set = new TreeSet<>(doubled.reversed());
        assertSays(Bytes.refusal(withCount(holding(set)), world), "far more work");
    }

    /** Gives the empty sorted set of a holder one element, which is the holder. */
    private static byte[] withCount(byte[] state) {
        String text = new String(state, StandardCharsets.ISO_8859_1);
        String type = definition(TreeSet.class.getName());
        int count = text.indexOf(type) + type.length() + 4;
        return (text.substring(0, count) + "\1\0\0\0\2\0\0\0" + text.substring(count + 4))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    @Test
    void aRefusalAtTheEndOfALongWayOfLongKeysIsQuickAndShort() {
        Object key = BigInteger.ONE.shiftLeft(8_000_000);
        Object deep = new Animal();
        for (int i = 0; i < 20_000; i++) {
            deep = Collections.singletonMap(0, deep);
        }
        Object world = new TreeMap<>(Map.of(key, new TreeMap<>(Map.of("k".repeat(1_000_000), deep))));
        assertTrue(refusal(renamed(holding(world), Animal.class, "java.lang.Thread"))
                        .length()
                < 500);
    }

    @Test
    void aRecordCannotBeMadeOfItself() {
        assertSays(refusal(withWord(holding(new Knot(null, null)), 1, 3)), "made from itself");
    }

    @Test
    void aStateThatNoSaveWouldWriteIsRefused() {
        assertSays(refusal(setOf(List.of("twice", "twice"))), "value.size was saved as 2, but comes back as 1");
        assertSays(refusal(withWord(holding(new AtomicBoolean()), 1, 2)), "comes back as");
    }

    @Test
    void aLoadThatFailsHalfWayLeavesTheSameObjectsWithTheSameValues() {
        Link link = new Link();
        link.value = 5;
        List<Object> list = new ArrayList<>(List.of(link));
        Holder world = new Holder(list);
        byte[] bytes = renamed(
                holding(new ArrayList<>(List.of(new Link(), new LinkedList<>(Arrays.asList(1, null))))),
                LinkedList.class,
                ArrayDeque.class.getName());

        assertSays(Bytes.refusal(bytes, Capture.of(world)), "at value[1]", "NullPointerException");
        assertSame(list, world.value);
        assertEquals(List.of(link), list);
        assertEquals(5, link.value);
    }
}
