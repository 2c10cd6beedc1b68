package io.github.retick.examples.inspect;

import io.github.retick.format.RecordingFile;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * What one lane of a plot holds. Its command counts as held if most of them follow the one before at a steady, short distance, as
 * the commands do that a game sends on every tick while a key is down or a stick is pushed.
 */
final class Activity {
    /** A game may poll its input less often than it steps. */
    private static final int MAX_PERIOD = 4;

    private static final int FEWEST_HELD = 8;
    private static final int MAX_CURVES = 12;

    /** The commands in each column. */
    final long[] counts;

    private final Map<String, Curve> curves = new LinkedHashMap<>();

    /** How many commands came that many ticks after the one before. */
    private final long[] gaps = new long[MAX_PERIOD + 1];

    private final long start;
    private final long end;
    private final long ticksInColumn;
    private final Curve presence;
    private int period = 1;
    private long lastTick = -1;

    /** The presence is known for the ticks before this one. */
    private long traced;

    private boolean hasMoreFields;

    /** For the ticks from {@code start} up to but without {@code end}. */
    Activity(long start, long end, long ticksInColumn) {
        this.start = start;
        this.end = end;
        this.ticksInColumn = ticksInColumn;
        counts = new long[column(end - 1) + 1];
        presence = new Curve(counts.length);
        traced = start;
    }

    /** The first pass, over all commands. */
    void count(long tick) {
        counts[column(tick)]++;
        long gap = lastTick < 0 ? 0 : tick - lastTick;
        if (gap > 0 && gap <= MAX_PERIOD && ++gaps[(int) gap] > gaps[period]) {
            period = (int) gap;
        }
        lastTick = tick;
    }

    long total() {
        return LongStream.of(counts).sum();
    }

    boolean isHeld() {
        return gaps[period] >= FEWEST_HELD && 2 * gaps[period] >= total();
    }

    /** The second pass, over the commands of a held lane. */
    void trace(RecordingFile.Command command) {
        int column = column(command.tick());
        boolean follows = command.tick() <= traced;
        tracePresence(command.tick(), false);
        tracePresence(Math.min(end, command.tick() + period), true);
        Fields.split(command, true, (path, value, isText) -> {
            if (curves.size() < MAX_CURVES || curves.containsKey(path)) {
                curves.computeIfAbsent(path, unused -> new Curve(counts.length)).add(column, value, isText, follows);
            } else {
                hasMoreFields = true;
            }
        });
    }

    /** On while the command is sent, and off between. */
    Curve presence() {
        // No step follows the last tick, so a command that is held to the end is not sent on it.
        tracePresence(end - 1, false);
        return presence;
    }

    /** By field. There are none if the command is not held, or has no value to draw. */
    Map<String, Curve> curves() {
        curves.values().removeIf(curve -> !curve.isDrawable());
        return curves;
    }

    /** Whether some fields got no curve for lack of room. */
    boolean hasMoreFields() {
        return hasMoreFields;
    }

    private void tracePresence(long until, boolean sent) {
        if (until > traced) {
            for (int column = column(traced); column <= column(until - 1); column++) {
                presence.add(column, String.valueOf(sent), false, true);
            }
            traced = until;
        }
    }

    private int column(long tick) {
        return (int) ((tick - start) / ticksInColumn);
    }
}
