package io.github.retick.keyframe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** Plays at random, beside a plain list of poses that is searched from the start and never uses a slot or a ring. */
class RecorderProperties {
    @Property(seed = "4", tries = 400)
    void theRecorderAgreesWithAListOfPoses(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 7) int interval,
            @ForAll @IntRange(min = 1, max = 60) int window) {
        Model model = new Model(new Random(seed), interval, window);
        for (int step = 0; step < 120; step++) {
            model.play();
            model.checkHistory();
            if (model.random.nextInt(15) == 0) {
                model.rewind();
                model.checkHistory();
            }
        }
    }

    private static final class Pose {
        final long tick;
        final Map<String, Float> xs;
        final Set<String> jumped;
        boolean key;

        Pose(long tick, Map<String, Float> xs, Set<String> jumped) {
            this.tick = tick;
            this.xs = xs;
            this.jumped = jumped;
        }

        boolean continues(String name) {
            return xs.containsKey(name) && !jumped.contains(name);
        }
    }

    private static final class Model {
        final Random random;
        final int interval;
        final int window;
        final Game game;
        final List<Pose> poses = new ArrayList<>();
        /** Who is in the game, going by what it did and was told. */
        final Set<String> inGame = new TreeSet<>();
        /** Who has been added and not released. */
        final Set<String> held = new TreeSet<>();

        long oldest = -1;

        Model(Random random, int interval, int window) {
            this.random = random;
            this.interval = interval;
            this.window = window;
            game = new Game(Game.X, interval, window);
        }

        void play() {
            Set<String> jumped = new HashSet<>();
            boolean forced = false;
            while (random.nextInt(4) == 0) {
                String name = "e" + random.nextInt(8);
                int event = random.nextInt(4);
                if (inGame.add(name)) {
                    game.history.add(name);
                    held.add(name);
                    jumped.add(name);
                } else if (event < 2) {
                    game.history.remove(name);
                    inGame.remove(name);
                } else if (event == 2) {
                    game.history.teleport(name);
                    jumped.add(name);
                } else {
                    game.history.forceKey();
                    forced = true;
                }
            }
            Map<String, Float> xs = new TreeMap<>();
            for (String name : inGame) {
                xs.put(name, random.nextFloat());
                game.poses.put(name, new float[] {xs.get(name)});
            }
            Pose pose = new Pose(game.history.tick() + (random.nextInt(10) == 0 ? 4 : 1), xs, jumped);
            game.history.record(pose.tick);
            if (poses.isEmpty()) {
                oldest = pose.tick;
                pose.key = true;
            } else {
                Pose last = last();
                boolean ended = !last.xs.keySet().stream().allMatch(pose::continues);
                boolean started = !xs.keySet().stream().allMatch(pose::continues);
                pose.key = forced || ended || started || pose.tick / interval > last.tick / interval;
                last.key |= ended;
                poses.removeIf(old -> !old.key);
            }
            poses.add(pose);
            oldest = Math.max(oldest, pose.tick - window);
        }

        void rewind() {
            double position = (double) last().tick;
            for (int moves = 1 + random.nextInt(4); moves > 0; moves--) {
                double ticks = random.nextInt(60) / 4.0 - 5;
                position = Math.max((double) oldest, Math.min((double) last().tick, position - ticks));
                assertTrue(game.rewind.back(ticks));
                assertEquals(position - (double) oldest, game.rewind.remaining());
                checkGame(at(position));
            }
            if (random.nextBoolean()) {
                game.rewind.cancel();
            } else {
                game.rewind.commit();
                long tick = (long) position;
                Pose resumed = new Pose(tick, at((double) tick), Set.of());
                poses.removeIf(pose -> pose.tick > tick);
                if (last().tick < tick) {
                    poses.add(resumed);
                }
                last().key = true;
            }
            checkGame(last().xs);
        }

        void checkHistory() {
            hear();
            assertEquals(last().tick, game.history.tick());
            assertEquals(oldest, game.history.startTick());
            Set<String> reachable = new TreeSet<>(at((double) oldest).keySet());
            poses.stream().filter(pose -> pose.tick >= oldest).forEach(pose -> reachable.addAll(pose.xs.keySet()));
            assertEquals(reachable, held);
            double tick = (double) oldest + random.nextInt(4 * (int) (last().tick - oldest) + 1) / 4.0;
            Map<String, Float> expected = at(tick);
            for (String name : game.poses.keySet()) {
                assertEquals(expected.getOrDefault(name, Float.NaN), game.sampled(name, tick), 1e-5f);
            }
        }

        void checkGame(Map<String, Float> expected) {
            hear();
            assertEquals(expected.keySet(), inGame);
            expected.forEach((name, x) -> assertEquals(x, game.pose(name)[0], 1e-5f));
        }

        void hear() {
            for (String event : game.events) {
                String name = event.substring(0, 2);
                if (event.endsWith("released")) {
                    assertTrue(held.remove(name) && !inGame.contains(name), event);
                } else {
                    assertTrue(held.contains(name), event);
                    assertTrue(event.endsWith("appears") ? inGame.add(name) : inGame.remove(name), event);
                }
            }
            game.events.clear();
        }

        Map<String, Float> at(double tick) {
            int next = 0;
            while (next < poses.size() && (double) poses.get(next).tick <= tick) {
                next++;
            }
            Pose from = poses.get(next - 1);
            Map<String, Float> xs = new TreeMap<>(from.xs);
            if (next < poses.size()) {
                Pose to = poses.get(next);
                double t = (tick - (double) from.tick) / (double) (to.tick - from.tick);
                xs.replaceAll((name, x) -> to.continues(name) ? (float) (x + (to.xs.get(name) - x) * t) : x);
            }
            return xs;
        }

        Pose last() {
            return poses.get(poses.size() - 1);
        }
    }
}
