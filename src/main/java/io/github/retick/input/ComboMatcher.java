package io.github.retick.input;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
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
 * most inputs, then the first added. It uses up the input so far, except for combos that outrank it by priority or
 * length, so a jab does not spoil a longer move that starts with one. For moves that must not compete, use several
 * matchers on one buffer.
 *
 * <p>Each entry is read once, and nothing is allocated. Clearing the buffer resets the matcher, and so does overwriting
 * an entry that it has not read. Inside a simulation, save and load both the buffer and the matcher.
 *
 * <p>Use a matcher on the thread that owns its buffer.
 *
 * @param <C> the type of input
 * @param <M> the type of move: a command, or any other value that is compared by {@code equals}
 */
public final class ComboMatcher<C, M> implements Restorable {
    private static final int NONE = Integer.MAX_VALUE;

    private final InputHistoryBuffer<? extends C> buffer;
    private final ComboTable<C> table;
    private final List<M> moves = new ArrayList<>();
    // Two slots for each distinct move, after the table's: whether it can be consumed, and when it last fired.
    private final Map<M, Integer> slotOfMove = new HashMap<>();
    private final int[] slotOfCombo;
    private long[] slots;
    private long[] spare;
    private long read;
    private long readAtClear;
    private long presses = 1;
    private int unpolled = NONE;

    private ComboMatcher(Builder<C, M> builder, InputHistoryBuffer<? extends C> buffer) {
        this.buffer = Objects.requireNonNull(buffer, "buffer");
        List<Entry<C, M>> ranked = new ArrayList<>(builder.entries);
        ranked.sort(Comparator.comparing(Entry::combo, ComboTable.BEST_FIRST));
        List<Combo<? extends C>> combos = new ArrayList<>();
        ranked.forEach(entry -> combos.add(entry.combo));
        table = new ComboTable<>(combos, builder.releases);
        for (Entry<C, M> entry : ranked) {
            moves.add(entry.move);
            slotOfMove.putIfAbsent(entry.move, table.size() + 2 * slotOfMove.size());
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
        if (savedRead < 0 || savedPresses < 1 || combo < 0 || (combo != NONE && combo >= moves.size())) {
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
        for (int i = size - (int) (buffer.recordedCount() - read); i < size; i++) {
            long next = buffer.tickAt(i);
            if (best != NONE && next != tick) {
                break;
            }
            tick = next;
            best = Math.min(best, hear(table.route(buffer.get(i)), tick));
        }
        if (best != NONE) {
            table.useUp(slots, best, tick);
            slots[slotOfCombo[best]] = 1;
            slots[slotOfCombo[best] + 1] = tick;
        }
        return best;
    }

    private int hear(ComboTable.Route route, long tick) {
        long[] progress = slots;
        long entry = ++read;
        long before = presses;
        long after = route.press ? ++presses : before;
        int best = NONE;
        for (StepTracker step : route.steps) {
            if (step.hear(progress, entry, tick, before, after)) {
                best = Math.min(best, step.combo);
            }
        }
        for (Charge charge : route.charges) {
            charge.hear(progress, tick, route.press);
        }
        return best;
    }

    private record Entry<C, M>(M move, Combo<? extends C> combo) {}

    /**
     * Collects buttons and combos, in any order. A bad argument throws at once, and changes nothing. For one thread.
     *
     * @param <C> the type of input
     * @param <M> the type of move
     */
    public static final class Builder<C, M> {
        private final List<Entry<C, M>> entries = new ArrayList<>();
        private final Map<C, C> releases = new HashMap<>();

        private Builder() {}

        /**
         * Declares that the input {@code release} lets go of {@code press}. Declare every release that the buffer gets:
         * any other input counts as a press. Buttons may share a release, as a stick's directions share its centre.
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

        /** Makes a combo fire a move. Several combos may fire the same one. */
        public Builder<C, M> add(M move, Combo<? extends C> combo) {
            entries.add(new Entry<>(Objects.requireNonNull(move, "move"), Objects.requireNonNull(combo, "combo")));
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
