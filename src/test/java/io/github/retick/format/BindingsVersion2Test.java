package io.github.retick.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.input.Bindings;
import io.github.retick.input.Bindings.Opposites;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingsVersion2Test {
    private static final BindingsCodec<String> CODEC = BindingsCodec.ofString();

    static Bindings<String, String> declared() {
        return Bindings.<String, String>builder()
                .hold("left", "l", "A", "LX-")
                .hold("right", "r", "D", "LX+")
                .opposites("left", "right", Opposites.LAST_WINS)
                .press("undo", "u")
                .shortcut("undo", "Ctrl", "Z")
                .deadZone(0.3)
                .build();
    }

    static Bindings<String, String> changed() {
        Bindings<String, String> keys = declared();
        keys.setShortcutMap(Map.of("undo", List.of(List.of("Alt", "Shift", "A"))));
        keys.setOpposites("right", Opposites.NEUTRAL);
        keys.setDeadZone(0.2);
        return keys;
    }

    private static List<Object> settings(Bindings<String, String> keys) {
        return List.of(keys.keyMap(), keys.shortcutMap(), keys.opposites(), keys.deadZone());
    }

    @Test
    void theGoldenFileIsWrittenAndRead() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        CODEC.writeJson(changed(), out);
        assertEquals(new String(Samples.resource("bindings-v2.json"), UTF_8), out.toString(UTF_8));
        Bindings<String, String> keys = declared();
        CODEC.read(new ByteArrayInputStream(Samples.resource("bindings-v2.json")), keys);
        assertEquals(settings(changed()), settings(keys));
    }

    @Test
    void anOldFileLeavesWhatItCannotKnowOf() throws IOException {
        Bindings<String, String> keys = declared();
        CODEC.read(
                new ByteArrayInputStream(
                        "{\"kind\":\"retick-bindings\",\"version\":1,\"actions\":{\"undo\":[\"Z\"]}}".getBytes(UTF_8)),
                keys);
        assertEquals(
                List.of(List.of("Z"), List.of("Ctrl", "Z")), keys.shortcutMap().get("undo"));
        assertEquals(settings(declared()).subList(2, 4), settings(keys).subList(2, 4));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.2 | 1 | the dead zone must be
            NEUTRAL | FIRST | unknown rule "FIRST"
            {"left": | {"undo": | names no pair
            "Alt","Shift","A" | '' | a shortcut needs
            "Alt" | "A" | all different
            "D" | ["Shift","Alt","A"] | is already bound to "right"
            "version": 2 | "version": 1 | unknown field
            """)
    void aBadFileChangesNothing(String good, String bad, String expected) throws IOException {
        byte[] file = new String(Samples.resource("bindings-v2.json"), UTF_8)
                .replace(good, bad)
                .getBytes(UTF_8);
        Bindings<String, String> keys = declared();
        String message = assertThrows(
                        RecordingFormatException.class, () -> CODEC.read(new ByteArrayInputStream(file), keys))
                .getMessage();
        assertTrue(message.contains(expected), message);
        assertEquals(settings(declared()), settings(keys));
    }
}
