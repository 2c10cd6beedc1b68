package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.state.internal.capture.nodes.StoredCapture;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.zoo.Census;
import io.github.retick.state.zoo.Zoo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Generated graphs of every supported type come back with the same values, sharing and order. */
class CaptureProperties {
    @Property(seed = "1", tries = 150)
    void inPlaceTheSameObjectsComeBack(@ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int size) {
        Zoo zoo = Zoo.of(seed, size);
        Capture capture = Capture.of(zoo);
        Census before = new Census(zoo, true);
        Snapshot snapshot = Snapshot.of(capture);
        List<Double> drawn = before.draw();
        for (int round = 0; round < 3; round++) {
            zoo.disturb(seed + round);
            snapshot.restore(capture);

            Census after = new Census(zoo, true);
            assertEquals(before.lines(), after.lines());
            assertTrue(after.hasTheObjectsOf(before));
            assertEquals(List.of(), snapshot.diff(Snapshot.of(capture)));
            assertEquals(drawn, after.draw());
        }
    }

    @Property(seed = "1", tries = 150)
    void fromBytesAnyWorldBecomesTheSame(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int size, @ForAll @IntRange(max = 2) int kind) {
        Zoo zoo = Zoo.of(seed, size);
        Zoo other = kind == 0 ? new Zoo() : Zoo.of(seed + kind - 1, size);
        other.disturb(seed);
        Capture capture = Capture.of(other);
        Census own = new Census(other, true);
        Snapshot ownState = Snapshot.of(capture);

        Bytes.load(Bytes.of(Capture.of(zoo)), capture);
        Census expected = new Census(zoo, false);
        Census loaded = new Census(other, false);
        assertEquals(expected.lines(), loaded.lines());
        assertEquals(expected.draw(), loaded.draw());

        // The load has reused objects and written final fields, and all that can be taken back.
        ownState.restore(capture);
        assertEquals(own.lines(), new Census(other, true).lines());
    }

    @Property(seed = "1", tries = 100)
    void twoWorldsBuiltAlikeHaveTheSameBytes(@ForAll long seed, @ForAll @IntRange(min = 1, max = 80) int size) {
        Snapshot one = Snapshot.of(Capture.of(Zoo.of(seed, size)));
        Snapshot other = Snapshot.of(Capture.of(Zoo.of(seed, size)));
        assertEquals(one, other, () -> one.diff(other).toString());
    }

    @Property(seed = "1", tries = 3)
    void methodHandlesDoWhatReflectionDoes(@ForAll long seed) {
        Zoo zoo = Zoo.of(seed, 60);
        Capture capture = Capture.of(zoo);
        Census before = new Census(zoo, true);
        Snapshot first = Snapshot.of(capture);
        byte[] byReflection = Bytes.of(capture);
        StateBuffer buffer = new StateBuffer();
        for (int i = 0; i < 1100; i++) {
            buffer.save(capture);
        }
        assertEquals(first, Snapshot.of(capture));
        assertArrayEquals(byReflection, Bytes.of(capture));

        zoo.disturb(seed);
        Bytes.load(Bytes.of(Capture.of(Zoo.of(seed + 1, 60))), capture);
        first.restore(capture);
        assertEquals(before.lines(), new Census(zoo, true).lines());
    }

    static final class Alike {
        final int id;
        long wide;
        double real;
        boolean flag;
        char letter;
        Object link;
        Runnable ignored = new Ignored();

        Alike(int id) {
            this.id = id;
        }
    }

    static final class Ignored implements Runnable {
        @Override
        public void run() {}
    }

    static final class Leaf {
        float value;
    }

    @Property(seed = "1", tries = 20)
    void runsOfAlikeObjectsGoTheShortWayAndGiveTheSame(@ForAll long seed) {
        Random random = new Random(seed);
        List<Object> world = new ArrayList<>();
        for (int i = 0; i < 900; i++) {
            Alike one = new Alike(i);
            one.wide = random.nextLong();
            one.real = random.nextGaussian();
            one.flag = random.nextBoolean();
            one.letter = (char) random.nextInt();
            Leaf leaf = new Leaf();
            leaf.value = random.nextFloat();
            one.link = i > 0 && random.nextInt(9) == 0
                    ? world.get(random.nextInt(i))
                    : random.nextInt(30) == 0 ? "text " + i % 7 : leaf;
            world.add(one);
        }
        Capture capture = Capture.builder(world)
                .allow(Alike.class.getPackageName())
                .ignore(Ignored.class)
                .build();
        // A capture reaches the first thousand objects of a class by reflection.
        Capture plain = Capture.builder(world)
                .allow(Alike.class.getPackageName())
                .ignore(Ignored.class)
                .build();
        List<Object> links = world.stream().map(each -> ((Alike) each).link).toList();
        byte[] byReflection = Bytes.of(plain);
        // By handles, and then by copies of the loop that writes them.
        for (int save = 0; save < 40; save++) {
            assertArrayEquals(byReflection, Bytes.of(capture));
        }
        Snapshot saved = Snapshot.of(capture);

        for (Object each : world) {
            Alike one = (Alike) each;
            one.wide++;
            one.real--;
            one.link = one;
            one.ignored = null;
        }
        saved.restore(capture);
        assertArrayEquals(byReflection, Bytes.of(capture));
        for (int i = 0; i < world.size(); i++) {
            Alike one = (Alike) world.get(i);
            assertEquals(links.get(i), one.link);
            assertNotNull(one.ignored);
        }
    }

    @Property(seed = "1", tries = 100)
    void aDiffIsEmptyOnlyBetweenEqualStates(@ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int size) {
        Zoo zoo = Zoo.of(seed, size);
        Capture capture = Capture.of(zoo);
        Snapshot before = Snapshot.of(capture);
        byte[] bytes = Bytes.of(capture);
        zoo.disturb(seed + 1);
        Snapshot after = Snapshot.of(capture);
        assertEquals(before.equals(after), before.diff(after).isEmpty());
        assertEquals(before.equals(after), StateTrace.firstDifference(capture, bytes) == null);
        assertFalse(after.values().isEmpty());
    }

    static final class Token {
        int value;
        Token link;
        final Set<Token> friends = new HashSet<>();
    }

    /** Objects that are nearly all alike, and that only sets lead to, must be sorted by how they are linked. */
    @Property(tries = 1000, seed = "1")
    void objectsThatOnlySetsLeadToAreWrittenInOneOrder(
            @ForAll long seed, @ForAll @IntRange(min = 2, max = 14) int size) {
        Supplier<Snapshot> build = () -> {
            Random random = new Random(seed);
            List<Token> tokens = Stream.generate(Token::new).limit(size).toList();
            Token root = new Token();
            for (Token token : tokens) {
                token.value = random.nextInt(8) / 7;
                token.link = random.nextInt(3) == 0 ? tokens.get(random.nextInt(size)) : null;
                (random.nextInt(4) == 0 ? tokens.get(random.nextInt(size)) : root).friends.add(token);
            }
            return Snapshot.of(Capture.of(root));
        };
        assertEquals(build.get(), build.get());
    }

    @Property(seed = "1", tries = 60)
    void theSchemaAloneShowsWhatTheClassesDo(@ForAll long seed, @ForAll @IntRange(min = 1, max = 60) int size) {
        Snapshot live = Snapshot.of(Capture.of(Zoo.of(seed, size)));
        Snapshot stored = Snapshot.ofNamed(StoredCapture.withoutOtherNames(
                live.named().words(), live.named().schema()));
        assertEquals(live, stored);
        Map<String, String> values = live.values();
        // A recording has no names for what parts have written.
        stored.values()
                .forEach((path, text) -> assertTrue(
                        path.contains(".word") || text.equals(values.get(path)),
                        path + " " + text + " " + values.get(path)));
    }
}
