package io.github.retick.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.input.Bindings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BindingsCodecTest {
    enum Key {
        SPACE,
        W,
        X {},
        Z
    }

    private static final BindingsCodec<Key> CODEC = BindingsCodec.ofEnum(Key.class);
    private static final Map<String, List<Key>> GOLDEN =
            Map.of("jump", List.of(Key.SPACE, Key.W), "fire", List.of(Key.X), "lärm", List.of());

    private final Bindings<Key, String> keys = Bindings.<Key, String>builder()
            .press("jump", "jump", Key.SPACE)
            .press("fire", "fire", Key.Z, Key.W)
            .press("lärm", "shout", Key.X)
            .build();

    private final Map<String, List<Key>> declared = keys.keyMap();

    @TempDir
    Path folder;

    private static String golden() throws IOException {
        try (InputStream in = BindingsCodecTest.class.getResourceAsStream("bindings-v1.json")) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @Test
    void theGoldenFileIsReadAndSavedInTodaysVersion() throws IOException {
        CODEC.read(stream(golden()), keys);
        assertEquals(GOLDEN, keys.keyMap());
        Path file = folder.resolve("keys.json");
        CODEC.writeJson(keys, file);
        assertEquals(golden().replace("1,", "2,\n  \"deadZone\": 0.2,\n  \"opposites\": {},"), Files.readString(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSavedByNotepadIsRead(String encoding) throws IOException {
        byte[] bytes = ("\uFEFF" + golden().replace("\n", "\r\n")).getBytes(encoding);
        CODEC.read(Files.write(folder.resolve("keys.json"), bytes), keys);
        assertEquals(GOLDEN, keys.keyMap());
    }

    @Test
    void anActionThatTheFileLacksKeepsTheKeysThatAreStillFree() throws IOException {
        CODEC.read(stream("{\"actions\":{\"jump\":[\"W\"]},\"version\":1,\"kind\":\"retick-bindings\"}"), keys);
        assertEquals("{jump=[W], fire=[Z], lärm=[X]}", keys.keyMap().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "fire"   | "fly"       | 6 | unknown action "fly"; declared: fire, jump, lärm
            "fire"   | "jump"      | 6 | "jump" is given twice
            "X"      | "W"         | 6 | the key "W" of "fire" is already bound to "jump"
            "X"      | "java.io.File" | 6 | unknown key "java.io.File"
            "X"      | null        | 6 | expected a string
            ["X"]    | "X"         | 6 | expected an array for "fire"
            actions  | keys        | 4 | unknown field "keys"
            : 1      | : 3         | 3 | format version 3, but this build reads up to version 2
            bindings | recording   | 2 | of kind "retick-recording"
            []       | []}} {      | 7 | text after the end
            """)
    void aBadFileNamesTheLineAndChangesNothing(String good, String bad, int line, String problem) throws IOException {
        InputStream in = stream(golden().replace(good, bad));
        RecordingFormatException error = assertThrows(RecordingFormatException.class, () -> CODEC.read(in, keys));
        assertTrue(error.getMessage().contains(problem), error.getMessage());
        assertEquals(line, error.line());
        assertEquals(declared, keys.keyMap());
    }

    @Test
    void aFileCutAtAnyByteIsRefused() throws IOException {
        byte[] bytes = golden().trim().getBytes(UTF_8);
        for (int length = 0; length < bytes.length; length++) {
            InputStream cut = new ByteArrayInputStream(bytes, 0, length);
            assertThrows(RecordingFormatException.class, () -> CODEC.read(cut, keys));
        }
        assertEquals(declared, keys.keyMap());
    }

    @Test
    void keysOfEveryKindComeBack() throws IOException {
        assertComesBack(BindingsCodec.ofInt(), Integer.MIN_VALUE, "[-2147483648]");
        assertComesBack(BindingsCodec.ofString(), "pad \"A\"", "[\"pad \\\"A\\\"\"]");
        assertComesBack(BindingsCodec.of(Long::toHexString, name -> Long.valueOf(name, 16)), 255L, "[\"ff\"]");
    }

    @Test
    void aNameThatTheGameCannotParseIsAnUnknownKey() throws IOException {
        InputStream in = stream(golden().replace("SPACE", "SPAEC"));
        BindingsCodec<Key> codec = BindingsCodec.of(Key::name, Key::valueOf);
        String message = assertThrows(RecordingFormatException.class, () -> codec.read(in, keys))
                .getMessage();
        assertEquals("the stream, line 5, column 14: unknown key \"SPAEC\". Correct or remove it", message);
    }

    @Test
    void aKeyThatCouldNotBeLoadedAgainLeavesTheOldFile() throws IOException {
        Path file = Files.write(folder.resolve("keys.json"), new byte[] {1});
        BindingsCodec<Key> lossy = BindingsCodec.of(key -> "SPACE", Key::valueOf);
        assertThrows(IllegalArgumentException.class, () -> lossy.writeJson(keys, file));
        assertArrayEquals(new byte[] {1}, Files.readAllBytes(file));
    }

    private static <K> void assertComesBack(BindingsCodec<K> codec, K key, String json) throws IOException {
        Bindings.Builder<K, String> builder = Bindings.<K, String>builder().press("jump", "jump");
        Bindings<K, String> saved = builder.build();
        saved.rebind("jump", key);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        codec.writeJson(saved, out);
        assertTrue(out.toString(UTF_8).contains(json), out.toString(UTF_8));
        Bindings<K, String> loaded = builder.build();
        codec.read(stream(out.toString(UTF_8)), loaded);
        assertEquals(List.of(key), loaded.keyMap().get("jump"));
    }
}
