package io.github.retick.sim;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Determinism;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ExternalCallsProperties {
    /** The model is the list of the states that the live game had, one for each tick that it has kept. */
    @Property(tries = 60, seed = "25")
    void whateverIsDoneToALiveGameEveryFileAndClipOfItReplays(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Arcade game = new Arcade(seed);
        Recorder<Arcade> recorder = Recorder.start(game, Arcade.INFO);
        recorder.setSeekPointInterval(random.nextInt(3) * 40);
        if (random.nextBoolean()) {
            recorder.setMaxLength(90);
        }
        List<Long> model = new ArrayList<>(List.of(0L));
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        int journalAt = random.nextInt(300);
        for (int turn = 0; turn < 500; turn++) {
            if (turn == journalAt) {
                Arcade.CODEC.journal(recorder, journal).setFlushInterval(1 + 4 * random.nextInt(2));
            }
            for (int left = random.nextInt(8) - 5; left > 0; left--) {
                recorder.execute(new Arcade.Stamp(left));
            }
            long start = recorder.startTick();
            long earlier = random.nextInt(4) == 0 ? start : start + random.nextInt((int) (recorder.tick() - start) + 1);
            int asked = game.outside.asked;
            int effects = game.outside.sounds.size() + game.outside.savedScores.size();
            int choice = random.nextInt(90);
            if (choice == 0) {
                recorder.rewindTo(earlier);
                model.subList((int) earlier + 1, model.size()).clear();
                assertEquals(model.get((int) earlier), game.world.x);
            } else if (choice == 1) {
                check(recorder.clip(earlier, earlier + random.nextInt(50)), model, random);
            }
            assertEquals(asked, game.outside.asked);
            assertEquals(effects, game.outside.sounds.size() + game.outside.savedScores.size());
            recorder.step();
            model.add(game.world.x);
        }
        Recording<Arcade> recording = recorder.stop();
        check(recording, model, random);
        Recording<Arcade> journalled = Arcade.CODEC.read(new ByteArrayInputStream(journal.toByteArray()));
        check(journalled, model, random);
        if (journalled.startTick() == recording.startTick()) {
            assertEquals(Optional.empty(), Determinism.compare(recording, journalled));
        }
    }

    @Property(tries = 30, seed = "25")
    void aReplayThatIsTakenOverGoesOnWithNewAnswers(@ForAll long seed, @ForAll @IntRange(max = 300) int tick) {
        Recording<Arcade> first = Arcade.play(new Arcade(seed), 300);
        Arcade game = new Arcade(~seed);
        Replayer<Arcade> replayer = Replayer.open(first, game);
        replayer.seek(tick);
        Recorder<Arcade> recorder = replayer.takeOver();
        for (int more = 0; more < 100; more++) {
            recorder.step();
        }
        Arcade viewer = new Arcade();

        assertEquals(Verdict.VERIFIED, Replayer.open(recorder.stop(), viewer).playToEnd());
        assertEquals(game.world.x, viewer.world.x);
        assertTrue(Determinism.compare(first, recorder.stop()).orElseThrow().tick() >= tick);
        assertEquals(Verdict.VERIFIED, Replayer.open(first, new Arcade()).playToEnd());
    }

    private static void check(Recording<Arcade> recording, List<Long> model, Random random) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        if (random.nextBoolean()) {
            Arcade.CODEC.writeJson(recording, file);
        } else {
            Arcade.CODEC.writeBinary(recording, file);
        }
        Recording<Arcade> read = Arcade.CODEC.read(new ByteArrayInputStream(file.toByteArray()));
        assertEquals(recording, read);

        Arcade viewer = new Arcade();
        Replayer<Arcade> replayer = Replayer.open(read, viewer);
        for (int seeks = 0; seeks < 5 && read.length() > 0; seeks++) {
            long tick = read.startTick() + random.nextInt((int) read.length());
            replayer.seek(tick);
            assertEquals(model.get((int) tick), viewer.world.x);
        }
        assertEquals(List.of(), viewer.outside.sounds);
        replayer.seek(0);
        assertNotEquals(Verdict.INCOMPLETE, replayer.playToEnd());
        assertEquals(0, viewer.outside.asked);
        assertEquals(List.of(), viewer.outside.savedScores);
    }
}
