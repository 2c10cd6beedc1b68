package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.TickLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out by experiment why two runs of a tick differ. A changed command, a static field and a load are each blamed
 * only on proof, wherever the difference first showed. What cannot be made to happen again is chance.
 */
final class DesyncCause<T> {
    private static final String TWICE = "Two worlds played the same commands and differ. ";
    private static final int COMMAND_VALUES = 300;

    private final TrialRuns<T> runs;
    private final TickLog<ICommand<? super T>> commands;

    /** The commands that could change, by index, as they were before they were played. */
    private final Map<Long, FieldValues> changeable = new LinkedHashMap<>();

    DesyncCause(FrozenRecording<T> frozen, Supplier<TrialWorld<T>> worlds) {
        runs = new TrialRuns<>(frozen, worlds);
        commands = frozen.contents().commands();
    }

    /** Looks at the commands of a tick before they are first played. */
    void watchCommands(long tick) {
        commands.visit(commands.indexOf(tick), tick + 1, (index, stamped, player, command) -> {
            if (Mutability.changeableField(command) != null) {
                changeable.put(index, valuesOf(command));
            }
        });
    }

    /** For two worlds that differ before they have played. */
    String ofStart() {
        try (StaticCause<T> statics = new StaticCause<>(runs, runs.origin(), runs.origin())) {
            String found = findAny(statics);
            return "Two new worlds differ before any command. "
                    + (found != null
                            ? found
                            : "Chance has a part in their making. " + ChanceCause.SOURCES + statics.suspects());
        }
    }

    /** For a world that does not save what it has just loaded. */
    String ofLoad(Rerun rerun, long tick, byte[] before, byte[] after) {
        LoadCause<T> load = LoadCause.prove(runs, rerun, tick, before, after);
        return load != null ? load.ofWrongState() : ofTick(null, tick, before, after);
    }

    /** For a tick that gave another result: in a {@code rerun}, or else in a world that has only played. */
    String ofTick(@Nullable Rerun rerun, long tick, byte[] before, byte[] after) {
        String command = changedCommand();
        if (command != null) {
            return TWICE + command;
        }
        try (StaticCause<T> statics = new StaticCause<>(runs, tick, tick + 1)) {
            String found = statics.findCommon();
            if (found != null) {
                return TWICE + found;
            }
            LoadCause<T> load = rerun == null ? null : LoadCause.prove(runs, rerun, tick, before, after);
            String lost = load == null ? null : load.ofLostField();
            if (lost != null) {
                return lost;
            }
            found = statics.findRare();
            if (found != null) {
                return TWICE + found;
            }
            return load != null
                    ? load.ofUnknownField()
                    : TWICE + new ChanceCause<>(runs, tick, before).describe() + statics.suspects();
        }
    }

    /**
     * For replays that agree with each other, but not with the recorded game. Chance may have struck that game alone.
     * Returns null if nothing makes a replay vary.
     */
    @Nullable
    String ofRecording(long lastGood, long tick, byte[] before, byte[] after) {
        try (StaticCause<T> statics = new StaticCause<>(runs, lastGood, tick + 1)) {
            String found = findAny(statics);
            for (int left = runs.searchedRuns(tick + 1, after.length); found == null && left > 0; left--) {
                if (runs.differ(after, TrialRuns.outcome(() -> runs.straight(tick + 1)))) {
                    found = new ChanceCause<>(runs, tick, before).describe() + statics.suspects();
                }
            }
            return found;
        }
    }

    static FieldValues valuesOf(ICommand<?> command) {
        return new FieldValues(command.getClass().getSimpleName(), command, COMMAND_VALUES);
    }

    private static @Nullable String findAny(StaticCause<?> statics) {
        String found = statics.findCommon();
        return found != null ? found : statics.findRare();
    }

    private @Nullable String changedCommand() {
        for (Map.Entry<Long, FieldValues> was : changeable.entrySet()) {
            List<String> paths = was.getValue().differences(valuesOf(commands.get(was.getKey())));
            if (!paths.isEmpty()) {
                return "Playing has changed the command of tick " + commands.tick(was.getKey()) + ": "
                        + FieldValues.list(paths)
                        + ". Make commands immutable, and copy what the world keeps of them.";
            }
        }
        return null;
    }
}
