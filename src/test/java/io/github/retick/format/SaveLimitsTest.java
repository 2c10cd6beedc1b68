package io.github.retick.format;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.Log;
import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.Samples.Data;
import io.github.retick.keyframe.KeyframeLayout;
import io.github.retick.keyframe.Track;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.MutableRecording;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a codec writes, it reads; or else {@code check} and the save refuse. */
class SaveLimitsTest {
    private static final ReadLimits DEFAULTS = ReadLimits.defaults();

    record Big(
            String text,
            Map<String, Integer> map,
            char[] chars,
            byte[] bytes,
            BigInteger whole,
            BigDecimal exact,
            int[][] ints,
            long[][] longs,
            double[][] doubles)
            implements Data {}

    private static RecordingCodec<Object> codec(ReadLimits limits) {
        return Samples.builder().command("big", Big.class).limits(limits).build();
    }

    private static Big big(Object value) {
        return new Big(
                as(value, String.class),
                value instanceof Integer length ? Map.of("k".repeat(length), 1) : null,
                as(value, char[].class),
                as(value, byte[].class),
                as(value, BigInteger.class),
                as(value, BigDecimal.class),
                as(value, int[][].class),
                as(value, long[][].class),
                as(value, double[][].class));
    }

    private static <V> V as(Object value, Class<V> type) {
        return type.isInstance(value) ? type.cast(value) : null;
    }

    private static ICommand<Object> nested(int macros) {
        ICommand<Object> command = new Samples.Turn(1);
        for (int i = 0; i < macros; i++) {
            command = Macro.of(command);
        }
        return command;
    }

    /** The limits, a command that just keeps to them, and one that does not. */
    static Stream<Arguments> edges() {
        ReadLimits strings = DEFAULTS.withMaxStringLength(100);
        ReadLimits nesting = DEFAULTS.withMaxNesting(5);
        return Stream.of(
                Arguments.of(strings, big("x".repeat(100)), big("x".repeat(101)), "withMaxStringLength"),
                Arguments.of(strings, big(100), big(101), "withMaxStringLength"),
                Arguments.of(strings, big(new char[100]), big(new char[101]), "withMaxStringLength"),
                Arguments.of(strings, big(new byte[75]), big(new byte[76]), "withMaxStringLength"),
                Arguments.of(
                        DEFAULTS, big(BigInteger.TEN.pow(999).negate()), big(BigInteger.TEN.pow(1000)), "1000 digits"),
                Arguments.of(
                        DEFAULTS,
                        big(new BigDecimal(BigInteger.TEN.pow(999), 5)),
                        big(new BigDecimal(BigInteger.TEN.pow(1000), 5)),
                        "1000 digits"),
                Arguments.of(nesting, big(new int[0][]), big(new int[1][1]), "withMaxNesting"),
                Arguments.of(nesting, big(new long[0][]), big(new long[1][1]), "withMaxNesting"),
                Arguments.of(nesting, big(new double[0][]), big(new double[1][1]), "withMaxNesting"),
                Arguments.of(DEFAULTS, nested(248), nested(249), "withMaxNesting"));
    }

    @ParameterizedTest
    @MethodSource("edges")
    void pastALimitCheckAndASaveRefuse(ReadLimits limits, ICommand<Object> within, ICommand<Object> past, String way)
            throws IOException {
        RecordingCodec<Object> codec = codec(limits);
        RecordingCodec<Object> trusting = codec(DEFAULTS.withMaxNesting(1000).withMaxStringLength(Integer.MAX_VALUE));
        codec.check(within);
        Samples.assertSays(assertThrows(IllegalArgumentException.class, () -> codec.check(past)), "over a limit", way);
        for (Format format : Format.values()) {
            assertEquals(1, format.roundTrip(codec, Samples.of(within)).commandCount());
            assertRefused(way, () -> format.write(codec, Samples.of(within, past, past)));
        }
        byte[] file = Format.JSON.write(trusting, Samples.of(past));
        Samples.assertSays(assertThrows(RecordingFormatException.class, () -> Samples.read(codec, file)), way);
    }

    @ParameterizedTest
    @EnumSource
    void aSaveOverALimitOnTheWholeFileIsRefusedAndLeavesTheOldFile(Format format, @TempDir Path folder)
            throws IOException {
        Path path = Files.writeString(folder.resolve("lap"), "old");
        Map.of(
                        "withMaxCommands", DEFAULTS.withMaxCommands(7),
                        "withMaxTicks", DEFAULTS.withMaxTicks(19),
                        "withMaxBytes", DEFAULTS.withMaxBytes(800),
                        "withMaxMemory", DEFAULTS.withMaxMemory(1000))
                .forEach((way, limits) -> assertRefused(way, () -> format.save(codec(limits), Samples.golden(), path)));
        assertEquals("old", Files.readString(path));
        assertEquals(List.of("lap"), List.of(folder.toFile().list()));

        RecordingCodec<Object> enough = codec(DEFAULTS.withMaxCommands(8)
                .withMaxTicks(20)
                .withMaxBytes(2000)
                .withMaxMemory(20_000)
                .withMaxStringLength(30));
        format.save(enough, Samples.golden(), path);
        assertEquals(Samples.golden(), enough.read(path));
        assertRefused(
                "withMaxStringLength", () -> format.write(enough, Samples.of().withMetadata("k".repeat(31), "")));
    }

    /** The commands are those that take the most memory for their bytes. */
    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void whateverTheLimitASaveThatReturnsCanBeRead(Format format) throws IOException {
        List<IntFunction<ICommand<Object>>> kinds = List.of(
                Samples.Turn::new,
                i -> big("x".repeat(300)),
                i -> Macro.of(Collections.nCopies(9, Macro.of())),
                i -> big(new int[40][0]),
                i -> big(new long[1][40]));
        for (IntFunction<ICommand<Object>> kind : kinds) {
            @SuppressWarnings("unchecked")
            Recording<Object> recording =
                    Samples.of(IntStream.range(0, 1000).mapToObj(kind).toArray(ICommand[]::new));
            for (LongFunction<ReadLimits> limited :
                    List.<LongFunction<ReadLimits>>of(DEFAULTS::withMaxBytes, DEFAULTS::withMaxMemory)) {
                byte[] file = null;
                RecordingCodec<Object> codec = null;
                for (long limit = 500; file == null; limit += limit / 2) {
                    codec = codec(limited.apply(limit));
                    try {
                        file = format.write(codec, recording);
                    } catch (IllegalArgumentException refused) {
                        Samples.assertSays(refused, "over a limit");
                    }
                }
                assertEquals(1000, Samples.read(codec, file).commandCount());
            }
        }
    }

    @Test
    void aJournalWarnsAndGoesOn() {
        RecordingCodec<Tally> codec = RecordingCodec.<Tally>builder()
                .command("mix", Tally.Mix.class)
                .limits(DEFAULTS.withMaxCommands(25))
                .build();
        List<String> warnings = Log.warnings(Journal.class, () -> {
            Recorder<Tally> recorder = Tally.start();
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            codec.journal(recorder, file);
            Tally.play(recorder, 60);
            assertEquals(recorder.stop(), Samples.read(Tally.CODEC, file.toByteArray()));
        });
        assertEquals(1, warnings.size());
        assertTrue(warnings.get(0).contains("withMaxCommands"), warnings.get(0));
    }

    @Test
    void aTrackIsRefusedToo() {
        Track track = Track.builder(KeyframeLayout.builder().linear("x", 1).build())
                .add(0, new float[] {1})
                .build();
        for (ReadLimits limits :
                List.of(DEFAULTS.withMaxStringLength(5), DEFAULTS.withMaxMemory(1), DEFAULTS.withMaxBytes(9))) {
            TrackCodec codec = TrackCodec.builder().limits(limits).build();
            assertRefused("over a limit", () -> codec.writeJson(track, OutputStream.nullOutputStream()));
            assertRefused("over a limit", () -> codec.writeBinary(track, OutputStream.nullOutputStream()));
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatNoLimitsCouldLetInIsRefused(Format format) throws IOException {
        RecordingCodec<Object> deepest = codec(DEFAULTS.withMaxNesting(1000));
        assertEquals(1, format.roundTrip(deepest, Samples.of(nested(498))).commandCount());
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> format.write(deepest, Samples.of(nested(499)))),
                "more than 1000 deep");
        Samples.assertSays(
                assertThrows(IllegalArgumentException.class, () -> format.write(deepest, Samples.of(nested(50_000)))),
                "more than 1000 deep");
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void theDefaultsTakeLongTextAndManyLongKeys(Format format) throws IOException {
        MutableRecording<Object> contents = new MutableRecording<>();
        for (int i = 0; i < 5000; i++) {
            contents.addCommand(0, 0, new Samples.Build("", null, null, null, Map.of("k".repeat(900) + i, 1L)));
        }
        Recording<Object> recording =
                contents.freeze(Samples.INFO, 0, null, true).withMetadata("k".repeat(60_000), "v".repeat(4_000_001));
        assertEquals(recording, format.roundTrip(Samples.CODEC, recording));
    }

    private static void assertRefused(String way, Executable save) {
        Samples.assertSays(assertThrows(IllegalArgumentException.class, save), "could not read the file back", way);
    }
}
