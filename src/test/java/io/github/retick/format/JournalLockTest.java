package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.ChildJvm;
import io.github.retick.Log;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import io.github.retick.replay.Recorder;
import io.github.retick.undo.Invoker;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Nothing but its own journal writes to the file of a live journal. */
class JournalLockTest {
    @TempDir
    Path folder;

    private final Recorder<Tally> recorder = Tally.start();

    /** Tries to save over a file and to open it as a journal, and prints what came of each. */
    public static void main(String[] args) throws IOException {
        List<Closeable> tries = List.of(
                () -> Tally.CODEC
                        .journalHistory(new Invoker<>(new Tally()), Path.of(args[0]))
                        .close(),
                () -> Tally.CODEC.writeBinary(Tally.start().stop(), Path.of(args[0])));
        for (Closeable attempt : tries) {
            try {
                attempt.close();
                System.out.print("got in. ");
            } catch (FileSystemException inUse) {
                System.out.print("refused. ");
            }
        }
    }

    private static String tryFromAnotherProcess(Path path) throws Exception {
        return ChildJvm.output(ChildJvm.start(JournalLockTest.class, "-XX:TieredStopAtLevel=1", path.toString()));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void noKindOfSaveReplacesItUnderAnyName() throws IOException {
        Path path = folder.resolve("live");
        Journal journal = Tally.CODEC.journal(recorder, path);
        Tally.play(recorder, 5);
        Track track = Track.builder(KeyframeLayout.builder().linear("x", 1).build())
                .add(0, 1)
                .build();

        for (Path name :
                List.of(path, Files.createSymbolicLink(folder.resolve("link"), path), folder.resolve("./live"))) {
            for (Executable save : List.<Executable>of(
                    () -> Tally.CODEC.writeBinary(recorder.recording(), name),
                    () -> Tally.CODEC.writeJson(recorder.recording(), name),
                    () -> Tally.CODEC.writeHistory(new Invoker<>(new Tally()), name),
                    () -> TrackCodec.builder().build().writeBinary(track, name))) {
                Samples.assertSays(assertThrows(FileSystemException.class, save), "a live journal");
            }
        }
        Tally.play(recorder, 5);

        assertNull(journal.failure());
        assertEquals(recorder.stop(), Tally.CODEC.read(path));
        Tally.CODEC.writeJson(recorder.stop(), path);
        assertEquals(Set.of("live", "link"), Set.of(folder.toFile().list()));
    }

    @Test
    @Tag("slow")
    void theLockOutlastsWhateverItsOwnProcessTries(@TempDir Path backup) throws Exception {
        Path path = folder.resolve("edits");
        Invoker<Tally> invoker = new Invoker<>(new Tally());
        Journal journal = Tally.CODEC.journalHistory(invoker, path);
        invoker.execute(new Tally.Mix(1));
        invoker.markSaved();

        assertThrows(FileSystemException.class, () -> Tally.CODEC.journalHistory(new Invoker<>(new Tally()), path));
        assertThrows(FileSystemException.class, () -> Tally.CODEC.writeHistory(invoker, path));
        assertThrows(RecordingFormatException.class, () -> Tally.CODEC.recover(path));
        for (String name : folder.toFile().list()) {
            Files.copy(folder.resolve(name), backup.resolve(name));
        }

        assertEquals("refused. refused. ", tryFromAnotherProcess(path));
        assertEquals("got in. got in. ", tryFromAnotherProcess(backup.resolve("edits")));
        journal.close();
        assertEquals("got in. got in. ", tryFromAnotherProcess(path));
        assertEquals(List.of("edits"), List.of(folder.toFile().list()));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aJournalWhoseFileIsGoneSaysSoAndFreesItsName() throws IOException {
        Path path = folder.resolve("live");
        Journal old = Tally.CODEC.journal(recorder, path);
        Files.delete(path);
        Recorder<Tally> next = Tally.start();
        Tally.CODEC.journal(next, path);

        Log.warnings(
                Journal.class,
                () -> Samples.assertSays(assertThrows(IOException.class, old::sync), "moved, replaced or deleted"));
        assertThrows(FileSystemException.class, () -> Tally.CODEC.writeJson(recorder.stop(), path));
        Tally.play(next, 3);
        assertEquals(next.stop(), Tally.CODEC.read(path));
    }
}
