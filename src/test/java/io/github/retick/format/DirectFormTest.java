package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.DeserializationProblemHandler;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.github.retick.ChildJvm;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.Samples.Data;
import io.github.retick.format.Samples.Gear;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Records of strings, records and lists are written and read with no Databind, and with every check. */
class DirectFormTest {
    /** It does nothing but change a setting, after which no record is direct. */
    static final SimpleModule ALL_BY_DATABIND =
            setting(mapper -> mapper.addHandler(new DeserializationProblemHandler() {}));

    record Pos(int x, int y) {}

    record Flat(int x, int y, int toX, int toY) implements Data {}

    record Nested(Pos from, Pos to) implements Data {}

    record March(String verb, Pos to, List<Pos> path, List<Integer> units) implements Data {}

    record Pair(List<Integer> one, List<Integer> other) implements Data {}

    record Named(String name) {
        Named {
            name = name.trim();
        }
    }

    record Tidy(List<Integer> ids, List<Named> names) implements Data {
        Tidy {
            if (!ids.isEmpty()) {
                ids.remove(0);
            }
        }
    }

    record Guarded(List<Integer> ids, List<Integer> view) implements Data {
        Guarded {
            ids = List.copyOf(ids);
            view = Collections.unmodifiableList(new ArrayList<>(view));
        }
    }

    record Priced(Map<String, Integer> prices) implements Data {}

    private static final RecordingCodec<Object> CODEC = builder().build();

    private static RecordingCodec.Builder<Object> builder() {
        return RecordingCodec.builder()
                .command("flat", Flat.class)
                .command("nested", Nested.class)
                .command("march", March.class)
                .command("pair", Pair.class)
                .command("tidy", Tidy.class)
                .command("guarded", Guarded.class);
    }

    static Recording<Object> marches() {
        return Samples.of(
                new March("go", new Pos(1, 2), List.of(new Pos(3, 4), new Pos(5, 6)), List.of(7, 8, 9)),
                new March(null, null, List.of(), Arrays.asList(1, null)),
                new March("\"", new Pos(1, 2), null, List.of()));
    }

    private static SimpleModule setting(Consumer<ObjectMapper> change) {
        return new SimpleModule("setting") {
            private static final long serialVersionUID = 1;

            @Override
            public void setupModule(SetupContext context) {
                change.accept(context.getOwner());
            }
        };
    }

    private static int wireSize(RecordingCodec<Object> codec, ICommand<Object> command) {
        ByteSink bytes = new ByteSink();
        codec.newWire().write(command, bytes);
        return bytes.size();
    }

    @Test
    void aNestedInputTakesTheBytesOfAFlatOneAlsoBesideAModule() {
        Nested nested = new Nested(new Pos(1, 2), new Pos(3, 4));
        RecordingCodec<Object> withModule = builder()
                .module(new SimpleModule().addSerializer(Path.class, ToStringSerializer.instance))
                .build();
        assertEquals(
                List.of(5, 5, 5, 5, 10, 43),
                List.of(
                        wireSize(CODEC, new Flat(1, 2, 3, 4)),
                        wireSize(CODEC, nested),
                        wireSize(withModule, nested),
                        wireSize(CODEC, new Nested(null, new Pos(3, 4))),
                        wireSize(withModule, new March("go", new Pos(1, 2), List.of(), List.of(3, 4))),
                        wireSize(builder().module(ALL_BY_DATABIND).build(), nested)));
    }

    @Test
    void aModulesSettingsAndSerializersStillApplyInsideARecord() throws IOException {
        Recording<Object> recording = Samples.of(new Pair(List.of(1), List.of()));
        RecordingCodec<Object> unwrapping = builder()
                .module(setting(mapper -> mapper.enable(SerializationFeature.WRITE_SINGLE_ELEM_ARRAYS_UNWRAPPED)
                        .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)))
                .build();
        assertTrue(Samples.json(unwrapping, recording).contains("{\"one\":1,\"other\":[]}"));
        RecordingCodec<Object> quoting = builder()
                .module(new SimpleModule().addSerializer(Integer.class, ToStringSerializer.instance))
                .build();
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> Samples.json(quoting, recording)), "one[0]");
    }

    @ParameterizedTest
    @EnumSource
    void aConstructorThatChangesItsListIsRefusedAndNeverGetsTheGamesOwn(Way way) {
        Tidy tidy = new Tidy(new ArrayList<>(List.of(1, 2, 3)), List.of(new Named("a")));
        Tidy first = new Tidy(List.of(), List.of());
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> way.carry(CODEC, first, tidy)),
                "in the field \"ids\", 2 elements would come back as 1");
        assertEquals(List.of(2, 3), tidy.ids);
    }

    @ParameterizedTest
    @EnumSource
    void aConstructorMayCopyItsLists(Way way) throws IOException {
        Guarded guarded = new Guarded(List.of(1000), List.of(2000));
        assertEquals(guarded, way.carry(CODEC, guarded, guarded));
    }

    @ParameterizedTest
    @EnumSource
    void aMutableListThatIsHeldTwiceIsRefused(Way way) throws IOException {
        List<Integer> frozen = List.of(1);
        List<Integer> list = new ArrayList<>(frozen);
        Pair pair = new Pair(list, frozen);
        for (ICommand<Object> twice : List.of(
                new Pair(list, list),
                new Pair(list, Collections.unmodifiableList(list)),
                Macro.of(pair, new Pair(frozen, list)))) {
            Samples.assertSays(
                    assertThrows(IllegalArgumentException.class, () -> way.carry(CODEC, pair, twice)),
                    "held a second time");
        }
        ICommand<Object> harmless = Macro.of(pair, pair, new Pair(frozen, frozen));
        assertEquals(harmless, way.carry(CODEC, pair, harmless));
    }

    @Test
    void aListOfTheWorldIsRefusedByAJournalAndByTheWire() throws IOException {
        List<Integer> selection = new ArrayList<>(List.of(1));
        Object[] world = {selection};
        March march = new March("go", null, List.of(), selection);
        Recorder<Object> recorder = Recorder.start(Simulation.of((Object) world), Samples.INFO);
        CODEC.journal(recorder, OutputStream.nullOutputStream());
        String refusal = "in the field \"units\", the java.util.ArrayList also belongs to the command's target";
        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> recorder.execute(march)), refusal);
        Samples.assertSays(
                assertThrows(
                        IllegalArgumentException.class, () -> CODEC.newWire().refuseObjectsOf(() -> world, march)),
                refusal);
    }

    @ParameterizedTest
    @EnumSource
    @SuppressWarnings("unchecked")
    void aListThatHoldsOtherThanItDeclaresIsRefused(Way way) {
        Pair polluted = new Pair((List<Integer>) (List<?>) List.of(1L), List.of());
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> way.carry(CODEC, polluted)),
                "not of the type that is declared");
    }

    @ParameterizedTest
    @EnumSource
    void equalCommandsNeverComeBackWithOneList(Format format) throws IOException {
        Pair pair = new Pair(List.of(), List.of());
        List<Object> back = Samples.commands(format.roundTrip(CODEC, Samples.of(pair, pair)));
        ((Pair) back.get(0)).one.add(1);
        assertEquals(List.of(new Pair(List.of(1), List.of()), pair), back);
    }

    @Test
    void aListTooLongForColumnsIsStoredWhole() throws IOException {
        Pair small = new Pair(List.of(1), List.of());
        Recording<Object> recording = Samples.of(
                small,
                new Pair(Collections.nCopies(260_000, 7), List.of()),
                new Pair(Collections.nCopies(260_000, 8), List.of()),
                new Pair(Collections.nCopies(270_000, 9), List.of()),
                small);
        assertEquals(recording, Format.BINARY.roundTrip(CODEC, recording));
    }

    record WidePos(long y, double x) {}

    record NewMarch(List<Long> units, Gear gear, List<WidePos> path, WidePos to, String verb, List<String> tags)
            implements Data {}

    record ShortMarch(String verb) implements Data {}

    record StrictMarch(String verb, Pos to, List<Pos> path, List<Byte> units) implements Data {
        StrictMarch {
            Objects.requireNonNull(verb, "no verb");
        }
    }

    @ParameterizedTest
    @EnumSource
    void fieldsAreMatchedByNameAndEachGetsADefaultOfItsOwn(Format format) throws IOException {
        RecordingCodec<Object> today = RecordingCodec.builder()
                .command("march", NewMarch.class)
                .defaultValue("march", "gear", Gear.LOW)
                .defaultValue("march", "tags", List.of("old"))
                .build();
        List<Object> back = Samples.commands(Samples.read(today, format.write(CODEC, marches())));
        List<WidePos> path = List.of(new WidePos(4, 3), new WidePos(6, 5));
        assertEquals(
                new NewMarch(List.of(7L, 8L, 9L), Gear.LOW, path, new WidePos(2, 1), "go", List.of("old")),
                back.get(0));
        assertNotSame(((NewMarch) back.get(0)).tags, ((NewMarch) back.get(1)).tags);
    }

    @ParameterizedTest
    @EnumSource
    void whatNoLongerFitsIsRefusedAtItsPlace(Format format) throws IOException {
        byte[] file = format.write(CODEC, marches());
        Samples.assertSays(refusal(ShortMarch.class, file), "unknown field \"to\"; known: verb");
        Samples.assertSays(refusal(NewMarch.class, file), "the field \"gear\" is missing");
        Samples.assertSays(
                refusal(StrictMarch.class, file),
                "StrictMarch refuses these values",
                format == Format.JSON ? "line 20, column 83" : "\"march\" at tick 1");
        March far = new March("go", null, null, List.of(1, 128));
        Samples.assertSays(
                refusal(StrictMarch.class, format.write(CODEC, Samples.of(far))), "from -128 to 127, but found 128");
    }

    @Test
    void aKeyThatIsRepeatedInAMapIsRefusedAfterNestedRecordsToo() throws IOException {
        RecordingCodec<Object> codec = builder().command("priced", Priced.class).build();
        String json = Samples.json(codec, Samples.of(new Nested(new Pos(1, 2), null), new Priced(Map.of("a", 1))));
        Samples.assertSays(
                assertThrows(
                        RecordingFormatException.class,
                        () -> Samples.read(codec, json.replace("\"a\":1", "\"a\":1,\"a\":2"))),
                "\"a\" is given twice");
    }

    /** The numbers are the columns of one command, after its gap and its link. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ["list","int"]              | 0 4000000000                         | more than 1048576 elements
            ["list","int"]              | 0 1                                  | out of its range
            ["list","int"]              | 0 2000000  0 2                       | withMaxMemory
            ["list","int"]              | 0 6  0 2                             | the contents end too early
            ["list",["list","int"]]     | 0 4000  1 1 2000 4000                | more than 1048576 elements
            ["list",{}]                 | 0 2000000                            | withMaxMemory
            ["nullable","int"]          | 1 0 4                                | out of its range
            ["nullable","int"]          | 0  0 2                               | expected an array for "one"
            ["list"]                    | 0 0                                  | the kind of a column
            ["list","int","int"]        | 0 0                                  | nothing more after the template of a list
            ["object",{}]               | 0 0                                  | the kind of a column
            "list"                      | 0 0                                  | the kind of a column
            """)
    void listsThatAFileMakesUpAreRefused(String template, String numbers, String problem) throws IOException {
        long[] columns =
                Stream.of(numbers.split(" +")).mapToLong(Long::parseLong).toArray();
        byte[] file = new Forgery()
                .chunk("PLAY", 3, 1, 0, 0, 1, "pair", "{\"one\":" + template + "}", 1, 0, 0, 1, new long[4], columns)
                .done();
        RecordingCodec<Object> codec = builder()
                .defaultValue("pair", "other", null)
                .limits(ReadLimits.defaults().withMaxMemory(1 << 20))
                .build();
        Samples.assertSays(assertThrows(RecordingFormatException.class, () -> Samples.read(codec, file)), problem);
    }

    @Test
    void aLongTextCountsAgainstTheLimitEachTimeThatItIsHeld() throws IOException {
        March march = new March("x".repeat(1000), null, null, null);
        byte[] file = Format.BINARY.write(CODEC, Samples.of(march, march, march, march));
        RecordingCodec<Object> tight =
                builder().limits(ReadLimits.defaults().withMaxBytes(4000)).build();
        Samples.assertSays(
                assertThrows(RecordingFormatException.class, () -> Samples.read(tight, file)), "withMaxBytes");
    }

    /** The types are numbered by name from 2, for flat, and there are 8 numbers for each way. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6 2000000000         | a count must be
            6 1 4294967296 0     | "one" cannot be 2147483648
            6 1 2                | the contents end too early
            21 4                 | the marks of a record
            21 1 1 2             | "x" cannot be null
            16 0                 | a macro cannot travel
            """)
    void bytesThatAPeerMakesUpAreRefused(String numbers, String problem) {
        ByteSink bytes = new ByteSink();
        Stream.of(numbers.split(" +")).mapToLong(Long::parseLong).forEach(bytes::unsigned);
        CommandWire<Object> wire = CODEC.newWire();
        ByteReader in = new ByteReader(bytes.array(), bytes.size(), new Budget(ReadLimits.defaults()));
        Samples.assertSays(assertThrows(BadInput.class, () -> wire.read(in)), problem);
    }

    @Test
    @Tag("slow")
    void databindIsNotSetUpForThem(@TempDir Path folder) throws Exception {
        String option = "-Xlog:class+load:file=classes.txt";
        assertEquals(
                "",
                ChildJvm.run(ChildJvm.OWN_HOME, folder, option, "-cp", ChildJvm.CLASS_PATH, FirstUse.class.getName()));
        String loaded = Files.readString(folder.resolve("classes.txt"));
        assertTrue(loaded.contains("DirectForm ") && !loaded.contains("mapping.Databind "));
    }

    /** Apart, so that it does not run the static code of the class around it. */
    static final class FirstUse {
        public static void main(String[] args) throws IOException {
            RecordingCodec<Object> codec =
                    RecordingCodec.builder().command("march", March.class).build();
            March march = new March("go", new Pos(1, 2), List.of(), new ArrayList<>(List.of(3)));
            Recorder<Object> recorder = Recorder.start(Simulation.of(new Object()), RecordingInfo.of("a", "1", 60, 0));
            codec.journal(recorder, OutputStream.nullOutputStream());
            for (ICommand<Object> command : List.of(march, Macro.of(march))) {
                recorder.execute(command);
                codec.newWire().write(command, new ByteSink());
            }
            Recording<Object> recording = recorder.stop();
            for (Format format : Format.values()) {
                assertEquals(recording, codec.read(new ByteArrayInputStream(format.write(codec, recording))));
            }
        }
    }

    private static RecordingFormatException refusal(Class<? extends Data> type, byte[] file) {
        RecordingCodec<Object> codec =
                RecordingCodec.builder().command("march", type).build();
        return assertThrows(RecordingFormatException.class, () -> Samples.read(codec, file));
    }
}
