package io.github.retick.replay;

import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Rider.Add;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TimeTravelProperties {
    /** The commands of each tick, of the branch that is being played. */
    private final List<List<Add>> script = new ArrayList<>();

    @Property(seed = "1", tries = 200)
    void anyJourneyEndsInTheStateOfStraightPlayback(
            @ForAll long seed, @ForAll @IntRange(max = 4) int budgetClass, @ForAll boolean limited) {
        Random random = new Random(seed);
        long budget = new long[] {0, 200, 900, 5000, 1 << 20}[budgetClass];
        Rider world = new Rider();
        Recorder<Rider> recorder = Recorder.start(world, INFO);
        script.clear();
        for (int take = 0; take < 3; take++) {
            recorder.setCheckpointBudget(budget);
            recorder.setChecksumInterval(random.nextInt(50));
            if (limited) {
                recorder.setMaxLength(1 + random.nextInt(400));
            }
            playLive(recorder, world, random);
            assertTrue(recorder.checkpointBytes() <= budget);

            long from = recorder.startTick() + random.nextInt(1 + (int) (recorder.tick() - recorder.startTick()) / 3);
            Recording<Rider> recording = random.nextBoolean() ? recorder.clip(from, recorder.tick()) : recorder.stop();
            assertEquals(Verdict.VERIFIED, Replayer.open(recording, new Rider()).playToEnd());

            world = new Rider();
            Replayer<Rider> replayer = Replayer.open(recording, world);
            replayer.setCheckpointBudget(budget);
            for (int move = 0; move < 25; move++) {
                wander(replayer, random);
                assertStraight(replayer.tick(), world);
                assertTrue(replayer.tick() >= recording.startTick() && replayer.checkpointBytes() <= budget);
            }
            recorder = replayer.takeOver();
            script.subList((int) recorder.tick(), script.size()).clear();
        }
    }

    private void playLive(Recorder<Rider> recorder, Rider world, Random random) {
        for (int left = random.nextInt(700); left > 0; left--) {
            List<Add> commands =
                    random.ints(random.nextInt(3), 0, 100).mapToObj(Add::new).toList();
            commands.forEach(recorder::execute);
            script.add(commands);
            recorder.step();
            if (random.nextInt(100) == 0) {
                recorder.execute(new Add(999));
                recorder.rewindTo(
                        Math.max(recorder.startTick(), recorder.tick() - random.nextInt(1 << random.nextInt(8))));
                script.subList((int) recorder.tick(), script.size()).clear();
                assertStraight(recorder.tick(), world);
            }
        }
    }

    private void wander(Replayer<Rider> replayer, Random random) {
        long tick = random.nextInt(script.size() + 20) - 10;
        switch (random.nextInt(8)) {
            case 0 -> {
                replayer.seek(tick);
                assertEquals(
                        Math.max(replayer.recording().startTick(), Math.min(tick, script.size())), replayer.tick());
            }
            case 1 -> replayer.seekGradually(tick, 1 + random.nextInt(80));
            case 2 -> replayer.step();
            case 3 -> replayer.stepBack();
            case 4 -> replayer.setLooping(random.nextBoolean());
            default -> {
                replayer.setSpeed(random.nextDouble() * 8 - 4);
                replayer.update(random.nextInt(500_000_000));
            }
        }
    }

    private void assertStraight(long tick, Rider world) {
        Rider model = new Rider();
        for (int t = 0; t < tick; t++) {
            script.get(t).forEach(command -> command.execute(model));
            model.step(t);
        }
        assertEquals(model.snapshot(), world.snapshot());
    }
}
