package io.github.retick.keyframe;

import static io.github.retick.keyframe.Expect.badArgument;
import static io.github.retick.keyframe.Expect.badState;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class KeyframeRecorderTest {
    private static final float ABSENT = Float.NaN;

    @Test
    void keysFallOnMultiplesOfTheInterval() {
        assertEquals(List.of(0L, 5L, 10L, 15L), Game.played(15).keyTicks("hero"));
        assertEquals(List.of(0L, 5L, 10L, 15L, 18L), Game.played(18).keyTicks("hero"));
    }

    @Test
    void aForcedKeyKeepsABounce() {
        Game game = Game.played(6);
        game.pose("hero")[0] = -20;
        game.history.forceKey();
        game.record();
        game.play(3);
        assertEquals(List.of(0L, 5L, 7L, 10L), game.keyTicks("hero"));
        assertEquals(-20, game.sampled("hero", 7));
    }

    @Test
    void aTeleportIsNotBlendedAcross() {
        Game game = Game.played(9);
        game.pose("hero")[0] = 100;
        game.history.teleport("hero");
        game.record();
        game.play(10);
        assertEquals(8.5f, game.sampled("hero", 8.5));
        assertEquals(9, game.sampled("hero", 9.5));
        assertEquals(100, game.sampled("hero", 10));
        assertEquals(100.5f, game.sampled("hero", 10.5));
        game.rewind.seek(9.5);
        assertEquals(9, game.x());
    }

    @Test
    void anEntityExistsFromItsSpawnUntilItsRemoval() {
        Game game = Game.played(19);
        game.spawn("crate", 19);
        game.play(10);
        game.history.remove("crate");
        game.play(10);
        assertEquals(ABSENT, game.sampled("crate", 19.5));
        assertEquals(20, game.sampled("crate", 20));
        assertEquals(29, game.sampled("crate", 29.5));
        assertEquals(ABSENT, game.sampled("crate", 30));
        assertEquals(ABSENT, game.sampled("nobody", 20));
        assertEquals(List.of(20L, 25L, 29L), game.keyTicks("crate"));
    }

    @Test
    void keysAreCopiedFromASharedVector() {
        Game game = new Game(Game.X, 1, 10);
        game.spawn("hero", 0);
        game.play(3);
        assertEquals(Track.builder(Game.X).add(0, 1).add(1, 2).add(2, 3).build(), game.history.track("hero"));
    }

    @Test
    void keysOfEveryWidthComeBackWhole() {
        for (int width = 1; width <= 12; width++) {
            Game game = new Game(KeyframeLayout.builder().linear("v", width).build(), 1, 10);
            float[] pose = new float[width];
            for (int i = 0; i < width; i++) {
                pose[i] = 10 + i;
            }
            game.spawn("hero", pose);
            game.record();
            game.poses.put("hero", new float[width]);
            game.record();
            game.rewind.back(1);
            assertArrayEquals(pose, game.pose("hero"));
        }
    }

    @Test
    void theWindowIsExactAndReleasesWhoFallsOutOfIt() {
        Game game = new Game(Game.X, 5, 12);
        game.spawn("hero", -1);
        game.spawn("crate", 0);
        game.play(3);
        game.history.remove("crate");
        game.play(12);
        game.assertHeard();
        game.play(1);
        game.assertHeard("crate is released");
        game.play(103);
        assertEquals(106, game.history.startTick());
        assertEquals(106, game.sampled("hero", 0));
        assertEquals(118, game.sampled("hero", 500));
        assertEquals(List.of(105L, 110L, 115L, 118L), game.keyTicks("hero"));
    }

    @Test
    void entitiesAreToldApartByIdentityAndIdsByValue() {
        KeyframeRecorder<Object> history = KeyframeRecorder.builder(Game.X, new KeyframeAccessor<Object>() {
                    @Override
                    public void read(Object entity, float[] values) {
                        values[0] = 1;
                    }

                    @Override
                    public void write(Object entity, float[] values) {}
                })
                .build();
        List<Integer> mutable = new ArrayList<>();
        history.add(mutable);
        history.add(new ArrayList<Integer>());
        history.add(5000);
        history.add('語');
        mutable.add(1);
        assertTrue(history.contains(mutable) && history.contains(5000) && history.contains('語'));
        assertFalse(history.contains(new ArrayList<Integer>()));

        for (int tick = 0; tick < 5000; tick++) {
            history.record(tick);
        }
        assertEquals(5000, history.track(mutable).keyCount(), "by default every tick is a key, and none is dropped");
    }

    @Test
    void clearingKeepsThoseInTheGameAndReleasesTheRest() {
        Game game = Game.played(3);
        game.spawn("crate", 0);
        game.play(30);
        game.history.remove("crate");
        game.play(1);
        game.history.rewind("hero").back(1);
        game.history.clear();
        game.assertHeard("crate is released");
        assertFalse(game.history.rewind("hero").isRewinding());
        assertEquals(-1, game.history.startTick());
        assertEquals(ABSENT, game.sampled("hero", 0));
        game.play(2);
        assertEquals(List.of(0L, 1L), game.keyTicks("hero"));
    }

    @Test
    void aBadPoseLeavesTheHistoryAsItWas() {
        Game game =
                new Game(KeyframeLayout.builder().linear("x", 1).quaternion("q").build(), 5, 3);
        game.spawn("crate", 0, 0, 0, 0, 1);
        game.spawn("hero", 0, 0, 0, 0, 2);
        game.play(8);
        Track before = game.history.track("hero");
        game.history.teleport("hero");
        Map<String, float[]> bad = Map.of(
                "value 0 of channel \"x\" is NaN", new float[] {Float.NaN, 0, 0, 0, 1},
                "value 0 of channel \"x\" is -Infinity", new float[] {Float.NEGATIVE_INFINITY, 0, 0, 0, 1},
                "value 1 of channel \"q\" is NaN", new float[] {0, 0, Float.NaN, 0, 1},
                "channel \"q\" is a zero quaternion", new float[5]);
        bad.forEach((problem, pose) -> {
            game.poses.put("hero", pose);
            badArgument("entity hero at tick 8: " + problem, game::record);
        });
        badArgument("tick 7 is not after", () -> game.history.record(7));
        assertEquals(before, game.history.track("hero"));

        game.poses.put("hero", new float[] {50, 1e30f, 0, 0, 0});
        game.record();
        game.rewind.seek(8);
        assertArrayEquals(new float[] {50, 1, 0, 0, 0}, game.pose("hero"));
        game.rewind.seek(7.5);
        assertArrayEquals(new float[] {8, 0, 0, 0, 1}, game.pose("hero"));
    }

    @Test
    void aValueThatTheAccessorForgetsIsReported() {
        Game game = new Game(KeyframeLayout.builder().linear("position", 2).build(), 1, 10);
        game.spawn("hero", 1);
        badArgument("value 1 of channel \"position\" was left unset", game::record);
    }

    @Test
    void mistakesAreNamed() {
        Game game = Game.played(1);
        KeyframeRecorder.Builder<String> builder = KeyframeRecorder.builder(Game.X, game);
        badArgument("interval must be at least 1", () -> builder.interval(0));
        badArgument("window must be at least 1", () -> builder.window(0));
        badArgument("added already", () -> game.history.add("hero"));
        badArgument("nobody is not in the game", () -> game.history.remove("nobody"));
        badArgument("nobody is not in the game", () -> game.history.teleport("nobody"));
        badArgument("nobody is not in the game", () -> game.history.rewind("nobody"));
        badArgument("nobody is in no key", () -> game.history.track("nobody"));
        game.spawn("late", 0);
        badArgument("late is in no key", () -> game.history.track("late"));
        badArgument("out has length 2", () -> game.history.sample("hero", 0, new float[2]));
        badArgument("must be finite", () -> game.sampled("hero", Double.NaN));
    }

    @Test
    void theAccessorCannotCallBack() {
        Game game = Game.played(10);
        Set<String> tried = new TreeSet<>();
        game.hook = method -> {
            badState("called back", () -> game.history.add("other"));
            badState("called back", () -> game.rewind.back(1));
            badState("called back", game.rewind::commit);
            badState("called back", game.rewind::cancel);
            tried.add(method);
        };
        game.spawn("crate", 0);
        game.play(1);
        game.history.rewind("hero").back(1);
        game.rewind.back(5);
        game.rewind.commit();
        assertEquals(Set.of("read", "write", "setPresent", "release"), tried);
    }

    @Test
    void aFullWindowRecordsAndRewindsWithoutAllocating() {
        KeyframeLayout layout = KeyframeLayout.builder()
                .smooth("p", 3)
                .quaternion("q")
                .custom("c", 1, (a, b, t, out) -> {})
                .build();
        KeyframeRecorder<float[]> history = KeyframeRecorder.builder(layout, new KeyframeAccessor<float[]>() {
                    @Override
                    public void read(float[] entity, float[] values) {
                        System.arraycopy(entity, 0, values, 0, 8);
                    }

                    @Override
                    public void write(float[] entity, float[] values) {
                        System.arraycopy(values, 0, entity, 0, 8);
                    }
                })
                .interval(3)
                .window(60)
                .build();
        for (int i = 0; i < 100; i++) {
            history.add(new float[] {i, 0, 0, 0, 0, 0, 2, 0});
        }
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        for (int round = 0; round < 3; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 300; i++) {
                history.record(history.tick() + 1);
            }
            for (int i = 0; i < 300; i++) {
                history.rewind().back(0.1);
            }
            history.rewind().commit();
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertTrue(allocated < 1000, allocated + " bytes in 600 frames");
    }
}
