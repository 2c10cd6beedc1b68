package io.github.retick.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrackCodecTest {
    private static final TrackCodec ANY = TrackCodec.builder().build();
    static final Track GOLDEN = Track.builder(KeyframeLayout.builder()
                    .linear("position", 2)
                    .smooth("camera", 1)
                    .degrees("heading")
                    .radians("lean")
                    .quaternion("rotation")
                    .stepped("gear", 1)
                    .build())
            .add(0, 0, -0f, 1.5f, 350, 0.1f, 0, 0, 0, 1, 1)
            .add(5, 1e-10f, Float.MAX_VALUE, 2.5f, 10, -0.1f, 0.6f, 0, 0, 0.8f, 2)
            .teleport(10, 100, 1f / 3, 3.5f, 20, 3, 0.5f, 0.5f, 0.5f, -0.5f, 3)
            .build()
            .withMetadata(Map.of("player", "Zoë \"Z\"", "lap", "1:02.5"));

    @Test
    void theGoldenFileIsWrittenAndRead() throws IOException {
        String golden = new String(Samples.resource("track-v1.json"), UTF_8);
        assertEquals(golden.replace("\"version\": 1", "\"version\": 2"), json(GOLDEN));
        assertEquals(GOLDEN, read(ANY, golden));
        assertEquals(GOLDEN, ANY.read(new ByteArrayInputStream(golden.getBytes(UTF_16))));
    }

    @Test
    void anyFloatsComeBackBitForBit(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        Track.Builder builder = Track.builder(
                KeyframeLayout.builder().linear("v", 4).quaternion("q").build());
        float[] values = new float[8];
        for (int tick = 0; tick < 5000; tick++) {
            for (int i = 0; i < values.length; i++) {
                float any = Float.intBitsToFloat(random.nextInt());
                values[i] = i < 4 && Float.isFinite(any) ? any : random.nextFloat() - 0.5f;
            }
            builder.add((1L << 53) - 4999 + tick, values);
        }
        ANY.writeJson(builder.build(), folder.resolve("ghost.json"));
        assertEquals(builder.build(), ANY.read(folder.resolve("ghost.json")));
    }

    @Test
    void fieldsMayComeInAnyOrder() throws IOException {
        ObjectNode tree = (ObjectNode) new ObjectMapper().readTree(json(GOLDEN));
        for (String field : List.of("teleports", "version", "channels", "metadata", "kind")) {
            tree.set(field, tree.remove(field));
            assertEquals(GOLDEN, read(ANY, tree.toString().replace("3.4028235E38", "3.4028235e+38")));
        }
    }

    @Test
    void aCustomChannelNeedsTheGamesLayout() throws IOException {
        KeyframeLayout eased = KeyframeLayout.builder()
                .custom("fade", 1, (from, to, t, out) -> out[0] = from[0] + (to[0] - from[0]) * t * t)
                .build();
        Track track = Track.builder(eased).add(0, 0).add(2, 8).build();
        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> json(track)), "layout(...)");
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        TrackCodec.builder().layout(eased).build().writeJson(track, file);
        String json = file.toString(UTF_8);
        assertRefused(ANY, json, "TrackCodec.builder().layout(...)");

        Track back = read(TrackCodec.builder().layout(eased).build(), json);
        float[] out = new float[1];
        back.sample(1, out);
        assertSame(eased, back.layout());
        assertArrayEquals(new float[] {2}, out);
    }

    @Test
    void aCodecWithALayoutRefusesOthers() throws IOException {
        TrackCodec codec = TrackCodec.builder().layout(GOLDEN.layout()).build();
        String json = json(GOLDEN);
        String gear = ",\n    {\"name\":\"gear\",\"blend\":\"stepped\",\"width\":1}";
        assertEquals(GOLDEN, read(codec, json));
        assertRefused(codec, json.replace("camera", "eye"), "channel 1 of the file is \"eye\": smooth 1");
        assertRefused(codec, json.replace("smooth", "linear"), "channel 1 of the file");
        assertRefused(codec, json.replace("\"width\":2", "\"width\":3"), "channel 0 of the file");
        assertRefused(codec, json.replace(gear, gear + gear), "channel 6 of the file");
        assertRefused(codec, json.replace(gear, ""), "lacks the channel \"gear\"");

        Track other = Track.builder(KeyframeLayout.builder().degrees("a").build())
                .add(0, 1)
                .build();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        assertThrows(IllegalArgumentException.class, () -> codec.writeJson(other, out));
        assertEquals(0, out.size());
    }

    @Test
    void badFilesAreRefusedWithThePlace() throws IOException {
        String json = json(GOLDEN);
        String[][] cases = {
            {"retick-track", "retick-recording", "not \"retick-track\""},
            {"\"version\": 2", "\"version\": 3", "newer build"},
            {"\"smooth\"", "\"cubic\"", "line 7", "unknown blend \"cubic\"; known: linear, smooth"},
            {"\"width\":4", "\"width\":3", "quaternion has width 4"},
            {"degrees\",\"width\":1", "degrees\",\"width\":2", "degrees has width 1"},
            {"\"width\":2", "\"width\":2000000000", "at most 65536"},
            {"\"camera\"", "\"position\"", "already a channel"},
            {"\"teleports\": [10],", "", "\"teleports\" is missing"},
            {"[10],", "[7],", "has tick 7, but no key does"},
            {"[10],", "[10,10],", "given twice"},
            {"[5,", "[0,", "line 16", "tick 0 is not after"},
            {"[5,", "[5.5,", "line 16", "whole number"},
            {"[5,", "[],[5,", "a key is empty"},
            {"2.5,10.0", "2.5", "line 16", "has 9 values, but the channels have 10"},
            {"2.5,10.0", "2.5,10.0,1", "has 11 values"},
            {"2.5,10.0", "2.5,\"NaN\"", "line 16", "channel \"heading\" is NaN"},
            {"0.6,0.0,0.0,0.8", "0,0,0,0", "line 16", "zero quaternion"},
            {"\"1:02.5\"", "62.5", "expected a string"},
            {"\n}", "\n}{}", "text after the end"},
        };
        for (String[] bad : cases) {
            for (int i = 2; i < bad.length; i++) {
                assertRefused(ANY, json.replace(bad[0], bad[1]), bad[i]);
            }
        }
        assertRefused(ANY, json.replaceAll("(?s)\"keys\".*", "\"keys\":[]}"), "at least one key");
        assertRefused(ANY, json.replaceAll("(?s)\\[\\s+\\{.*?]", "[]"), "at least one channel");
    }

    @Test
    void aFileCutAnywhereIsRefused() throws IOException {
        String json = json(GOLDEN).trim();
        for (int length = 0; length < json.length(); length++) {
            String cut = json.substring(0, length);
            assertThrows(RecordingFormatException.class, () -> read(ANY, cut));
        }
    }

    @Test
    void keysCountAgainstTheMemoryLimit() throws IOException {
        Track.Builder builder =
                Track.builder(KeyframeLayout.builder().linear("x", 100).build());
        for (int tick = 0; tick < 1000; tick++) {
            builder.add(tick, new float[100]);
        }
        TrackCodec small = TrackCodec.builder()
                .limits(ReadLimits.defaults().withMaxMemory(400_000))
                .build();
        assertEquals(GOLDEN, read(small, json(GOLDEN)));
        assertRefused(small, json(builder.build()), "withMaxMemory");
    }

    private static void assertRefused(TrackCodec codec, String json, String part) {
        String message = String.valueOf(assertThrows(RecordingFormatException.class, () -> read(codec, json))
                .getMessage());
        assertTrue(message.contains(part), message);
    }

    private static String json(Track track) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ANY.writeJson(track, out);
        return out.toString(UTF_8);
    }

    private static Track read(TrackCodec codec, String json) throws IOException {
        return codec.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }
}
