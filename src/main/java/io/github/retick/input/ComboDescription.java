package io.github.retick.input;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A matcher's combos as a capture holds them: numbers in the terms of {@link Combo}, and the inputs that those count.
 * It is read back from the table, because a matcher from an old file has nothing else.
 *
 * <p>A <i>list</i> is a number, which takes that many of the next inputs. First come the list of releases and the number
 * of combos. Each combo, best first, has its charge, window, gap, whether it is tolerant, its priority and the number of
 * its steps. Each step has its tolerance and the list of its inputs. A charge ends with two lists: the releases of its
 * inputs, and the other positions of their sticks.
 */
final class ComboDescription {
    /** No charge, no limit, or as a tolerance no chord. */
    static final int NONE = -1;

    /** The work of compiling grows with the square of this. */
    private static final int MAX_INPUTS = 10_000;

    private static final int SETTINGS = 5;

    final int[] numbers;
    final Object[] inputs;

    /** Nothing is checked until it is used. */
    ComboDescription(int[] numbers, Object[] inputs) {
        this.numbers = numbers;
        this.inputs = inputs;
    }

    static ComboDescription of(ComboTable<?> table) {
        if (table.description == null) {
            table.description = new Writer(table).write();
        }
        return table.description;
    }

    static void requireSmall(Object[] inputs) {
        if (inputs.length > MAX_INPUTS) {
            throw new Refusal("its combos have more than " + MAX_INPUTS + " inputs. Use several matchers");
        }
    }

    static int wordOf(long limit) {
        return limit == Long.MAX_VALUE ? NONE : (int) limit;
    }

    /** The settings are the charge, the window, the gap, whether it is tolerant, and the priority. */
    static Combo<Object> combo(int[] settings, List<Combo.Step<Object>> steps) {
        int charge = settings[0];
        if (steps.isEmpty() || charge < NONE || (charge != NONE && steps.get(0).chord())) {
            throw LibraryShape.damaged("a combo has " + steps.size() + " steps and the charge " + charge);
        }
        return new Combo<>(steps, charge, limitOf(settings[1]), limitOf(settings[2]), settings[3] == 0, settings[4]);
    }

    /** It does not hash the inputs, which may not be whole yet. */
    static Combo.Step<Object> step(int tolerance, List<Object> inputs) {
        if (tolerance < NONE || inputs.size() < (tolerance == NONE ? 1 : 2)) {
            throw LibraryShape.damaged("a step has " + inputs.size() + " inputs and the tolerance " + tolerance);
        }
        return new Combo.Step<>(inputs, tolerance != NONE, Math.max(0, tolerance));
    }

    private static long limitOf(int word) {
        if (word < NONE) {
            throw LibraryShape.damaged("a combo has a limit of " + word + " ticks");
        }
        return word == NONE ? Long.MAX_VALUE : word;
    }

    ComboTable<Object> compile() {
        Reader read = new Reader();
        return new ComboTable<>(new ArrayList<>(read.combos), read.releases, read.effects::get);
    }

    /** Whether another description has these combos in this order, whatever their timing. */
    boolean hasSteps(int[] otherNumbers, Object[] otherInputs) {
        if (Arrays.equals(numbers, otherNumbers) && Arrays.equals(inputs, otherInputs)) {
            return true;
        }
        List<Combo<Object>> own = new Reader().combos;
        List<Combo<Object>> others = new ComboDescription(otherNumbers, otherInputs).new Reader().combos;
        boolean same = own.size() == others.size();
        for (int i = 0; same && i < own.size(); i++) {
            same = haveSameSteps(own.get(i), others.get(i));
        }
        return same;
    }

    private static boolean haveSameSteps(Combo<Object> one, Combo<Object> other) {
        boolean same = (one.charge == NONE) == (other.charge == NONE) && one.steps.size() == other.steps.size();
        for (int i = 0; same && i < one.steps.size(); i++) {
            Combo.Step<Object> step = one.steps.get(i);
            List<Object> theirs = other.steps.get(i).inputs();
            // The progress of a chord follows the order of its inputs. A choice has none.
            same = step.chord() == other.steps.get(i).chord()
                    && (step.chord()
                            ? step.inputs().equals(theirs)
                            : step.inputs().size() == theirs.size() && theirs.containsAll(step.inputs()));
        }
        return same;
    }

    /** Parses the description, and trusts none of it. */
    private final class Reader {
        final List<Combo<Object>> combos = new ArrayList<>();
        final List<Map<Object, Charge.Effect>> effects = new ArrayList<>();
        final List<Object> releases;
        private int nextNumber;
        private int nextInput;

        Reader() {
            requireSmall(inputs);
            releases = list();
            for (int left = number(); left > 0; left--) {
                int[] settings = new int[SETTINGS];
                Arrays.setAll(settings, i -> number());
                List<Combo.Step<Object>> steps = new ArrayList<>();
                for (int count = number(); steps.size() < count; ) {
                    steps.add(step(number(), list()));
                }
                combos.add(combo(settings, steps));
                effects.add(
                        settings[0] == NONE
                                ? Collections.emptyMap()
                                : charge(steps.get(0).inputs()));
            }
            if (nextNumber < numbers.length || nextInput < inputs.length) {
                throw LibraryShape.damaged("there is more after its combos");
            }
        }

        private Map<Object, Charge.Effect> charge(List<Object> held) {
            Map<Object, Charge.Effect> all = new LinkedHashMap<>();
            held.forEach(input -> all.put(input, Charge.Effect.HOLDS));
            list().forEach(input -> all.put(input, Charge.Effect.RELEASES));
            list().forEach(input -> all.put(input, Charge.Effect.MOVES_AWAY));
            if (!all.containsValue(Charge.Effect.HOLDS) || !all.containsValue(Charge.Effect.RELEASES)) {
                throw LibraryShape.damaged("a charge lacks its press or its release");
            }
            return all;
        }

        private int number() {
            if (nextNumber == numbers.length) {
                throw LibraryShape.damaged("its combos end too soon");
            }
            return numbers[nextNumber++];
        }

        private List<Object> list() {
            int count = number();
            if (count < 0 || count > inputs.length - nextInput) {
                throw LibraryShape.damaged("its combos have too few inputs");
            }
            List<Object> list = new ArrayList<>(count);
            while (list.size() < count) {
                list.add(LibraryShape.required(inputs[nextInput++], "an input"));
            }
            return list;
        }
    }

    /** Turns a table's routes, from each input to its steps, around. */
    private static final class Writer {
        /** One tracker of a step, and its inputs in the order of a chord. */
        private record Found(StepTracker tracker, TreeMap<Integer, Object> inputs) {}

        private record Role(int combo, Charge.Effect effect) {}

        private final ComboTable<?> table;
        private final List<Object> releases = new ArrayList<>();
        /** For each combo, its steps by where their progress lies. */
        private final List<TreeMap<Integer, Found>> steps = new ArrayList<>();

        private final Map<Role, List<Object>> ofCharges = new HashMap<>();
        private final List<Integer> numbers = new ArrayList<>();
        private final List<Object> inputs = new ArrayList<>();

        Writer(ComboTable<?> table) {
            this.table = table;
            while (steps.size() < table.comboCount()) {
                steps.add(new TreeMap<>());
            }
            table.routes.forEach(this::note);
        }

        private void note(Object input, ComboTable.Route route) {
            if (!route.press) {
                releases.add(input);
            }
            for (StepTracker tracker : route.steps) {
                Found step = steps.get(tracker.combo)
                        .computeIfAbsent(tracker.mark, mark -> new Found(tracker, new TreeMap<>()));
                step.inputs.put(tracker.isOfChord() ? tracker.member : step.inputs.size(), input);
            }
            for (Charge.Trigger trigger : route.charges) {
                inputsOf(trigger.charge().combo(), trigger.effect()).add(input);
            }
        }

        private List<Object> inputsOf(int combo, Charge.Effect effect) {
            return ofCharges.computeIfAbsent(new Role(combo, effect), role -> new ArrayList<>());
        }

        ComboDescription write() {
            list(releases);
            numbers.add(steps.size());
            for (int combo = 0; combo < steps.size(); combo++) {
                writeCombo(combo, new ArrayList<>(steps.get(combo).values()));
            }
            return new ComboDescription(numbers.stream().mapToInt(n -> n).toArray(), inputs.toArray());
        }

        private void writeCombo(int combo, List<Found> own) {
            Charge charge = own.get(0).tracker.charge;
            StepTracker last = own.get(own.size() - 1).tracker;
            Collections.addAll(
                    numbers,
                    charge == null ? NONE : charge.ticks(),
                    wordOf(last.window),
                    wordOf(last.gap),
                    last.isTolerant() ? 1 : 0,
                    // A table knows only the ranks that the priorities have led to.
                    -table.firstOfRank[combo],
                    own.size());
            for (int i = 0; i < own.size(); i++) {
                Found step = own.get(i);
                numbers.add(step.tracker.isOfChord() ? step.tracker.tolerance : NONE);
                // The trackers of a charge wait for what ends it.
                list(i == 0 && charge != null ? inputsOf(combo, Charge.Effect.HOLDS) : step.inputs.values());
            }
            if (charge != null) {
                list(inputsOf(combo, Charge.Effect.RELEASES));
                list(inputsOf(combo, Charge.Effect.MOVES_AWAY));
            }
        }

        private void list(Collection<Object> some) {
            numbers.add(some.size());
            inputs.addAll(some);
        }
    }
}
