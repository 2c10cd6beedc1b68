package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import io.github.retick.state.CaptureTest.Holder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A load from bytes overwrites only what is the world's own, and the same entity. */
class CaptureOwnershipTest {
    static final class Item {
        String name;
        final List<String> tags = new ArrayList<>();
        transient String icon;

        Item(String name) {
            this.name = name;
            icon = name + ".png";
            tags.add("weapon");
        }
    }

    static final class Items {
        static final Item AXE = new Item("axe");
        static final Item BOW = new Item("bow");
    }

    static final class Hero {
        final Item heirloom;
        final Item given;
        final List<Item> kit;
        final List<Item> bag = new ArrayList<>();
        final Map<String, Item> slots = new HashMap<>();
        final Item[] belt = new Item[1];
        final Set<Item> seen = new HashSet<>();
        Item weapon = Items.AXE;
        Item offHand = new Item("fist");
        Optional<Item> gift = Optional.empty();

        Hero(boolean archer) {
            heirloom = archer ? Items.BOW : Items.AXE;
            given = pick(archer);
            kit = List.of(pick(archer));
        }

        private static Item pick(boolean archer) {
            return archer ? Items.BOW : Items.AXE;
        }
    }

    static Stream<BiConsumer<Hero, Item>> places() {
        return Stream.of(
                (hero, item) -> {},
                (hero, item) -> hero.weapon = item,
                (hero, item) -> hero.offHand = item,
                (hero, item) -> hero.bag.add(item),
                (hero, item) -> hero.slots.put("hand", item),
                (hero, item) -> hero.belt[0] = item,
                (hero, item) -> hero.seen.add(item),
                (hero, item) -> hero.gift = Optional.of(item));
    }

    @ParameterizedTest
    @MethodSource("places")
    void anObjectThatTheWorldOnlyRefersToIsNeverOverwritten(BiConsumer<Hero, Item> place) {
        Hero archer = new Hero(true);
        Hero viewer = new Hero(false);
        place.accept(archer, Items.BOW);
        place.accept(viewer, Items.AXE);
        Bytes.copy(archer, viewer);
        assertEquals(List.of("axe", "bow"), List.of(Items.AXE.name, viewer.heirloom.name));
        assertNull(viewer.heirloom.icon);
        assertNotSame(Items.AXE.tags, viewer.heirloom.tags);
    }

    static final class Unit {
        String kind;
        int hp = 10;
        transient String sprite;

        Unit(String kind) {
            this.kind = kind;
            sprite = kind + ".png";
        }
    }

    static final class Camera {
        float x;
        transient Object window = new Object();
    }

    static final class Terrain {
        final long seed;
        int floods;

        Terrain(long seed) {
            this.seed = seed;
        }
    }

    static final class Painter {
        final Field field;
        int frames;
        transient Object batch = new Object();

        Painter(Field field) {
            this.field = field;
        }
    }

    /** It is written as many games are, with hardly a final field. */
    static final class Field {
        List<Unit> units = new ArrayList<>();
        List<Object> systems = new ArrayList<>();
        final Terrain terrain;
        final Unit leader;
        Camera camera;
        Camera given;
        Unit boss;

        Field(Camera given, String... kinds) {
            this.given = given;
            terrain = new Terrain(kinds[0].hashCode());
            leader = new Unit(kinds[0]);
            create();
            Stream.of(kinds).forEach(kind -> units.add(new Unit(kind)));
            spawn(kinds[0]);
            systems.add(new Painter(this));
        }

        void create() {
            camera = new Camera();
        }

        void spawn(String kind) {
            boss = new Unit(kind);
        }
    }

    @Test
    void noEntityGetsAnothersIgnoredFields() {
        Field viewer = new Field(new Camera(), "orc", "elf", "rat");
        Unit elf = viewer.units.get(1);
        Bytes.copy(new Field(new Camera(), "elf", "bat"), viewer);
        assertNull(viewer.leader.sprite);
        assertSame(elf, viewer.units.get(0));
        assertEquals(
                Arrays.asList("elf.png", null, null),
                Arrays.asList(viewer.units.get(0).sprite, viewer.units.get(1).sprite, viewer.boss.sprite));
    }

    @Test
    void aWorldsOwnPartsAreKeptAlthoughTheirFieldsAreNotFinal() {
        Field saved = new Field(new Camera(), "elf");
        saved.camera.x = 1;
        saved.given.x = 2;
        ((Painter) saved.systems.get(0)).frames = 3;
        Field viewer = new Field(new Camera(), "orc");
        List<Object> held = List.of(viewer.camera, viewer.given, viewer.systems.get(0), viewer.units, viewer.terrain);
        Bytes.copy(saved, viewer);
        List<Object> now = List.of(viewer.camera, viewer.given, viewer.systems.get(0), viewer.units, viewer.terrain);
        IntStream.range(0, held.size()).forEach(i -> assertSame(held.get(i), now.get(i)));
        assertEquals(Snapshot.of(Capture.of(saved)), Snapshot.of(Capture.of(viewer)));
    }

    @Test
    void reuseKeepsTheEntitiesInTheirPlaces() {
        Field saved = new Field(new Camera(), "elf", "orc");
        saved.units.forEach(unit -> unit.hp--);
        Field viewer = new Field(new Camera(), "elf", "orc");
        List<Unit> held = List.copyOf(viewer.units);
        Bytes.load(
                Bytes.of(Capture.of(saved)),
                Capture.builder(viewer).reuse(Unit.class).build());
        assertEquals(held, viewer.units);
        assertEquals(9, held.get(1).hp);
    }

    @Test
    void anEqualWorldKeepsEveryObjectAlsoInSetsOfAlikeOnes() {
        Supplier<Set<Unit>> make =
                () -> Stream.generate(() -> new Unit("orc")).limit(20).collect(Collectors.toSet());
        Set<Unit> units = make.get();
        Set<Unit> held = Set.copyOf(units);
        assertSame(units, Bytes.copy(new Holder(make.get()), new Holder(units)).value);
        assertEquals(held, units);
    }

    static final class Place {
        String name;
        private transient int hash;

        Place(String name) {
            this.name = name;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Place place && place.name.equals(name);
        }

        @Override
        public int hashCode() {
            hash = hash == 0 ? name.hashCode() : hash;
            return hash;
        }
    }

    static final class Dungeon {
        final Place home;
        final Map<Place, String> loot = new HashMap<>();

        Dungeon(String name) {
            home = new Place(name);
            loot.put(home, "bed");
            loot.put(new Place(name + " cellar"), "chest");
        }
    }

    @Test
    void noKeyKeepsAStaleHashCode() {
        Dungeon loaded = Bytes.copy(new Dungeon("north"), new Dungeon("south"));
        assertEquals(Map.of(new Place("north"), "bed", new Place("north cellar"), "chest"), loaded.loot);
        assertEquals("north".hashCode(), loaded.home.hashCode());
    }

    static final class Screen {
        final Camera camera = new Camera();
        final List<Unit> units = new ArrayList<>(List.of(new Unit("orc")));
        final Camera given;
        final Item prize;

        Screen(Camera given, Item prize) {
            this.given = given;
            this.prize = prize;
        }
    }

    @Test
    void aFactorysPartsAreKeptAndWhatItOnlyRefersToIsLeftAlone() {
        Screen screen = new Screen(new Camera(), Items.BOW);
        screen.camera.x = 1;
        screen.given.x = 2;
        screen.units.set(0, new Unit("elf"));
        Holder viewer = new Holder(null);
        Bytes.load(
                Bytes.of(Capture.of(new Holder(List.of(screen, new Screen(new Camera(), Items.AXE))))),
                Capture.builder(viewer)
                        .factory(Screen.class, () -> new Screen(new Camera(), Items.AXE))
                        .build());
        Screen loaded = (Screen) ((List<?>) viewer.value).get(0);
        assertEquals(
                List.of(1f, 2f, "bow", "axe"),
                List.of(loaded.camera.x, loaded.given.x, loaded.prize.name, Items.AXE.name));
        assertNotNull(loaded.camera.window);
        assertNotNull(loaded.given.window);
        assertNull(loaded.units.get(0).sprite);
        assertSame(Items.AXE, ((Screen) ((List<?>) viewer.value).get(1)).prize);
    }

    static final class Job {
        static final Map<String, Job> ALL = Map.of("knight", new Job(), "mage", new Job());
        static final List<String> FIRE = new ArrayList<>(List.of("burn"));
        int power;
    }

    static final class Piece {
        Player player;
        char shape;
        transient String sprite;
    }

    static final class Player {
        final Job job;
        final List<String> deck;
        final List<Piece> held = new ArrayList<>();
        Piece falling;

        Player(String job, List<String> deck, char shape) {
            this.job = Job.ALL.get(job);
            this.deck = deck;
            next(shape);
            held.add(falling);
        }

        void next(char shape) {
            falling = new Piece();
            falling.player = this;
            falling.shape = shape;
            falling.sprite = shape + ".png";
        }
    }

    @Test
    void whatAConstructorLooksUpOrIsGivenIsNoPartIfTheGameKeepsItsLike() {
        Job.ALL.get("mage").power = 4;
        Player loaded = Bytes.copy(
                new Player("mage", new ArrayList<>(List.of("freeze")), 'T'), new Player("knight", Job.FIRE, 'I'));
        assertEquals(List.of(4, List.of("freeze")), List.of(loaded.job.power, loaded.deck));
        assertEquals(List.of(0, List.of("burn")), List.of(Job.ALL.get("knight").power, Job.FIRE));
        assertNull(loaded.falling.sprite);
    }
}
