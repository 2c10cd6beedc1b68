package io.github.retick.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.format.Journal;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class TimeTravelProperties {
    /** The commands of each tick, of the branch that is being played. */
    private final List<List<ICommand<Terrain>>> script = new ArrayList<>();

    private int size;
    private boolean captured;

    private static final class CapturedTerrain extends Terrain {
        CapturedTerrain(int bytes) {
            super(bytes);
        }

        @Override
        public Restorable state() {
            return Capture.of(this);
        }
    }

    @Property(seed = "1", tries = 250)
    void anyJourneyEndsInTheStateOfStraightPlayback(
            @ForAll long seed, @ForAll @IntRange(max = 6) int budgetClass, @ForAll boolean limited) throws IOException {
        Random random = new Random(seed);
        long budget = new long[] {0, 200, 900, 5000, 20_000, 100_000, 1 << 20}[budgetClass];
        size = 4 << random.nextInt(14);
        captured = random.nextInt(4) == 0;
        Terrain world = world();
        Recorder<Terrain> recorder = Recorder.start(world, Terrain.INFO);
        cut(0);
        for (int take = 0; take < 3; take++) {
            recorder.setCheckpointBudget(budget);
            recorder.setChecksumInterval(random.nextInt(50));
            recorder.setSeekPointInterval(random.nextBoolean() ? 0 : random.nextInt(1 << random.nextInt(9)));
            if (limited) {
                recorder.setMaxLength(1 + random.nextInt(400));
            }
            playLive(recorder, world, random, random.nextInt(200), budget);
            ByteArrayOutputStream journal = new ByteArrayOutputStream();
            Journal writer = Terrain.CODEC.journal(recorder, journal);
            writer.setFlushInterval(1 + random.nextInt(100));
            playLive(recorder, world, random, random.nextInt(600), budget);
            long from = recorder.startTick() + random.nextInt(1 + (int) (recorder.tick() - recorder.startTick()) / 3);
            Recording<Terrain> clip = recorder.clip(from, recorder.tick());
            Recording<Terrain> whole = recorder.stop();
            assertNull(writer.failure());
            assertStartsAt(from, clip);
            assertStartsAt(recorder.startTick(), whole);
            Recording<Terrain> recording = random.nextInt(3) == 0
                    ? Terrain.CODEC.read(new ByteArrayInputStream(journal.toByteArray()))
                    : throughFile(random.nextBoolean() ? clip : whole, random);
            assertEquals(Verdict.VERIFIED, Replayer.open(recording, world()).playToEnd());

            world = world();
            Replayer<Terrain> replayer = Replayer.open(recording, world);
            replayer.setCheckpointBudget(budget);
            Replayer<Terrain> second = Replayer.open(whole, world);
            replayer.seek(0);
            for (int move = 0; move < 25; move++) {
                if (random.nextInt(8) == 0) {
                    second.seek(random.nextInt(script.size() + 1));
                    assertStraight(second.tick(), world);
                    replayer.seek(replayer.tick());
                }
                wander(replayer, random);
                assertStraight(replayer.tick(), world);
                assertTrue(replayer.tick() >= recording.startTick() && replayer.checkpointBytes() <= budget);
            }
            Recording<Terrain> rest =
                    throughFile(replayer.clip(random.nextInt(script.size() + 1), script.size()), random);
            assertEquals(Verdict.VERIFIED, Replayer.open(rest, world()).playToEnd());
            recorder = replayer.takeOver();
            cut(recorder.tick());
        }
    }

    private Terrain world() {
        return captured ? new CapturedTerrain(size) : new Terrain(size);
    }

    private static Recording<Terrain> throughFile(Recording<Terrain> recording, Random random) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        switch (random.nextInt(3)) {
            case 0 -> Terrain.CODEC.writeJson(recording, file);
            case 1 -> Terrain.CODEC.writeBinary(recording, file);
            default -> {
                return recording;
            }
        }
        Recording<Terrain> read = Terrain.CODEC.read(new ByteArrayInputStream(file.toByteArray()));
        assertEquals(recording, read);
        return read;
    }

    private void playLive(Recorder<Terrain> recorder, Terrain world, Random random, int ticks, long budget) {
        for (int left = ticks; left > 0; left--) {
            List<ICommand<Terrain>> commands = Stream.generate(() -> command(random))
                    .limit(random.nextInt(3))
                    .toList();
            commands.forEach(recorder::execute);
            script.add(commands);
            recorder.step();
            if (random.nextInt(100) == 0) {
                recorder.execute(new Terrain.Dig(999));
                for (int hops = 1 + random.nextInt(3); hops > 0; hops--) {
                    recorder.rewindTo(
                            Math.max(recorder.startTick(), recorder.tick() - random.nextInt(1 << random.nextInt(8))));
                }
                cut(recorder.tick());
                assertStraight(recorder.tick(), world);
            }
            if (random.nextInt(150) == 0) {
                watchKillCam(recorder, world, random);
            }
            assertTrue(recorder.checkpointBytes() <= budget);
        }
    }

    /** Cuts a clip, which leaves the world alone, and watches some of it in that very world. */
    private void watchKillCam(Recorder<Terrain> recorder, Terrain world, Random random) {
        long from = Math.max(recorder.startTick(), recorder.tick() - random.nextInt(200));
        Recording<Terrain> clip = recorder.clip(from, from + random.nextInt(200));
        assertStraight(recorder.tick(), world);
        assertStartsAt(from, clip);
        Replayer<Terrain> killCam = Replayer.open(clip, world);
        assertStraight(from, world);
        for (int move = random.nextInt(3); move > 0; move--) {
            killCam.seek(from + random.nextInt(200));
            recorder.clip(from, recorder.tick());
            assertStraight(killCam.tick(), world);
        }
    }

    private static void assertStartsAt(long tick, Recording<Terrain> clip) {
        MutableRecording<Terrain> contents = FrozenRecording.of(clip).contents();
        assertEquals(List.of(tick, tick), List.of(clip.startTick(), contents.origin()));
        assertEquals(clip.commandCount(), contents.commands().size());
    }

    private ICommand<Terrain> command(Random random) {
        return switch (random.nextInt(300)) {
            case 0 -> new Terrain.Storm();
            case 1, 2 -> new Terrain.Resize(1 + random.nextInt(size / 2));
            default -> new Terrain.Dig(1 + random.nextInt(100));
        };
    }

    private void wander(Replayer<Terrain> replayer, Random random) {
        long tick = random.nextInt(script.size() + 20) - 10;
        switch (random.nextInt(9)) {
            case 0 -> {
                replayer.seek(tick);
                assertEquals(
                        Math.max(replayer.recording().startTick(), Math.min(tick, script.size())), replayer.tick());
            }
            case 1 -> replayer.seekGradually(tick, 1 + random.nextInt(80));
            case 2 -> replayer.step();
            case 3 -> replayer.stepBack();
            case 4 -> replayer.setLooping(random.nextBoolean());
            case 5 -> replayer.setVerifying(random.nextBoolean());
            default -> {
                replayer.setSpeed(random.nextDouble() * 8 - 4);
                replayer.update(random.nextInt(500_000_000));
            }
        }
    }

    private void cut(long tick) {
        script.subList((int) tick, script.size()).clear();
    }

    private void assertStraight(long tick, Terrain world) {
        Terrain model = new Terrain(size);
        for (int t = 0; t < tick; t++) {
            script.get(t).forEach(command -> command.execute(model));
            model.step(t);
        }
        assertEquals(model.fingerprint(), world.fingerprint());
    }
}
