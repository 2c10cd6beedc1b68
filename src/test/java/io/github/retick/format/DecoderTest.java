package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The readers know a game's classes only through a decoder, and peers only through descriptions. */
class DecoderTest {
    @Test
    void aFingerprintSeesFieldsAtAnyDepthAndNoNameOfAClass() throws Exception {
        List<String> fields = List.of(
                "String a",
                "String b",
                "String a, int b",
                "List<String> a",
                "List<Integer> a",
                "Map<String, Integer> a",
                "Map<Integer, Integer> a",
                "Map<String, Long> a",
                "Pos a",
                "Id a",
                "List<Gear> a",
                "List<Thread.State> a",
                "Area a",
                "Date a",
                "It0 a");
        StringBuilder source = new StringBuilder(
                GeneratedTypes.COMMON + "record Spot(int x, float y) {} record Same(Spot a) implements Data {}");
        for (int i = 0; i < fields.size(); i++) {
            source.append("record It" + i + "(" + fields.get(i) + ") implements Data {}");
        }
        ClassLoader game = Compiled.load(source.toString());
        Set<Integer> fingerprints = new HashSet<>();
        for (int i = 0; i < fields.size(); i++) {
            assertTrue(fingerprints.add(fingerprint(game, "It" + i)), fields.get(i));
        }
        assertEquals(fingerprint(game, "It8"), fingerprint(game, "Same"));
    }

    private static int fingerprint(ClassLoader game, String type) throws ClassNotFoundException {
        return RecordingCodec.builder()
                .subtype("it", game.loadClass(type))
                .subtype("disc", game.loadClass("Disc"))
                .build()
                .newWire()
                .fingerprint();
    }
}
