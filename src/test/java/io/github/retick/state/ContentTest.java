package io.github.retick.state;

import static io.github.retick.state.Bytes.assertSays;
import static io.github.retick.state.CaptureTest.copied;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.sim.Simulation;
import io.github.retick.state.CaptureTest.Holder;
import io.github.retick.state.CaptureTest.Link;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Vector;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a checksum and the equality of snapshots tell apart, and what they do not. */
class ContentTest {
    record Pos(int x, int y) {
        static final Pos ORIGIN = new Pos(0, 0);
    }

    /** A record as Android's build tools leave it. */
    static final class Size {
        final int width;

        Size(int width) {
            this.width = width;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Size size && size.width == width;
        }

        @Override
        public int hashCode() {
            return width;
        }
    }

    private static Snapshot of(Object value) {
        return Snapshot.of(Capture.of(new Holder(value)));
    }

    private static List<Object> twice(Object value) {
        return List.of(value, value);
    }

    private static Set<Link> rings(int... lengths) {
        Set<Link> all = new HashSet<>();
        for (int length : lengths) {
            List<Link> ring = Stream.generate(Link::new).limit(length).toList();
            IntStream.range(0, length).forEach(i -> ring.get(i).next = ring.get((i + 1) % length));
            all.addAll(ring);
        }
        return all;
    }

    @Test
    void whoSharesAnImmutableValueMakesNoDifference() {
        for (Supplier<Object> value : List.<Supplier<Object>>of(
                () -> new Pos(1, 2),
                () -> new Size(3),
                () -> List.of(1, new Pos(1, 2)),
                () -> Optional.of("a"),
                () -> Collections.unmodifiableList(new ArrayList<>(List.of(1))))) {
            assertEquals(of(twice(value.get())), of(List.of(value.get(), value.get())));
        }
        assertEquals(of(Pos.ORIGIN), of(new Pos(0, 0)));
        assertEquals(of(Collections.emptyMap()), of(Map.of()));
        assertEquals(of(Collections.singletonMap(1, 2)), of(new HashMap<>(Map.of(1, 2))));
        assertEquals(of(Collections.singleton(1)), of(Set.of(1)));
    }

    @Test
    void whoSharesAMutableObjectDoes() {
        for (Supplier<Object> object : List.<Supplier<Object>>of(
                Link::new,
                Object::new,
                ArrayList::new,
                () -> new int[1],
                () -> Collections.synchronizedList(new ArrayList<>()))) {
            assertNotEquals(of(twice(object.get())), of(List.of(object.get(), object.get())));
        }
        assertEquals(
                of(twice(new ArrayList<>(List.of(1)))),
                of(twice(Collections.synchronizedList(new LinkedList<>(List.of(1))))));
        Link one = new Link();
        Link other = new Link();
        assertNotEquals(of(List.of(one, other, one)), of(List.of(one, other, other)));
        assertNotEquals(
                of(List.of(Map.of("a", one, "b", other), one)), of(List.of(Map.of("a", one, "b", other), other)));
        assertNotEquals(of(List.of(Set.of(one), one, other)), of(List.of(Set.of(other), one, other)));
    }

    @Test
    void anOrderThatAClassPromisesIsContent() {
        assertNotEquals(of(List.of(1, 2)), of(List.of(2, 1)));
        assertEquals(
                List.of("value[0]: 1, then 2", "value[1]: 2, then 1"),
                of(new LinkedHashSet<>(List.of(1, 2))).diff(of(new LinkedHashSet<>(List.of(2, 1)))));
        assertNotEquals(of(Map.of(1, 2, 3, 4)), of(Map.of(1, 4, 3, 2)));
        assertNotEquals(of(List.of(1)), of(Set.of(1)));
        assertEquals(List.of("value: 1, then another 1"), of(1).diff(of(1L)));
    }

    @Test
    void alikeObjectsAreToldApartByHowTheyAreLinked() {
        assertEquals(of(rings(3, 5)), of(rings(5, 3)));
        assertNotEquals(of(rings(6)), of(rings(3, 3)));
        assertNotEquals(of(rings(100, 102)), of(rings(101, 101)));
    }

    @Test
    void aDiffOfTwoWorldsShowsOnlyTheContentThatDiffers() {
        Link changed = new Link();
        changed.value = 7;
        Link same = new Link();
        same.value = 3;
        Object before = List.of(List.of(1, 2), twice(new Pos(1, 1)), new HashSet<>(List.of(same, new Link(), "x")));
        Object after = Arrays.asList(
                new LinkedList<>(List.of(1, 2)),
                List.of(new Pos(1, 1), new Pos(1, 1)),
                Set.of(copied(same), changed, "x"));
        List<String> lines = of(before).diff(of(after));
        assertEquals(1, lines.size(), lines.toString());
        assertTrue(lines.get(0).matches("value\\[2]\\[\\d]\\.value: 0, then 7"), lines.toString());
    }

    static final class Census implements Simulation<Census> {
        final Set<Link> people = new HashSet<>();
        long total;

        Census() {
            for (int i = 0; i < 30; i++) {
                Link link = new Link();
                link.value = i;
                people.add(link);
            }
        }

        @Override
        public Census target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            people.forEach(link -> total = 31 * total + link.value);
        }

        @Override
        public Restorable state() {
            return Capture.of(this);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 100})
    void aGameThatWalksAnOrderThatCannotBeKeptIsToldWhich(int ticks) {
        Recorder<Census> recorder = Recorder.start(new Census(), RecordingInfo.of("census", "1", 60, 0));
        while (recorder.tick() < ticks) {
            recorder.step();
        }
        Recording<Census> recording = recorder.stop();
        assertSays(
                assertThrows(
                                DesyncException.class,
                                () -> Replayer.open(recording, new Census()).playToEnd())
                        .getMessage(),
                "cannot keep the order of people");
        assertSays(
                assertThrows(DesyncException.class, () -> Determinism.check(recording, Census::new))
                        .getMessage(),
                "cannot keep the order of people");
    }

    @Test
    void wordsThatAreWrittenByHandAroundACaptureStillCount() {
        BiFunction<Object, Integer, Snapshot> framed = (value, after) -> Snapshot.of(new Restorable() {
            @Override
            public void save(StateWriter out) {
                out.write("world", Capture.of(new Holder(value)));
                out.writeInt("after", after);
            }

            @Override
            public void load(StateReader in) {}
        });
        assertEquals(framed.apply(List.of(1), 5), framed.apply(new Vector<>(List.of(1)), 5));
        assertEquals(
                List.of("after: 5, then 6"),
                framed.apply(List.of(1), 5).diff(framed.apply(new Vector<>(List.of(1)), 6)));
    }
}
