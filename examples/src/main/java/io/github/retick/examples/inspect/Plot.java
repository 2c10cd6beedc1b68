package io.github.retick.examples.inspect;

import io.github.retick.format.RecordingFile;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** {@code inspect plot}. A lane is a histogram, or a curve for each field of held input. Both have a column to a pixel, so their size does not depend on the length of play. */
final class Plot {
    private static final int MAX_LANES = 40;
    private static final int LEFT = 190;
    private static final int SPAN = 900;
    private static final int WIDTH = LEFT + SPAN + 140;
    private static final int TOP = 92;
    private static final int LANE = 30;
    private static final int CHARACTER = 7;
    private static final String RED = "#c62828";
    private static final String GREY = "#57606a";
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d98c00", "#009e73", "#b0589a", "#3d9bd1", "#6b5b95");
    private static final double[] AXIS_SECONDS = {
        0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600
    };

    private final RecordingFile file;
    private final StringBuilder svg = new StringBuilder();
    private final long start;
    private final long ticks;
    private final int bars;
    private int bottom;

    private Plot(RecordingFile file) {
        this.file = file;
        start = file.header().startTick();
        ticks = file.failure().map(Recording.Failure::tick).orElse(file.header().endTick()) + 1 - start;

        // Bars of unequal numbers of ticks would show stripes that are not in the play.
        bars = (int) ((ticks + ticksInBar() - 1) / ticksInBar());
    }

    static void write(RecordingFile file, Writer out) throws IOException {
        out.write(new Plot(file).draw());
    }

    private long ticksInBar() {
        return (ticks + SPAN - 1) / SPAN;
    }

    private String draw() throws IOException {
        Tally tally = new Tally(file);
        List<Tally.Lane> lanes = new ArrayList<>(tally.lanes(MAX_LANES));
        file.failedCommands().stream()
                .map(Tally.Lane::of)
                .distinct()
                .filter(lane -> !lanes.contains(lane))
                .limit(MAX_LANES / 4)
                .toList()
                .forEach(lanes::add);
        Activity others = new Activity(start, start + ticks, ticksInBar());
        Map<Tally.Lane, Activity> activities = survey(lanes, others);
        Map<Tally.Lane, Integer> rows = new HashMap<>();
        int used = 0;
        for (Tally.Lane lane : lanes) {
            rows.put(lane, used);
            used += 1 + activities.get(lane).curves().size();
        }
        bottom = TOP + LANE * Math.max(1, used + (others.total() > 0 ? 1 : 0));
        int height = bottom + (file.failure().isPresent() ? 70 : 48);

        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' font-family='sans-serif' font-size='12'>",
                WIDTH, height);
        add("<rect width='%d' height='%d' fill='white'/>", WIDTH, height);
        drawTitle(tally.total, used > lanes.size());
        drawAxis();
        for (Tally.Lane lane : lanes) {
            drawLane(
                    rows.get(lane),
                    "player " + lane.player() + ": " + Words.plain(lane.name(), 15),
                    COLOURS.get(lane.player() % COLOURS.size()),
                    activities.get(lane));
        }
        if (others.total() > 0) {
            drawLane(used, "others", GREY, others);
        }
        drawMarkers();
        file.failure().ifPresent(failure -> drawFailure(failure, rows));
        return svg + "</svg>\n";
    }

    private Map<Tally.Lane, Activity> survey(List<Tally.Lane> lanes, Activity others) throws IOException {
        Map<Tally.Lane, Activity> all = new HashMap<>();
        lanes.forEach(lane -> all.put(lane, new Activity(start, start + ticks, ticksInBar())));
        file.forEachCommand(
                command -> all.getOrDefault(Tally.Lane.of(command), others).count(command.tick()));
        Map<Tally.Lane, Activity> held = new HashMap<>(all);
        held.values().removeIf(activity -> !activity.isHeld());
        if (!held.isEmpty()) {
            file.forEachCommand(command -> {
                Activity activity = held.get(Tally.Lane.of(command));
                if (activity != null) {
                    activity.trace(command);
                }
            });
        }
        return all;
    }

    private double leftOf(int column) {
        return LEFT + Math.min(SPAN, (double) SPAN * ticksInBar() / ticks * column);
    }

    private void drawTitle(long commands, boolean hasCurves) {
        RecordingInfo info = file.header().info();
        add(
                "<text x='12' y='24' font-size='16' font-weight='bold'>%s</text>",
                xml(Words.plain(info.game(), 60) + ", rules " + Words.plain(info.rulesVersion(), 30)));
        text(
                12,
                44,
                "start",
                GREY,
                Words.time(Words.seconds(file, file.header().length()), 0) + " of play, " + Words.count(commands)
                        + " commands, "
                        + Words.count(file.markers().size()) + " markers. A bar is the commands of "
                        + (ticksInBar() == 1 ? "one tick" : Words.count(ticksInBar()) + " ticks")
                        + ", against the busiest of its lane."
                        + (hasCurves ? " A line is a value of held input." : ""));
        text(WIDTH - 12, TOP - 8, "end", GREY, hasCurves ? "commands; values" : "commands");
    }

    private void drawAxis() {
        double length = Words.seconds(file, ticks);
        double step = Arrays.stream(AXIS_SECONDS)
                .filter(seconds -> length / seconds <= 12)
                .findFirst()
                .orElse(3600 * Math.ceil(length / 3600 / 12));
        double first = Words.seconds(file, start);
        double skipped = Math.ceil(first / step) * step - first;
        for (int line = 0; line <= 12 && skipped + line * step <= length; line++) {
            double x = LEFT + SPAN * (skipped + line * step) / length;
            add("<path d='M%.1f %dV%d' stroke='#e1e4e8'/>", x, TOP, bottom + 5);
            text(x, bottom + 20, "middle", GREY, Words.time(first + skipped + line * step, step < 1 ? 2 : 0));
        }
        text(
                LEFT + SPAN / 2.0,
                bottom + 38,
                "middle",
                GREY,
                "time in the game (" + (first + length >= 3600 ? "h:mm:ss" : "m:ss") + ")");
    }

    private void drawLane(int row, String label, String colour, Activity activity) {
        int floor = TOP + LANE * (row + 1);
        text(LEFT - 10, floor - 8, "end", "black", label);
        text(WIDTH - 12, floor - 8, "end", GREY, Words.count(activity.total()));
        if (activity.isHeld()) {
            drawHeld(floor, colour, activity);
        } else {
            drawBars(floor, colour, activity.counts);
        }
        for (Map.Entry<String, Curve> field : activity.curves().entrySet()) {
            floor += LANE;
            text(LEFT - 10, floor - 10, "end", GREY, Words.plain(field.getKey(), 20));
            text(WIDTH - 12, floor - 10, "end", GREY, field.getValue().range());
            drawLine(field.getValue().path(this::leftOf, floor - 4, LANE - 8), colour);
        }
        add("<path d='M%d %dh%d' stroke='#d0d7de'/>", LEFT, floor, SPAN);
    }

    /** Whether the command is being sent, which is all there is to say of a button with no fields. */
    private void drawHeld(int floor, String colour, Activity activity) {
        String presence = activity.presence().path(this::leftOf, floor - 4, LANE - 14);
        drawLine(presence, colour);
        if (activity.hasMoreFields()) {
            text(LEFT + SPAN, floor - 21, "end", GREY, "only its first fields are drawn");
        }
    }

    private void drawLine(String path, String colour) {
        add("<path d='%s' fill='none' stroke='%s' stroke-width='1.2'/>", path, colour);
    }

    private void drawBars(int floor, String colour, long[] counts) {
        long most = Arrays.stream(counts).max().orElse(0);
        StringBuilder path = new StringBuilder();
        for (int bar = 0; bar < bars; bar++) {
            if (counts[bar] > 0) {
                double height = Math.max(3, (LANE - 6.0) * counts[bar] / most);
                path.append(String.format(
                        Locale.ROOT, "M%.1f %dv-%.1fH%.1fV%2$dz", leftOf(bar), floor, height, leftOf(bar + 1)));
            }
        }
        add("<path d='%s' fill='%s'/>", path, colour);
    }

    /** Every pixel with a marker gets a notch. As many as there is room for get a line and a name. */
    private void drawMarkers() {
        double freeFrom = 0;
        int notched = -1;
        for (Recording.Marker marker : file.markers()) {
            double x = x(marker.tick());
            if ((int) x > notched) {
                notched = (int) x;
                add("<path d='M%.1f %dv5' stroke='black'/>", x, TOP - 3);
            }
            if (x >= freeFrom) {
                String name = Words.plain(marker.name(), Math.min(20, (int) (WIDTH - x) / CHARACTER - 4));
                freeFrom = x + CHARACTER * name.length() + 16;
                add(
                        "<path d='M%.1f %dV%d' stroke='black' stroke-opacity='0.4' stroke-dasharray='2 3'/>",
                        x, TOP - 31, bottom);
                text(x + 3, TOP - 22, "start", "black", name);
            }
        }
    }

    private void drawFailure(Recording.Failure failure, Map<Tally.Lane, Integer> rows) {
        double x = x(failure.tick());
        add("<path d='M%.1f %dV%d' stroke='%s' stroke-width='2'/>", x, TOP - 4, bottom + 6, RED);
        file.failedCommands().stream()
                .map(command -> rows.get(Tally.Lane.of(command)))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(row ->
                        add("<circle cx='%.1f' cy='%d' r='5' fill='%s'/>", x, TOP + LANE * row + LANE * 3 / 5, RED));
        text(LEFT + SPAN, bottom + 58, "end", RED, "failure at " + Summary.failure(file, 120));
    }

    private double x(long tick) {
        return LEFT + SPAN * (tick - start + 0.5) / ticks;
    }

    private void text(double x, int y, String anchor, String colour, String plain) {
        add("<text x='%.1f' y='%d' text-anchor='%s' fill='%s'>%s</text>", x, y, anchor, colour, xml(plain));
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation is no dependency.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }

    private static String xml(String plain) {
        return plain.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
