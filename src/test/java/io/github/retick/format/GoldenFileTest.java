package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.format.internal.ChunkReader;
import io.github.retick.format.internal.FileKind;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.recording.Head;
import io.github.retick.replay.Recording;
import io.github.retick.replay.Replayer;
import io.github.retick.replay.Verdict;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These files were written by version 1 of the formats. They must load for ever, so never change them. */
class GoldenFileTest {
    @ParameterizedTest
    @ValueSource(strings = {"recording-v1.json", "recording-v1.retick"})
    void aVersion1FileLoads(String name) throws IOException {
        assertEquals(Samples.golden(), Samples.read(Samples.CODEC, Samples.resource(name)));
    }

    @Test
    void aVersion1JournalWithARewindLoads() throws IOException {
        Recording<Tally> recording = Samples.read(Tally.CODEC, Samples.resource("journal-v1.retick"));
        assertEquals(Tally.journalled(OutputStream.nullOutputStream()), recording);
        assertEquals(Verdict.VERIFIED, Replayer.open(recording, new Tally()).playToEnd());
    }

    @Test
    void aVersion1FileWithEveryLayoutOfColumnLoads() throws IOException {
        assertEquals(Samples.columns(), Samples.read(Samples.CODEC, Samples.resource("columns-v1.retick")));
    }

    @Test
    void jsonIsWrittenTheSameByteForByte() throws IOException {
        assertArrayEquals(Samples.inTodaysVersion("recording-v1.json"), Format.JSON.write(Samples.golden()));
    }

    /** The chunks once they are unpacked, as a JDK's compressor may change. Version 1 did not state its layout. */
    private static String unpacked(byte[] file, FileKind kind) throws IOException {
        return ChunkReader.read(
                RewindableInput.of(new ByteArrayInputStream(file), ReadLimits.defaults()), kind, chunks -> {
                    StringBuilder all = new StringBuilder();
                    for (String type = ""; !type.equals("DONE"); ) {
                        type = chunks.next("HEAD", "STAT", "PLAY", "BACK", "LAYT", "DONE");
                        if (!type.equals("LAYT")) {
                            all.append(type)
                                    .append(Arrays.toString(chunks.contents().rest()));
                        }
                    }
                    return all.toString();
                });
    }

    @Test
    void binaryFilesHoldTheSameBytesAsTheyDid() throws IOException {
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        Tally.journalled(journal);
        Map<String, byte[]> files = Map.of(
                "recording-v1.retick",
                Format.BINARY.write(Samples.golden()),
                "columns-v1.retick",
                Format.BINARY.write(Samples.columns()),
                "journal-v1.retick",
                journal.toByteArray());
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            byte[] golden = Samples.resource(file.getKey());
            String chunks = unpacked(golden, Head.KIND);
            assertEquals(chunks, unpacked(file.getValue(), Head.KIND));
            // A tiny chunk is stored, which takes up to 4 bytes more, and the journal has 18 for its layout.
            long allowance = 4 * chunks.chars().filter(c -> c == '[').count()
                    + (file.getKey().startsWith("journal") ? 18 : 0);
            assertEquals(golden.length, file.getValue().length, golden.length / 100.0 + allowance);
        }
    }

    @Test
    void binaryConvertsToTheSameJson() throws IOException {
        Recording<Object> binary = Samples.read(Samples.CODEC, Samples.resource("recording-v1.retick"));
        assertArrayEquals(Samples.inTodaysVersion("recording-v1.json"), Format.JSON.write(binary));
    }

    @ParameterizedTest
    @EnumSource
    void theHeaderIsReadAloneByACodecThatKnowsNothingOfTheGame(Format format) throws IOException {
        byte[] file = format.write(Samples.golden());
        RecordingCodec<Object> browser =
                RecordingCodec.builder().game("chess", "9").build();
        RecordingCodec.Header header = browser.readHeader(new ByteArrayInputStream(file, 0, file.length / 3));
        assertEquals(Samples.golden().info(), header.info());
        assertEquals(List.of(12L, 30L, 18L), List.of(header.startTick(), header.endTick(), header.length()));
        assertEquals(4, header.playerCount());
        assertTrue(header.isComplete());
        assertEquals("Header[" + header.info() + ", ticks 12 to 30]", header.toString());
    }
}
