package io.github.retick.examples.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.examples.Run;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.ExternalCalls;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.w3c.dom.Element;

class InspectTest {
    private static final Path GOLDEN = Path.of("../src/test/resources/io/github/retick/format");
    private static final String NASTY = "=cmd|' /C calc'!A0 </text><script>&\u001b[2J\n\"\u0000";

    record Spot(int x, float y) {}

    record Say(String text, Spot at, List<Integer> to, Map<String, Integer> tags, int tick)
            implements ICommand<Object> {
        @Override
        public void execute(Object target) {
            if (tick < 0) {
                throw new IllegalStateException(text);
            }
        }
    }

    enum Gear implements ICommand<Object> {
        HIGH;

        @Override
        public void execute(Object target) {}
    }

    private static final RecordingCodec<Object> CODEC = RecordingCodec.builder()
            .command("say", Say.class)
            .command("gear", Gear.class)
            .build();

    @TempDir
    Path folder;

    private static Recorder<Object> start() {
        return Recorder.start(
                Simulation.of(new Object()),
                RecordingInfo.of("chat <1>", "1", 10, 5).withMetadata("name", NASTY));
    }

    private static Say say(String text, int tick) {
        return new Say(text, new Spot(-1, 0.1f), List.of(1, 2), Map.of(), tick);
    }

    private Path crash(int odd) throws IOException {
        Recorder<Object> recorder = start();
        for (int tick = 0; tick < 905; tick++) {
            recorder.execute(
                    tick % 2, tick % 2 == 0 ? say(tick == 0 ? NASTY : "hi", tick == odd ? 0 : tick) : Gear.HIGH);
            recorder.step();
        }
        recorder.mark(NASTY);
        assertThrows(IllegalStateException.class, () -> recorder.execute(2, say(NASTY, -1)));
        Path file = Files.createTempFile(folder, "", ".retick");
        CODEC.writeBinary(recorder.stop(), file);
        return file;
    }

    static List<Path> goldenRecordings() throws IOException {
        try (Stream<Path> files = Files.walk(GOLDEN)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().matches(".*(track|bindings|history|killed).*"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("goldenRecordings")
    void everySubcommandReadsEveryGoldenRecording(Path file) throws Exception {
        Path json = Files.write(
                folder.resolve("copy.json"), Run.of("inspect", "json", file).out());

        assertEquals(
                new Run(0, List.of("the same play; metadata and markers are not compared"), ""),
                Run.of("inspect", "diff", file, json));
        assertEquals(Run.of("inspect", "info", file), Run.of("inspect", "info", json));
        assertTrue(Run.of("inspect", "csv", file).out().get(0).startsWith("tick,player,command,"));
        assertEquals("svg", plot(file).getTagName());
    }

    @Test
    void infoGivesTheLengthTheCountsAndTheFailureInPrintableLines() throws IOException {
        List<String> lines = Run.of("inspect", "info", crash(-1)).out();

        assertTrue(
                lines.containsAll(List.of(
                        "length: 1:30.50, ticks 0 to 905 at 10 a second",
                        "complete: no",
                        "  player 0 say: 453",
                        "  player 1 gear: 452",
                        "markers: 1")),
                lines.toString());
        assertTrue(lines.get(lines.size() - 2)
                .startsWith("failure: tick 905 (1:30.50): java.lang.IllegalStateException: =cmd"));
        assertTrue(lines.get(lines.size() - 1).startsWith("  tick 905, player 2: say {"));
        assertTrue(String.join("", lines).chars().noneMatch(Character::isISOControl));
    }

    @Test
    void csvHasAColumnForEachFieldAndNoFormula() throws IOException {
        assertEquals(
                List.of(
                        "tick,player,command,text,at.x,at.y,to,tick_,value",
                        "0,0,say,\"'=cmd|' /C calc'!A0 </text><script>&\\u001b[2J",
                        "\"\"\\u0000\",-1,0.1,\"[1,2]\",0,",
                        "1,1,gear,,,,,,HIGH"),
                Run.of("inspect", "csv", crash(-1)).out().subList(0, 4));
    }

    @Test
    void theAnswersOfRecordedCallsAreCountedAndListed() throws IOException {
        ExternalCalls calls = new ExternalCalls();
        LongUnaryOperator clock = calls.recorded("clock", LongUnaryOperator.class, unit -> 7);
        Recorder<Object> recorder = Recorder.start(
                new Simulation<Object>() {
                    @Override
                    public Object target(int player) {
                        return this;
                    }

                    @Override
                    public void step(long tick) {
                        clock.applyAsLong(1);
                    }

                    @Override
                    public ExternalCalls calls() {
                        return calls;
                    }
                },
                RecordingInfo.of("game", "1", 60, 0));
        recorder.step();
        recorder.step();
        Path path = folder.resolve("answers");
        CODEC.writeBinary(recorder.stop(), path);

        assertEquals(
                List.of("tick 0: clock.applyAsLong(1) gives 7"),
                Run.of("inspect", "answers", path).out());
        assertTrue(Run.of("inspect", "info", path).out().contains("  clock.applyAsLong(1): 1 changes"));
    }

    @Test
    void keysBeyondTheColumnsOfACsvAreKeptInOneMore() throws IOException {
        Recorder<Object> recorder = start();
        IntStream.range(0, 300).forEach(i -> recorder.execute(new Say("", null, null, Map.of("k" + i, i), 0)));
        CODEC.writeJson(recorder.stop(), folder.resolve("wide.json"));

        Run run = Run.of("inspect", "csv", folder.resolve("wide.json"));

        assertEquals(254, run.out().get(0).split(",").length);
        assertTrue(run.lastLine().endsWith(",\"tags.k299: 299\""), run.lastLine());
    }

    @Test
    void diffShowsTheCommandsAroundTheFirstDifference() throws IOException {
        Run run = Run.of("inspect", "diff", crash(500), crash(600));

        assertEquals(List.of(1, 25), List.of(run.code(), run.out().size()));
        assertTrue(run.out().get(0).startsWith("first difference, A then B: tick 500: say {"));
        assertTrue(
                run.out().get(7).matches("> tick 500, player 0: say .*\"tick\":0}"),
                run.out().get(7));
    }

    @Test
    void aPlotKeepsTextAsTextAndShowsTheFailure() throws Exception {
        Element svg = plot(crash(-1));

        assertEquals(
                List.of(0, 1),
                List.of(
                        svg.getElementsByTagName("script").getLength(),
                        svg.getElementsByTagName("circle").getLength()));
        for (String words :
                List.of("chat <1>", "player 1: gear", "player 2: say", "failure at tick 905", "</text><script>&")) {
            assertTrue(svg.getTextContent().contains(words), words);
        }
    }

    @Test
    void aBadFileGetsOneLine() throws IOException {
        byte[] whole = Files.readAllBytes(crash(-1));
        Map<Path, String> causes = Map.of(
                folder.resolve("missing"),
                "no such file",
                folder,
                "",
                Files.write(folder.resolve("empty"), new byte[0]),
                "is empty",
                Files.writeString(folder.resolve("page"), "<html>\n"),
                "not valid JSON",
                GOLDEN.resolve("track-v1.retick"),
                "track",
                Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 5)),
                "--recover gives the ticks before 905");
        causes.forEach((file, cause) -> {
            Run run = Run.of("inspect", "info", file);
            assertEquals(
                    List.of(2, List.of(), 1L),
                    List.of(run.code(), run.out(), run.err().lines().count()));
            assertTrue(run.err().contains(cause) && run.err().contains(file.toString()), run.err());
        });
        assertEquals(
                0, Run.of("inspect", "info", "--recover", folder.resolve("cut")).code());
    }

    @Test
    void theJournalOfAGameThatWasKilledIsReadWithAWarning() throws IOException {
        Recorder<Object> recorder = start();
        ByteArrayOutputStream journal = new ByteArrayOutputStream();
        CODEC.journal(recorder, journal);
        IntStream.range(0, 25).forEach(tick -> recorder.step());

        Run run = Run.of("inspect", "info", Files.write(folder.resolve("journal"), journal.toByteArray()));

        assertEquals(0, run.code());
        assertTrue(run.err().contains("These are the ticks before 25"), run.err());
    }

    @Test
    void helpListsTheSubcommandsAndAWrongLineIsRefused() {
        assertTrue(Run.of("inspect", "--help").out().stream().anyMatch(line -> line.contains("diff A B")));
        for (String line : List.of("inspect", "inspect show x", "inspect diff x", "inspect info x y")) {
            assertEquals(2, Run.of((Object[]) line.split(" ")).code(), line);
        }
    }

    private static Element plot(Path file) throws Exception {
        byte[] svg = String.join("\n", Run.of("inspect", "plot", file).out()).getBytes(UTF_8);
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg))
                .getDocumentElement();
    }
}
