package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.KeptObjectsTest.Cave;
import io.github.retick.replay.KeptObjectsTest.Monster;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** What the budget counts, against a plain count of the monsters in the checkpoints. */
class KeptObjectsProperties {
    private static final RecordingInfo INFO = RecordingInfo.of("cave", "1", 60, 0);
    private static final int SPRITE = 20_000;

    private static Cave cave(int monsters, boolean large) {
        Cave cave = new Cave().holding(monsters, () -> new Monster(new byte[SPRITE]));
        // A large state is kept as differences.
        cave.part = new int[large ? 2000 : 0];
        return cave;
    }

    @Property(tries = 40, seed = "1")
    void aLiveGameKeepsNoMoreThanItsBudget(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int monsters, @ForAll boolean large) {
        Random random = new Random(seed);
        Recorder<Cave> recorder = Recorder.start(cave(monsters, large), INFO);
        if (random.nextInt(4) == 0) {
            recorder.setMaxLength(1500);
        }
        long budget = 0;
        for (int move = 0; move < 20; move++) {
            if (move % 7 == 0) {
                budget = SPRITE * (5L + random.nextInt(150));
                recorder.setCheckpointBudget(budget);
            }
            for (int i = random.nextInt(800); i > 0; i--) {
                recorder.step();
            }
            if (random.nextBoolean()) {
                recorder.rewindTo(Math.max(0, recorder.tick() - random.nextInt(300)));
            }
            check(recorder.timeline(), budget);
        }
    }

    @Property(tries = 40, seed = "1")
    void aReplayKeepsNoMoreThanItsBudget(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 40) int monsters, @ForAll boolean large) {
        Random random = new Random(seed);
        Recorder<Cave> recorder = Recorder.start(cave(monsters, large), INFO);
        while (recorder.tick() < 4000) {
            recorder.step();
        }
        Replayer<Cave> replayer = Replayer.open(recorder.stop(), cave(monsters, large));
        long budget = SPRITE * (5L + random.nextInt(150));
        replayer.setCheckpointBudget(budget);
        for (int move = 0; move < 30; move++) {
            replayer.seek(random.nextBoolean() ? random.nextInt(4000) : replayer.tick() - random.nextInt(20));
            assertTrue(replayer.checkpointBytes() <= budget);
        }
        check(replayer.takeOver().timeline(), budget);
    }

    @Property(tries = 30, seed = "1")
    void theSmallDeadOfALargeWorldCountWhereverTheyLay(@ForAll long seed, @ForAll @IntRange(max = 200) int changes) {
        Random random = new Random(seed);
        Cave cave = new Cave();
        Recorder<Cave> recorder = Recorder.start(cave, INFO);
        List<Monster> crowd = cave.crowd;
        while (crowd.size() < 5000) {
            crowd.add(new Monster(new int[2]));
        }
        while (recorder.tick() < 100) {
            recorder.step();
        }
        Set<Monster> dead = new HashSet<>(crowd);
        for (int i = 0; i < changes; i++) {
            int at = random.nextInt(crowd.size() - 50);
            switch (random.nextInt(5)) {
                case 0 -> crowd.remove(at);
                case 1 -> crowd.add(at, new Monster(null));
                case 2 -> crowd.set(at, new Monster(null));
                case 3 -> Collections.swap(crowd, at, random.nextInt(crowd.size()));
                default ->
                    crowd.subList(at, at + random.nextInt(i == 0 ? 50 : 3)).clear();
            }
        }
        while (recorder.tick() < 128) {
            recorder.step();
        }
        crowd.forEach(dead::remove);
        // A monster and its array take 24 bytes each.
        assertEquals(
                48L * dead.size(),
                recorder.timeline().requireStates().checkpoints.floor(64).deadBytes());
    }

    private static void check(Timeline<Cave> timeline, long budget) {
        Checkpoints checkpoints = timeline.requireStates().checkpoints;
        Checkpoint last = checkpoints.floor(Long.MAX_VALUE);
        Set<Object> dead = Collections.newSetFromMap(new IdentityHashMap<>());
        Checkpoint at = last;
        for (; at.tick() > checkpoints.origin().tick(); at = checkpoints.floor(at.tick() - 1)) {
            dead.addAll(monstersOf(at));
        }
        monstersOf(at).forEach(dead::remove);
        monstersOf(last).forEach(dead::remove);
        if (checkpoints.pinned() != null) {
            monstersOf(checkpoints.pinned()).forEach(dead::remove);
        }
        long held = (long) SPRITE * dead.size();
        assertTrue(held <= checkpoints.bytes(), held + " are held, and " + checkpoints.bytes() + " counted");
        assertTrue(checkpoints.bytes() <= budget, checkpoints.bytes() + " of " + budget);
    }

    private static Set<Object> monstersOf(Checkpoint checkpoint) {
        ObjectTable table = new ObjectTable();
        checkpoint.objects.copyTo(table);
        Set<Object> monsters = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < table.size(); i++) {
            if (table.slots()[i] instanceof Monster monster) {
                monsters.add(monster);
            }
        }
        return monsters;
    }
}
