package io.github.retick.format.internal.mapping;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.sim.SeededRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ContentHashTest {
    enum Kind {
        WALL,
        DOOR
    }

    record Tile(Kind kind, int height) {}

    static final class Room {
        final Set<Room> doors = new HashSet<>();
        final List<Runnable> listeners = new ArrayList<>();
        Map<Integer, Tile> tiles = new HashMap<>();
        String name;
        double light;
        transient int selected;
    }

    static final class Link {
        Link next;
        int value;
    }

    /** A ring of rooms that lead to each other, built in the order that the seed gives, with tiles that are shared or not. */
    private static Room house(long seed) {
        Random random = new Random(seed);
        List<Room> rooms = Stream.generate(Room::new).limit(20).toList();
        List<Integer> order = new ArrayList<>(IntStream.range(0, 20).boxed().toList());
        Collections.shuffle(order, random);
        Tile wall = new Tile(Kind.WALL, 2);
        for (int i : order) {
            Room room = rooms.get(i);
            room.name = "room " + i;
            room.selected = random.nextInt();
            room.doors.addAll(List.of(rooms.get((i + 1) % 20), rooms.get((i + 19) % 20)));
            room.tiles = random.nextBoolean() ? new TreeMap<>() : new HashMap<>(1 + random.nextInt(99));
            order.forEach(key -> room.tiles.put(16 * key, random.nextBoolean() ? wall : new Tile(Kind.WALL, 2)));
            if (random.nextBoolean()) {
                room.listeners.add(() -> room.selected++);
            }
        }
        return rooms.get(0);
    }

    @Property(seed = "1", tries = 30)
    void equalContentHasTheHashThatFilesHold(@ForAll long seed) {
        assertEquals(285_117_352, ContentHash.of(house(seed)));
    }

    @Test
    void everyChangeCounts() {
        List<Consumer<Room>> changes = List.of(
                room -> {},
                room -> room.name = null,
                room -> room.light = 0.5,
                room -> room.doors.clear(),
                room -> room.doors.add(room),
                room -> room.tiles.remove(16),
                room -> room.tiles.put(16, null),
                room -> room.tiles.put(16, new Tile(Kind.DOOR, 2)),
                room -> room.tiles.put(32, new Tile(Kind.DOOR, 2)),
                room -> room.tiles.put(16, new Tile(Kind.WALL, 0)));
        Set<Integer> hashes = new HashSet<>();
        for (Consumer<Room> change : changes) {
            Room room = house(0);
            change.accept(room);
            hashes.add(ContentHash.of(room));
        }
        for (Object other : List.of(
                List.of(1, 2),
                List.of(2, 1),
                List.of(List.of(1), 2),
                List.of(1, 2, 0),
                new int[] {0},
                new int[] {0, 0},
                new StringBuilder("ab"),
                new StringBuilder("ba"),
                Optional.of(new UUID(1, 2)),
                Optional.of(new UUID(2, 1)),
                new SeededRandom(1),
                new SeededRandom(2))) {
            hashes.add(ContentHash.of(other));
        }
        assertEquals(changes.size() + 12, hashes.size());
    }

    @Test
    void aChangeAtTheEndOfALongChainCounts() {
        Link first = new Link();
        Link last = first;
        for (int i = 0; i < 50_000; i++) {
            last.next = new Link();
            last = last.next;
        }
        int before = ContentHash.of(first);
        last.value = 1;
        assertNotEquals(before, ContentHash.of(first));
    }

    @Test
    void whatCannotBeSeenIsRefused() {
        for (Object opaque : List.of(new Random(), new Thread(), new Random() {}, new Object())) {
            assertThrows(IllegalStateException.class, () -> ContentHash.of(opaque));
        }
    }
}
