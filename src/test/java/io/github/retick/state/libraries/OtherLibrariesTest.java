package io.github.retick.state.libraries;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.badlogic.gdx.utils.ObjectMap;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import io.github.retick.ChildJvm;
import io.github.retick.state.Bytes;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The collections of Guava, fastutil, Kotlin and libGDX need no hint but {@code allow}. */
class OtherLibrariesTest {
    private static final int HELD = 14;

    static final class World {
        List<Object> keys;
        Object source;
        Object table;

        transient Capture capture;

        World() {
            capture = Capture.builder(this)
                    .allow("com.google.common", "it.unimi.dsi.fastutil", "kotlin", "com.badlogic.gdx.utils")
                    .build();
        }

        World(Object table) {
            this();
            this.table = table;
        }

        Snapshot snapshot() {
            return Snapshot.of(capture);
        }

        World copyInto(World other) {
            Bytes.load(Bytes.of(capture), other.capture);
            return other;
        }
    }

    record Case(Kind kind, Keys keys) {
        World world(int count) {
            World world = start(2);
            world.keys.subList(0, count).forEach(key -> Tables.add(world.source, key));
            return finish(world);
        }

        /** The same entries as in {@code world(HELD)}, in a larger table that has had others. */
        World worldByDetour() {
            World world = start(100);
            List<Object> held = new ArrayList<>(world.keys.subList(0, HELD));
            List<Object> others = world.keys.subList(HELD, Keys.COUNT);
            if (kind.order() != Kind.Order.KEPT) {
                Collections.reverse(held);
            }
            others.forEach(key -> Tables.add(world.source, key));
            held.forEach(key -> Tables.add(world.source, key));
            others.forEach(key -> Tables.remove(world.source, key));
            if (world.source instanceof Kind.Bag bag) {
                bag.puts = HELD;
            }
            return finish(world);
        }

        private World start(int capacity) {
            World world = new World();
            world.keys = keys.make();
            world.source = kind.empty().apply(capacity);
            return world;
        }

        private World finish(World world) {
            world.table = kind.shown().apply(world.source);
            return world;
        }

        boolean keepsOrder() {
            return kind.order() == Kind.Order.KEPT || (kind.order() == Kind.Order.BY_HASH && keys.haveStableHashes());
        }

        void assertHolds(int count, World loaded) {
            World expected = world(count);
            for (int i = 0; i < Keys.COUNT; i++) {
                assertEquals(i < count, Tables.finds(loaded.table, loaded.keys.get(i)), this + ", key " + i);
            }
            assertEquals(List.of(), expected.snapshot().diff(loaded.snapshot()), toString());
            assertEquals(expected.snapshot(), loaded.snapshot(), toString());
            if (keepsOrder()) {
                assertEquals(Tables.order(expected.table), Tables.order(loaded.table), toString());
            }
        }

        @Override
        public String toString() {
            return kind + " of " + keys;
        }
    }

    static List<Kind> kinds() {
        return Kind.all();
    }

    static List<Kind> kindsForObjects() {
        return Kind.all().stream()
                .filter(kind -> kind.keys().contains(Keys.OBJECTS))
                .toList();
    }

    private static List<Case> cases(Kind kind) {
        return kind.keys().stream().map(keys -> new Case(kind, keys)).toList();
    }

    private static List<Case> allCases() {
        return Kind.all().stream().flatMap(kind -> cases(kind).stream()).toList();
    }

    /** Changes what can be changed. Kotlin's builders are sealed once they are built. */
    private static void disturb(Case one, World world) {
        if (one.kind.name().contains("as build")) {
            world.table = null;
            return;
        }
        world.keys.subList(HELD, Keys.COUNT).forEach(key -> Tables.add(world.source, key));
        world.keys.subList(0, 9).forEach(key -> Tables.remove(world.source, key));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aRewindIsExact(Kind kind) {
        for (Case one : cases(kind)) {
            World world = one.world(HELD);
            Object table = world.table;
            List<Integer> order = Tables.order(table);
            Snapshot before = world.snapshot();
            disturb(one, world);
            assertNotEquals(before, world.snapshot(), one.toString());
            before.restore(world.capture);
            assertSame(table, world.table, one.toString());
            one.assertHolds(HELD, world);
            // The JDK promises no order for a ConcurrentHashMap.
            if (!kind.name().startsWith("Concurrent")) {
                assertEquals(order, Tables.order(table), one.toString());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void bytesLoadIntoAnEmptyWorldAndAUsedOne(Kind kind) {
        for (Case one : cases(kind)) {
            for (int count : new int[] {0, 1, HELD}) {
                one.assertHolds(count, one.world(count).copyInto(new World()));
            }
            World used = one.world(5);
            Tables.read(used.table);
            one.assertHolds(HELD, one.world(HELD).copyInto(used));
            one.assertHolds(HELD, one.world(HELD).copyInto(one.worldByDetour()));
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void aLoadedTableGoesOnAsTheSavedOneDoes(Kind kind) {
        for (Case one : cases(kind)) {
            World saved = one.world(HELD);
            World loaded = saved.copyInto(new World());
            disturb(one, saved);
            disturb(one, loaded);
            assertEquals(saved.snapshot(), loaded.snapshot(), one.toString());
            if (one.keepsOrder() && saved.table != null) {
                assertEquals(Tables.order(saved.table), Tables.order(loaded.table), one.toString());
            }
        }
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void onlyTheEntriesAreContent(Kind kind) {
        for (Case one : cases(kind)) {
            World world = one.world(HELD);
            Snapshot before = world.snapshot();
            assertTrue(Tables.read(world.table) >= HELD);
            for (World same : List.of(world, one.worldByDetour())) {
                assertEquals(List.of(), before.diff(same.snapshot()), one.toString());
                assertEquals(before, same.snapshot(), one.toString());
            }
            // Of two worlds that keep nothing but their tables, one has another last key.
            World other = one.start(2);
            Collections.swap(other.keys, HELD - 1, HELD);
            other.keys.subList(0, HELD).forEach(key -> Tables.add(other.source, key));
            assertNotEquals(new World(world.table).snapshot(), new World(one.finish(other).table).snapshot());
        }
    }

    /** A load that did not end would show as a test that does not. */
    @ParameterizedTest
    @MethodSource("kinds")
    void damagedWordsAreRefusedOrGiveATableThatWorks(Kind kind) {
        Case one = new Case(kind, kind.keys().get(0));
        byte[] whole = Bytes.of(new World(one.world(3).table).capture);
        Random random = new Random(1);
        World world = new World();
        int refused = 0;
        for (int i = 0; i < 60; i++) {
            ByteBuffer damaged = ByteBuffer.wrap(whole.clone()).order(ByteOrder.LITTLE_ENDIAN);
            int at;
            // Most words are those of names. The numbers and the references are small.
            do {
                at = 4 * random.nextInt(whole.length / 4);
            } while (Math.abs((long) damaged.getInt(at)) > 300);
            int[] values = {0, 1, -1, damaged.getInt(at) + 1, damaged.getInt(at) - 1, random.nextInt(20), 1 << 30};
            damaged.putInt(at, values[random.nextInt(values.length)]);
            world.table = null;
            try {
                Bytes.load(damaged.array(), world.capture);
                assertEquals(world.snapshot(), world.copyInto(new World()).snapshot());
            } catch (IllegalStateException expected) {
                refused += world.table == null ? 1 : 0;
            }
        }
        assertTrue(refused > 0);
    }

    @Test
    void everyTableLoadsInAJvmWithOtherIdentityHashes(@TempDir Path folder) throws Exception {
        List<Case> cases = allCases();
        for (int i = 0; i < cases.size(); i++) {
            Files.write(folder.resolve("state" + i), Bytes.of(cases.get(i).world(HELD).capture));
        }
        String printed = ChildJvm.run(
                ChildJvm.OWN_HOME,
                folder,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:hashCode=3",
                "-cp",
                ChildJvm.CLASS_PATH,
                OtherLibrariesTest.class.getName());
        assertEquals(cases.size() + " loaded", printed.strip());
    }

    public static void main(String[] args) throws IOException {
        List<Case> cases = allCases();
        for (int i = 0; i < cases.size(); i++) {
            World world = new World();
            Bytes.load(Files.readAllBytes(Path.of("state" + i)), world.capture);
            cases.get(i).assertHolds(HELD, world);
        }
        System.out.println(cases.size() + " loaded");
    }

    @Test
    void aTableThatALoadReplacesSharesNothingWithItsSuccessor() {
        ObjectMap<String, Integer> shared = new ObjectMap<>();
        shared.put("axe", 1);
        ObjectMap<String, Integer> saved = new ObjectMap<>();
        saved.put("axe", 2);
        World world = new World(saved).copyInto(new World(shared));
        Tables.remove(world.table, "axe");
        assertEquals(1, shared.get("axe"));
    }

    static final class Shop {
        final Multimap<String, Integer> stock = ArrayListMultimap.create();
    }

    @Test
    void aViewThatWasAskedForBeforeALoadIsNotHandedOutAfterIt() {
        Shop saved = new Shop();
        saved.stock.put("axe", 1);
        Shop used = new Shop();
        assertTrue(used.stock.keySet().isEmpty());
        Bytes.load(
                Bytes.of(Capture.builder(saved).allow("com.google.common").build()),
                Capture.builder(used).allow("com.google.common").build());
        assertEquals(saved.stock.keySet(), used.stock.keySet());
    }

    @Test
    void aLinkedMultimapKeepsTheOrderOfItsKeysAndThatOfItsEntries() {
        Multimap<String, Integer> map = LinkedHashMultimap.create();
        map.put("b", 1);
        map.put("a", 2);
        map.put("b", 3);
        map.remove("b", 1);
        Multimap<?, ?> loaded = (Multimap<?, ?>) new World(map).copyInto(new World()).table;
        assertEquals("[b, a] [a=2, b=3]", loaded.keySet() + " " + loaded.entries());
    }

    /** Its hash codes collide on demand, as those of a stranger's file may. */
    record Knot(int number) {
        static boolean collide;

        @Override
        public boolean equals(Object other) {
            return other instanceof Knot knot && knot.number == number;
        }

        @Override
        public int hashCode() {
            return collide ? 0 : number;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"keys of lists", "keys of sets", "values of a set", "values of a bimap"})
    void aLinkedTableWhoseEntriesAllCollideIsRefused(String which) {
        Multimap<Object, Object> map =
                which.contains("list") ? LinkedListMultimap.create() : LinkedHashMultimap.create();
        HashBiMap<Object, Object> both = HashBiMap.create();
        for (int i = 0; i < 20_000; i++) {
            map.put(which.startsWith("keys") ? new Knot(i) : "one", new Knot(i));
            both.put(i, new Knot(i));
        }
        World world = new World(which.contains("bimap") ? both : map);
        assertEquals(world.table, world.copyInto(new World()).table);
        byte[] bytes = Bytes.of(world.capture);
        Knot.collide = true;
        try {
            Bytes.assertSays(Bytes.refusal(bytes, new World().capture), "far more work");
        } finally {
            Knot.collide = false;
        }
    }

    @Test
    void aBiMapFindsValuesThatAreKnownByIdentity() {
        HashBiMap<String, Object> map = HashBiMap.create();
        Keys.OBJECTS.make().forEach(thing -> map.put("thing " + Keys.numberOf(thing), thing));
        HashBiMap<?, ?> loaded = (HashBiMap<?, ?>) new World(map).copyInto(new World()).table;
        assertEquals(
                Keys.COUNT,
                loaded.values().stream().filter(loaded::containsValue).count());
    }

    @ParameterizedTest
    @MethodSource("kindsForObjects")
    void keysMayLeadBackToTheirTable(Kind kind) {
        World world = new Case(kind, Keys.OBJECTS).world(HELD);
        world.keys.forEach(key -> ((Keys.Thing) key).owner = world.table);
        World loaded = world.copyInto(new World());
        assertTrue(loaded.keys.subList(0, HELD).stream().allMatch(key -> Tables.finds(loaded.table, key)));
        assertEquals(world.snapshot(), loaded.snapshot());
    }

    @Test
    void whatAMapReturnsForAMissingKeyAndWhatASubclassAddsAreContent() {
        Object2IntOpenHashMap<String> map = new Object2IntOpenHashMap<>();
        Kind.Bag bag = new Kind.Bag();
        World world = new World(List.of(map, bag));
        Snapshot before = world.snapshot();
        map.defaultReturnValue(-1);
        bag.puts = 3;
        assertEquals(2, before.diff(world.snapshot()).size());
    }
}
