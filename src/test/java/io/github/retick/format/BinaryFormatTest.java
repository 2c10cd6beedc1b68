package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.SharedData;
import io.github.retick.format.internal.FileKind;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.MutableRecording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BinaryFormatTest {
    record Tic(int forward, int strafe, int turn, int buttons) implements Samples.Data {}

    @Test
    void cutAtAnyByteItIsAnError() throws IOException {
        byte[] file = Format.BINARY.write(Samples.golden());
        for (int size = 1; size < file.length; size++) {
            Samples.assertSays(refusal(Arrays.copyOf(file, size)), "cut short");
        }
    }

    @Test
    @Tag("slow")
    void withAnyOneByteChangedToAnyValueItIsAnError() throws IOException {
        byte[] file = Format.BINARY.write(Samples.of(new Samples.Turn(1), new Samples.Turn(2)));
        for (int at = 0; at < file.length; at++) {
            for (int flip = 1; flip < 256; flip++) {
                byte[] changed = file.clone();
                changed[at] ^= (byte) flip;
                refusal(changed);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"recording-v1.retick", "journal-v1.retick"})
    @Tag("slow")
    void withAnyOneBitChangedAFileWithEveryPartIsAnError(String name) throws IOException {
        byte[] file = Samples.resource(name);
        RecordingCodec<?> codec = name.startsWith("journal") ? Tally.CODEC : Samples.CODEC;
        for (int bit = 0; bit < 8 * file.length; bit++) {
            byte[] changed = file.clone();
            changed[bit / 8] ^= (byte) (1 << bit % 8);
            assertThrows(RecordingFormatException.class, () -> Samples.read(codec, changed));
        }
    }

    @Test
    void theDoomDemosAreSmallerThanXzMakesThem() throws IOException {
        RecordingCodec<Object> codec =
                RecordingCodec.builder().command("tic", Tic.class).build();
        int total = 0;
        for (String name : List.of("demo1_p1", "demo2_p1", "demo3_p2")) {
            byte[] demo = Files.readAllBytes(SharedData.path("doom/" + name + ".lmp"));
            int players = demo[9] + demo[10] + demo[11] + demo[12];
            MutableRecording<Object> contents = new MutableRecording<>();
            for (int i = 0, at = 13; demo[at] != (byte) 0x80; i++, at += 4) {
                contents.addCommand(
                        i / players, i % players, new Tic(demo[at], demo[at + 1], demo[at + 2], demo[at + 3] & 0xFF));
            }
            Recording<Object> recording = contents.freeze(
                    RecordingInfo.of("doom", "1.9", 35, 0), contents.commands().lastTick() + 1, null, true);
            byte[] file = Format.BINARY.write(codec, recording);
            assertEquals(recording, Samples.read(codec, file));
            assertEquals(recording, Format.JSON.roundTrip(codec, recording));
            total += file.length;
        }
        assertTrue(total <= 0.75 * (5182 + 17_583 + 2186), total + " bytes, against gzip -9");
        assertTrue(total < 4068 + 11_520 + 1884, total + " bytes, against xz");
    }

    @Test
    void aLongRecordingSpansBlocksAndItsCutFileGivesWholeTicks() throws IOException {
        MutableRecording<Object> contents = new MutableRecording<>();
        Random random = new Random(1);
        for (int i = 0; i < 70_000; i++) {
            contents.addCommand(i / 3, i % 3, new Samples.Turn(i % 3 == 0 ? random.nextInt() : i));
            if (i % 3 == 0) {
                contents.addChecksum(i / 3, random.nextInt());
                contents.addMarker(i / 3, "m");
            }
        }
        Recording<Object> recording = contents.freeze(Samples.INFO, 30_000, 5, true);
        byte[] file = Format.BINARY.write(recording);
        assertEquals(recording, Samples.read(Samples.CODEC, file));
        Recording<Object> part = Samples.CODEC.recover(new ByteArrayInputStream(file, 0, file.length * 3 / 4));
        assertEquals(
                List.of(10_922L, 3 * 10_922L, false), List.of(part.length(), part.commandCount(), part.isComplete()));
    }

    @Test
    void heldInputCostsAlmostNothingAndIsReadAsOneObject() throws IOException {
        MutableRecording<Object> contents = new MutableRecording<>();
        for (int i = 0; i < 30_000; i++) {
            contents.addCommand(i / 2, i % 2, i % 2 == 0 ? new Samples.Turn(7) : Samples.Gear.HIGH);
        }
        byte[] file = Format.BINARY.write(contents.freeze(Samples.INFO, 15_000, null, true));
        assertTrue(file.length < 220, file.length + " bytes");
        List<Object> commands = Samples.commands(Samples.read(Samples.CODEC, file));
        assertSame(commands.get(0), commands.get(29_998));
    }

    @Test
    void mapsWithEverNewKeysAndVeryWideOnesComeBack() throws IOException {
        MutableRecording<Object> contents = new MutableRecording<>();
        Map<String, Long> wide = new LinkedHashMap<>();
        for (int i = 0; i < 1100; i++) {
            contents.addCommand(i, 0, new Samples.Build("", null, null, null, Map.of("key" + i, 1L)));
            wide.put("key" + i, (long) i);
        }
        contents.addCommand(1100, 0, new Samples.Build("", null, null, null, wide));
        Recording<Object> recording = contents.freeze(Samples.INFO, 1100, null, false);
        assertEquals(recording, Format.BINARY.roundTrip(Samples.CODEC, recording));
    }

    @Test
    void anUnknownChunkIsSkippedOnlyIfItSaysThatItMayBe() throws IOException {
        assertEquals(
                3,
                Samples.read(
                                Samples.CODEC,
                                new Forgery().chunk("note", "hi").play(3).done())
                        .length());
        Samples.assertSays(refusal(new Forgery().chunk("NOTE", "hi").play(3).done()), "found NOTE", "newer build");
    }

    @Test
    void aNewerVersionOrAnotherKindIsNamed() throws IOException {
        Samples.assertSays(refusal(new Forgery(new FileKind("recording", 4)).done()), "version 4", "up to version 3");
        Samples.assertSays(
                refusal(new Forgery(new FileKind("track", 1)).done()), "\"retick-track\", not \"retick-recording\"");
    }

    @Test
    void aFileThatWasTransferredAsTextOrAppendedToIsRefused() throws IOException {
        byte[] file = Format.BINARY.write(Samples.golden());
        String latin = new String(file, StandardCharsets.ISO_8859_1);
        Samples.assertSays(
                refusal(latin.replace("\r\n", "\n").getBytes(StandardCharsets.ISO_8859_1)), "transfer as text");
        Samples.assertSays(refusal(Arrays.copyOf(file, file.length + 1)), "data after the last chunk");
    }

    /**
     * Each is a block of one shape and one stream; the numbers are its player, shape and size, and then its columns.
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            turn | {"amount":"int"}   | 1 0 1  0 0  0 0  0 2        | a player must be from 0 to 0
            turn | {"amount":"int"}   | 0 1 1  0 0  0 0  0 2        | the number of a shape
            turn | {"amount":"int"}   | 0 0 32769                   | the size of a stream
            turn | {"amount":"int"}   | 0 0 1  0 8  0 0  0 2        | lies outside its chunk
            turn | {"amount":"int"}   | 0 0 1  0 1  0 0  0 2        | lies outside its chunk
            turn | {"amount":"int"}   | 0 0 2  0 0 0  0 2 0  0 2 2  | is in no stream
            turn | {"amount":"int"}   | 0 0 1  0 0  0 0  0          | the contents end too early
            turn | {"amount":"int"}   | 0 0 1  0 0  0 0  0 2 9      | the number of a call must be from 0 to 0
            turn | {"amount":"int"}   | 0 0 1  36 0                 | a column's layout
            turn | {"amount":"int"}   | 0 0 3  1 2 1 1 0 0          | the length of a run
            turn | {"amount":"int"}   | 0 0 3  1 2 3 0 0 0          | the length of a run
            turn | {"amount":"int"}   | 0 0 1  0 2  0 0  0 4294967296 | "turn" at tick 1: expected a whole number
            turn | {"amount":"bool"}  | 0 0 1  0 0  0 0  0 4        | out of its range
            turn | {"amount":"json"}  | 0 0 1  0 0  0 0  1 1 49 0 2 | out of its range
            turn | {"amount":"json"}  | 0 0 1  0 0  0 0  1 2 49 125 0 0 | not valid JSON
            turn | {"amount":"text"}  | 0 0 1                       | the kind of a column
            turn | {"amount":["int"]} | 0 0 1                       | the kind of a column
            turn | {"amount":"int","amount":"int"} | 0 0 1  0 0  0 0  0 2  0 2 | given twice
            turn | {}                 | 0 0 1  0 0  0 0             | "amount" is missing
            turn | "int"              | 0 0 1  0 0  0 0  0 2        | expected an object
            gear | "json"             | 0 0 1  0 4  0 0  1 3 34 65 34 0 0 | "gear" at tick 2: expected one of HIGH, LOW
            spin | {}                 | 0 0 1  0 4  0 0             | unknown command "spin" at tick 2
            """)
    void anIntactChunkThatMakesNoSenseIsRefused(String name, String shape, String numbers, String problem)
            throws IOException {
        long[] stream =
                Stream.of(numbers.split(" +")).mapToLong(Long::parseLong).toArray();
        byte[] file = new Forgery()
                .chunk("PLAY", 3, 1, 0, 0, 1, name, shape, 1, stream)
                .done();
        Samples.assertSays(refusal(file), problem, "in the chunk at byte");
        assertThrows(RecordingFormatException.class, () -> Samples.CODEC.recover(new ByteArrayInputStream(file)));
    }

    @Test
    void ticksNeverGoBackExceptByARewind() throws IOException {
        Samples.assertSays(refusal(new Forgery().play(5).play(4).done()), "must be from 5");
        Samples.assertSays(refusal(new Forgery().play(5).chunk("BACK", 6).done()), "the tick of a rewind");
        assertEquals(
                4,
                Samples.read(
                                Samples.CODEC,
                                new Forgery().play(5).chunk("BACK", 2).play(4).done())
                        .length());
    }

    private static RecordingFormatException refusal(byte[] file) {
        return assertThrows(RecordingFormatException.class, () -> Samples.read(Samples.CODEC, file));
    }
}
