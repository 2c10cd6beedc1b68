package io.github.retick.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Terrain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordingFileTest {
    @TempDir
    Path folder;

    private Path save(byte[] bytes) throws IOException {
        return Files.write(Files.createTempFile(folder, "", ""), bytes);
    }

    private static List<RecordingFile.Command> commands(RecordingFile file) throws IOException {
        List<RecordingFile.Command> commands = new ArrayList<>();
        file.forEachCommand(commands::add);
        return commands;
    }

    private static byte[] json(RecordingFile file) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        file.writeJson(out);
        return out.toByteArray();
    }

    /** Of a file that may break off. */
    static <T> void assertAsTheCodecReadsIt(RecordingCodec<T> codec, Path path) throws IOException {
        Recording<T> recording = codec.recover(path);
        RecordingFile file = RecordingFile.recover(path);
        assertEquals(recording, Samples.read(codec, json(file)));
        assertEquals(
                List.of(recording.info(), recording.endTick(), recording.markers(), recording.commandCount()),
                List.of(file.header().info(), file.header().endTick(), file.markers(), (long)
                        commands(file).size()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "recording-v1.json",
                "recording-v1.retick",
                "columns-v1.retick",
                "journal-v1.retick",
                "realm-v1.json",
                "realm-v1.retick",
                "realm-v2.json",
                "realm-v2.retick",
                "realm-journal-v2.retick",
                "terrain-v2.json",
                "terrain-v2.retick",
                "terrain-journal-v2.retick"
            })
    void aGoldenFileBecomesJsonThatItsGameReadsBackEqual(String name) throws IOException {
        Path path = save(Samples.resource(name));
        RecordingCodec<?> codec = name.startsWith("realm")
                ? Realm.CODEC
                : name.startsWith("terrain") ? Terrain.CODEC : name.startsWith("journal") ? Tally.CODEC : Samples.CODEC;

        assertAsTheCodecReadsIt(codec, path);
        assertEquals(name.contains("journal"), RecordingFile.read(path).isJournal());
        assertEquals(
                Optional.empty(),
                RecordingFile.read(path).compare(RecordingFile.read(save(json(RecordingFile.read(path))))));
    }

    @Test
    void bothFormatsSpellCommandsAlike() throws IOException {
        for (Recording<Object> recording : List.of(
                Samples.golden(),
                Samples.columns(),
                Samples.of(
                        new Samples.Mixed(
                                true,
                                (byte) 1,
                                (short) 2,
                                3,
                                4,
                                2.0E-3f,
                                2e23,
                                null,
                                "\uD83D é \uD83D\uDE00 \n \u007f" + "\uD83D\uDE00".repeat(9000)),
                        new Samples.Scalars(true, (byte) 1, (short) 2, 3, 4, Float.NaN, 2e23, null)))) {
            Path binary = save(Format.BINARY.write(recording));
            assertEquals(
                    commands(RecordingFile.read(save(Format.JSON.write(recording)))),
                    commands(RecordingFile.read(binary)));
            assertAsTheCodecReadsIt(Samples.CODEC, binary);
        }
    }

    @Test
    void aFailureIsSpeltToo() throws IOException {
        RecordingFile file = RecordingFile.read(save(Samples.resource("terrain-v2.retick")));

        assertEquals(
                "java.lang.ArithmeticException: / by zero",
                file.failure().orElseThrow().description());
        assertEquals(
                "[tick 30, player 0: dig {\"depth\":2}, tick 30, player 1: dig {\"depth\":0}]",
                file.failedCommands().toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"journal-v1.retick", "terrain-journal-v2.retick", "terrain-v2.json"})
    void aFileThatBreaksOffIsRefusedOrRecovered(String name) throws IOException {
        byte[] whole = Samples.resource(name);
        for (int length = whole.length - 3; length > whole.length * 0.4; length -= 23) {
            Path path = save(Arrays.copyOf(whole, length));
            assertThrows(RecordingFormatException.class, () -> RecordingFile.read(path));
            RecordingCodec<?> codec = name.startsWith("journal") ? Tally.CODEC : Terrain.CODEC;
            assertAsTheCodecReadsIt(codec, path);
        }
    }

    @Test
    void aJournalThatGoesOnStaysAsItWasOpened() throws IOException {
        Recorder<Tally> recorder = Tally.start();
        Tally.CODEC.journal(recorder, folder.resolve("live"));
        Tally.play(recorder, 40);
        RecordingFile file = RecordingFile.recover(folder.resolve("live"));
        List<RecordingFile.Command> then = commands(file);
        recorder.rewindTo(5);
        Tally.play(recorder, 80);

        assertEquals(then, commands(file));
        recorder.stop();
        Samples.assertSays(assertThrows(IOException.class, () -> commands(file)), "has changed since it was opened");
    }

    @ParameterizedTest
    @EnumSource
    void manyCommandsNeedLittleMemoryAndTheirFirstDifferenceIsFound(Format format) throws IOException {
        List<RecordingFile> files = new ArrayList<>();
        for (int odd : new int[] {150_000, 150_001}) {
            Recorder<Tally> recorder = Tally.start();
            recorder.setChecksumInterval(0);
            for (int tick = 0; tick < 400_000; tick++) {
                recorder.execute(new Tally.Mix(tick == odd ? 1 : 2));
                recorder.step();
            }
            files.add(RecordingFile.read(
                    save(format.write(Tally.CODEC, recorder.stop())),
                    ReadLimits.defaults().withMaxMemory(12 << 20)));
        }

        assertEquals(
                "tick 150000: mix {\"value\":1} by player 0, then mix {\"value\":2} by player 0",
                files.get(0).compare(files.get(1)).orElseThrow().toString());
    }

    @Test
    void anActionsOwnExceptionIsNotBlamedOnTheFile() throws IOException {
        RecordingFile file = RecordingFile.read(save(Samples.resource("recording-v1.json")));
        RuntimeException own = new IllegalArgumentException();

        assertSame(
                own,
                assertThrows(
                        RuntimeException.class,
                        () -> file.forEachCommand(command -> {
                            throw own;
                        })));
    }

    @Test
    void commandsOutOfOrderAreRefused() throws IOException {
        Path path = save(new String(Samples.resource("terrain-v2.json"), UTF_8)
                .replace("\"tick\":13,", "\"tick\":9,")
                .getBytes(UTF_8));
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> RecordingFile.read(path)), "out of order");
    }
}
