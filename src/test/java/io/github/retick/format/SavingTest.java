package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Paths and streams. */
class SavingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void aSaveThatFailsLeavesTheOldFileAndNoOther(Format format) throws IOException {
        Path path = folder.resolve("lap");
        format.save(Samples.CODEC, Samples.of(), path);
        format.save(Samples.CODEC, Samples.golden(), path);
        byte[] good = Files.readAllBytes(path);
        Recording<Object> bad = Samples.of(new Samples.Turn(1), new Samples.Turn(2), new MappingTest.Positive(3));
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> format.save(Samples.CODEC, bad, path)),
                "the command at tick 2",
                "not registered");
        assertArrayEquals(good, Files.readAllBytes(path));
        assertEquals(List.of("lap"), List.of(folder.toFile().list()));
        assertEquals(Samples.golden(), Samples.CODEC.read(path));
    }

    @Test
    void aSaveToNoPlaceSaysWhy() {
        Samples.assertSays(
                assertThrows(IOException.class, () -> Samples.CODEC.writeJson(Samples.of(), folder.resolve("no/lap"))),
                "folder does not exist");
        Samples.assertSays(
                assertThrows(IOException.class, () -> Samples.CODEC.writeJson(Samples.of(), folder)),
                "not a plain file");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aSaveKeepsALinkAndThePermissionsAndAnotherSavesDraft() throws IOException {
        Path real = Files.createFile(folder.resolve("real"));
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), real);
        Path draft = Files.writeString(folder.resolve(".saving-0.tmp"), "other");
        Samples.CODEC.writeJson(Samples.golden(), link);
        assertEquals(Samples.golden(), Samples.CODEC.read(real));
        assertEquals("rw-r-----", PosixFilePermissions.toString(Files.getPosixFilePermissions(real)));
        assertEquals("other", Files.readString(draft));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aReadOnlyFileIsNotReplaced() throws IOException {
        Path kept = Files.writeString(folder.resolve("kept"), "mine");
        Files.setPosixFilePermissions(kept, PosixFilePermissions.fromString("r--r--r--"));
        Samples.assertSays(
                assertThrows(AccessDeniedException.class, () -> Samples.CODEC.writeJson(Samples.golden(), kept)),
                "read-only");
        assertEquals("mine", Files.readString(kept));
        assertEquals(List.of("kept"), List.of(folder.toFile().list()));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkToAFileThatIsNotThereYetIsFollowed() throws IOException {
        Files.createDirectory(folder.resolve("cloud"));
        Files.createSymbolicLink(folder.resolve("middle"), Path.of("cloud/lap"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("middle"));
        Samples.CODEC.writeBinary(Samples.golden(), link);
        assertEquals(Samples.golden(), Samples.CODEC.read(folder.resolve("cloud/lap")));
        Files.delete(folder.resolve("cloud/lap"));
        Recorder<Tally> recorder = Tally.start();
        Tally.CODEC.journal(recorder, link);
        assertEquals(recorder.stop(), Tally.CODEC.read(folder.resolve("cloud/lap")));
        assertTrue(Files.isSymbolicLink(link));
        Path circle = Files.createSymbolicLink(folder.resolve("circle"), Path.of("circle"));
        Samples.assertSays(
                assertThrows(IOException.class, () -> Samples.CODEC.writeJson(Samples.of(), circle)), "in a circle");
    }

    @ParameterizedTest
    @EnumSource
    void aSaveWorksOnAThreadThatIsInterruptedAgainAndAgain(Format format) throws Exception {
        Path path = folder.resolve("lap");
        // The limit is near, so each save is read back too.
        RecordingCodec<Object> codec = Samples.builder()
                .limits(ReadLimits.defaults().withMaxMemory(50_000))
                .build();
        FutureTask<Boolean> saves = new FutureTask<>(() -> {
            for (int save = 0; save < 10; save++) {
                Thread.currentThread().interrupt();
                format.save(codec, Samples.golden(), path);
            }
            return Thread.currentThread().isInterrupted();
        });
        Thread game = new Thread(saves);
        game.start();
        while (!saves.isDone()) {
            game.interrupt();
            game.join(3);
        }

        assertTrue(saves.get());
        assertEquals(Samples.golden(), codec.read(path));
    }

    @Test
    void aJournalSyncsOnAThreadThatHasBeenInterrupted() throws IOException {
        Recorder<Tally> recorder = Tally.start();
        Journal journal = Tally.CODEC.journal(recorder, folder.resolve("live"));
        Tally.play(recorder, 3);
        Thread.currentThread().interrupt();
        try {
            journal.sync();
        } finally {
            assertTrue(Thread.interrupted());
        }
        assertEquals(recorder.stop(), Tally.CODEC.read(folder.resolve("live")));
    }

    @ParameterizedTest
    @EnumSource
    void streamsAreFlushedAndLeftOpenAndTheirFailuresAreTheirOwn(Format format) throws IOException {
        Path path = folder.resolve("lap");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(path));
                InputStream in = Files.newInputStream(path)) {
            if (format == Format.JSON) {
                Samples.CODEC.writeJson(Samples.golden(), out);
            } else {
                Samples.CODEC.writeBinary(Samples.golden(), out);
            }
            assertEquals(Samples.golden(), Samples.CODEC.read(in));
            assertEquals(-1, in.read());
            out.write(0);
        }
        InputStream closed = Files.newInputStream(path);
        closed.close();
        byte[] file = format.write(Samples.golden());
        InputStream failing = new SequenceInputStream(new ByteArrayInputStream(file, 0, file.length - 50), closed);
        assertThrows(ClosedChannelException.class, () -> Samples.CODEC.recover(failing));
    }
}
