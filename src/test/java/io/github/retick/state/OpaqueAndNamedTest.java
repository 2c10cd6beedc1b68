package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.SnapshotCodec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OpaqueAndNamedTest {
    static final class Picture {
        int pixels;
    }

    record Item(String id) {}

    static final class Thing {
        Picture picture;
        Item item;
    }

    static final class Room {
        static int visits;

        final Picture sheet = new Picture();
        final List<Thing> things = new ArrayList<>();

        Thing add(Picture picture) {
            Thing thing = new Thing();
            thing.picture = picture;
            things.add(thing);
            return thing;
        }
    }

    private static final Map<String, Item> ITEMS = Map.of("axe", new Item("axe"));

    private static Capture capture(Room room) {
        return Capture.builder(room)
                .opaque(Picture.class)
                .named(Item.class, Item::id, ITEMS::get)
                .build();
    }

    @Test
    void aRestorePutsBackWhichOpaqueObjectAFieldHeldAndNotWhatIsInIt() {
        Room room = new Room();
        Thing thing = room.add(room.sheet);
        Capture state = capture(room);
        Snapshot saved = Snapshot.of(state);
        room.sheet.pixels = 9;
        thing.picture = new Picture();
        assertEquals(saved, Snapshot.of(state));
        thing.picture = null;
        assertNotEquals(saved, Snapshot.of(state));
        saved.restore(state);

        assertSame(room.sheet, thing.picture);
        assertEquals(9, room.sheet.pixels);
    }

    @Test
    void aFileGetsTheWorldsOwnOpaqueAndNamedObjects() throws IOException {
        Room room = new Room();
        room.add(room.sheet).item = ITEMS.get("axe");
        SnapshotCodec codec = SnapshotCodec.builder().build();
        for (boolean json : new boolean[] {true, false}) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            if (json) {
                codec.writeJson(Snapshot.of(capture(room)), file);
            } else {
                codec.writeBinary(Snapshot.of(capture(room)), file);
            }
            Room other = new Room();
            codec.read(new ByteArrayInputStream(file.toByteArray())).restore(capture(other));

            assertSame(other.sheet, other.things.get(0).picture);
            assertSame(ITEMS.get("axe"), other.things.get(0).item);
        }
    }

    @Test
    void bytesThatNeedAnObjectWhichTheWorldLacksAreRefused() {
        Room withPicture = new Room();
        withPicture.add(new Picture());
        Room withItem = new Room();
        withItem.add(null).item = new Item("bow");
        Room other = new Room();

        assertTrue(refusal(withPicture, other).contains("things[0].picture"));
        assertTrue(refusal(withItem, other).contains("of the name \"bow\""));
        assertEquals(List.of(), other.things);
    }

    private static String refusal(Room saved, Room other) {
        Snapshot snapshot = Snapshot.of(capture(saved));
        return assertThrows(IllegalStateException.class, () -> snapshot.restore(capture(other)))
                .getMessage();
    }

    @Test
    void ignoreTakesAStaticFieldOutAgain() {
        Capture.Builder builder = Capture.builder(new Room()).statics(Room.class, "visits");

        assertTrue(Snapshot.of(builder.build()).values().containsKey("Room.visits"));
        assertFalse(Snapshot.of(builder.ignore(Room.class, "visits").build())
                .values()
                .containsKey("Room.visits"));
    }

    static final class Body {
        long address;

        native float x();
    }

    @Test
    void anAddressInNativeMemoryIsRefused() {
        List<Object> world = new ArrayList<>(List.of(new Body()));
        Capture state = Capture.builder(world).allow("io.github.retick.state").build();

        assertTrue(assertThrows(IllegalStateException.class, () -> Snapshot.of(state))
                .getMessage()
                .contains("native memory"));
    }
}
