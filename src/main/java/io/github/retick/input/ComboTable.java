package io.github.retick.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Combos, arranged so that an input reaches only the steps that wait for it. Their progress is in one array that the
 * matcher owns: the charges, and then the steps of each combo, best combo first.
 */
final class ComboTable<C> {
    static final Comparator<Combo<?>> BEST_FIRST = Comparator.<Combo<?>>comparingInt(combo -> combo.priority)
            .thenComparingInt(Combo::length)
            .reversed();

    /** What one input touches. */
    static final class Route {
        boolean press = true;
        StepTracker[] steps = {};
        Charge.Trigger[] charges = {};
    }

    final Map<C, Route> routes = new HashMap<>();
    private final Route stray = new Route();
    private final List<Charge> charges = new ArrayList<>();

    /** One for each step. */
    private final List<StepTracker> steps = new ArrayList<>();

    private final BitSet endsOnRelease = new BitSet();

    // For each combo, the first one of equal rank; and where its steps begin.
    final int[] firstOfRank;
    private final int[] offsets;
    private int size;

    /** Null until a capture needs it. */
    transient @Nullable ComboDescription description;

    /** Takes the combos in the order of {@link #BEST_FIRST}, and each button's release by its press. */
    ComboTable(List<Combo<? extends C>> combos, Map<C, C> releases) {
        this(
                combos,
                releases.values(),
                combo -> effects(combos.get(combo).steps.get(0).inputs(), releases));
    }

    /** The same, where {@code effects} says what each input does to the charge of the combo at an index. */
    ComboTable(List<Combo<? extends C>> combos, Collection<C> releases, IntFunction<Map<C, Charge.Effect>> effects) {
        releases.forEach(release -> add(release).press = false);
        firstOfRank = new int[combos.size()];
        offsets = new int[combos.size()];
        size = Charge.SIZE
                * (int) combos.stream()
                        .filter(combo -> combo.charge != Combo.NO_CHARGE)
                        .count();
        for (int i = 0; i < combos.size(); i++) {
            boolean tied = i > 0 && BEST_FIRST.compare(combos.get(i - 1), combos.get(i)) == 0;
            firstOfRank[i] = tied ? firstOfRank[i - 1] : i;
            offsets[i] = size;
            addCombo(i, combos.get(i), effects);
        }
    }

    /** Returns how many slots the progress takes. */
    int size() {
        return size;
    }

    int comboCount() {
        return offsets.length;
    }

    Route route(C input) {
        return routes.getOrDefault(input, stray);
    }

    /** Makes a combo that fired, and all that do not outrank it, start afresh. */
    void useUp(long[] slots, int combo, long tick) {
        int first = firstOfRank[combo];
        Arrays.fill(slots, offsets[first], size, 0);
        for (int i = charges.size() - 1; i >= 0 && charges.get(i).combo() >= first; i--) {
            charges.get(i).restart(slots, tick);
        }
    }

    boolean endsOnRelease(int combo) {
        return endsOnRelease.get(combo);
    }

    /** Makes one combo's steps start afresh. */
    void reset(long[] slots, int combo) {
        Arrays.fill(slots, offsets[combo], combo + 1 < offsets.length ? offsets[combo + 1] : size, 0);
    }

    /** Keeps in {@code best} the better progress of each step. Its charges stay as they are. */
    void merge(long[] other, long[] best) {
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).merge(other, best);
        }
    }

    private void addCombo(int index, Combo<? extends C> combo, IntFunction<Map<C, Charge.Effect>> effects) {
        Charge charge = null;
        for (int step = 0; step < combo.steps.size(); step++) {
            Combo.Step<? extends C> own = combo.steps.get(step);
            List<? extends C> inputs = own.inputs();
            if (step == 0 && combo.charge != Combo.NO_CHARGE) {
                charge = new Charge(index, Charge.SIZE * charges.size(), combo.charge);
                charges.add(charge);
                inputs = addCharge(charge, effects.apply(index));
            }
            int all = (int) inputs.stream().filter(input -> route(input).press).count();
            endsOnRelease.set(index, all < inputs.size());
            for (int i = 0; i < inputs.size(); i++) {
                Route route = add(inputs.get(i));
                int presses = own.chord() ? all : route.press ? 1 : 0;
                StepTracker tracker =
                        new StepTracker(combo, new StepTracker.Place(index, step, size, presses, charge), i);
                // Later steps hear an entry first, so that it cannot meet two steps of one match.
                route.steps = prepend(tracker, route.steps);
                if (i == 0) {
                    steps.add(tracker);
                }
            }
            size += StepTracker.size(own);
        }
    }

    private static <C> Map<C, Charge.Effect> effects(List<? extends C> held, Map<C, C> releases) {
        Map<C, Charge.Effect> effects = new LinkedHashMap<>();
        for (C press : held) {
            C release = releases.get(press);
            if (release == null) {
                throw new IllegalArgumentException("a combo charges " + press + ", but its release is not known. "
                        + "Declare it with button(" + press + ", release), or as a position of a stick.");
            }
            effects.put(release, Charge.Effect.RELEASES);
            releases.forEach((other, its) -> {
                if (its.equals(release)) {
                    effects.put(other, held.contains(other) ? Charge.Effect.HOLDS : Charge.Effect.MOVES_AWAY);
                }
            });
        }
        return effects;
    }

    /** Returns the inputs that end the charge: a release, or another position of the same stick. */
    private List<C> addCharge(Charge charge, Map<C, Charge.Effect> effects) {
        effects.forEach((input, effect) ->
                add(input).charges = prepend(new Charge.Trigger(charge, effect), add(input).charges));
        effects.values().removeIf(effect -> effect == Charge.Effect.HOLDS);
        return new ArrayList<>(effects.keySet());
    }

    private Route add(C input) {
        return routes.computeIfAbsent(input, unused -> new Route());
    }

    private static <E> E[] prepend(E first, E[] rest) {
        E[] all = Arrays.copyOf(rest, rest.length + 1);
        System.arraycopy(rest, 0, all, 1, rest.length);
        all[0] = first;
        return all;
    }
}
