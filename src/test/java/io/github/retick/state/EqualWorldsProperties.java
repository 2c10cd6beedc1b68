package io.github.retick.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.ChildJvm;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.StateBuffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.Size;

/** Worlds of ordinary collections: crowded, symmetric, keyed by identity, and viewed. */
class EqualWorldsProperties {
    private static final RecordingCodec<Town> CODEC =
            RecordingCodec.<Town>builder().build();

    enum Good {
        WOOD,
        STONE,
        IRON,
        GOLD,
        FOOD
    }

    record Pos(int x, int y) {}

    /** Its hash code reads those of enums, by way of an array. */
    static final class Recipe {
        final Good[] needs;

        Recipe(Good... needs) {
            this.needs = needs;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Recipe recipe && Arrays.equals(needs, recipe.needs);
        }

        @Override
        public int hashCode() {
            return Arrays.hashCode(needs);
        }
    }

    static final class Cell {
        int owner;
        List<Pos> path;
        final Set<Cell> neighbours = new HashSet<>();
    }

    static final class Town implements Simulation<Town> {
        final Set<Long> occupied;
        final Map<Pos, Cell> byPlace;
        final Set<Cell> board = new HashSet<>();
        final Map<Cell, Integer> visits = new IdentityHashMap<>();
        final Map<Recipe, Integer> made = new HashMap<>();
        final Map<Good, List<Integer>> prices;
        final Queue<Integer> due = new PriorityQueue<>();
        final List<Integer> deck = new ArrayList<>();
        final NavigableMap<Integer, Good> ranks = new TreeMap<>();
        final Set<Recipe> known = made.keySet();
        final Collection<Cell> placed;
        final Map<Integer, Good> best = ranks.headMap(50, true);
        final SeededRandom random;
        List<Integer> hand;

        /** The seed decides the content. The route decides only how it is put together. */
        Town(long seed, long route) {
            Random what = new Random(seed);
            Random how = new Random(route);
            random = new SeededRandom(seed);
            occupied = new HashSet<>(1 << how.nextInt(12));
            byPlace = how.nextBoolean() ? new HashMap<>(1 << how.nextInt(10)) : new ConcurrentHashMap<>();
            prices = how.nextBoolean()
                    ? new HashMap<>()
                    : how.nextBoolean() ? new Hashtable<>() : new EnumMap<>(Good.class);
            placed = Collections.unmodifiableCollection(byPlace.values());
            List<Runnable> jobs = new ArrayList<>();
            for (int i = what.nextInt(300); i > 0; i--) {
                long key = (long) what.nextInt(24) << 32 | what.nextInt(24);
                jobs.add(() -> occupied.add(key));
            }
            for (int i = how.nextInt(200); i > 0; i--) {
                occupied.add((long) -i << 32 | 7);
            }
            occupied.clear();
            layBoard(what, how, jobs);
            for (Good good : Good.values()) {
                List<Integer> history = what.ints(what.nextInt(4), 0, 9).boxed().toList();
                jobs.add(() -> prices.put(good, anyList(history, how)));
                jobs.add(() -> made.put(new Recipe(good, Good.FOOD), good.ordinal()));
                jobs.add(() -> ranks.put(good.ordinal() * 20, good));
                jobs.add(() -> due.add(good.ordinal()));
            }
            Collections.shuffle(jobs, how);
            jobs.forEach(Runnable::run);
            what.ints(12, 0, 4).forEach(deck::add);
            hand = deck.subList(2, 6);
        }

        /** A torus or a ring of cells that are nearly all alike. Few are reached by a key. */
        private void layBoard(Random what, Random how, List<Runnable> jobs) {
            int width = 1 + what.nextInt(6);
            int height = 1 + what.nextInt(6);
            Cell[] cells = Stream.generate(Cell::new).limit(width * height).toArray(Cell[]::new);
            Pos shared = new Pos(1, 1);
            int marked = what.nextInt(3);
            for (int i = 0; i < cells.length; i++) {
                Cell cell = cells[i];
                Pos pos = new Pos(i % width, i / width);
                cell.path = anyList(List.of(how.nextBoolean() ? shared : new Pos(1, 1)), how);
                jobs.add(() -> board.add(cell));
                for (Cell next :
                        List.of(cells[pos.y * width + (pos.x + 1) % width], cells[(i + width) % cells.length])) {
                    jobs.add(() -> cell.neighbours.add(next));
                    jobs.add(() -> next.neighbours.add(cell));
                }
                if (what.nextInt(cells.length) < marked) {
                    jobs.add(what.nextBoolean() ? () -> byPlace.put(pos, cell) : () -> visits.put(cell, pos.x));
                }
            }
        }

        private static <E> List<E> anyList(List<E> elements, Random how) {
            return switch (how.nextInt(7)) {
                case 0 -> List.copyOf(elements);
                case 1 -> new LinkedList<>(elements);
                case 2 -> Collections.unmodifiableList(new ArrayList<>(elements));
                case 3 -> elements.stream().toList();
                case 4 ->
                    elements.isEmpty()
                            ? Collections.emptyList()
                            : elements.size() == 1
                                    ? Collections.singletonList(elements.get(0))
                                    : new Vector<>(elements);
                case 5 -> asList(elements);
                default -> new ArrayList<>(elements);
            };
        }

        @SuppressWarnings("unchecked")
        private static <E> List<E> asList(List<E> elements) {
            return (List<E>) Arrays.asList(elements.toArray());
        }

        @Override
        public Town target(int player) {
            return this;
        }

        /** It never walks an order. */
        @Override
        public void step(long tick) {
            long key = (long) random.nextInt(24) << 32 | random.nextInt(24);
            if (!occupied.remove(key)) {
                occupied.add(key);
            }
            made.merge(new Recipe(Good.values()[random.nextInt(5)], Good.values()[random.nextInt(5)]), 1, Integer::sum);
            ranks.put(random.nextInt(100), Good.IRON);
            due.add(due.remove() + known.size() + best.size());
            hand.set(0, hand.get(0) + 1);
            if (tick % 40 == 39) {
                deck.add(0);
                hand = deck.subList(1, 3 + random.nextInt(4));
                board.forEach(cell -> cell.owner += cell.neighbours.size());
            }
        }

        @Override
        public Restorable state() {
            return Capture.builder(this).build();
        }

        boolean findsEveryKey() {
            return occupied.containsAll(List.copyOf(occupied))
                    && made.keySet().containsAll(List.copyOf(known))
                    && known == made.keySet()
                    && board.stream()
                            .allMatch(cell -> board.contains(cell)
                                    && cell.neighbours.stream().allMatch(next -> next.neighbours.contains(cell)))
                    && Stream.of(Good.values())
                            .allMatch(
                                    good -> prices.containsKey(good) && made.containsKey(new Recipe(good, Good.FOOD)));
        }
    }

    private static Recorder<Town> play(Town town) {
        Recorder<Town> recorder = Recorder.start(town, RecordingInfo.of("town", "1", 60, 0));
        recorder.setChecksumInterval(10);
        while (recorder.tick() < 150) {
            recorder.step();
        }
        return recorder;
    }

    @Property(seed = "1", tries = 300)
    void builtByTwoRoutesTheyHaveOneChecksum(@ForAll long seed, @ForAll long route, @ForAll long other) {
        Restorable one = new Town(seed, route).state();
        Restorable two = new Town(seed, other).state();
        assertEquals(
                Snapshot.of(one),
                Snapshot.of(two),
                () -> Snapshot.of(one).diff(Snapshot.of(two)).toString());
        assertEquals(Snapshot.of(one).hashCode(), Snapshot.of(two).hashCode());
        assertEquals(
                new StateBuffer().save(one).checksum(),
                new StateBuffer().save(two).checksum());
        assertNull(StateTrace.firstDifference(one, Bytes.of(two)));
    }

    @Property(seed = "1", tries = 300)
    void anyChangeOfContentChangesTheChecksum(@ForAll long seed) {
        Town town = new Town(seed, seed);
        Restorable state = town.state();
        Snapshot before = Snapshot.of(state);
        int checksum = new StateBuffer().save(state).checksum();
        Cell cell = town.board.iterator().next();
        List<Runnable> changes = List.of(
                () -> cell.owner++,
                () -> cell.neighbours.remove(cell.neighbours.iterator().next()),
                () -> cell.path = List.of(new Pos(1, 2)),
                () -> town.board.add(new Cell()),
                () -> town.visits.put(cell, -1),
                () -> town.byPlace.put(new Pos(-1, 0), cell),
                () -> town.occupied.add(-1L),
                () -> town.due.add(0),
                () -> town.hand = town.deck.subList(3, 7),
                () -> town.made.put(
                        new Recipe(Good.WOOD, Good.FOOD), town.made.put(new Recipe(Good.IRON, Good.FOOD), 0)));
        for (Runnable change : changes) {
            change.run();
            assertNotEquals(checksum, new StateBuffer().save(state).checksum());
            assertFalse(before.diff(Snapshot.of(state)).isEmpty());
            before.restore(state);
            assertEquals(checksum, new StateBuffer().save(state).checksum());
        }
    }

    @Property(seed = "1", tries = 60)
    void rewoundAndClippedTheyVerify(@ForAll long seed, @ForAll long route) {
        Town live = new Town(seed, route);
        Recorder<Town> recorder = play(live);
        recorder.rewindTo(30);
        assertTrue(live.findsEveryKey());
        while (recorder.tick() < 150) {
            recorder.step();
        }
        Recording<Town> clip = recorder.clip(90, 150);
        for (Recording<Town> recording : List.of(clip, recorder.stop())) {
            for (Town viewer : List.of(new Town(seed, ~route), new Town(~seed, route))) {
                assertEquals(Verdict.VERIFIED, Replayer.open(recording, viewer).playToEnd());
                assertEquals(Snapshot.of(live.state()), Snapshot.of(viewer.state()));
                assertTrue(viewer.findsEveryKey());
            }
        }
    }

    /** One child serves many worlds, as it takes a while to start. */
    @Property(seed = "1", tries = 1, shrinking = ShrinkingMode.OFF)
    void inASecondJvmTheyVerifyAndFindEveryKey(@ForAll @Size(40) List<Long> seeds) throws Exception {
        Path folder = Files.createTempDirectory("towns");
        try {
            for (int i = 0; i < seeds.size(); i++) {
                CODEC.writeBinary(play(new Town(seeds.get(i), i)).clip(i % 2 * 70, 150), folder.resolve(i + ".retick"));
            }
            String other = System.getenv("OTHER_JAVA_HOME");
            Path home = other == null || other.isEmpty() ? ChildJvm.OWN_HOME : Path.of(other);
            assertEquals(
                    "40",
                    ChildJvm.run(
                                    home,
                                    folder,
                                    "-XX:+UnlockExperimentalVMOptions",
                                    "-XX:hashCode=3",
                                    "-cp",
                                    ChildJvm.CLASS_PATH,
                                    getClass().getName())
                            .strip());
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                files.forEach(file -> file.toFile().delete());
            }
            Files.delete(folder);
        }
    }

    public static void main(String[] args) throws IOException {
        int good = 0;
        for (int i = 0; Files.exists(Path.of(i + ".retick")); i++) {
            Town viewer = new Town(i, i);
            good += Replayer.open(CODEC.read(Path.of(i + ".retick")), viewer).playToEnd() == Verdict.VERIFIED
                            && viewer.findsEveryKey()
                    ? 1
                    : 0;
        }
        System.out.println(good);
    }
}
