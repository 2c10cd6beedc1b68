package io.github.retick.examples.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.retick.command.ICommand;
import io.github.retick.examples.Run;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class PlotTest {
    interface Input extends ICommand<Object> {
        @Override
        default void execute(Object target) {}
    }

    record Stick(double x, boolean boost) implements Input {}

    record Fire() implements Input {}

    record Axes(Map<String, List<Integer>> named, String mode) implements Input {}

    private static final RecordingCodec<Object> CODEC = RecordingCodec.builder()
            .command("stick", Stick.class)
            .command("fire", Fire.class)
            .command("axes", Axes.class)
            .build();

    @TempDir
    Path folder;

    /** A tick whose input is null has no command. */
    private Element plot(int ticks, IntFunction<Input> input) throws Exception {
        Recorder<Object> recorder = Recorder.start(Simulation.of(new Object()), RecordingInfo.of("pad", "1", 60, 0));
        for (int tick = 0; tick < ticks; tick++) {
            if (input.apply(tick) != null) {
                recorder.execute(input.apply(tick));
            }
            recorder.step();
        }
        Path file = Files.createTempFile(folder, "", "");
        CODEC.writeBinary(recorder.stop(), file);
        byte[] svg = String.join("\n", Run.of("inspect", "plot", file).out()).getBytes(UTF_8);
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(svg))
                .getDocumentElement();
    }

    /** The first is whether the command is sent, and the others are its fields. */
    private static List<String> lines(Element svg) {
        NodeList paths = svg.getElementsByTagName("path");
        return IntStream.range(0, paths.getLength())
                .mapToObj(index -> (Element) paths.item(index))
                .filter(path -> path.getAttribute("fill").equals("none"))
                .map(path -> path.getAttribute("d"))
                .toList();
    }

    /** The heights that a line goes through, from its top. */
    private static List<Double> heights(String line) {
        double[] all = Pattern.compile("[V ]([0-9.]+)")
                .matcher(line)
                .results()
                .mapToDouble(match -> Double.parseDouble(match.group(1)))
                .toArray();
        double top = Arrays.stream(all).min().orElseThrow();
        return IntStream.range(0, all.length)
                .filter(index -> index == 0 || all[index] != all[index - 1])
                .mapToObj(index -> all[index] - top)
                .toList();
    }

    @Test
    void aHeldStickIsTheCurveOfItsValuesWithAGapWhereItIsLetGo() throws Exception {
        Element svg = plot(400, tick -> tick / 100 == 2 ? null : new Stick(tick / 100 - 1, tick >= 300));

        List<String> lines = lines(svg);
        assertEquals(List.of(0.0, 16.0, 0.0), heights(lines.get(0)));
        assertEquals(3, heights(lines.get(1)).size());
        assertEquals(22.0, heights(lines.get(1)).get(0));
        assertEquals(2, lines.get(1).chars().filter(unit -> unit == 'M').count());
        assertEquals(List.of(22.0, 0.0), heights(lines.get(2)));
        assertTrue(svg.getTextContent().contains("-1 to 2"));
    }

    @Test
    void aTapOfOneTickShowsInALongRecording() throws Exception {
        List<String> lines = lines(plot(20_000, tick -> new Stick(0, tick == 12_345)));

        assertEquals(List.of(22.0, 0.0, 22.0), heights(lines.get(2)));
    }

    @Test
    void aButtonIsALineWhenItIsHeldAndBarsWhenItIsTapped() throws Exception {
        assertEquals(
                List.of(16.0, 0.0, 16.0),
                heights(lines(plot(300, tick -> tick / 100 == 1 && tick % 2 == 0 ? new Fire() : null))
                        .get(0)));
        assertEquals(List.of(), lines(plot(300, tick -> tick % 10 == 0 ? new Fire() : null)));
    }

    @Test
    void extremeNumbersGiveFiniteCoordinates() throws Exception {
        double[] values = {Double.MAX_VALUE, Double.NaN, -Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.MIN_VALUE};

        List<String> lines = lines(plot(50, tick -> new Stick(values[tick / 10], false)));

        assertEquals(List.of(0.0, 22.0, 11.0), heights(lines.get(1)));
    }

    @Test
    void theNamesAndValuesOfFieldsStayText() throws Exception {
        Element svg = plot(50, tick -> new Axes(Map.of("<a>&\u001b", List.of(tick, 1)), "<script/>"));

        assertEquals(4, lines(svg).size());
        assertTrue(svg.getTextContent().contains("named.<a>&\\u001b[1]"), svg.getTextContent());
        assertTrue(svg.getTextContent().contains("<script/>"));
    }
}
