package io.github.retick.replay;

import static io.github.retick.replay.TrialRuns.TO_CHOOSE;
import static io.github.retick.replay.TrialRuns.TO_PROVE;
import static io.github.retick.replay.TrialRuns.failsAlone;
import static io.github.retick.replay.TrialRuns.outcome;

import io.github.retick.command.ICommand;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.internal.ObjectWorld;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the static fields that matter. That play changes one proves nothing, as it may be a log or a scratch vector. So
 * every run here starts from the same static values, and something then disturbs them as another world would. A field
 * matters if the result changes when it is left disturbed, and not when it is put back.
 */
final class StaticCause<T> implements AutoCloseable {
    /** How many of the last ticks are disturbed, at most. */
    private static final int DISTURBED_TICKS = 120;

    private static final int RESTORE_PATTERNS = 12;

    /** What happens between two ticks of a world, which has just been saved as {@code state}. */
    private interface Disturbance<T> {
        void before(long tick, TrialWorld<T> world, byte[] state);
    }

    /** Runs the game, with only these fields left disturbed. */
    private interface Experiment {
        byte @Nullable [] outcome(Collection<StaticField> disturbed);
    }

    private final TrialRuns<T> runs;
    private final long lastGood;
    private final long end;
    private final boolean captured;
    private final int stateBytes;

    /** The fields that play changes, each with what puts it back to the value that every run starts from. */
    private final Map<StaticField, Runnable> base;

    /** Those that play changes, and that no experiment has cleared. */
    private final Set<StaticField> suspects = new LinkedHashSet<>();

    /** For worlds that were alike at the tick {@code lastGood}, and not once they had played those before {@code end}. */
    StaticCause(TrialRuns<T> runs, long lastGood, long end) {
        this.runs = runs;
        this.lastGood = Math.max(lastGood, end - DISTURBED_TICKS);
        this.end = end;
        TrialWorld<T> world = runs.straight(runs.origin());
        captured = world.isCaptured();
        stateBytes = world.peek().length;
        List<StaticField> changed = watchRun(staticsInSight(world));
        base = save(changed);
        changed.stream()
                .filter(field -> !base.containsKey(field) || field.isGenerator())
                .forEach(suspects::add);
    }

    /** Tries what shows most static fields at once: a world that plays beside this one, and one that played before. */
    @Nullable
    String findCommon() {
        Experiment beside = disturbed -> run(lastGood, this::playAnother, disturbed);
        String found = find(beside);
        if (found == null) {
            found = findAfterOtherRuns(base.keySet(), 2);
        }
        if (found == null && lastGood < end) {
            byte[] alone = undisturbed();
            if (runs.differ(alone, beside.outcome(Collections.emptyList()))
                    && failsAlone(
                            TO_PROVE,
                            () -> runs.differ(alone, beside.outcome(Collections.emptyList())),
                            () -> runs.differ(alone, undisturbed()))) {
                return "A world plays differently when another plays beside it. Look for a static field, an object"
                        + " that the supplier gives to every world, or a clock that times the ticks." + suspects();
            }
        }
        return found;
    }

    /** Tries what takes longer: a pool that a restore in place spoils, and a generator that seldom decides anything. */
    @Nullable
    String findRare() {
        long from = Math.max(runs.origin(), end - DISTURBED_TICKS);
        String found = null;
        for (int i = 0; captured && found == null && i < RESTORE_PATTERNS; i++) {
            int pattern = i;
            found = find(disturbed -> run(from, restoreAtSomeTicks(pattern), disturbed));
        }
        List<StaticField> small = new ArrayList<>(base.keySet());
        small.removeIf(StaticField::isLarge);
        return found != null ? found : findAfterOtherRuns(small, runs.searchedRuns(end, stateBytes));
    }

    /** A sentence about the fields that could be neither blamed nor cleared, or nothing. */
    String suspects() {
        return suspects.isEmpty()
                ? ""
                : " Play changes the static " + names(suspects) + ". If that matters, " + remedy(suspects);
    }

    /** Leaves the fields as the experiments found them. */
    @Override
    public void close() {
        base.values().forEach(Runnable::run);
    }

    /** Lets each run start from the values that the one before has left in {@code fields}. */
    private @Nullable String findAfterOtherRuns(Collection<StaticField> fields, int count) {
        if (fields.isEmpty()) {
            return null;
        }
        byte[] first = runFrom(base, fields);
        for (int i = 0; i < count; i++) {
            Map<StaticField, Runnable> left = save(fields);
            if (runs.differ(first, runFrom(left, fields))) {
                String found = find(disturbed -> runFrom(left, disturbed));
                if (found == null) {
                    // The result varies while the generators are held, so chance has another source.
                    suspects.removeAll(base.keySet());
                }
                return found;
            }
        }
        return null;
    }

    private @Nullable String find(Experiment experiment) {
        if (base.isEmpty()) {
            return null;
        }
        byte[] right = experiment.outcome(Collections.emptyList());
        if (!matter(TO_PROVE, base.keySet(), experiment, right)) {
            return null;
        }
        List<StaticField> found = new ArrayList<>(base.keySet());
        if (found.size() > 1) {
            found.removeIf(field -> !matter(TO_CHOOSE, Collections.singletonList(field), experiment, right));
        }
        Collection<StaticField> fields = found.isEmpty() ? base.keySet() : found;
        return "The result depends on the static " + names(fields) + ", which all worlds share. To mend that, "
                + remedy(fields);
    }

    private boolean matter(int times, Collection<StaticField> fields, Experiment experiment, byte @Nullable [] right) {
        BooleanSupplier fails = () -> runs.differ(right, experiment.outcome(fields));
        return fails.getAsBoolean()
                && failsAlone(times, fails, () -> runs.differ(right, experiment.outcome(Collections.emptyList())));
    }

    private byte @Nullable [] runFrom(Map<StaticField, Runnable> values, Collection<StaticField> fields) {
        base.forEach((field, back) -> (fields.contains(field) ? values.getOrDefault(field, back) : back).run());
        return outcome(() -> runs.straight(end));
    }

    private byte @Nullable [] undisturbed() {
        return run(lastGood, (tick, world, state) -> {}, base.keySet());
    }

    private byte @Nullable [] run(long from, Disturbance<T> disturbance, Collection<StaticField> disturbed) {
        base.values().forEach(Runnable::run);
        return outcome(() -> {
            TrialWorld<T> world = runs.straight(from);
            for (long tick = from; tick < end; tick++) {
                byte[] state = world.save();
                Map<StaticField, Runnable> own = save(base.keySet());
                disturbance.before(tick, world, state);
                // Every field costs the same time whether it is put back or not, since the game may read a clock.
                save(base.keySet()).forEach((field, left) -> {
                    if (disturbed.contains(field)) {
                        own.put(field, left);
                    }
                });
                own.values().forEach(Runnable::run);
                world.resume();
                world.play(tick);
            }
            return world;
        });
    }

    private void playAnother(long tick, TrialWorld<T> world, byte[] state) {
        // Only its effect on the static fields counts, even if it throws.
        outcome(runs.newWorld().load(state), tick);
    }

    /** Not at all of them, or the run that is undone would take the spoiled objects out of a pool again. */
    private Disturbance<T> restoreAtSomeTicks(int pattern) {
        SeededRandom random = new SeededRandom(pattern);
        return (tick, world, state) -> {
            if (random.nextInt(2) == 0) {
                world.play(tick);
                world.restore();
            }
        };
    }

    private static Map<StaticField, Runnable> save(Collection<StaticField> fields) {
        Map<StaticField, Runnable> saved = new LinkedHashMap<>();
        for (StaticField field : fields) {
            Runnable back = field.save();
            if (back != null) {
                saved.put(field, back);
            }
        }
        return saved;
    }

    /** Returns those that a run changes. It looks several times, since a constructor may reset what the ticks change. */
    private List<StaticField> watchRun(List<StaticField> fields) {
        TrialWorld<T> world = runs.straight(runs.origin());
        for (long tick = runs.origin(); tick < end; tick++) {
            if (tick == runs.origin() || tick == end - 1) {
                fields.forEach(StaticField::look);
            }
            if (!playIfAble(world, tick)) {
                break;
            }
        }
        fields.forEach(StaticField::look);
        fields.removeIf(field -> !field.hasChanged());
        return fields;
    }

    /** Those of the classes of the world's objects and of the commands, and of the classes around them. */
    private List<StaticField> staticsInSight(TrialWorld<T> world) {
        Set<Class<?>> met = new LinkedHashSet<>(TrialRuns.valuesOf(world).classes());
        met.add(world.simulation.target(0).getClass());
        if (world.simulation instanceof ObjectWorld<?> made) {
            met.add(made.classOfStep());
        }
        for (long tick = runs.origin(); tick < end && playIfAble(world, tick); ) {
            tick++;
        }
        met.addAll(TrialRuns.valuesOf(world).classes());
        TickLog<ICommand<? super T>> commands = runs.frozen.contents().commands();
        commands.visit(
                commands.indexOf(runs.origin()),
                end,
                (index, tick, player, command) ->
                        met.addAll(DesyncCause.valuesOf(command).classes()));
        Set<Class<?>> classes = new LinkedHashSet<>();
        for (Class<?> inner : met) {
            for (Class<?> type = inner; type != null && !FieldValues.isJdk(type); type = type.getEnclosingClass()) {
                classes.add(type);
            }
        }
        List<StaticField> fields = new ArrayList<>();
        for (Class<?> type : UsedClasses.around(classes)) {
            for (Field field : declaredFields(type)) {
                if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                    fields.add(new StaticField(field));
                }
            }
        }
        return fields;
    }

    private static Field[] declaredFields(Class<?> type) {
        try {
            return type.getDeclaredFields();
        } catch (LinkageError typeOfAFieldIsAbsent) {
            return new Field[0];
        }
    }

    private static boolean playIfAble(TrialWorld<?> world, long tick) {
        try {
            world.play(tick);
            return true;
        } catch (RuntimeException thrown) {
            return false;
        }
    }

    private static String names(Collection<StaticField> fields) {
        List<String> names = new ArrayList<>();
        fields.forEach(field -> names.add(FieldValues.nameOf(field.field)));
        return FieldValues.list(names);
    }

    private String remedy(Collection<StaticField> fields) {
        String move = "move " + (fields.size() == 1 ? "it" : "them") + " into the world";
        if (!captured) {
            return move + "'s state.";
        }
        Map<Class<?>, StringBuilder> calls = new LinkedHashMap<>();
        for (StaticField field : fields) {
            calls.computeIfAbsent(
                            field.field.getDeclaringClass(),
                            owner -> new StringBuilder(".statics(" + nameInCode(owner) + ".class"))
                    .append(", \"" + field.field.getName() + '"');
        }
        return move + ", or add " + Text.escape(String.join(")", calls.values()))
                + ") to the capture's builder. Then record again.";
    }

    /** As its own package writes it. */
    private static String nameInCode(Class<?> type) {
        Class<?> outer = type.getDeclaringClass();
        return outer == null ? type.getSimpleName() : nameInCode(outer) + "." + type.getSimpleName();
    }
}
