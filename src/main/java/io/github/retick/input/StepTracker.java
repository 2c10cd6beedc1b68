package io.github.retick.input;

import org.jspecify.annotations.Nullable;

/**
 * Hears one input for one step of one combo, and keeps that step's progress in the matcher's array.
 *
 * <p>The progress is a mark of the latest time that the combo was met up to this step. No earlier one can matter: the
 * latest also started last and has had the fewest presses since, so it is best for the window, the gap and strictness
 * alike. That is why nothing is ever searched.
 */
final class StepTracker {
    // A mark: the ticks of its first and last inputs, and the count of presses after it. Counts start at 1; 0 is unset.
    private static final int START = 0;
    private static final int END = 1;
    private static final int PRESSES = 2;
    private static final int MARK = 3;
    // For each input of a chord: the previous step's mark at its latest entry, and that entry's tick and number.
    private static final int TICK = 3;
    private static final int ENTRY = 4;
    private static final int MEMBER = 5;
    private static final int NONE = -1;

    /** The combo's place among the matcher's, best first. */
    final int combo;

    final int mark;
    private final int previous;
    final int member;
    private final int end;
    private final int presses;
    final int tolerance;
    final long window;
    final long gap;
    private final boolean last;
    private final boolean needsCharge;
    final @Nullable Charge charge;

    /** Where a step's progress lies, and what it takes. {@code presses} counts its inputs that are not releases. */
    record Place(
            int combo,
            int step,
            int offset,
            int presses,
            @Nullable Charge charge) {}

    StepTracker(Combo<?> pattern, Place place, int input) {
        int step = place.step;
        Combo.Step<?> own = pattern.steps.get(step);
        combo = place.combo;
        mark = place.offset;
        previous = step == 0 ? NONE : mark - size(pattern.steps.get(step - 1));
        member = !own.chord() ? NONE : mark + MARK + input * MEMBER;
        end = mark + size(own);
        presses = pattern.strict ? place.presses : NONE;
        tolerance = own.tolerance();
        window = pattern.window;
        gap = step == 0 ? Long.MAX_VALUE : pattern.gap;
        last = step == pattern.steps.size() - 1;
        needsCharge = step == 0 && pattern.charge != Combo.NO_CHARGE;
        charge = step <= 1 ? place.charge : null;
    }

    /** Returns how many slots a step's progress takes. */
    static int size(Combo.Step<?> step) {
        return step.chord() ? MARK + step.inputs().size() * MEMBER : MARK;
    }

    boolean isOfChord() {
        return member != NONE;
    }

    boolean isTolerant() {
        return presses == NONE;
    }

    /** Of two orders of one tick's entries, keeps this step's better progress in {@code best}. */
    void merge(long[] other, long[] best) {
        if (compare(other, best, mark) > 0) {
            System.arraycopy(other, mark, best, mark, MARK);
        }
        int votes = 0;
        for (int at = mark + MARK; at < end; at += MEMBER) {
            votes += Integer.signum(compare(other, best, at));
        }
        if (votes > 0) {
            System.arraycopy(other, mark + MARK, best, mark + MARK, end - mark - MARK);
        }
    }

    /** A strict combo needs no press to have come since, and any other only to have started late. */
    private int compare(long[] one, long[] other, int at) {
        long counts = presses == NONE
                ? Long.signum(one[at + PRESSES]) - Long.signum(other[at + PRESSES])
                : one[at + PRESSES] - other[at + PRESSES];
        return Long.signum(
                counts != 0
                        ? counts
                        : one[at + START] != other[at + START]
                                ? one[at + START] - other[at + START]
                                : one[at + END] - other[at + END]);
    }

    /**
     * Takes an entry, and says whether it completes the combo.
     *
     * @param entry its number, from 1
     * @param before the count of presses before it
     * @param after the count of presses with it
     */
    boolean hear(long[] slots, long entry, long tick, long before, long after) {
        long start = tick;
        long stop = tick;
        long count = before;
        if (charge == null || !charge.isFull(slots, tick)) {
            if (previous != NONE) {
                start = slots[previous + START];
                stop = slots[previous + END];
                count = slots[previous + PRESSES];
            } else if (needsCharge) {
                return false;
            }
        }
        if (member != NONE) {
            set(slots, member, start, stop, count);
            slots[member + TICK] = tick;
            slots[member + ENTRY] = entry;
            int first = earliestMember(slots);
            if (tick - slots[first + TICK] > tolerance) {
                return false;
            }
            start = slots[first + START];
            stop = slots[first + END];
            count = slots[first + PRESSES];
        }
        if (count == 0 || tick - start > window || tick - stop > gap || (presses != NONE && after - count != presses)) {
            return false;
        }
        set(slots, mark, start, tick, after);
        return last;
    }

    private int earliestMember(long[] slots) {
        int first = mark + MARK;
        for (int other = first + MEMBER; other < end; other += MEMBER) {
            if (slots[other + ENTRY] < slots[first + ENTRY]) {
                first = other;
            }
        }
        return first;
    }

    private static void set(long[] slots, int at, long start, long stop, long count) {
        slots[at + START] = start;
        slots[at + END] = stop;
        slots[at + PRESSES] = count;
    }
}
