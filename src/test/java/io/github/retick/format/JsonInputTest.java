package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.retick.command.ICommand;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.TickLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** JSON files as people and their tools leave them. */
class JsonInputTest {
    private final String golden;

    JsonInputTest() throws IOException {
        golden = new String(Samples.resource("recording-v1.json"), StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false", "UTF-32LE, true"})
    void anyUnicodeEncodingLoads(String charset, boolean byteOrderMark) throws IOException {
        assertLoads(((byteOrderMark ? "\uFEFF" : "") + golden.replace("\n", "\r\n")).getBytes(charset));
    }

    @Test
    void otherLayoutsAndSpellingsLoad() throws IOException {
        assertLoads("\n\n" + golden.replace("\n", "\n\n\t") + " \n");
        assertLoads(golden.replace("\n", ""));
        assertLoads(golden.replace("ë", "\\u00eb").replace("\"tick\"", "\"\\u0074ick\""));
        assertLoads(golden.replaceAll("(?<=\": ?)(-?\\d+)(?=[,}])", "$1.0"));
        assertLoads(golden.replace("70000", "7e4").replace("2.0", "2").replace("deadbeef", "DEADBEEF"));
    }

    @Test
    void keysLoadInAnyOrder() throws IOException {
        ObjectMapper tool = JsonMapper.builder()
                .enable(SerializationFeature.INDENT_OUTPUT)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build();
        Object tree = tool.readValue(golden, Object.class);
        assertLoads(tool.writer()
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(tree));
        Random random = new Random(1);
        for (int i = 0; i < 30; i++) {
            assertLoads(tool.writeValueAsString(shuffled(tree, random)));
        }
    }

    @ParameterizedTest
    @EnumSource
    void gzipLoadsFromAnAwkwardPathInAnyLocale(Format format, @TempDir Path folder) throws IOException {
        boolean accents = Charset.forName(System.getProperty("sun.jnu.encoding"))
                .newEncoder()
                .canEncode('é');
        Path path = folder.resolve(accents ? "mes répétitions" : "my replays");
        Locale usual = Locale.getDefault();
        try {
            for (String tag : List.of("tr-TR", "ar-EG", "de-DE")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                Files.write(path, gzip(format.write(Samples.builder().build(), Samples.golden())));
                assertEquals(Samples.golden(), Samples.CODEC.read(path));
            }
        } finally {
            Locale.setDefault(usual);
        }
    }

    @ParameterizedTest
    @EnumSource
    void anythingAfterTheGzipDataIsRefused(Format format) throws IOException {
        byte[] packed = gzip(format.write(Samples.golden()));
        for (int length : new int[] {1, 2, 9, 30, 20_000}) {
            Samples.assertSays(
                    refusal(Arrays.copyOf(packed, packed.length + length)), "after the end of the gzip data");
        }
    }

    @Test
    void gzipOfSeveralMembersLoadsFromAStreamThatTrickles() throws IOException {
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        both.write(gzip(golden.substring(0, 100).getBytes(StandardCharsets.UTF_8)));
        both.write(gzip(golden.substring(100).getBytes(StandardCharsets.UTF_8)));
        InputStream trickle = new ByteArrayInputStream(both.toByteArray()) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1));
            }
        };
        assertEquals(Samples.golden(), Samples.CODEC.read(trickle));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "version": 1        | "version": 4          |  3 | format version 4, but this build reads up to version 3
            "players"           | "stateLayout":2,"players" | 9 | unknown field "stateLayout"
            "version": 1        | "version": 0          |  3 | format version 0
            "version": 1,       | ` `                   | 34 | the field "version" is missing
            retick-recording    | retick-track          |  2 | of kind "retick-track", not "retick-recording"
            "game"              | "gaem"                |  4 | unknown field "gaem"; known: checksums, commands
            "race"              | " "                   | 13 | the game must not be blank
            "1.0"               | 1.0                   |  5 | expected a string for "rulesVersion", but found 1.0
            2997/50             | 59.94                 |  6 | a whole number or a fraction
            2997/50             | 2997/4294967346       |  6 | a whole number or a fraction
            2997/50             | 0                     |  6 | must be positive
            "-9223372036854775807" | "9223372036854775808" | 7 | a 64-bit whole number
            {"level":           | {"level":"a","level": |  8 | the field "level" is given twice
            "players": 4        | "players": 2          | 28 | from 0 to 1 for "player", but found 2
            "startTick": 12     | "startTick": 31       | 13 | must be in that order
            "complete": true    | "complete": "true"    | 13 | expected true or false for "complete"
            "complete": true,   | ` `                   | 34 | the field "complete" is missing
            "finalChecksum"     | "game"                | 23 | the field "game" is given twice
            "AQID/w=="          | "A?ID"                | 14 | base64
            "AQID/w=="          | null                  | 34 | needs a starting state
            12,"name"           | 11,"name"             | 16 | tick 11 lies outside the recording
            "name":"lap"        | "name":""             | 17 | name must not be empty
            00c0ffee            | c0ffee                | 20 | 8 hex digits
            30,"crc"            | 20,"crc"              | 21 | tick 20 has two checksums
            "tick":13           | "tick":1.9            | 28 | for "tick", but found 1.9
            "tick":13           | "tick":null           | 28 | for "tick", but found null
            "tick":13           | "tick":"13"           | 28 | but found the string "13"
            "tick":13           | "tick":1e999999999    | 28 | expected a whole number
            "tick":13           | "tick":99999999999999999999 | 28 | expected a whole number
            "tick":13           | "tick":11             | 28 | ticks are out of order: a command at tick 11 follows one at tick 12
            "tick":13           | "tick":31             | 28 | to its "endTick", 30
            "tick":13,          | ` `                   | 28 | the field "tick" is missing
            "tick":13           | "tick":13,"tick":13   | 28 | the field "tick" is given twice
            "player":2,         | ` `                   | 28 | the field "player" is missing
            "player":2          | "player":2,"player":2 | 28 | the field "player" is given twice
            "player":2          | "plyer":2             | 28 | has both "plyer" and "build"
            ,"gear":"HIGH"      | ` `                   | 26 | the entry at tick 12 has no command
            "gear":"HIGH"       | "gear":"HIGH","gear":"LOW" | 26 | the field "gear" is given twice
            "tick":12,"player":1,"gear":"HIGH" | "boost":{"a":[]},"player":1,"tick":12 | 26 | unknown command "boost" at tick 12; registered: add, build, gear, honk, later, mixed, scalars, turn. Add it with command("boost", ...)
            "gear":"HIGH"       | "circle":{"radius":1} | 26 | unknown command "circle"
            "HIGH"              | "HIHG"                | 26 | expected one of HIGH, LOW for "gear", but found the string "HIHG"
            "HIGH"              | 1                     | 26 | expected one of HIGH, LOW
            "HIGH"              | null                  | 26 | but found null
            "honk":{}           | "honk":null           | 29 | but found null
            "honk":{}           | "honk":{"loud":1}     | 29 | unknown field "loud"; known: none
            "honk":{}           | "hoot":{}             | 29 | unknown command "hoot"
            "honk":{}           | "honk":{},"gear":"LOW" | 29 | nothing more after "honk"
            {"honk":{}}         | {}                    | 29 | expected a registered name
            {"honk":{}}         | null                  | 29 | but found null
            "add":{"n":5}       | "gear":"LOW"          | 30 | "gear" cannot stand here, as it is no UndoableCommand
            "circle":           | "java.lang.Thread":   | 28 | unknown subtype "java.lang.Thread"; registered: box, circle
            "wood":7            | "wood":7,"wood":8     | 28 | the field "wood" is given twice
            "wood":7            | "wood":7.5            | 28 | for "wood", but found 7.5
            "x":1.5,            | ` `                   | 28 | the field "x" is missing
            "more":[            | "more":5,"z":[        | 28 | expected an array for "more", but found 5
            "name":"Zo          | "name":5,"z":"Zo      | 28 | for "name", but found 5
            "tick":13,          | "tick":13,,           | 28 | this is not valid JSON
            "tick":13,          | "tick":13,/* */       | 28 | this is not valid JSON
            "tick":13,          | "tick":NaN,           | 28 | this is not valid JSON
            """)
    void whatIsAmbiguousOrLossyIsRefusedWithItsPlace(String good, String bad, int line, String problem) {
        assertTrue(golden.contains(good));
        RecordingFormatException refusal = refusal(golden.replaceFirst(Pattern.quote(good), bad));
        Samples.assertSays(refusal, problem, "the stream, line " + line + ", column " + refusal.column() + ": ");
        assertEquals(line, refusal.line());
        assertFalse(refusal.getMessage().matches("(?s).*(Feature|jackson|`).*"), refusal.getMessage());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "on":true | "on":1                    | for "on", but found 1
            "b":1     | "b":128                   | from -128 to 127 for "b", but found 128
            "s":2     | "s":32768.0               | from -32768 to 32767 for "s"
            "i":3     | "i":2147483648            | for "i", but found 2147483648
            "i":3     | "i":3.5                   | for "i", but found 3.5
            "i":3     | "i":"3"                   | for "i", but found the string "3"
            "i":3     | "i":""                    | for "i", but found the string ""
            "i":3     | "i":null                  | for "i", but found null
            "i":3     | "i":[3]                   | for "i", but found an array
            "i":3     | "i":3,"i":3               | the field "i" is given twice
            "i":3,    | ` `                       | the field "i" is missing
            "i":3     | "j":3                     | "j"
            "i":3     | "i":3,"j":3               | unknown field "j"; known: b, d, f, gear, i, l, on, s
            "l":4     | "l":9.007199254740992E15  | has been rounded
            "l":4     | "l":9223372036854775808   | for "l", but found 9223372036854775808
            "f":5.0   | "f":1e39                  | fits a float for "f"
            "f":5.0   | "f":"5"                   | for "f", but found the string "5"
            "d":6.0   | "d":1e309                 | fits a double for "d"
            "LOW"     | "low"                     | expected one of HIGH, LOW for "gear"
            """)
    void aFieldThatDoesNotFitIsRefused(String good, String bad, String problem) throws IOException {
        for (ICommand<Object> command : List.of(
                new Samples.Scalars(true, (byte) 1, (short) 2, 3, 4, 5, 6, Samples.Gear.LOW),
                new Samples.Mixed(true, (byte) 1, (short) 2, 3, 4, 5, 6, Samples.Gear.LOW, ""))) {
            String json = Samples.json(Samples.CODEC, Samples.of(command, command, command));
            int last = json.lastIndexOf(good);
            Samples.assertSays(
                    refusal(json.substring(0, last) + bad + json.substring(last + good.length())), problem, "line 21");
        }
    }

    @Test
    void anErrorHasItsPlaceInALongFile() throws IOException {
        MutableRecording<Object> contents = new MutableRecording<>();
        for (int tick = 0; tick < 5000; tick++) {
            contents.addCommand(tick, 0, new Samples.Turn(tick));
        }
        Recording<Object> recording = contents.freeze(Samples.INFO, 5000, null, true);
        String json = "\uFEFF" + Samples.json(Samples.CODEC, recording).replace("\n", "\r\n");
        assertEquals(recording, Samples.read(Samples.CODEC, json));
        Samples.assertSays(refusal(json.replace(":4000}}", ":4000}}x")), "line 4019, column 52");
        Samples.assertSays(refusal(json.replace(":4000,", ":3998,")), "line 4019, column 51", "out of order");
        RecordingCodec<Object> small = Samples.builder()
                .limits(ReadLimits.defaults().withMaxCommands(4000))
                .build();
        Samples.assertSays(assertThrows(RecordingFormatException.class, () -> Samples.read(small, json)), "line 4019");
    }

    @Test
    void whatIsNoWholeDocumentIsRefused() throws IOException {
        Samples.assertSays(refusal(""), "the stream: the file is empty");
        Samples.assertSays(refusal("[]"), "not a recording file");
        Samples.assertSays(refusal("{}"), "not a recording file: the field \"kind\" is missing");
        Samples.assertSays(refusal(golden + "{}"), "line 35", "text after the end");
        Samples.assertSays(refusal(golden + "EOF"), "line 35", "text after the end");
        Samples.assertSays(refusal(golden.getBytes("windows-1252")), "line 8", "save it as UTF-8");
        byte[] packed = gzip(golden.getBytes(StandardCharsets.UTF_8));
        Samples.assertSays(refusal(Arrays.copyOf(packed, 5)), "cut short");
        Samples.assertSays(refusal(Arrays.copyOf(packed, packed.length - 2)), "cut short");
        packed[packed.length - 6]++;
        Samples.assertSays(refusal(packed), "gzip data is damaged");
    }

    @Test
    void anErrorNamesTheFileAndTheExactPlace(@TempDir Path folder) throws IOException {
        Path path = Files.writeString(folder.resolve("lap.json"), golden.replace("\"tick\":13", "\"tick\":1.9"));
        RecordingFormatException refusal = assertThrows(RecordingFormatException.class, () -> Samples.CODEC.read(path));
        assertEquals(List.of(path.toString(), 28, 13), List.of(refusal.source(), refusal.line(), refusal.column()));
        assertThrows(NoSuchFileException.class, () -> Samples.CODEC.read(folder.resolve("absent")));
        Samples.assertSays(assertThrows(IOException.class, () -> Samples.CODEC.read(folder)), "it is a folder");
    }

    @Test
    void cutAtEveryByteItGivesWholeTicksOrNothing() throws IOException {
        byte[] file = golden.trim().getBytes(StandardCharsets.UTF_8);
        int afterState = golden.indexOf("==\"") + 4;
        Set<Long> ends = new TreeSet<>();
        for (int size = 1; size < file.length; size++) {
            InputStream cut = new ByteArrayInputStream(file, 0, size);
            Samples.assertSays(refusal(Arrays.copyOf(file, size)), "cut short");
            if (size < afterState) {
                assertThrows(RecordingFormatException.class, () -> Samples.CODEC.recover(cut));
                continue;
            }
            Recording<Object> part = Samples.CODEC.recover(cut);
            TickLog<?> all = FrozenRecording.of(Samples.golden()).contents().commands();
            assertTrue(all.slice(0, all.indexOf(part.endTick()))
                    .sameAs(FrozenRecording.of(part).contents().commands()));
            assertFalse(part.isComplete());
            ends.add(part.endTick());
        }
        assertEquals(Set.of(10L, 12L, 13L, 20L, 25L, 30L), ends);
        assertEquals(Samples.golden(), Samples.CODEC.recover(new ByteArrayInputStream(file)));
    }

    @Test
    void recoveryDoesNotHideAMistake() {
        byte[] file = golden.replace("HIGH", "HIHG")
                .substring(0, golden.length() - 20)
                .getBytes(StandardCharsets.UTF_8);
        assertThrows(RecordingFormatException.class, () -> Samples.CODEC.recover(new ByteArrayInputStream(file)));
    }

    private static void assertLoads(String json) throws IOException {
        assertLoads(json.getBytes(StandardCharsets.UTF_8));
    }

    private static void assertLoads(byte[] file) throws IOException {
        assertEquals(Samples.golden(), Samples.read(Samples.CODEC, file));
    }

    private static RecordingFormatException refusal(String json) {
        return refusal(json.getBytes(StandardCharsets.UTF_8));
    }

    private static RecordingFormatException refusal(byte[] file) {
        return assertThrows(RecordingFormatException.class, () -> Samples.read(Samples.CODEC, file));
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    private static Object shuffled(Object tree, Random random) {
        if (tree instanceof Map<?, ?> map) {
            List<Object> keys = new ArrayList<>(map.keySet());
            Collections.shuffle(keys, random);
            Map<Object, Object> copy = new LinkedHashMap<>();
            keys.forEach(key -> copy.put(key, shuffled(map.get(key), random)));
            return copy;
        }
        return tree instanceof List<?> list
                ? list.stream().map(item -> shuffled(item, random)).toList()
                : tree;
    }
}
