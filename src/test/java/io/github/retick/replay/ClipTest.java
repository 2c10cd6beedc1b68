package io.github.retick.replay;

import static io.github.retick.replay.Errors.assertBadState;
import static io.github.retick.replay.Errors.assertFails;
import static io.github.retick.replay.Rider.INFO;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Rider.Add;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A clip holds nothing from before its first tick, and cutting it disturbs nobody. */
class ClipTest {
    private static final RecordingCodec<Rider> CODEC = RecordingCodec.<Rider>builder()
            .command("add", Add.class)
            .command("say", Say.class)
            .build();

    record Say(String text) implements ICommand<Rider> {
        @Override
        public void execute(Rider rider) {}
    }

    /** Raises a sound on each tick, which is no part of its state. */
    private static final class Noisy extends Rider {
        final List<Long> raised = new ArrayList<>();

        @Override
        public void step(long tick) {
            super.step(tick);
            raised.add(tick);
        }
    }

    private final Noisy live = new Noisy();
    private final Recorder<Rider> recorder = Recorder.start(live, INFO);

    @Test
    void aClipFromARecorderStartsWithItsOwnState() throws IOException {
        playSecretsUntil(300, 500);
        assertKeepsSecrets(recorder.clip(300, 500));
        recorder.stop();
        assertKeepsSecrets(recorder.clip(300, 500));
        assertEquals(500, live.x);
    }

    @Test
    void aClipFromAReplayThatHasNotBeenThereLeavesItWhereItIs() throws IOException {
        playSecretsUntil(300, 500);
        Rider shown = new Rider();
        Replayer<Rider> replayer = Replayer.open(recorder.stop(), shown);
        replayer.step();
        assertKeepsSecrets(replayer.clip(300, 500));
        assertEquals(List.of(1L, 1L), List.of(replayer.tick(), shown.x));
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }

    @Test
    void underAMaximumLengthNeitherRecordingsNorAJournalHoldWhatIsOlder() throws IOException {
        recorder.setMaxLength(200);
        playSecretsUntil(300, 500);
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        CODEC.journal(recorder, journal);
        assertKeepsSecrets(recorder.recording());
        assertKeepsSecrets(recorder.stop());
        assertKeepsSecrets(CODEC.read(new ByteArrayInputStream(journal.toByteArray())));
    }

    @Test
    void aCrashUnderAMaximumLengthKeepsExactlyThatLength() {
        recorder.setMaxLength(200);
        playSecretsUntil(300, 500);
        assertThrows(ArithmeticException.class, () -> recorder.execute(rider -> rider.x /= 0 * rider.x));
        assertEquals(300, FrozenRecording.of(recorder.stop()).contents().origin());
        assertThrows(ArithmeticException.class, Replayer.open(recorder.stop(), new Rider())::playToFailure);
    }

    @Test
    void aRecordingThatIsAskedForOnEveryTickRunsNoneAgain() {
        recorder.setMaxLength(200);
        for (int tick = 1; tick <= 1000; tick++) {
            Rider.playOnes(recorder, 1);
            Recording<Rider> soFar = recorder.recording();
            long late = soFar.startTick() - recorder.startTick();
            assertTrue(late >= 0 && late < 64, late + " ticks late");
            assertEquals(soFar.startTick(), FrozenRecording.of(soFar).contents().origin());
        }
        assertEquals(1000, live.steps);
        assertEquals(
                Verdict.VERIFIED,
                Replayer.open(recorder.recording(), new Rider()).playToEnd());
        assertEquals(200, recorder.stop().length());
    }

    @Test
    void aFileWithALeadInPlaysAndWhatIsMadeFromItHasNone() throws IOException {
        playSecretsUntil(300, 500);
        Recording<Rider> old = Rider.withLeadIn(recorder.stop(), 300);
        assertTrue(json(old).contains("secret"));
        Replayer<Rider> replayer = Replayer.open(old, new Rider());
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        assertKeepsSecrets(replayer.clip(0, 500));
        assertKeepsSecrets(replayer.takeOver().recording());
        assertKeepsSecrets(Recorder.rerecord(old, new Rider(), "2"));
    }

    @Test
    void aGradualSeekDoesNotStopInsideALeadIn() {
        Replayer<Rider> replayer = Replayer.open(Rider.withLeadIn(Rider.recordOnes(100), 60), new Rider());
        replayer.seek(90);
        replayer.setCheckpointBudget(0);
        assertEquals(0.75, replayer.seekGradually(80, 1));
    }

    @Test
    void aWorldWithoutAStateIsClippedOnlyWhereNoCommandComesBefore() {
        Recorder<Rider> blind = Recorder.start(new Rider().stateless(), INFO);
        Rider.idle(blind, 20);
        Rider.playOnes(blind, 80);
        assertBadState("would have to hold the commands before it", () -> blind.clip(21, 90));
        Rider shown = new Rider();
        Replayer.open(blind.clip(20, 90), shown.stateless()).playToEnd();
        assertEquals(List.of(70L, 90L), List.of(shown.x, shown.distance));
    }

    @Test
    void cuttingRepeatsNoSoundAndLosesNoneAndKeepsTheBlend() {
        List<Long> sounds = new ArrayList<>();
        long[] blend = new long[2];
        List<Recording<Rider>> clips = new ArrayList<>();
        recorder.addListener((tick, cause) -> {
            if (cause.isShown() && tick == 150) {
                clips.add(recorder.clip(100, 200));
            }
        });
        recorder.addListener((tick, cause) -> {
            if (cause.isShown()) {
                sounds.addAll(live.raised);
            }
            live.raised.clear();
            blend[0] = blend[1];
            blend[1] = live.distance;
        });
        List<Long> expected = new ArrayList<>();
        for (long tick = 0; tick < 200; tick++) {
            recorder.step();
            expected.add(tick);
            if (tick == 170) {
                clips.add(recorder.clip(30, 40));
            }
            assertEquals(List.of(tick, tick + 1), List.of(blend[0], blend[1]));
        }
        assertEquals(expected, sounds);
        assertEquals(
                List.of(51L, 10L), List.of(clips.get(0).length(), clips.get(1).length()));
    }

    @Test
    void aGameThatCannotMakeTheStateAgainIsRefusedAClipButKeepsItsRecording() {
        recorder.setMaxLength(100);
        Rider.playOnes(recorder, 70);
        live.x++;
        Rider.playOnes(recorder, 110);

        assertFails(DesyncException.class, "one can start at tick 64", () -> recorder.clip(80, 180));
        assertEquals(181, live.x);
        Recording<Rider> kept = recorder.stop();
        assertEquals(List.of(101L, 180L), List.of(kept.startTick(), kept.endTick()));
        assertEquals(Verdict.VERIFIED, Replayer.open(kept, new Rider()).playToEnd());
    }

    private void playSecretsUntil(int open, int end) {
        recorder.setSeekPointInterval(70);
        while (recorder.tick() < end) {
            if (recorder.tick() < open) {
                recorder.execute(new Say("secret"));
                recorder.mark("secret");
            }
            Rider.playOnes(recorder, 1);
        }
    }

    private static void assertKeepsSecrets(Recording<Rider> clip) throws IOException {
        String json = json(clip);
        assertFalse(json.contains("secret"));
        Recording<Rider> read = CODEC.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));
        MutableRecording<Rider> contents = FrozenRecording.of(read).contents();
        assertEquals(List.of(300L, 300L), List.of(contents.origin(), contents.start()));
        assertNull(contents.seekPoints().floor(300));
        Rider shown = new Rider();
        assertEquals(Verdict.VERIFIED, Replayer.open(read, shown).playToEnd());
        assertEquals(List.of(500L, 200L), List.of(shown.x, shown.steps));
    }

    private static String json(Recording<Rider> recording) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        CODEC.writeJson(recording, file);
        return file.toString(StandardCharsets.UTF_8);
    }
}
