package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.format.Samples.Data;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.JsonInput;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.mapping.Registration;
import io.github.retick.format.internal.recording.CommandTap;
import io.github.retick.format.internal.recording.RecordingReader;
import io.github.retick.format.internal.recording.Rules;
import io.github.retick.format.internal.track.BinaryTrack;
import io.github.retick.format.internal.track.JsonTrackReader;
import io.github.retick.replay.internal.MutableRecording;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What reading a file is counted as. A higher count would refuse a file that opens today under a game's own limits, and a
 * lower one would let in what the limits are there to stop, so each is pinned.
 */
class CostEstimateTest {
    private interface Reader {
        void read(RewindableInput in) throws IOException;
    }

    private interface Attempt {
        void run(long limit) throws IOException;
    }

    record Added(int amount, Samples.Gear gear, boolean boost) implements Data {}

    private static final Rules ANY = new Rules(null, "", Set.of(), Set.of());

    /** The least limit under which the attempt passes. */
    private static long least(Attempt attempt) throws IOException {
        long low = 0;
        for (long high = 1 << 20; high - low > 1; ) {
            long middle = (low + high) / 2;
            try {
                attempt.run(middle);
                high = middle;
            } catch (RecordingFormatException refused) {
                low = middle;
            }
        }
        return low + 1;
    }

    /** The memory that is kept, the most that is needed meanwhile, and the bytes that are decoded. */
    private static String cost(byte[] file, Reader reader) throws IOException {
        Function<ReadLimits, RewindableInput> open =
                limits -> RewindableInput.of(new ByteArrayInputStream(file), limits);
        RewindableInput in = open.apply(ReadLimits.defaults());
        reader.read(in);
        return in.budget().memory() + " "
                + least(limit -> reader.read(open.apply(ReadLimits.defaults().withMaxMemory(limit)))) + " "
                + least(limit -> reader.read(open.apply(ReadLimits.defaults().withMaxBytes(limit))));
    }

    private static Reader recordings(Class<?> turn) {
        Registration types = new Registration();
        Map.of(
                        "gear",
                        Samples.Gear.class,
                        "turn",
                        turn,
                        "scalars",
                        Samples.Scalars.class,
                        "build",
                        Samples.Build.class,
                        "later",
                        Samples.Later.class,
                        "add",
                        Samples.Add.class,
                        "honk",
                        Samples.Honk.class,
                        "circle",
                        Samples.Circle.class,
                        "box",
                        Samples.Box.class)
                .forEach(types::addType);
        if (turn == Added.class) {
            types.addDefault("turn", "gear", null);
            types.addDefault("turn", "boost", true);
            types.addUpgrade("1.0", "add", Samples.Add.class, old -> old);
        }
        Mapping mapping = new Mapping(types, ReadLimits.defaults());
        return in -> {
            RecordingReader.read(in, mapping::reader, ANY, false, CommandTap.NONE);
        };
    }

    @ParameterizedTest
    @CsvSource({
        "recording-v1.json, 2524 2524 1205",
        "recording-v1.retick, 7630 7886 982",
        "columns-v1.retick, 50468 50468 7230"
    })
    void ofARecording(String name, String expected) throws IOException {
        assertEquals(expected, cost(Samples.resource(name), recordings(Samples.Turn.class)));
    }

    @ParameterizedTest
    @CsvSource({"recording-v1.json, 2632 2632 1205", "recording-v1.retick, 7738 7910 982"})
    void ofOneThatNeedsDefaultsAndAnUpgrade(String name, String expected) throws IOException {
        assertEquals(expected, cost(Samples.resource(name), recordings(Added.class)));
    }

    @ParameterizedTest
    @CsvSource({"JSON, 14840 23656 13464", "BINARY, 6050"})
    void ofHeldInputAndOfLongKeys(Format format, String expected) throws IOException {
        MutableRecording<Object> contents = new MutableRecording<>();
        for (int i = 0; i < 40; i++) {
            contents.addCommand(
                    i,
                    0,
                    new Samples.Scalars(true, (byte) 0, (short) 0, i / 10, 0, 0, 0, i < 20 ? null : Samples.Gear.LOW));
            contents.addCommand(i, 1, Samples.Gear.values()[i / 20]);
        }
        contents.setOrigin(0, new byte[5000]);
        Map<String, String> notes = new HashMap<>(Map.of("k".repeat(64), "", "k".repeat(65), ""));
        IntStream.range(0, 66).forEach(i -> notes.put("n" + i, ""));
        byte[] file = format.write(contents.freeze(Samples.INFO.withMetadata(notes), 40, null, true));
        // A binary file's own length, which is counted while it is held, depends on the JDK's compressor.
        assertEquals(
                expected,
                cost(file, recordings(Samples.Turn.class))
                        .replaceAll(format == Format.BINARY ? "^\\d+ \\d+ " : "^$", ""));
    }

    @Test
    void ofATrack() throws IOException {
        assertEquals("2948 2948 641", cost(Samples.resource("track-v1.json"), in -> JsonTrackReader.read(in, null)));
        assertEquals("2732 3308 300", cost(Samples.resource("track-v1.retick"), in -> BinaryTrack.read(in, null)));
    }

    @Test
    void ofValuesThatDatabindReads() throws IOException {
        Registration types = new Registration();
        types.addType("odd", MappingTest.Odd.class);
        Mapping mapping = new Mapping(types, ReadLimits.defaults());
        Budget budget = new Budget(ReadLimits.defaults());
        String json =
                "{'letter':'a','boxed':1234,'price':null,'tags':['ab'],'id':null,'rows':[],'curves':{'LOW':[1.25,2]}}";
        JsonInput.parse(
                json.replace('\'', '"'),
                budget,
                in -> mapping.reader("", budget).decode("odd", in.parser()));
        assertEquals("660", String.valueOf(budget.memory()));
    }
}
