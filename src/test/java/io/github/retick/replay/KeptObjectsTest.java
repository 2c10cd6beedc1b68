package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.awt.image.BufferedImage;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The checkpoint budget counts the objects that only checkpoints keep alive. */
class KeptObjectsTest {
    private static final RecordingInfo INFO = RecordingInfo.of("cave", "1", 60, 0);
    private static final int MB = 1 << 20;

    static class Monster {
        transient Object look;
        Object part;

        Monster(Object look) {
            this.look = look;
        }
    }

    static class Orc extends Monster {
        static final Object SKIN = new byte[MB];

        Orc() {
            super(SKIN);
        }
    }

    static class Texture {
        final byte[] pixels = new byte[MB];
    }

    enum Race {
        TROLL;

        final transient byte[] skin = new byte[MB];
    }

    static class Renderer {
        final byte[] screen = new byte[MB];
        final Cave cave;

        Renderer(Cave cave) {
            this.cave = cave;
        }
    }

    /** It saves itself, by a capture of its own. */
    static class Lair implements Restorable {
        final Cave inner = new Cave();
        private final Restorable state = Capture.of(inner);

        @Override
        public void save(StateWriter out) {
            state.save(out);
        }

        @Override
        public void load(StateReader in) {
            state.load(in);
        }
    }

    static class Cave implements Simulation<Cave> {
        final Deque<Monster> monsters = new ArrayDeque<>();
        final List<Monster> crowd = new ArrayList<>();
        Object part;
        transient Object outside;
        transient LongConsumer rules = tick -> {};
        transient Function<Capture.Builder, Capture.Builder> hints = builder -> builder;

        /** Each is in one checkpoint, and the next has none. */
        Cave visitedBy(Supplier<Monster> maker) {
            rules = tick -> {
                if (tick % 128 == 0) {
                    monsters.add(maker.get());
                } else if (tick % 128 == 100) {
                    monsters.clear();
                }
            };
            return this;
        }

        /** One comes every 16 ticks, and so many stay. */
        Cave holding(int count, Supplier<Monster> maker) {
            rules = tick -> {
                if (tick % 16 == 0) {
                    monsters.add(maker.get());
                }
                if (monsters.size() > count) {
                    monsters.remove();
                }
            };
            return this;
        }

        @Override
        public Cave target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            rules.accept(tick);
        }

        @Override
        public Restorable state() {
            return hints.apply(Capture.builder(this)).build();
        }
    }

    private static Recorder<Cave> play(Recorder<Cave> recorder, int ticks) {
        for (int i = 0; i < ticks; i++) {
            recorder.step();
        }
        return recorder;
    }

    private static long megabytes(Recorder<Cave> recorder) {
        return Math.round((double) recorder.checkpointBytes() / MB);
    }

    /** After five visits, or 40 arrivals. */
    private static long megabytes(Cave cave) {
        return megabytes(play(Recorder.start(cave, INFO), 640));
    }

    static Stream<Named<Supplier<Object>>> megabyteLooks() {
        return Stream.of(
                Named.of("array", () -> new long[MB / 8]),
                Named.of("object", Texture::new),
                Named.of("string", () -> "x".repeat(MB)),
                Named.of("builder", () -> new StringBuilder(MB)),
                Named.of("bits", () -> new BitSet(8 * MB)),
                Named.of("list", () -> List.of(new Texture())),
                Named.of("map", () -> new HashMap<>(Map.of(1, new Texture()))),
                Named.of("wrapper", () -> Collections.unmodifiableList(Arrays.asList(new Texture()))),
                Named.of("holders", () -> Optional.of(new AtomicReference<>(new Texture()))),
                Named.of("heap buffer", () -> FloatBuffer.allocate(MB / 4)),
                Named.of("direct buffer", () -> ByteBuffer.allocateDirect(MB)),
                Named.of("image", () -> new BufferedImage(512, 512, BufferedImage.TYPE_INT_ARGB)),
                Named.of("many small", () -> new long[MB / 52][4]));
    }

    @ParameterizedTest
    @MethodSource("megabyteLooks")
    void theTransientDataOfTheDeadCounts(Supplier<Object> look) {
        assertEquals(5, megabytes(new Cave().visitedBy(() -> new Monster(look.get()))));
    }

    @Test
    void anIgnoredObjectCountsOnceTheWorldHasReplacedIt() {
        Cave cave = new Cave();
        cave.hints = builder -> builder.ignore(Texture.class);
        cave.rules = tick -> cave.part = tick % 64 == 0 ? new Texture() : cave.part;
        assertEquals(9, megabytes(cave));
    }

    @Test
    void theDeadOfACaptureInsideAnotherCount() {
        Cave cave = new Cave();
        Lair lair = new Lair();
        cave.part = lair;
        cave.rules = lair.inner.visitedBy(() -> new Monster(new Texture())).rules;
        assertEquals(5, megabytes(cave));
    }

    @Test
    void theLivingDoNotCountAndEachOfTheDeadCountsOnce() {
        assertEquals(40 - 12, megabytes(new Cave().holding(12, () -> new Monster(new Texture()))));
    }

    @Test
    void aRewindTakesTheChargeOffThoseThatLiveAgain() {
        Recorder<Cave> recorder =
                play(Recorder.start(new Cave().holding(12, () -> new Monster(new Texture())), INFO), 640);
        recorder.rewindTo(192);
        assertEquals(0, megabytes(recorder));
        assertEquals(40 - 12, megabytes(play(recorder, 640 - 192)));
    }

    @Test
    void theObjectsOfTheStartingStateDoNotCount() {
        Cave cave = new Cave().visitedBy(() -> new Monster(null));
        cave.monsters.add(new Monster(new Texture()));
        assertEquals(0, megabytes(cave));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20_000})
    void whatTheDeadShareWithOneOfTheLivingDoesNotCount(int crowd) {
        Texture texture = new Texture();
        Cave cave = new Cave().visitedBy(() -> new Monster(List.of(texture, new Texture())));
        IntStream.range(0, crowd + 1).forEach(i -> cave.crowd.add(new Monster(null)));
        cave.crowd.get(crowd * 2 / 3).look = Map.of("skin", texture);
        Cave plain = new Cave().visitedBy(() -> new Monster(null));
        plain.crowd.addAll(cave.crowd);
        assertEquals(5, megabytes(cave) - megabytes(plain));
    }

    @Test
    void whatOnlyTheDeadShareCountsOnce() {
        Texture[] wave = {new Texture()};
        Cave cave = new Cave().holding(4, () -> new Monster(wave[0]));
        Recorder<Cave> recorder = play(Recorder.start(cave, INFO), 640);
        assertEquals(0, megabytes(recorder));
        wave[0] = null;
        assertEquals(1, megabytes(play(recorder, 640)));
    }

    /** No walk from a world leads here. */
    static class Assets {
        static Object shared;
    }

    @Test
    void whatComesBackAfterItsHoldersHaveDiedIsTheGames() {
        Assets.shared = new Texture();
        assertEquals(0, megabytes(new Cave().visitedBy(() -> new Monster(Assets.shared))));
    }

    @Test
    void theWorldItsRendererAndConstantsWeighNothing() {
        Cave cave = new Cave();
        cave.outside = new Texture();
        Assets.shared = new Renderer(cave);
        List<Supplier<Monster>> makers = List.of(
                () -> new Monster(cave), () -> new Monster(Assets.shared), Orc::new, () -> new Monster(Race.TROLL));
        Iterator<Supplier<Monster>> next = makers.iterator();
        Recorder<Cave> recorder =
                Recorder.start(cave.visitedBy(() -> next.next().get()), INFO);
        for (int i = 0; i < makers.size(); i++) {
            assertEquals(0, megabytes(play(recorder, 128)));
        }
    }

    @Test
    void aConstantThatLeavesTheStateWeighsNothing() {
        Assets.shared = new Texture();
        Cave cave = new Cave();
        cave.hints = builder -> builder.constant(Assets.shared);
        cave.rules = tick -> cave.part = tick < 100 ? Assets.shared : tick < 200 ? Race.TROLL : null;
        assertEquals(0, megabytes(cave));
    }

    @Test
    void viewsThatEachKnowTheWorldCountButForTheFirst() {
        Cave cave = new Cave();
        assertEquals(4, megabytes(cave.visitedBy(() -> new Monster(new Renderer(cave)))));
    }

    @Test
    void aWorldThatKnowsItsRecorderDoesNotHideTheDead() {
        Cave cave = new Cave().visitedBy(() -> new Monster(new Texture()));
        Recorder<Cave> recorder = Recorder.start(cave, INFO);
        cave.outside = recorder;
        assertEquals(5, megabytes(play(recorder, 640)));
    }

    @Test
    void aCorpseCountsAfterItHasFaded() {
        Cave cave = new Cave();
        Recorder<Cave> recorder = Recorder.start(cave, INFO);
        cave.rules = tick -> {
            if (tick == 0) {
                cave.monsters.add(new Monster(new Texture()));
            } else if (tick == 100 || tick == 400) {
                cave.outside = cave.monsters.poll();
            }
        };
        assertEquals(0, megabytes(play(recorder, 384)));
        assertEquals(1, megabytes(play(recorder, 1024)));
    }

    @Test
    void noCodeOfTheGameIsRunToWeighACollection() {
        int[] calls = {0};
        class Lazy extends ArrayList<Object> {
            @Override
            public Iterator<Object> iterator() {
                calls[0]++;
                return super.iterator();
            }
        }
        megabytes(new Cave().visitedBy(() -> new Monster(new Lazy())));
        assertEquals(0, calls[0]);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3000})
    void aLevelTooHeavyForTheBudgetCostsOnlyItsOwnCheckpoints(int crowd) {
        Cave cave = new Cave();
        IntStream.range(0, crowd).forEach(i -> cave.crowd.add(new Monster(null)));
        cave.rules = tick -> {
            if (tick == 1000) {
                cave.monsters.add(new Monster(new byte[8 * MB]));
            } else if (tick == 1400) {
                cave.monsters.clear();
            }
        };
        Recorder<Cave> recorder = Recorder.start(cave, INFO);
        recorder.setCheckpointBudget(4 * MB);
        play(recorder, 2000);

        Checkpoints checkpoints = recorder.timeline().requireStates().checkpoints;
        for (long tick = 0; tick < 2000; tick += 64) {
            assertEquals(
                    tick > 1000 && tick <= 1400 ? 960 : tick,
                    checkpoints.floor(tick).tick());
        }
        recorder.rewindTo(1990);
        assertTrue(cave.monsters.isEmpty());
    }
}
