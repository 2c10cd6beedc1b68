package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import io.github.retick.ChildJvm;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.TickCause;
import io.github.retick.replay.TickListener;
import io.github.retick.replay.Verdict;
import io.github.retick.replay.internal.FrozenRecording;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    @TempDir
    Path folder;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Recorder<Tally> recorder = Tally.start();

    private Recording<Tally> recovered() throws IOException {
        return Tally.CODEC.recover(new ByteArrayInputStream(out.toByteArray()));
    }

    private static long totalOf(Recording<Tally> recording, Verdict expected) {
        Tally tally = new Tally();
        assertEquals(expected, Replayer.open(recording, tally).playToEnd());
        return tally.total;
    }

    @Test
    void aFinishedJournalIsTheRecording() throws IOException {
        Path path = folder.resolve("game.retick");
        try (Journal journal = Tally.CODEC.journal(recorder, path)) {
            Tally.play(recorder, 25);
            recorder.execute(5, new Tally.Mix(2));
            recorder.mark("end");
            recorder.stop();
            assertNull(journal.failure());
        }
        assertEquals(recorder.stop(), Tally.CODEC.read(path));
        assertEquals(recorder.stop(), Tally.CODEC.recover(path));
        RecordingCodec.Header header = Tally.CODEC.readHeader(path);
        assertEquals(List.of(25L, 6, true), List.of(header.length(), header.playerCount(), header.isComplete()));
    }

    @Test
    void aCrashLosesNoMoveAndNoStep() throws IOException {
        Tally.CODEC.journal(recorder, new BufferedOutputStream(out));
        for (int move = 1; move <= 30; move++) {
            recorder.execute(new Tally.Mix(move));
            recorder.mark("move " + move);
            assertEquals(Samples.commands(recorder.recording()), Samples.commands(recovered()));
            assertEquals(recorder.recording().markers(), recovered().markers());
            if (move % 3 == 0) {
                recorder.step();
                assertEquals(recorder.tick(), recovered().length());
            }
        }
        recorder.execute(new Tally.Mix(7));
        assertEquals(totalOf(recorder.recording(), Verdict.VERIFIED), totalOf(recovered(), Verdict.INCOMPLETE));
        recorder.rewindTo(recorder.tick());
        assertEquals(30, recovered().commandCount());
    }

    @Test
    void aFinishedJournalIsAsSmallAsASave() throws IOException {
        Path path = folder.resolve("game.retick");
        Tally.CODEC.journal(recorder, path);
        Tally.play(recorder, 2000);
        long live = Files.size(path);

        int saved = Format.BINARY.write(Tally.CODEC, recorder.stop()).length;

        assertTrue(Files.size(path) <= saved && live > 10 * saved, live + ", " + Files.size(path) + ", " + saved);
        assertEquals(recorder.stop(), Tally.CODEC.read(path));
        assertTrue(RecordingFile.read(path).isJournal());
        assertEquals(List.of("game.retick"), List.of(folder.toFile().list()));
    }

    record Deal(int[] cards) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.total += cards[0];
        }
    }

    @Test
    void aFinishedJournalHasEachCommandAsItWasWhenItRan() throws IOException {
        RecordingCodec<Tally> codec =
                RecordingCodec.<Tally>builder().command("deal", Deal.class).build();
        codec.journal(recorder, folder.resolve("game.retick"));
        int[] reused = new int[1];
        for (reused[0] = 1; reused[0] <= 3; reused[0]++) {
            recorder.execute(new Deal(reused));
        }
        recorder.stop();

        assertEquals(6, totalOf(codec.read(folder.resolve("game.retick")), Verdict.VERIFIED));
    }

    @Test
    void aDiscardedJournalLeavesNoFile() throws IOException {
        Journal journal = Tally.CODEC.journal(recorder, folder.resolve("game.retick"));
        Tally.play(recorder, 5);
        journal.discard();
        Tally.play(recorder, 5);
        journal.close();

        assertEquals(10, recorder.stop().length());
        assertEquals(List.of(), List.of(folder.toFile().list()));
        assertThrows(IllegalStateException.class, journal::discard);
    }

    @Test
    void withALongerIntervalACrashLosesLessThanThat() throws IOException {
        Tally.CODEC.journal(recorder, out).setFlushInterval(10);
        for (int tick = 0; tick < 35; tick++) {
            assertEquals(tick / 10 * 10, recovered().length());
            Tally.play(recorder, 1);
        }
        RecordingCodec.Header header = Tally.CODEC.readHeader(new ByteArrayInputStream(out.toByteArray()));
        assertEquals(List.of(30L, false), List.of(header.length(), header.isComplete()));
    }

    @Test
    void syncWritesAllSoFar() throws IOException {
        Journal journal = Tally.CODEC.journal(recorder, new BufferedOutputStream(out));
        journal.setFlushInterval(10);
        Tally.play(recorder, 4);
        long before = recorder.recording().commandCount();
        recorder.execute(new Tally.Mix(5));
        journal.sync();
        assertEquals(
                List.of(4L, before + 1),
                List.of(recovered().length(), recovered().commandCount()));
        journal.setFlushInterval(1);
        recorder.step();
        assertEquals(
                List.of(5L, before + 1),
                List.of(recovered().length(), recovered().commandCount()));
        assertThrows(IllegalArgumentException.class, () -> journal.setFlushInterval(0));
    }

    @Test
    void aRewindIsInTheFileAtOnceEvenIfAnEarlierListenerThrows() throws IOException {
        recorder.addListener(new TickListener() {
            @Override
            public void onTick(long tick, TickCause cause) {}

            @Override
            public void onJump(long tick) {
                throw new ArithmeticException();
            }
        });
        Tally.CODEC.journal(recorder, new BufferedOutputStream(out));
        Tally.play(recorder, 25);
        assertThrows(ArithmeticException.class, () -> recorder.rewindTo(12));
        assertEquals(12, recovered().length());
        Tally.play(recorder, 20);
        assertEquals(recorder.stop(), recovered());
    }

    @Test
    void aListenerMaySyncEvenWhileARewindRunsTicksAgain() throws IOException {
        List<Journal> journals = new ArrayList<>();
        recorder.addListener((tick, cause) -> assertDoesNotThrow(journals.get(0)::sync));
        journals.add(Tally.CODEC.journal(recorder, out));
        Tally.play(recorder, 25);
        recorder.rewindTo(7);
        Tally.play(recorder, 5);
        assertEquals(12, recovered().length());
        assertEquals(recorder.stop(), recovered());
    }

    @Test
    void cutAtEveryByteItGivesWholeTicksOrNothing() throws IOException {
        Tally.CODEC.journal(recorder, out).setFlushInterval(3);
        int head = out.size();
        Tally.play(recorder, 20);
        Recording<Tally> whole = recorder.stop();
        byte[] file = out.toByteArray();
        Set<Long> lengths = new TreeSet<>();
        for (int size = 0; size < file.length; size++) {
            byte[] cut = Arrays.copyOf(file, size);
            assertThrows(RecordingFormatException.class, () -> Samples.read(Tally.CODEC, cut));
            if (size >= head) {
                Recording<Tally> part = Tally.CODEC.recover(new ByteArrayInputStream(cut));
                Tally straight = new Tally();
                Replayer.open(whole, straight).seek(part.length());
                assertEquals(straight.total, totalOf(part, Verdict.INCOMPLETE));
                lengths.add(part.length());
            }
        }
        assertEquals(Set.of(0L, 3L, 6L, 9L, 12L, 15L, 18L, 20L), lengths);
    }

    @Test
    void theZerosThatALossOfPowerLeavesAreDropped() throws IOException {
        Tally.CODEC.journal(recorder, out);
        Tally.play(recorder, 20);
        out.write(new byte[4096]);
        assertEquals(20, recovered().length());
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> Samples.read(Tally.CODEC, out.toByteArray())),
                "damaged",
                "recover gives the ticks before 20");
    }

    @Test
    @Tag("slow")
    void aKilledProcessLosesNothing() throws Exception {
        Path path = folder.resolve("killed.retick");
        Process child = ChildJvm.start(Tally.class, "-Xmx64m", path.toString());
        try (BufferedReader ticks = child.inputReader()) {
            child.getOutputStream().write(new byte[1237]);
            child.getOutputStream().flush();
            for (int tick = 1; tick <= 1237; tick++) {
                assertEquals(String.valueOf(tick), ticks.readLine());
            }
        } finally {
            assertTrue(child.destroyForcibly().waitFor(60, TimeUnit.SECONDS));
        }
        assertThrows(RecordingFormatException.class, () -> Tally.CODEC.read(path));
        Recording<Tally> rest = Tally.CODEC.recover(path);
        assertEquals(1237, rest.length());
        assertEquals(123, FrozenRecording.of(rest).contents().checksums().size());
        totalOf(rest, Verdict.INCOMPLETE);
    }

    @Test
    void aFullDiskIsReportedAndTheGameGoesOn() throws IOException {
        Journal journal = Tally.CODEC.journal(recorder, diskOf(300));
        Tally.play(recorder, 100);
        Samples.assertSays(journal.failure(), "the journal stopped at tick", "No space left");
        Samples.assertSays(assertThrows(IOException.class, journal::sync), "No space left");
        Samples.assertSays(assertThrows(IOException.class, journal::close), "No space left");
        assertEquals(100, recorder.stop().length());
        totalOf(recorder.stop(), Verdict.VERIFIED);
        assertTrue(recovered().length() > 0);
        totalOf(recovered(), Verdict.INCOMPLETE);
    }

    @Test
    void aDiskThatIsFullFromTheStartFailsAtOnce() {
        assertThrows(IOException.class, () -> Tally.CODEC.journal(recorder, diskOf(30)));
        Tally.play(recorder, 20);
        assertEquals(30, out.size());
    }

    @Test
    void aCommandThatCannotBeSavedIsRefusedBeforeItRuns() throws IOException {
        Journal journal = Tally.CODEC.journal(recorder, out);
        Tally.play(recorder, 12);
        ICommand<Tally> lambda = tally -> fail("it ran");
        for (ICommand<Tally> command : List.of(lambda, Macro.of(new Tally.Mix(1), lambda))) {
            Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> recorder.execute(command)), "lambda");
        }
        Tally.play(recorder, 12);

        assertNull(journal.failure());
        assertEquals(recorder.stop(), recovered());
        totalOf(recovered(), Verdict.VERIFIED);
    }

    @Test
    void aTakeThatEndsInAnExceptionIsFinishedAsIncomplete() throws IOException {
        Tally.CODEC.journal(recorder, out);
        Tally.play(recorder, 14);
        recorder.execute(new Tally.Mix(1));
        assertThrows(ArithmeticException.class, () -> recorder.execute(new Tally.Mix(0)));
        assertEquals(recorder.stop(), Samples.read(Tally.CODEC, out.toByteArray()));
        assertFalse(recovered().isComplete());
    }

    @Test
    void closedEarlyItKeepsItsTicksAndHearsNoMore() throws IOException {
        Journal journal = Tally.CODEC.journal(recorder, out);
        Tally.play(recorder, 14);
        journal.close();
        Tally.play(recorder, 14);
        recorder.rewindTo(2);
        recorder.stop();
        journal.close();
        Recording<Tally> read = Samples.read(Tally.CODEC, out.toByteArray());
        assertEquals(List.of(14L, false), List.of(read.length(), read.isComplete()));
    }

    @Test
    void itKeepsWhatARecorderOfAMaximumLengthDrops() throws IOException {
        Recorder<Tally> unlimited = Tally.start();
        recorder.setMaxLength(1);
        Tally.CODEC.journal(recorder, out);
        Tally.play(recorder, 55);
        Tally.play(unlimited, 55);
        assertEquals(1, recorder.stop().length());
        assertEquals(unlimited.stop(), recovered());
    }

    @Test
    void itStartsWithTheHistoryOfAClipThatIsTakenOver() throws IOException {
        Tally.play(recorder, 60);
        Tally world = new Tally();
        Replayer<Tally> replayer = Replayer.open(recorder.clip(23, 50), world);
        replayer.seek(41);
        Recorder<Tally> resumed = replayer.takeOver();
        Tally.CODEC.journal(resumed, out);
        assertEquals(
                List.of(23L, 41L), List.of(recovered().startTick(), recovered().endTick()));
        resumed.rewindTo(30);
        Tally.play(resumed, 5);
        assertEquals(Samples.commands(resumed.stop()), Samples.commands(recovered()));
        assertEquals(world.total, totalOf(recovered(), Verdict.VERIFIED));
    }

    @Test
    void theJournalOfTheLastCrashIsNeverOverwritten() throws IOException {
        Path path = Files.writeString(folder.resolve("game.retick"), "evidence");
        Samples.assertSays(
                assertThrows(FileAlreadyExistsException.class, () -> Tally.CODEC.journal(recorder, path)),
                "recover it");
        assertEquals("evidence", Files.readString(path));
    }

    @Test
    void aStoppedRecorderIsRefusedAndLeavesNoFile() {
        recorder.stop();
        Path path = folder.resolve("game.retick");
        assertThrows(IllegalStateException.class, () -> Tally.CODEC.journal(recorder, path));
        assertFalse(Files.exists(path));
    }

    private OutputStream diskOf(int capacity) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                if (out.size() == capacity) {
                    throw new IOException("No space left on device");
                }
                out.write(value);
            }
        };
    }
}
