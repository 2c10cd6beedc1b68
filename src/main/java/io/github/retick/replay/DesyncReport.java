package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.SharedTable;
import io.github.retick.state.internal.report.NamedState;
import io.github.retick.state.internal.report.StateDiff;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Names the fields of a desync, by playing on to the next seek point, comparing with it, and coming back. */
final class DesyncReport {
    private static final int MAX_TICKS_AHEAD = 10_000;
    private static final int MAX_LINES = 8;

    /** Of a larger state only the first difference is named, as listing them all would take seconds. */
    private static final int MAX_LISTED_WORDS = 1 << 16;

    private DesyncReport() {}

    /** Words to add to the message of a desync at the timeline's tick, or nothing if no field can be named. */
    static <T> String fields(Timeline<T> timeline, RestartPoints states, boolean mayRun) {
        WorldState world = states.world;
        SeekPoints seekPoints = states.seekPoints;
        long tick = timeline.tick();
        ChainedState point = seekPoints.from(tick);
        if (point == null || point.tick() - tick > (mayRun && !states.isIrreversible() ? MAX_TICKS_AHEAD : 0)) {
            return "";
        }
        Checkpoint here = world.wholeCheckpoint(tick, SharedTable.EMPTY);
        List<String> lines;
        try {

            for (long ahead = tick; ahead < point.tick(); ahead++) {
                timeline.runTick(ahead);
            }
            world.onChange();
            lines = compare(world, point, seekPoints.isTrusted());
        } catch (RuntimeException strayedTooFar) {
            lines = Collections.emptyList();
        }
        world.load(here.state, here.objects);
        if (point.tick() > tick) {
            timeline.listeners.onTick(tick - 1, TickCause.RESIMULATION);
        }
        if (lines.isEmpty()) {
            return "";
        }
        List<String> shown = new ArrayList<>();
        lines.subList(0, Math.min(lines.size(), MAX_LINES)).forEach(line -> shown.add(Text.show(line)));
        return " At tick " + point.tick() + " the recording and then the replay have " + String.join("; ", shown)
                + (lines.size() > MAX_LINES ? "; and " + (lines.size() - MAX_LINES) + " more differences." : ".");
    }

    private static List<String> compare(WorldState world, ChainedState point, boolean mayLoad) {
        if (world.save().isPatched()) {
            return world.differencesInRecordedFields(point);
        }
        NamedState played = world.trace();
        StateTrace.Difference first =
                played.firstDifference(StatePath.ROOT, Arrays.copyOf(world.wordsOf(point), point.length()));
        if (first == null) {
            return Collections.emptyList();
        }
        List<String> lines = Collections.emptyList();
        if (mayLoad && Math.max(point.length(), played.words().length) <= MAX_LISTED_WORDS) {
            // Only a save knows the names.
            world.load(point, SharedTable.EMPTY);
            lines = StateDiff.between(world.trace().parts(), played.parts());
        }
        return lines.isEmpty()
                ? Collections.singletonList(first.field() + ": " + first.other() + ", then " + first.traced())
                : lines;
    }
}
