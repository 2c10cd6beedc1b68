package io.github.retick.format.golden;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.RecordingFile;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.state.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Retick 0.2.0 wrote these files of a game that keeps linked sets and maps, which it spelt as hashed ones are today. */
class CaravanGoldenTest {
    @ParameterizedTest
    @ValueSource(strings = {"caravan-captured-v2.json", "caravan-v2.json"})
    void itVerifiesAsItIsAndOnceItIsWrittenAgain(String name, @TempDir Path folder) throws IOException {
        Path old = folder.resolve("old");
        Files.copy(CaravanGoldenTest.class.getResourceAsStream(name), old);
        Recording<Caravan> recording = Caravan.CODEC.read(old);
        Path again = folder.resolve("again");
        Caravan.CODEC.writeBinary(recording, again);
        ByteArrayOutputStream converted = new ByteArrayOutputStream();
        RecordingFile.read(old).writeJson(converted);

        assertVerifies(name, recording);
        assertVerifies(name, Caravan.CODEC.read(again));
        assertVerifies(name, Caravan.CODEC.read(new ByteArrayInputStream(converted.toByteArray())));
        assertEquals(Optional.empty(), RecordingFile.read(old).compare(RecordingFile.read(again)));
    }

    @Test
    void aRewriteGivesItASchema(@TempDir Path folder) throws IOException {
        String name = "caravan-captured-v2.json";
        Recording<Caravan> old = Caravan.CODEC.read(CaravanGoldenTest.class.getResourceAsStream(name));
        Path file = folder.resolve("rewritten");
        Caravan.CODEC.writeBinary(Recorder.rewrite(old, new Caravan(true)), file);
        Recording<Caravan> rewritten = Caravan.CODEC.read(file);

        assertTrue(FrozenRecording.of(old).contents().schema().isEmpty());
        assertFalse(FrozenRecording.of(rewritten).contents().schema().isEmpty());
        assertEquals(old.info(), rewritten.info());
        assertEquals(old.commandCount(), rewritten.commandCount());
        assertVerifies(name, rewritten);
        Caravan atStart = new Caravan(true);
        Replayer.open(old, atStart);
        assertEquals(
                Snapshot.of(atStart.state()).values(),
                RecordingFile.read(file).state(old.startTick()).values());
    }

    private static void assertVerifies(String name, Recording<Caravan> recording) {
        Replayer<Caravan> replayer = Replayer.open(recording, new Caravan(name.contains("captured")));
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
        replayer.seek(70);
        assertEquals(Verdict.VERIFIED, replayer.playToEnd());
    }
}
