package io.github.retick.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;

/**
 * A pattern of inputs for a {@link ComboMatcher}: {@code Combo.of(DOWN, DOWN_FORWARD, FORWARD, PUNCH).within(15)}.
 *
 * <p>Steps are met in the buffer's order, and may share a tick. Limits are in ticks, and inclusive: inputs at 0 and 10
 * are within 10. A combo starts strict and without limits. A bad argument throws {@link IllegalArgumentException}.
 *
 * <p>Immutable, so each method returns a new combo. It may be shared by any threads.
 *
 * @param <C> the type of input, compared by {@code equals}
 */
@SuppressWarnings("varargs") // The arrays are only read.
public final class Combo<C> {
    /** A chord of inputs in any order, at most {@code tolerance} ticks apart; or else any one of its inputs. */
    record Step<C>(List<C> inputs, boolean chord, int tolerance) {
        int length() {
            return chord ? inputs.size() : 1;
        }
    }

    static final int NO_CHARGE = -1;

    final List<Step<C>> steps;
    /** How long the input of the first step must be held. */
    final int charge;

    final long window;
    final long gap;
    final boolean strict;
    final int priority;

    Combo(List<Step<C>> steps, int charge, long window, long gap, boolean strict, int priority) {
        this.steps = steps;
        this.charge = charge;
        this.window = window;
        this.gap = gap;
        this.strict = strict;
        this.priority = priority;
    }

    /** Starts with a sequence of at least one input. Each may be a press or a release. */
    @SafeVarargs
    public static <C> Combo<C> of(C... inputs) {
        return Combo.<C>empty(NO_CHARGE).then(inputs);
    }

    /** Starts with any one of these inputs. */
    @SafeVarargs
    public static <C> Combo<C> anyOf(C... inputs) {
        return Combo.<C>empty(NO_CHARGE).thenAnyOf(inputs);
    }

    /** Starts with a chord; see {@link #thenChord}. */
    @SafeVarargs
    public static <C> Combo<C> chord(int tolerance, C... inputs) {
        return Combo.<C>empty(NO_CHARGE).thenChord(tolerance, inputs);
    }

    /**
     * Starts with a button held for at least {@code ticks}. The next step may come while it is still held; if it comes
     * later, the window and the gap count from the release. With no next step, the combo fires on the release. The
     * matcher must know the release, from {@link ComboMatcher.Builder#button}.
     */
    public static <C> Combo<C> charge(int ticks, C press) {
        return Combo.<C>empty(notNegative("charge", ticks)).then(press);
    }

    /** Starts with a {@linkplain ComboMatcher.Builder#stick stick} held in any of these positions, between which it may move. */
    @SafeVarargs
    public static <C> Combo<C> chargeAnyOf(int ticks, C... positions) {
        return Combo.<C>empty(notNegative("charge", ticks)).thenAnyOf(positions);
    }

    /** Adds a step that any one of these inputs meets, such as any punch. */
    @SafeVarargs
    public final Combo<C> thenAnyOf(C... inputs) {
        if (inputs.length == 0) {
            throw new IllegalArgumentException("a choice in a combo needs at least one input");
        }
        List<C> choices = new ArrayList<>(new LinkedHashSet<>(Arrays.asList(inputs)));
        choices.forEach(input -> Objects.requireNonNull(input, "input"));
        List<Step<C>> longer = new ArrayList<>(steps);
        longer.add(new Step<>(choices, false, 0));
        return new Combo<>(longer, charge, window, gap, strict, priority);
    }

    /** Adds a sequence of at least one input. */
    @SafeVarargs
    public final Combo<C> then(C... inputs) {
        if (inputs.length == 0) {
            throw new IllegalArgumentException("a sequence in a combo needs at least one input");
        }
        List<Step<C>> longer = new ArrayList<>(steps);
        for (C input : inputs) {
            longer.add(new Step<>(Collections.singletonList(Objects.requireNonNull(input, "input")), false, 0));
        }
        return new Combo<>(longer, charge, window, gap, strict, priority);
    }

    /** Adds a step of two or more different inputs in any order, the last at most {@code tolerance} after the first. */
    @SafeVarargs
    public final Combo<C> thenChord(int tolerance, C... inputs) {
        List<C> members = new ArrayList<>(Arrays.asList(inputs));
        members.forEach(input -> Objects.requireNonNull(input, "input"));
        if (members.size() < 2 || new HashSet<>(members).size() < members.size()) {
            throw new IllegalArgumentException("a chord needs two or more inputs, all different, not " + members);
        }
        List<Step<C>> longer = new ArrayList<>(steps);
        longer.add(new Step<>(members, true, notNegative("tolerance", tolerance)));
        return new Combo<>(longer, charge, window, gap, strict, priority);
    }

    /** Limits the time from the first input to the last. */
    public Combo<C> within(int ticks) {
        return new Combo<>(steps, charge, notNegative("window", ticks), gap, strict, priority);
    }

    /** Limits the time from the end of each step to the end of the next. */
    public Combo<C> maxGap(int ticks) {
        return new Combo<>(steps, charge, window, notNegative("gap", ticks), strict, priority);
    }

    /** Allows stray presses between the first input and the last. A release is never stray, even in a strict combo. */
    public Combo<C> tolerant() {
        return new Combo<>(steps, charge, window, gap, false, priority);
    }

    /** Sets the priority, which is 0 by default. The higher wins, whatever the combos' lengths. */
    public Combo<C> priority(int priority) {
        return new Combo<>(steps, charge, window, gap, strict, priority);
    }

    /** Counts the inputs. A charge is a press and a release. */
    int length() {
        return steps.stream().mapToInt(Step::length).sum() + (charge == NO_CHARGE ? 0 : 1);
    }

    static int notNegative(String what, int ticks) {
        if (ticks < 0) {
            throw new IllegalArgumentException("the " + what + " must be 0 ticks or more, not " + ticks);
        }
        return ticks;
    }

    private static <C> Combo<C> empty(int charge) {
        return new Combo<>(Collections.emptyList(), charge, Long.MAX_VALUE, Long.MAX_VALUE, true, 0);
    }
}
