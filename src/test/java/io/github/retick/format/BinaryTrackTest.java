package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.SharedData;
import io.github.retick.format.internal.track.JsonTrackReader;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinaryTrackTest {
    private static final TrackCodec ANY = TrackCodec.builder().build();

    private static byte[] binary(Track track) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ANY.writeBinary(track, new BufferedOutputStream(out));
        return out.toByteArray();
    }

    private static RecordingFormatException refusal(TrackCodec codec, byte[] file) {
        return assertThrows(RecordingFormatException.class, () -> codec.read(new ByteArrayInputStream(file)));
    }

    @Test
    void aVersion1FileLoadsAndSoDoesASavedOne(@TempDir Path folder) throws IOException {
        assertEquals(TrackCodecTest.GOLDEN, ANY.read(new ByteArrayInputStream(Samples.resource("track-v1.retick"))));
        ANY.writeBinary(TrackCodecTest.GOLDEN, folder.resolve("ghost"));
        assertEquals(TrackCodecTest.GOLDEN, ANY.read(folder.resolve("ghost")));
    }

    @Test
    void cutAtAnyByteOrWithAnyBitChangedItIsAnError() throws IOException {
        byte[] file = binary(TrackCodecTest.GOLDEN);
        for (int bit = 0; bit < 8 * file.length; bit++) {
            byte[] changed = file.clone();
            changed[bit / 8] ^= (byte) (1 << bit % 8);
            refusal(ANY, changed);
            refusal(ANY, Arrays.copyOf(file, bit / 8));
        }
        Samples.assertSays(refusal(ANY, Arrays.copyOf(file, file.length + 1)), "data after the last chunk");
        Samples.assertSays(refusal(ANY, Format.BINARY.write(Samples.golden())), "not \"retick-track\"");
    }

    @ParameterizedTest
    @CsvSource({"1, 70000", "600, 1000"})
    void aTrackOfSeveralBlocksComesBackBitForBit(int width, int keys) throws IOException {
        Random random = new Random(1);
        Track.Builder builder =
                Track.builder(KeyframeLayout.builder().linear("v", width).build());
        float[] values = new float[width];
        for (long key = 0; key < keys; key++) {
            values[random.nextInt(width)] = Float.intBitsToFloat(random.nextInt() & ~(1 << 23));
            if (key % 1000 == 7) {
                builder.teleport(key << 30, values);
            } else {
                builder.add(key << 30, values);
            }
        }
        byte[] file = binary(builder.build());
        assertEquals(builder.build(), ANY.read(new ByteArrayInputStream(file)));
        Samples.assertSays(
                refusal(
                        TrackCodec.builder()
                                .limits(ReadLimits.defaults().withMaxMemory(1 << 20))
                                .build(),
                        file),
                "withMaxMemory");
    }

    @Test
    void measuredMotionIsSmallerThanItsGzippedJson() throws IOException {
        Track.Builder builder = Track.builder(KeyframeLayout.builder()
                .linear("position", 3)
                .quaternion("rotation")
                .build());
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(SharedData.path("motion/freiburg1_xyz-groundtruth.txt.gz")))) {
            new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> {
                        String[] cells = line.split(" ");
                        float[] pose = new float[7];
                        for (int i = 0; i < pose.length; i++) {
                            pose[i] = Float.parseFloat(cells[i + 1]);
                        }
                        builder.add(Math.round(1000 * Double.parseDouble(cells[0])), pose);
                    });
        }
        ByteArrayOutputStream json = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(json)) {
            ANY.writeJson(builder.build(), out);
        }
        byte[] file = binary(builder.build());
        assertEquals(builder.build(), ANY.read(new ByteArrayInputStream(file)));
        assertTrue(file.length < json.size(), file.length + " bytes against " + json.size());
    }

    @Test
    void aCodecWithALayoutRefusesOthers() throws IOException {
        TrackCodec codec = TrackCodec.builder()
                .layout(KeyframeLayout.builder().degrees("a").build())
                .build();
        Samples.assertSays(refusal(codec, binary(TrackCodecTest.GOLDEN)), "channel 0 of the file");
        assertThrows(
                IllegalArgumentException.class,
                () -> codec.writeBinary(TrackCodecTest.GOLDEN, OutputStream.nullOutputStream()));
    }

    /** The numbers are a block's size, and then its columns. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0                            | the number of keys in a block
            1  0 0  0 4  0 0             | column 1 has a value that is out of its range
            1  0 0  0 0  0 4294967296    | column 2 has a value that is out of its range
            1  0 0  0 0  0 4286578688    | NaN
            1  0 1  0 0  0 0             | -1
            2  0 6 6  0 0 0  0 0 0       | tick 3
            1  0 0  0 0  0 0  9          | 1 bytes too many
            """)
    void anIntactChunkThatMakesNoSenseIsRefused(String numbers, String problem) throws IOException {
        long[] keys = Stream.of(numbers.split(" +")).mapToLong(Long::parseLong).toArray();
        Forgery file = new Forgery(JsonTrackReader.KIND)
                .chunk("HEAD", 0, 1, "x", "linear", 1)
                .chunk("KEYS", (Object) keys)
                .chunk("DONE");
        Samples.assertSays(refusal(ANY, file.unfinished()), problem, "in the chunk at byte");
    }
}
