package io.github.retick.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a matcher must find, by trying every way to assign the whole history's entries to a combo's steps. */
final class ComboSearch {
    record Input(long tick, String letter) {
        boolean isPress() {
            return Character.isUpperCase(letter.charAt(0));
        }
    }

    /** A combo as plain data. A step is a string of letters; a negative charge, window or gap means none. */
    record Spec(List<String> steps, int charge, int tolerance, int window, int gap, boolean strict, int priority) {
        Combo<String> combo() {
            Combo<String> combo = null;
            for (String step : steps) {
                String[] letters = step.split("", step.length());
                if (combo != null) {
                    combo = letters.length == 1 ? combo.then(letters) : combo.thenChord(tolerance, letters);
                } else if (charge >= 0) {
                    combo = Combo.charge(charge, step);
                } else {
                    combo = letters.length == 1 ? Combo.of(letters) : Combo.chord(tolerance, letters);
                }
            }
            combo = window < 0 ? combo : combo.within(window);
            combo = gap < 0 ? combo : combo.maxGap(gap);
            return (strict ? combo : combo.tolerant()).priority(priority);
        }

        int rank() {
            return 100 * priority + String.join("", steps).length() + (charge < 0 ? 0 : 1);
        }
    }

    private final List<Input> inputs;
    private final Spec spec;
    private final int from;
    private final int to;

    /** Looks among the entries {@code from} to {@code to}, exclusive, for a match that ends on the last one's tick. */
    private ComboSearch(List<Input> inputs, Spec spec, int from, int to) {
        this.inputs = inputs;
        this.spec = spec;
        this.from = from;
        this.to = to;
    }

    /** Returns "combo@tick" for each move that fires. */
    static List<String> moves(List<Spec> specs, List<Input> inputs) {
        List<String> moves = new ArrayList<>();
        int[] usedUp = new int[specs.size()];
        for (int to = 1; to <= inputs.size(); to++) {
            if (to < inputs.size() && inputs.get(to).tick == inputs.get(to - 1).tick) {
                continue;
            }
            int best = -1;
            for (int i = 0; i < specs.size(); i++) {
                if ((best < 0 || specs.get(i).rank() > specs.get(best).rank())
                        && new ComboSearch(inputs, specs.get(i), usedUp[i], to).found()) {
                    best = i;
                }
            }
            if (best >= 0) {
                moves.add(best + "@" + inputs.get(to - 1).tick);
                for (int i = 0; i < specs.size(); i++) {
                    usedUp[i] = specs.get(i).rank() > specs.get(best).rank() ? usedUp[i] : to;
                }
            }
        }
        return moves;
    }

    private boolean found() {
        if (spec.charge < 0) {
            return step(0, from, null, null);
        }
        for (int i = from; i < to; i++) {
            long tick = inputs.get(i).tick;
            boolean possible = spec.steps.size() > 1 || isRelease(i);
            if (possible && isChargedBefore(i) && step(1, i, tick, tick)) {
                return true;
            }
        }
        return false;
    }

    private boolean isRelease(int index) {
        return inputs.get(index).letter.equals(spec.steps.get(0).toLowerCase(Locale.ROOT));
    }

    private boolean isChargedBefore(int index) {
        int press = -1;
        for (int i = index - 1; i >= 0 && !isRelease(i); i--) {
            press = inputs.get(i).letter.equals(spec.steps.get(0)) ? i : press;
        }
        return press >= 0 && inputs.get(index).tick - inputs.get(Math.max(press, from - 1)).tick >= spec.charge;
    }

    private boolean step(int step, int next, Long start, Long previous) {
        if (step == spec.steps.size()) {
            return previous == inputs.get(to - 1).tick && within(previous - start, spec.window);
        }
        return pick(step, spec.steps.get(step), next, start, previous, null);
    }

    private boolean pick(int step, String missing, int next, Long start, Long previous, Long first) {
        for (int i = next; i < to; i++) {
            Input input = inputs.get(i);
            long began = start == null ? input.tick : start;
            long stepBegan = first == null ? input.tick : first;
            if (missing.contains(input.letter) && input.tick - stepBegan <= spec.tolerance) {
                String rest = missing.replace(input.letter, "");
                boolean inTime = previous == null || within(input.tick - previous, spec.gap);
                if (rest.isEmpty()
                        ? inTime && step(step + 1, i + 1, began, input.tick)
                        : pick(step, rest, i + 1, began, previous, stepBegan)) {
                    return true;
                }
            }
            if (spec.strict && start != null && input.isPress()) {
                return false;
            }
        }
        return false;
    }

    private static boolean within(long ticks, int limit) {
        return limit < 0 || ticks <= limit;
    }
}
