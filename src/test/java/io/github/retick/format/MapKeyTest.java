package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.github.retick.format.Samples.Data;
import io.github.retick.replay.Recording;
import io.github.retick.state.StateCodec;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** How the keys of maps are spelt. */
class MapKeyTest {
    record Pos(int x, int y) {}

    record Id(String text) {}

    record Name(String text) {
        @Override
        public String toString() {
            return text;
        }
    }

    record Cell(int row) {
        @Override
        public String toString() {
            return "row " + row;
        }
    }

    static final class CellKeys extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) {
            return new Cell(Integer.parseInt(key.substring(4)));
        }
    }

    record Keys(
            Map<Pos, Integer> places,
            Map<Id, Integer> ids,
            Map<Name, Integer> names,
            Map<Float, Integer> floats,
            Map<Double, Integer> doubles,
            Map<Samples.Area, Integer> areas,
            Map<Integer, Integer> ints)
            implements Data {}

    record ByModule(Map<Cell, Integer> cells) implements Data {}

    record ByAnnotation(
            @JsonDeserialize(keyUsing = CellKeys.class) Map<Cell, Integer> cells) implements Data {}

    private static final RecordingCodec<Object> CODEC =
            Samples.builder().command("keys", Keys.class).build();
    private static final Keys KEYS = new Keys(
            Map.of(new Pos(1, 2), 0),
            Map.of(new Id("a"), 0),
            Map.of(new Name("b"), 0),
            Map.of(7.038531e-26f, 0),
            Map.of(2e23, 0),
            Map.of(new Samples.Box(1, 2), 0),
            Map.of(3, 0));

    @Test
    void keysAreSpeltTheSameOnEveryJdk() throws IOException {
        String json = Samples.json(CODEC, Samples.of(KEYS)).replace("\\\"", "`").replace('"', '\'');
        assertTrue(
                json.contains(
                        "{'places':{'{`x`:1,`y`:2}':0},'ids':{'{`text`:`a`}':0},'names':{'b':0},'floats':{'7.038531E-26':0},'doubles':{'2.0E23':0},'areas':{'{`box`:{`width`:1,`height`:2}}':0},'ints':{'3':0}}"),
                json);
    }

    @ParameterizedTest
    @EnumSource
    void keysComeBack(Format format) throws IOException {
        Recording<Object> recording =
                Samples.of(KEYS, new Keys(null, null, Map.of(new Name("{\"not JSON"), 0), null, null, null, null));
        assertEquals(recording, format.roundTrip(CODEC, recording));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7.038531E-26 | seven   | expected a number as a key, but found "seven"
            "3":         | "x":    | as a key, but found "x"
            :1,          | :1.5,   | for "x", but found 1.5
            :2}":0       | :2}x":0 | text after the end
            """)
    void aBadKeyIsRefused(String good, String bad, String problem) throws IOException {
        String json = Samples.json(CODEC, Samples.of(KEYS));
        int at = json.indexOf(good, json.indexOf("places"));
        Samples.assertSays(
                assertThrows(
                        RecordingFormatException.class,
                        () -> Samples.read(CODEC, json.substring(0, at) + bad + json.substring(at + good.length()))),
                problem,
                "line 19");
    }

    @Test
    void aKeyThatTheGameReadsItselfIsStillItsToString() throws IOException {
        RecordingCodec<Object> module = RecordingCodec.builder()
                .command("it", ByModule.class)
                .module(new SimpleModule().addKeyDeserializer(Cell.class, new CellKeys()))
                .build();
        RecordingCodec<Object> annotation =
                RecordingCodec.builder().command("it", ByAnnotation.class).build();
        String json = Samples.json(module, Samples.of(new ByModule(Map.of(new Cell(4), 1))));
        assertTrue(json.contains("{\"row 4\":1}"), json);
        assertEquals(Samples.of(new ByModule(Map.of(new Cell(4), 1))), Samples.read(module, json));
        assertEquals(json, Samples.json(annotation, Samples.read(annotation, json)));
    }

    @Test
    void layoutOneSpellsAndSortsAsItAlwaysDid() {
        StateCodec<Map<Double, Integer>> doubles = CODEC.stateCodec(new TypeReference<>() {});
        assertEquals("{'" + 2e23 + "':0,'3.0':0}", States.text(doubles, Map.of(2e23, 0, 3.0, 0), StateLayout.FIRST));
        assertEquals("['hash',{'2.0E23':0,'3.0':0}]", States.text(doubles, Map.of(2e23, 0, 3.0, 0)));
        StateCodec<Map<Id, Integer>> ids = CODEC.stateCodec(new TypeReference<>() {});
        assertEquals("{'Id[text=a]':0}", States.text(ids, Map.of(new Id("a"), 0), StateLayout.FIRST));
    }

    @Property(seed = "6", tries = 100)
    void halfASurrogatePairComesBackInAnyKey(
            @ForAll @Size(max = 8) List<@IntRange(max = 5) Integer> picks,
            @ForAll @IntRange(min = 3900, max = 4100) int padding)
            throws IOException {
        StringBuilder key = new StringBuilder("k".repeat(padding));
        picks.forEach(pick -> key.append(
                List.of("\uD83D", "\uDE00", "\\", "uD83D", "\"", "\1").get(pick)));
        String text = key.toString();
        RecordingCodec<Object> codec = RecordingCodec.builder()
                .command(text, Samples.Build.class)
                .subtype("box", Samples.Box.class)
                .build();
        Recording<Object> recording = Samples.of(new Samples.Build(text, null, null, null, Map.of(text, 1L)))
                .withMetadata(text, text);
        for (Format format : Format.values()) {
            assertEquals(recording, format.roundTrip(codec, recording));
        }
    }

    @Test
    void anErrorAfterEscapesHasItsExactColumn() throws IOException {
        String json = Samples.json(CODEC, Samples.of().withMetadata("\uD83D\uDE00\n", "v"))
                .replace("\"v\"", "7");
        assertEquals(
                json.lines().toList().get(7).indexOf('7') + 1,
                assertThrows(RecordingFormatException.class, () -> Samples.read(CODEC, json))
                        .column());
    }
}
