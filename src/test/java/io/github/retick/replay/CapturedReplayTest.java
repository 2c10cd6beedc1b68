package io.github.retick.replay;

import static io.github.retick.state.Bytes.assertSays;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.format.Journal;
import io.github.retick.format.RecordingCodec;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A capture where it meets the recorder's other features. */
class CapturedReplayTest {
    private static final RecordingInfo INFO = RecordingInfo.of("meadow", "1", 60, 0);
    private static final RecordingCodec<Meadow> CODEC =
            RecordingCodec.<Meadow>builder().command("scare", Scare.class).build();

    static final class Sheep {
        int age;
        Sheep mother;
    }

    record Scare(int count) implements ICommand<Meadow> {
        @Override
        public void execute(Meadow meadow) {
            for (int i = 0; i < count && !meadow.flock.isEmpty(); i++) {
                meadow.pool.push(meadow.flock.remove(0));
            }
        }
    }

    static class Meadow implements Simulation<Meadow> {
        final List<Sheep> flock = new ArrayList<>(List.of(new Sheep()));
        final Deque<Sheep> pool = new ArrayDeque<>();
        final Map<Sheep, Long> born = new HashMap<>();
        final Random random = new Random(1);

        @Override
        public Meadow target(int player) {
            return this;
        }

        @Override
        public void step(long tick) {
            flock.forEach(sheep -> sheep.age++);
            if (random.nextInt(4) == 0) {
                Sheep lamb = pool.isEmpty() ? new Sheep() : pool.pop();
                lamb.age = 0;
                lamb.mother = flock.isEmpty() ? null : flock.get(random.nextInt(flock.size()));
                flock.add(lamb);
                born.put(lamb, tick);
            }
        }

        @Override
        public Restorable state() {
            return Capture.of(this);
        }

        String picture() {
            return flock.stream()
                            .map(sheep -> sheep.age + "/" + born.get(sheep) + "/" + flock.indexOf(sheep.mother))
                            .toList()
                    + " " + pool.size();
        }
    }

    private static Recorder<Meadow> play(Recorder<Meadow> recorder, int ticks) {
        for (int i = 0; i < ticks; i++) {
            if (recorder.tick() % 9 == 8) {
                recorder.execute(new Scare(2));
            }
            recorder.step();
        }
        return recorder;
    }

    private static String report(Supplier<? extends Meadow> worlds) {
        Recording<Meadow> recording =
                play(Recorder.start(worlds.get(), INFO), 50).stop();
        return assertThrows(DesyncException.class, () -> Determinism.check(recording, worlds))
                .getMessage();
    }

    /** Rewinds, maximum lengths, small budgets, clips, files and take-overs in any order, against plain pictures. */
    @Property(seed = "1", tries = 60)
    void anyWayThroughTimeShowsWhatWasPlayed(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Meadow meadow = new Meadow();
        Recorder<Meadow> recorder = Recorder.start(meadow, INFO);
        Map<Long, String> pictures = new HashMap<>(Map.of(0L, meadow.picture()));
        for (int round = 0; round < 25; round++) {
            long tick = recorder.startTick() + random.nextInt((int) (recorder.tick() - recorder.startTick()) + 1);
            switch (random.nextInt(7)) {
                case 0 -> recorder.rewindTo(tick);
                case 1 -> recorder.setMaxLength(1 + random.nextInt(100));
                case 2 -> recorder.setCheckpointBudget(random.nextInt(20_000));
                case 3 -> {
                    ByteArrayOutputStream file = new ByteArrayOutputStream();
                    CODEC.writeBinary(recorder.clip(tick, recorder.tick()), file);
                    meadow = random.nextBoolean() ? meadow : new Meadow();
                    Replayer<Meadow> replayer =
                            Replayer.open(CODEC.read(new ByteArrayInputStream(file.toByteArray())), meadow);
                    assertEquals(Verdict.VERIFIED, replayer.playToEnd());
                    replayer.seek(tick + random.nextInt(20));
                    recorder = replayer.takeOver();
                }
                default -> {
                    for (int left = random.nextInt(70); left > 0; left--) {
                        if (random.nextInt(8) == 0) {
                            recorder.execute(new Scare(random.nextInt(4)));
                        }
                        recorder.step();
                        pictures.put(recorder.tick(), meadow.picture());
                    }
                }
            }
            assertEquals(pictures.get(recorder.tick()), meadow.picture());
        }
    }

    @Test
    void theStateThatAMaximumLengthPinsHasItsObjects() {
        Meadow meadow = new Meadow();
        Recorder<Meadow> recorder = Recorder.start(meadow, INFO);
        recorder.setCheckpointBudget(0);
        recorder.setMaxLength(10);
        Map<Long, List<Sheep>> flocks = new HashMap<>();
        for (int i = 0; i < 41; i++) {
            flocks.put(play(recorder, 1).tick(), List.copyOf(meadow.flock));
        }
        assertEquals(31, recorder.timeline().contents.origin());
        recorder.rewindTo(31);
        assertFalse(meadow.flock.isEmpty());
        assertEquals(flocks.get(31L), meadow.flock);
    }

    @Test
    void aReplayGoesBackToTheObjectsThatItOpenedWith() {
        Meadow viewer = new Meadow();
        Replayer<Meadow> replayer =
                Replayer.open(play(Recorder.start(new Meadow(), INFO), 120).clip(64, 120), viewer);
        List<Sheep> opening = List.copyOf(viewer.flock);
        replayer.playToEnd();
        assertNotEquals(opening, viewer.flock);
        replayer.seek(64);
        assertEquals(opening, viewer.flock);
    }

    @Test
    void theTablesOfObjectsCountTowardsTheBudget() {
        Meadow meadow = new Meadow();
        Stream.generate(Sheep::new).limit(1000).forEach(meadow.flock::add);
        Recorder<Meadow> recorder = play(Recorder.start(meadow, INFO), 64);
        assertTrue(recorder.checkpointBytes() > Snapshot.of(meadow.state()).size() + 4 * 1000);
    }

    @Test
    void aJournalOfACapturedGameVerifiesAfterARewind(@TempDir Path folder) throws IOException {
        Recorder<Meadow> recorder = play(Recorder.start(new Meadow(), INFO), 100);
        try (Journal journal = CODEC.journal(recorder, folder.resolve("journal"))) {
            play(recorder, 50).rewindTo(70);
            play(recorder, 50).stop();
        }
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(CODEC.read(folder.resolve("journal")), new Meadow())
                        .playToEnd());
    }

    @Test
    void theCheckFindsAnIgnoredPool() {
        Determinism.check(play(Recorder.start(new Meadow(), INFO), 50).stop(), Meadow::new);
        String report = report(() -> new Meadow() {
            @Override
            public Restorable state() {
                return Capture.builder(this)
                        .ignore(Meadow.class, "pool", "born")
                        .build();
            }

            @Override
            public void step(long tick) {
                super.step(tick);
                flock.forEach(sheep -> sheep.mother = null);
            }
        });
        assertSays(report, "flock[", "restored in place", "Meadow.pool matters");
    }

    @Test
    void theCheckRefusesOneWorldEvenIfEachCaptureOfItIsNew() {
        Meadow only = new Meadow();
        Recording<Meadow> recording = play(Recorder.start(only, INFO), 5).stop();
        assertThrows(IllegalArgumentException.class, () -> Determinism.check(recording, () -> only));
    }

    static class Counting extends Meadow {
        static final List<Sheep> TAGGED = new ArrayList<>();
        static int nextTag;

        Counting() {
            nextTag = 0;
            TAGGED.clear();
        }

        @Override
        public void step(long tick) {
            super.step(tick);
            if (!flock.isEmpty() && tick % 5 == 0) {
                TAGGED.add(flock.get(0));
                TAGGED.get(0).age += nextTag++;
            }
        }
    }

    @Test
    void theCheckFindsAStaticAndPassesOnceItIsListed() {
        assertSays(report(Counting::new), ".age", "statics(CapturedReplayTest.Counting.class, \"nextTag\")");
        Supplier<Meadow> listed = () -> new Counting() {
            @Override
            public Restorable state() {
                return Capture.builder(this)
                        .statics(Counting.class, "nextTag", "TAGGED")
                        .build();
            }
        };
        Determinism.check(play(Recorder.start(listed.get(), INFO), 70).stop(), listed);
    }

    @Test
    void theCheckNamesAMapWhoseOrderIsNotKept() {
        record Cell(int x, int y) {}
        String report = report(() -> new Meadow() {
            final Set<Cell> grid =
                    IntStream.range(0, 40).mapToObj(i -> new Cell(i, -31 * i)).collect(Collectors.toSet());
            int walk;

            @Override
            public void step(long tick) {
                grid.forEach(cell -> walk = 31 * walk + cell.x);
            }
        });
        assertSays(report, "walk", "cannot keep the order of grid", "LinkedHashSet");
    }

    @Test
    void theCheckNamesASetOfEnumsWhenOnlyTheRecordedGameWalkedItOtherwise() {
        enum Key {
            LEFT,
            RIGHT
        }
        class Walker extends Meadow {
            final Set<Key> held = new HashSet<>(List.of(Key.values()));
            // Stands for the hash codes of another JVM.
            transient boolean backwards;
            int walk;

            @Override
            public void step(long tick) {
                walk = List.copyOf(held).get(backwards ? 1 : 0).ordinal();
            }
        }
        Walker elsewhere = new Walker();
        elsewhere.backwards = true;
        Recording<Meadow> recording = play(Recorder.start(elsewhere, INFO), 70).stop();
        String report = assertThrows(DesyncException.class, () -> Determinism.check(recording, Walker::new))
                .getMessage();
        assertSays(report, "not with the recorded game", "cannot keep the order of held");
    }
}
