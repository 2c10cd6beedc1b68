package io.github.retick.replay;

import static io.github.retick.replay.TrialRuns.TO_PROVE;
import static io.github.retick.replay.TrialRuns.failsAlone;
import static io.github.retick.replay.TrialRuns.outcome;
import static io.github.retick.replay.TrialRuns.valuesOf;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** Says what can be found out about a result that does not follow from the state and the commands. */
final class ChanceCause<T> {
    static final String SOURCES =
            "Look for an unseeded random, such as Math.random or new Random(), a clock, an identity"
                    + " hash code, or a static field that the check cannot see.";

    /** Two worlds often have a small set in the same order. */
    private static final int COMPARED_WORLDS = 8;

    private static final String ORDERED = "a LinkedHashMap, a LinkedHashSet or a list.";

    private final TrialRuns<T> runs;
    private final long tick;
    private final byte[] before;

    // The paths at which worlds differ although their states are equal.
    private final Set<String> reordered = new LinkedHashSet<>();
    private final Set<String> generators = new LinkedHashSet<>();
    private final Set<String> others = new LinkedHashSet<>();

    ChanceCause(TrialRuns<T> runs, long tick, byte[] before) {
        this.runs = runs;
        this.tick = tick;
        this.before = before;
    }

    String describe() {
        compareWorlds();
        if (failsAlone(TO_PROVE, this::twoWorldsDiffer, this::oneWorldDiffers)) {
            if (!reordered.isEmpty()) {
                return "The order of " + FieldValues.list(reordered)
                        + ", which is hashed, differs from world to world. Use " + ORDERED;
            }
            return "Each world agrees with itself, so the result depends on the identity of its objects, as the order"
                    + " of a hash set or map of them does"
                    + (others.isEmpty()
                            ? "."
                            : "; or on what a clock or an unseeded random has put in " + FieldValues.list(others)
                                    + ".");
        }
        return "The result is a matter of chance. " + SOURCES
                + (generators.isEmpty()
                        ? ""
                        : " The tick draws from the unseeded " + FieldValues.list(generators)
                                + ". If the rules depend on it, make it a SeededRandom, and a part of the state.")
                + (reordered.isEmpty()
                        ? ""
                        : " The order of " + FieldValues.list(reordered)
                                + " varies too. If the rules walk through it, use " + ORDERED);
    }

    private void compareWorlds() {
        TrialWorld<T> world = atTick();
        FieldValues one = valuesOf(world);
        outcome(world, tick);
        Set<String> changed = new HashSet<>(one.differences(valuesOf(world)));
        for (int i = 1; i < COMPARED_WORLDS; i++) {
            FieldValues other = valuesOf(atTick());
            for (String path : one.differences(other)) {
                FieldValues.Value value = one.at(path);
                (value.isReordered(other.at(path)) ? reordered : others).add(path);
                for (FieldValues.Value step : value.steps()) {
                    if (FieldValues.isGenerator(step.held) && changed.contains(path)) {
                        generators.add(step.path);
                        break;
                    }
                }
            }
        }
    }

    private boolean twoWorldsDiffer() {
        return runs.differ(outcome(atTick(), tick), outcome(atTick(), tick));
    }

    private boolean oneWorldDiffers() {
        TrialWorld<T> world = atTick();
        world.save();
        byte[] first = outcome(world, tick);
        world.restore();
        return runs.differ(first, outcome(world, tick));
    }

    /** Playing up to the tick would give chance more time to act. */
    private TrialWorld<T> atTick() {
        return runs.newWorld().load(before);
    }
}
