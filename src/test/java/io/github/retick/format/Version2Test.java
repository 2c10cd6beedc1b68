package io.github.retick.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Terrain;
import io.github.retick.replay.Verdict;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.sim.TickRate;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seek points and failures in files. The golden ones must load for ever, so never change them. */
class Version2Test {
    /** What the golden files hold. Never change it. */
    static Recording<Terrain> golden(OutputStream journal) throws IOException {
        Recorder<Terrain> recorder = Recorder.start(new Terrain(1200), Terrain.INFO);
        Terrain.CODEC.journal(recorder, journal).setFlushInterval(5);
        recorder.setSeekPointInterval(4);
        Terrain.play(recorder, 22);
        recorder.rewindTo(10);
        recorder.execute(new Terrain.Storm());
        recorder.mark("storm");
        Terrain.play(recorder, 30);
        recorder.execute(new Terrain.Dig(2));
        assertThrows(ArithmeticException.class, () -> recorder.execute(1, new Terrain.Dig(0)));
        return recorder.stop();
    }

    @ParameterizedTest
    @ValueSource(strings = {"terrain-v2.json", "terrain-v2.retick", "terrain-journal-v2.retick"})
    void aGoldenFileLoadsSeeksAndThrowsAgain(String name) throws IOException {
        Recording<Terrain> recording = Samples.read(Terrain.CODEC, Samples.resource(name));
        Terrain world = new Terrain(4);
        Replayer<Terrain> replayer = Replayer.open(recording, world);

        assertEquals(golden(OutputStream.nullOutputStream()), recording);
        replayer.seek(27);
        assertEquals(3, world.steps);
        replayer.seek(0);
        assertThrows(ArithmeticException.class, replayer::playToFailure);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatIsCutAnywhereGivesWholeTicksOrIsRefused(Format format) throws IOException {
        byte[] file = format.write(Terrain.CODEC, golden(OutputStream.nullOutputStream()));
        int recovered = 0;
        for (int length = 0; length < file.length; length += 7) {
            try {
                Recording<Terrain> part = Terrain.CODEC.recover(new ByteArrayInputStream(file, 0, length));
                Replayer<Terrain> replayer = Replayer.open(part, new Terrain(4));
                replayer.seek(27);
                assertEquals(Verdict.INCOMPLETE, replayer.playToEnd());
                recovered++;
            } catch (RecordingFormatException beforeTheState) {
                assertEquals(0, recovered, beforeTheState.getMessage());
            }
        }
        assertTrue(recovered > 100);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"tick":8,"base":4  | {"tick":8,"base":5     | its base, tick 5, is neither the origin nor an earlier seek point
            {"tick":8,"base":4  | {"tick":9,"base":4     | the seek point of tick 9: that tick has no checksum
            {"tick":8,"base":4  | {"tick":4,"base":0     | the seek point of tick 4
            {"tick":8,"base":4  | {"tick":31,"base":4    | tick 31 lies outside the recording
            "base":4,"data":"   | "base":4,"data":"AAAA  | the seek point of tick 8
            "base":null,"data":" | "base":null,"data":"AAAA | a multiple of 4 bytes
            "failure": {"tick":30 | "failure": {"tick":29 | from 30 to
            "failure": {"tick":30 | "failure": {"tick":5000031 | withMaxLeadIn
            "complete": false   | "complete": true       | failure
            "version": 2        | "version": 1           | unknown field "failure"
            """)
    void whatIsAtOddsIsRefused(String good, String bad, String problem) throws IOException {
        String json = new String(Samples.resource("terrain-v2.json"), UTF_8);
        assertTrue(json.contains(good));
        byte[] file = json.replace(good, bad).getBytes(UTF_8);
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> Samples.read(Terrain.CODEC, file)), problem);
    }

    @ParameterizedTest
    @EnumSource
    void aLongLeadInIsRefusedAndTheHeaderShowsIt(Format format) throws IOException {
        MutableRecording<Terrain> contents = new MutableRecording<>();
        contents.setOrigin(0, new byte[8]);
        contents.setStart(50_000_000);
        byte[] file = format.write(
                writer(ReadLimits.defaults().withMaxLeadIn(50_000_000)),
                contents.freeze(Terrain.INFO, 50_000_000, null, true));

        assertEquals(
                50_000_000,
                Terrain.CODEC.readHeader(new ByteArrayInputStream(file)).leadIn());
        assertRefusedUnless(file, ReadLimits.defaults().withMaxLeadIn(50_000_000), "withMaxLeadIn");
    }

    @ParameterizedTest
    @EnumSource
    void anAbsurdTickRateIsRefused(Format format) throws IOException {
        RecordingInfo info = RecordingInfo.of("terrain", "1", TickRate.of(Integer.MAX_VALUE, 1), 0);
        byte[] file = format.write(
                writer(ReadLimits.defaults().withMaxTickRate(Integer.MAX_VALUE)),
                Recorder.start(new Terrain(4), info).stop());

        assertRefusedUnless(file, ReadLimits.defaults().withMaxTickRate(Integer.MAX_VALUE), "withMaxTickRate");
    }

    private static RecordingCodec<Terrain> writer(ReadLimits raised) {
        return RecordingCodec.<Terrain>builder().limits(raised).build();
    }

    private static void assertRefusedUnless(byte[] file, ReadLimits raised, String advice) throws IOException {
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> Samples.read(Terrain.CODEC, file)), advice);
        Samples.assertSays(
                assertThrows(
                        RecordingFormatException.class, () -> Terrain.CODEC.recover(new ByteArrayInputStream(file))),
                advice);
        assertEquals(
                "terrain",
                Samples.read(RecordingCodec.builder().limits(raised).build(), file)
                        .info()
                        .game());
    }

    @Test
    void aServerMayAllowNoLeadInAtAll() throws IOException {
        RecordingCodec<Object> strict = RecordingCodec.builder()
                .limits(ReadLimits.defaults().withMaxLeadIn(0))
                .build();
        Samples.assertSays(
                assertThrows(
                        RecordingFormatException.class,
                        () -> Samples.read(strict, Samples.resource("recording-v1.json"))),
                "the limit is 0");
    }
}
