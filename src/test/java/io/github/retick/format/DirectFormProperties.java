package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.Samples.Data;
import io.github.retick.format.Samples.Gear;
import io.github.retick.format.Samples.Point;
import io.github.retick.format.Samples.Scalars;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteReader;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.format.internal.mapping.CommandWire;
import io.github.retick.replay.Recording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** The direct form gives what Databind gives, whichever of the two has written. */
class DirectFormProperties {
    record Boxes(Boolean on, Byte b, Short s, Integer i, Long l, Float f, Double d, Character c) {}

    record Leg(Point to, char mark, List<Gear> gears) {}

    record Trip(String name, Scalars first, Boxes boxes, List<Leg> legs, List<List<String>> notes, List<Long> ids)
            implements Data {}

    private static final Pattern TOKEN = Pattern.compile("\"(\\\\.|[^\"\\\\])*\"|[^\\[\\]{}:,\"\\s]+|\\[]");
    private static final RecordingCodec<Object> DIRECT = builder().build();
    private static final RecordingCodec<Object> DATABIND =
            builder().module(DirectFormTest.ALL_BY_DATABIND).build();

    /** It has saved so many commands that it has changed from reflection to method handles. */
    private static final RecordingCodec<Object> SEASONED = seasoned();

    private static RecordingCodec.Builder<Object> builder() {
        return RecordingCodec.builder()
                .command("trip", Trip.class)
                .command("scalars", Scalars.class)
                .command("gear", Gear.class);
    }

    private static RecordingCodec<Object> seasoned() {
        RecordingCodec<Object> codec = builder().build();
        Data[] commands = new Data[140_000];
        Arrays.fill(commands, 0, 70_000, new Trip(null, null, null, null, null, null));
        Arrays.fill(commands, 70_000, 140_000, new Scalars(true, (byte) 0, (short) 0, 0, 0, 0, 0, null));
        try {
            Format.BINARY.write(codec, Samples.of(commands));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return codec;
    }

    @Provide
    Arbitrary<Trip> trips() {
        Arbitrary<Character> letters =
                Arbitraries.of('a', '"', '\\', '\n', '\0', 'é', ' ', '\u2028', '\uD83D', '\uDE00', '\uFFFF');
        Arbitrary<String> texts = Arbitraries.oneOf(
                Arbitraries.of("null", "NaN", "LOW"),
                letters.list()
                        .ofMaxSize(4)
                        .map(all -> all.stream().map(String::valueOf).collect(Collectors.joining())));
        Arbitrary<Point> points = Combinators.combine(floats(), floats()).as(Point::new);
        Arbitrary<Boxes> boxes = Combinators.combine(
                        orNull(Arbitraries.of(true, false)),
                        orNull(Arbitraries.bytes()),
                        orNull(Arbitraries.shorts()),
                        orNull(Arbitraries.integers()),
                        orNull(Arbitraries.longs()),
                        orNull(floats()),
                        orNull(doubles()),
                        orNull(letters))
                .as(Boxes::new);
        Arbitrary<Leg> legs = Combinators.combine(orNull(points), letters, listOf(Arbitraries.of(Gear.class)))
                .as(Leg::new);
        return Combinators.combine(
                        orNull(texts),
                        orNull(scalars()),
                        orNull(boxes),
                        listOf(legs),
                        listOf(listOf(texts)),
                        listOf(Arbitraries.longs()))
                .as(Trip::new)
                // The generator may give one list twice, which a command must not hold.
                .map(trip -> new Trip(
                        trip.name,
                        trip.first,
                        trip.boxes,
                        copy(trip.legs, leg -> new Leg(leg.to, leg.mark, copy(leg.gears, gear -> gear))),
                        copy(trip.notes, note -> copy(note, text -> text)),
                        copy(trip.ids, id -> id)));
    }

    @Provide
    Arbitrary<List<ICommand<Object>>> plays() {
        return Arbitraries.<ICommand<Object>>oneOf(
                        trips(),
                        trips(),
                        scalars(),
                        Arbitraries.of(Gear.class),
                        trips().map(trip -> Macro.of(trip, Gear.LOW, trip)))
                .list()
                .ofMinSize(1)
                .ofMaxSize(8)
                .map(play -> play.stream()
                        .flatMap(command -> Stream.of(command, command))
                        .toList());
    }

    @Property(seed = "1", tries = 150)
    @SuppressWarnings("unchecked")
    void eitherReadsWhatTheOtherWrites(@ForAll("plays") List<ICommand<Object>> play) throws IOException {
        Recording<Object> recording = Samples.of(play.toArray(ICommand[]::new));
        String json = Samples.json(DATABIND, recording);
        for (RecordingCodec<Object> writer : List.of(DIRECT, SEASONED, DATABIND)) {
            assertEquals(json, Samples.json(writer, recording));
            byte[] binary = Format.BINARY.write(writer, recording);
            CommandWire<Object> wire = writer.newWire();
            ByteSink bytes = new ByteSink();
            play.forEach(command -> wire.write(command, bytes));
            for (RecordingCodec<Object> reader : List.of(DIRECT, SEASONED, DATABIND)) {
                assertEquals(recording, Samples.read(reader, json));
                assertEquals(recording, Samples.read(reader, binary));
                assertEquals(wire.fingerprint(), reader.newWire().fingerprint());
                ByteReader in = new ByteReader(bytes.array(), bytes.size(), new Budget(ReadLimits.defaults()));
                for (ICommand<Object> command : play) {
                    assertEquals(command, reader.newWire().read(in));
                }
                in.end();
            }
        }
        assertArrayEquals(Format.BINARY.write(DIRECT, recording), Format.BINARY.write(SEASONED, recording));
    }

    @Property(seed = "2", tries = 60)
    @SuppressWarnings("unchecked")
    void withNoClassesABinaryFileGivesTheSameJson(@ForAll("plays") List<ICommand<Object>> play) throws IOException {
        Recording<Object> recording = Samples.of(play.toArray(ICommand[]::new));
        Path file = Files.createTempFile("direct", ".retick");
        try {
            Files.write(file, Format.BINARY.write(DIRECT, recording));
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            RecordingFile.read(file).writeJson(json);
            assertEquals(
                    Samples.json(DIRECT, recording),
                    Samples.json(DIRECT, Samples.read(DATABIND, json.toString(StandardCharsets.UTF_8))));
        } finally {
            Files.delete(file);
        }
    }

    @Property(seed = "3", tries = 3000)
    void anEditedCommandIsReadAlikeOrRefusedByBoth(
            @ForAll("trips") Trip trip, @ForAll @IntRange(max = 999) int place, @ForAll("edits") String edit)
            throws IOException {
        String json = Samples.json(DIRECT, Samples.of(trip));
        int start = json.indexOf("\"trip\":") + 7;
        List<MatchResult> tokens = TOKEN.matcher(json)
                .region(start, json.indexOf('\n', start))
                .results()
                .toList();
        MatchResult token = tokens.get(place % tokens.size());
        String edited = json.substring(0, token.start()) + edit + json.substring(token.end());
        Object direct = outcome(DIRECT, edited);
        // Databind takes a blank string for a null box, which the format does not allow.
        if (!(edit.equals("\" \"") && direct.equals("refused"))) {
            assertEquals(outcome(DATABIND, edited), direct, edited.substring(start));
        }
    }

    @Provide
    Arbitrary<String> edits() {
        return Arbitraries.of(
                "null",
                "true",
                "0",
                "-0",
                "1",
                "65",
                "5.0",
                "1.5",
                "300",
                "1e60",
                "99999999999999999999",
                "\"\"",
                "\" \"",
                "\"1\"",
                "\"true\"",
                "\"null\"",
                "\"NaN\"",
                "\"HIGH\"",
                "\" LOW\"",
                "\"x\"",
                "\"name\"",
                "[]",
                "[1]",
                "[null]",
                "[[]]",
                "{}",
                "{\"y\":1,\"x\":2}",
                "{\"deque\":[]}");
    }

    private static Object outcome(RecordingCodec<Object> codec, String json) throws IOException {
        try {
            return Samples.commands(Samples.read(codec, json));
        } catch (RecordingFormatException refused) {
            return "refused";
        }
    }

    private static Arbitrary<Scalars> scalars() {
        return Combinators.combine(
                        Arbitraries.of(true, false),
                        Arbitraries.bytes(),
                        Arbitraries.shorts(),
                        Arbitraries.integers(),
                        Arbitraries.longs(),
                        floats(),
                        doubles(),
                        orNull(Arbitraries.of(Gear.class)))
                .as(Scalars::new);
    }

    private static Arbitrary<Float> floats() {
        return Arbitraries.oneOf(
                Arbitraries.of(0f, -0f, Float.NaN, Float.NEGATIVE_INFINITY, 7.038531e-26f),
                Arbitraries.integers().map(Float::intBitsToFloat));
    }

    private static Arbitrary<Double> doubles() {
        return Arbitraries.oneOf(
                Arbitraries.of(0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, 2e23),
                Arbitraries.longs().map(Double::longBitsToDouble));
    }

    private static <E> Arbitrary<E> orNull(Arbitrary<E> values) {
        return values.injectNull(0.1);
    }

    private static <E> Arbitrary<List<E>> listOf(Arbitrary<E> elements) {
        return orNull(orNull(elements).list().ofMaxSize(3));
    }

    private static <E> List<E> copy(List<E> list, UnaryOperator<E> element) {
        return list == null
                ? null
                : list.stream()
                        .map(item -> item == null ? null : element.apply(item))
                        .collect(Collectors.toCollection(ArrayList::new));
    }
}
