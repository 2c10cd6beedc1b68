package io.github.retick.input;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds {@link Combo}s in the entries of an {@link InputHistoryBuffer}. Record a tick's inputs, then {@link #poll}.
 *
 * <p>At most one move fires on a tick. Of the combos completed on it, the highest priority wins, then the one with the
 * most inputs, then the first added. It uses up the input so far, except for combos that outrank it by priority or length, so a jab does not spoil a longer move that starts with one. A longer combo of the same move that ends on a
 * release is used up too. For moves that must not compete, use several
 * matchers on one buffer.
 *
 * <p>Each entry is read once, and nothing is allocated. Clearing the buffer resets the matcher, and so does overwriting
 * an entry that it has not read. Inside a simulation, save and load both the buffer and the matcher.
 *
 * <p>Use a matcher on the thread that owns its buffer.
 *
 * <p>Saved progress fits only a matcher with the same combos, so a change to them is a change of the game's rules. A
 * capture takes the moves and guards too. A matcher that the world owns, as in a final field, or that a factory
 * builds, keeps its own timing when a file is loaded. So a patch may retune a window, a gap or a charge, but a load is
 * refused if it has changed a combo's inputs or the ranking. A matcher that the load has to make has the combos that
 * it was saved with.
 *
 * @param <C> the type of input
 * @param <M> the type of move: a command, or any other value that is compared by {@code equals}
 */
public final class ComboMatcher<C, M> implements Restorable {
    private static final int NONE = Integer.MAX_VALUE;

    /** Of a tick with more entries, there are too many orders to try. */
    private static final int MAX_REORDERED = 6;

    // The settings. Only a capture's load changes them, through MatcherShape.
    InputHistoryBuffer<? extends C> buffer;
    ComboTable<C> table;
    final List<M> moves = new ArrayList<>();
    // Two slots for each distinct move, after the table's: whether it can be consumed, and when it last fired.
    private final Map<M, Integer> slotOfMove = new HashMap<>();
    private int[] slotOfCombo;
    final List<@Nullable Guard> guards = new ArrayList<>();

    // Where the order within a tick is free: the progress before that tick, room to try an order, and that order.
    private long @Nullable [] beforeTick;
    private long[] trial;
    private final int[] order = new int[MAX_REORDERED];

    long[] slots;
    private long[] spare;
    long read;
    long readAtClear;
    long presses = 1;
    int unpolled = NONE;

    /** Null until a capture needs it. */
    transient MatcherShape.@Nullable Carrier carrier;

    private ComboMatcher(Builder<C, M> builder, InputHistoryBuffer<? extends C> buffer) {
        this.buffer = Objects.requireNonNull(buffer, "buffer");
        List<Entry<C, M>> ranked = new ArrayList<>(builder.entries);
        ranked.sort(Comparator.comparing(Entry::combo, ComboTable.BEST_FIRST));
        List<Combo<? extends C>> combos = new ArrayList<>();
        List<M> rankedMoves = new ArrayList<>();
        for (Entry<C, M> entry : ranked) {
            combos.add(entry.combo);
            rankedMoves.add(entry.move);
            guards.add(entry.guard);
        }
        setTable(new ComboTable<>(combos, builder.releases), builder.anyOrder);
        setMoves(rankedMoves);
    }

    /** The moves must be set next. */
    void setTable(ComboTable<C> combos, boolean anyOrder) {
        table = combos;
        beforeTick = anyOrder ? new long[table.size()] : null;
        trial = new long[anyOrder ? table.size() : 0];
    }

    /** Takes the move of each combo, best first, and clears the progress. */
    void setMoves(List<M> ranked) {
        moves.clear();
        slotOfMove.clear();
        for (M move : ranked) {
            moves.add(move);
            slotOfMove.putIfAbsent(move, table.size() + 2 * slotOfMove.size());
        }
        slotOfCombo = moves.stream().mapToInt(this::slotOf).toArray();
        slots = new long[table.size() + 2 * slotOfMove.size()];
        spare = new long[slots.length];
    }

    /** Starts a matcher that has no combos yet. */
    public static <C, M> Builder<C, M> builder() {
        return new Builder<>();
    }

    /**
     * Reads the new entries, and returns the move that fired, or null. If they span several ticks it stops after the
     * first tick that fires, so call it until it returns null.
     *
     * @throws IllegalStateException if the buffer was loaded with an earlier state, and the matcher was not
     */
    public @Nullable M poll() {
        followBuffer();
        int combo = unpolled == NONE ? nextMatch() : unpolled;
        unpolled = NONE;
        return combo == NONE ? null : moves.get(combo);
    }

    /**
     * Buffered input: says whether a move last fired at most {@code window} ticks before {@code tick}, and if so, says
     * it only this once. Ask when the move becomes possible, as in {@code onGround && matcher.consume(JUMP, tick, 6)}.
     *
     * <p>This reads all new entries itself, so it needs no {@link #poll}. The next poll still returns the last move
     * found.
     *
     * @throws IllegalArgumentException if the window is negative, or no combo has this move
     */
    public boolean consume(M move, long tick, int window) {
        Combo.notNegative("window", window);
        int slot = slotOf(move);
        followBuffer();
        for (int combo = nextMatch(); combo != NONE; combo = nextMatch()) {
            unpolled = combo;
        }
        long age = tick - slots[slot + 1];
        if (slots[slot] == 0 || age < 0 || age > window) {
            return false;
        }
        slots[slot] = 0;
        return true;
    }

    /** Writes the progress of every combo, but not the buffer. */
    @Override
    public void save(StateWriter out) {
        out.writeLong("read", read);
        out.writeLong("readAtClear", readAtClear);
        out.writeLong("presses", presses);
        out.writeInt("unpolled", unpolled);
        out.writeLongs("progress", slots);
    }

    /**
     * Reads what a matcher with the same combos saved. The buffer may be loaded before or after.
     *
     * @throws IllegalStateException if that is damaged, or does not fit these combos; the matcher is then unchanged
     */
    @Override
    public void load(StateReader in) {
        long savedRead = in.readLong();
        long savedReadAtClear = in.readLong();
        long savedPresses = in.readLong();
        int combo = in.readInt();
        if (!areCounts(savedRead, savedPresses, combo)) {
            throw new IllegalStateException("the saved combo progress is damaged, or is that of other combos");
        }
        long[] loaded = spare;
        in.readLongs(loaded);
        spare = slots;
        slots = loaded;
        read = savedRead;
        readAtClear = savedReadAtClear;
        presses = savedPresses;
        unpolled = combo;
    }

    /** Whether a matcher with these combos could have saved these numbers. */
    boolean areCounts(long entriesRead, long pressCount, int combo) {
        return entriesRead >= 0 && pressCount >= 1 && combo >= 0 && (combo == NONE || combo < moves.size());
    }

    boolean takesAnyOrder() {
        return beforeTick != null;
    }

    /** Whether some combo fires this move, and the one at an index does not. */
    boolean isMoveOfOthers(M move, int combo) {
        Integer slot = slotOfMove.get(move);
        return slot != null && slot != slotOfCombo[combo];
    }

    private int slotOf(M move) {
        Integer slot = slotOfMove.get(Objects.requireNonNull(move, "move"));
        if (slot == null) {
            throw new IllegalArgumentException("no combo has the move " + move + ". Add one to the builder.");
        }
        return slot;
    }

    private void followBuffer() {
        long recorded = buffer.recordedCount();
        if (read > recorded) {
            throw new IllegalStateException("the matcher has read " + read + " entries, but its buffer has recorded "
                    + recorded + ". Save and load the two together.");
        }
        long oldest = recorded - buffer.size();
        if (read < oldest || readAtClear != buffer.recordedAtClear()) {
            Arrays.fill(slots, 0);
            read = oldest;
            readAtClear = buffer.recordedAtClear();
            unpolled = NONE;
        }
    }

    /** Reads to the end of the first tick that completes a combo, and returns the best that it completes. */
    private int nextMatch() {
        int size = buffer.size();
        int best = NONE;
        long tick = 0;
        for (int from = size - (int) (buffer.recordedCount() - read); from < size && best == NONE; ) {
            tick = buffer.tickAt(from);
            int to = from + 1;
            while (to < size && buffer.tickAt(to) == tick) {
                to++;
            }
            best = hearTick(from, to - from, tick);
            from = to;
        }
        if (best != NONE) {
            fire(best, tick);
        }
        return best;
    }

    private void fire(int best, long tick) {
        table.useUp(slots, best, tick);
        for (int combo = 0; combo < best; combo++) {
            if (slotOfCombo[combo] == slotOfCombo[best] && table.endsOnRelease(combo)) {
                table.reset(slots, combo);
            }
        }
        slots[slotOfCombo[best]] = 1;
        slots[slotOfCombo[best] + 1] = tick;
    }

    private int hearTick(int from, int count, long tick) {
        long[] start = count > 1 && count <= MAX_REORDERED ? beforeTick : null;
        if (start != null) {
            System.arraycopy(slots, 0, start, 0, start.length);
        }
        long firstEntry = read;
        long pressesBefore = presses;
        int best = NONE;
        for (int i = from; i < from + count; i++) {
            ComboTable.Route route = table.route(buffer.get(i));
            presses += route.press ? 1 : 0;
            best = hear(slots, route, ++read, tick, presses, best);
        }
        if (start == null) {
            return best;
        }
        for (int i = 0; i < count; i++) {
            order[i] = from + i;
        }
        while (Permutations.next(order, count)) {
            System.arraycopy(start, 0, trial, 0, start.length);
            long pressed = pressesBefore;
            for (int i = 0; i < count; i++) {
                ComboTable.Route route = table.route(buffer.get(order[i]));
                pressed += route.press ? 1 : 0;
                best = hear(trial, route, firstEntry + i + 1, tick, pressed, best);
            }
            table.merge(trial, slots);
        }
        return best;
    }

    /** Returns the better of {@code bestSoFar} and what the entry completes. {@code after} counts the presses with it. */
    private int hear(long[] progress, ComboTable.Route route, long entry, long tick, long after, int bestSoFar) {
        long before = route.press ? after - 1 : after;
        int best = bestSoFar;
        for (StepTracker step : route.steps) {
            if (step.hear(progress, entry, tick, before, after) && step.combo < best && isAllowed(step.combo)) {
                best = step.combo;
            }
        }
        for (Charge.Trigger charge : route.charges) {
            charge.hear(progress, tick);
        }
        return best;
    }

    private boolean isAllowed(int combo) {
        Guard guard = guards.get(combo);
        return guard == null || guard.allows();
    }

    /** A condition on a combo. It is {@code Serializable} only so that a {@code Capture} can make such a lambda again from bytes. */
    @FunctionalInterface
    public interface Guard extends Serializable {
        /** Says whether the combo may fire now. */
        boolean allows();
    }

    private record Entry<C, M>(
            M move, Combo<? extends C> combo, @Nullable Guard guard) {}

    /**
     * Collects buttons and combos, in any order. A bad argument throws at once, and changes nothing. For one thread.
     *
     * @param <C> the type of input
     * @param <M> the type of move
     */
    public static final class Builder<C, M> {
        private final List<Entry<C, M>> entries = new ArrayList<>();
        private final Map<C, C> releases = new HashMap<>();

        private boolean anyOrder;

        private Builder() {}

        /**
         * Declares that the input {@code release} lets go of {@code press}. Declare every release that the buffer gets:
         * any other input counts as a press. Buttons that share a release are the positions of a {@link #stick}.
         */
        public Builder<C, M> button(C press, C release) {
            Objects.requireNonNull(press, "press");
            Objects.requireNonNull(release, "release");
            if (press.equals(release)
                    || releases.containsKey(press)
                    || releases.containsValue(press)
                    || releases.containsKey(release)) {
                throw new IllegalArgumentException("cannot declare the button " + press + ", " + release
                        + ": a press has one release, and no input is both a press and a release");
            }
            releases.put(press, release);
            return this;
        }

        /** Declares one input with several positions. Moving it to another ends a charge, as its centre does. */
        @SafeVarargs
        public final Builder<C, M> stick(C centre, C... positions) {
            Builder<C, M> trial = new Builder<>();
            trial.releases.putAll(releases);
            for (C position : positions) {
                trial.button(position, centre);
            }
            releases.putAll(trial.releases);
            return this;
        }

        /** Lets the inputs of one tick count in whichever order suits a combo, for a pad that is polled. A tick with more than six counts as recorded. */
        public Builder<C, M> anyOrderWithinTick() {
            anyOrder = true;
            return this;
        }

        /** Makes a combo fire a move. Several combos may fire the same one. */
        public Builder<C, M> add(M move, Combo<? extends C> combo) {
            return enter(move, combo, null);
        }

        /** The same, but only while {@code guard} holds; else a lesser combo can fire. It is asked when the combo is complete, and must change nothing. */
        public Builder<C, M> add(M move, Combo<? extends C> combo, Guard guard) {
            return enter(move, combo, Objects.requireNonNull(guard, "guard"));
        }

        private Builder<C, M> enter(M move, Combo<? extends C> combo, @Nullable Guard guard) {
            entries.add(
                    new Entry<>(Objects.requireNonNull(move, "move"), Objects.requireNonNull(combo, "combo"), guard));
            return this;
        }

        /**
         * Makes a matcher that reads a buffer from its oldest entry. Call it again for another player's.
         *
         * @throws IllegalArgumentException if a combo charges a button that was not declared
         */
        public ComboMatcher<C, M> build(InputHistoryBuffer<? extends C> buffer) {
            return new ComboMatcher<>(this, buffer);
        }
    }
}
