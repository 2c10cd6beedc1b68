package io.github.retick.replay;

import static io.github.retick.replay.TrialRuns.TO_CHOOSE;
import static io.github.retick.replay.TrialRuns.TO_PROVE;
import static io.github.retick.replay.TrialRuns.failsAlone;
import static io.github.retick.replay.TrialRuns.outcome;
import static io.github.retick.replay.TrialRuns.valuesOf;

import io.github.retick.internal.Text;
import io.github.retick.state.Restorable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A load that is proved to spoil a tick: the tick keeps going wrong after it, and never without it. That a difference
 * was first seen after a load proves nothing, since chance strikes there too.
 */
final class LoadCause<T> {
    private static final int MAX_TRIED_FIELDS = 32;

    private final TrialRuns<T> runs;
    private final Rerun rerun;
    private final long tick;
    private final byte[] before;
    private final byte[] after;

    /** Makes a world that the load has spoiled. */
    private final Supplier<TrialWorld<T>> way;

    private LoadCause(
            TrialRuns<T> runs, Rerun rerun, long tick, byte[] before, byte[] after, Supplier<TrialWorld<T>> way) {
        this.runs = runs;
        this.rerun = rerun;
        this.tick = tick;
        this.before = before;
        this.after = after;
        this.way = way;
    }

    /** Returns null if the load is not to blame. */
    static <T> @Nullable LoadCause<T> prove(TrialRuns<T> runs, Rerun rerun, long tick, byte[] before, byte[] after) {
        // The short way is mostly enough. The long one does all that the check has done to that world.
        List<Supplier<TrialWorld<T>>> ways = switch (rerun) {
            case NEW_WORLD -> Collections.singletonList(() -> runs.newWorld().load(before));
            case IN_PLACE -> Arrays.asList(() -> restored(runs, tick, tick), () -> restored(runs, runs.origin(), tick));
            case USED_WORLD -> Arrays.asList(() -> runs.straight(tick).load(before), () -> used(runs, tick, 0));
            case USED_AGAIN -> Arrays.asList(() -> runs.straight(tick + 1).load(before), () -> used(runs, tick, 1));
        };
        for (Supplier<TrialWorld<T>> way : ways) {
            LoadCause<T> cause = new LoadCause<>(runs, rerun, tick, before, after, way);
            if (failsAlone(TO_PROVE, () -> cause.fails(way) && cause.failsLate(way), cause::failsUnloaded)) {
                return cause;
            }
        }
        return null;
    }

    /** For a world that does not save what it has just loaded. */
    String ofWrongState() {
        FieldValues played = valuesOf(played());
        FieldValues loaded = valuesOf(way.get());
        for (String path : played.differences(loaded)) {
            if (played.at(path).isReordered(loaded.at(path))) {
                return "A world differs right after loading its state. " + reordered(path);
            }
        }
        return "A world differs right after loading its state, so load does not set this as save wrote it.";
    }

    /** Names the field that the load loses, or returns null if no single one explains the result. */
    @Nullable
    String ofLostField() {
        FieldValues played = valuesOf(played());
        FieldValues loaded = valuesOf(way.get());
        // All the objects of a class tend to lose a field together.
        Map<Object, List<String>> byField = new LinkedHashMap<>();
        for (String path : lostPaths(played, loaded)) {
            Field field = played.at(path).nearestField();
            byField.computeIfAbsent(field == null ? path : field, key -> new ArrayList<>())
                    .add(path);
        }
        List<List<String>> tried =
                new ArrayList<>(byField.values()).subList(0, Math.min(byField.size(), MAX_TRIED_FIELDS));
        for (List<String> paths : tried) {
            if (failsAlone(TO_CHOOSE, () -> fails(way), () -> fails(() -> mixed(way, this::played, paths)))) {
                return blame(paths.get(0), played, loaded);
            }
        }
        // A value that refers to its own world's objects mends no other world. But its loss spoils its own.
        for (List<String> paths : tried) {
            Supplier<TrialWorld<T>> spoiled = () -> mixed(this::played, way, paths);
            if (fails(spoiled) && failsAlone(TO_CHOOSE, () -> fails(spoiled), this::failsUnloaded)) {
                return blame(paths.get(0), played, loaded);
            }
        }
        return null;
    }

    /** Says what is known where no field is. */
    String ofUnknownField() {
        List<String> paths = lostPaths(valuesOf(played()), valuesOf(way.get()));
        String advice = "";
        if (rerun == Rerun.IN_PLACE) {
            advice =
                    " Look for state that is ignored, transient or static, such as a pool that hands out an object twice.";
        } else if (isCaptured()) {
            advice = " Look for an ignored field that matters; for an object that is kept in a static field or compared"
                    + " by ==, which must be named with constant; or for a Restorable that needs its constructor, and"
                    + " so a factory.";
        }
        return opening()
                + (paths.isEmpty()
                        ? "No field that can be reached differs after the load."
                        : "After the load, the world differs in " + FieldValues.list(paths)
                                + ", of which save and load must carry all that matters.")
                + advice;
    }

    private String blame(String path, FieldValues played, FieldValues loaded) {
        Object held = played.at(path).held;
        boolean unsteady = held != null
                && FieldValues.isPlain(held)
                && played.differences(valuesOf(played())).contains(path);
        return opening()
                + loss(played.at(path), loaded.at(path))
                + (unsteady
                        ? " But it differs in each world, so first see whether it comes from a clock or a random."
                        : "");
    }

    private boolean isCaptured() {
        return runs.straight(runs.origin()).isCaptured();
    }

    private String opening() {
        if (rerun == Rerun.IN_PLACE) {
            return "A tick gave another result after the world was restored in place. ";
        }
        return "A tick gave another result after " + (isCaptured() ? "a load from bytes. " : "a save and a load. ");
    }

    /** Those that the load changes. What also differs between worlds that were never loaded comes last. */
    private List<String> lostPaths(FieldValues played, FieldValues loaded) {
        List<String> paths = played.differences(loaded);
        HashSet<String> unsteady = new HashSet<>(played.differences(valuesOf(played())));
        paths.sort((one, other) -> Boolean.compare(unsteady.contains(one), unsteady.contains(other)));
        return paths;
    }

    private TrialWorld<T> played() {
        return runs.straight(tick);
    }

    private boolean failsUnloaded() {
        return fails(this::played) || failsLate(this::played);
    }

    /**
     * Starting and loading a world take time, which a game that reads a clock can tell. So a world is also tried after it
     * has waited for both to be done to another.
     */
    private boolean failsLate(Supplier<TrialWorld<T>> making) {
        return fails(() -> {
            TrialWorld<T> waiting = making.get();
            waiting.save();
            runs.straight(runs.origin()).load(before).peek();
            waiting.resume();
            return waiting;
        });
    }

    private boolean fails(Supplier<TrialWorld<T>> making) {
        try {
            TrialWorld<T> world = making.get();
            return runs.differ(world.peek(), before) || runs.differ(outcome(world, tick), after);
        } catch (RuntimeException thrown) {
            return true;
        }
    }

    /** A world of one making, with the values that a world of another has at {@code paths}. */
    private TrialWorld<T> mixed(Supplier<TrialWorld<T>> making, Supplier<TrialWorld<T>> donor, List<String> paths) {
        FieldValues given = valuesOf(donor.get());
        TrialWorld<T> world = making.get();
        FieldValues own = valuesOf(world);
        paths.forEach(path -> own.copy(path, given));
        return world;
    }

    private String loss(FieldValues.Value played, FieldValues.Value loaded) {
        if (played.isReordered(loaded)) {
            return reordered(played.path);
        }
        String values = Text.show(played.path) + " was " + Text.show(played.text) + ", and after the load is "
                + Text.show(loaded.text) + ".";
        Field field = uncapturedField(played.path);
        if (field != null) {
            boolean marked = Modifier.isTransient(field.getModifiers());
            return "The field " + FieldValues.nameOf(field) + " matters, but is "
                    + (marked ? "transient: " : "ignored, or out of the capture's reach: ") + values
                    + (marked ? " Remove transient" : " Capture it") + ", or work it out again in afterLoad.";
        }
        return (played.sameAs != null || loaded.sameAs != null) && played.held != null && loaded.held != null
                ? "The load does not keep which objects are shared: " + values
                : "A field is left out of save or load, wholly or in part: " + values;
    }

    /**
     * The first field on a path that the capture does not follow: it can be emptied, and the state stays the same. Null
     * if there is none, or if a {@code save} of the game's is what leaves it out.
     */
    private @Nullable Field uncapturedField(String path) {
        TrialWorld<T> world = played();
        if (!world.isCaptured()) {
            return null;
        }
        for (FieldValues.Value step : valuesOf(world).at(path).steps()) {
            Field field = step.field;
            if (field != null) {
                if (field.getType().isPrimitive() || step.held == null) {
                    return field;
                }
                if (step.set(null)) {
                    boolean captured = runs.differ(outcome(() -> world), before);
                    step.set(step.held);
                    if (!captured) {
                        return field;
                    }
                }
            }
            if (step.held instanceof Restorable) {
                return null;
            }
        }
        return null;
    }

    private static String reordered(String path) {
        return "The load changes the order of " + Text.show(path) + ", which is hashed, and so depends on its past size"
                + " and its keys' identities. Use a LinkedHashMap, a LinkedHashSet or a list.";
    }

    /** A world that has run each tick, from {@code first} to {@code tick}, and has been restored in place after it. */
    private static <T> TrialWorld<T> restored(TrialRuns<T> runs, long first, long tick) {
        TrialWorld<T> world = runs.straight(first);
        for (long past = first; past <= tick; past++) {
            world.save();
            world.play(past);
            world.restore();
            if (past < tick) {
                world.play(past);
            }
        }
        return world;
    }

    /** One that has run each earlier tick twice and {@code tick} so many times, with a load before and after each run. */
    private static <T> TrialWorld<T> used(TrialRuns<T> runs, long tick, int times) {
        TrialWorld<T> straight = runs.newWorld();
        TrialWorld<T> used = runs.newWorld();
        byte[] state = straight.start();
        for (long past = runs.origin(); past < tick; past++) {
            used.load(state).play(past);
            used.load(state).play(past);
            straight.resume();
            straight.play(past);
            state = straight.save();
        }
        for (int run = 0; run < times; run++) {
            used.load(state).play(tick);
        }
        return used.load(state);
    }
}
