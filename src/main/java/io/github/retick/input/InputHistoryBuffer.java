package io.github.retick.input;

import io.github.retick.command.ICommand;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The latest inputs and their ticks, in a ring of fixed capacity that overwrites the oldest. Index 0 is the oldest
 * entry. Recording and reading by index allocate nothing.
 *
 * <p>A buffer that is part of a simulation's state goes back with it. Give one that lives outside a count of the ticks
 * that the player has sat through, which a rewind does not lower.
 *
 * <p>Use a buffer on one thread at a time.
 *
 * @param <C> the type of input: a command, or any other immutable value
 */
public final class InputHistoryBuffer<C> {
    private final long[] ticks;
    private final @Nullable Object[] inputs;
    private int next;
    private long lastTick = Long.MIN_VALUE;
    private long recorded;
    private long recordedAtClear;
    /** Null until a capture needs it. */
    transient BufferShape.@Nullable Ticks carrier;

    /** Makes a buffer that holds exactly {@code capacity} entries, at least 1. */
    public InputHistoryBuffer(int capacity) {
        if (capacity < 1) {
            throw new IllegalArgumentException("capacity must be at least 1, not " + capacity);
        }
        ticks = new long[capacity];
        inputs = new Object[capacity];
    }

    /**
     * Adds an entry, and drops the oldest if the buffer is full. Entries may share a tick.
     *
     * @throws IllegalArgumentException if {@code tick} is before that of the newest entry
     */
    public void record(long tick, C input) {
        Objects.requireNonNull(input, "input");
        if (tick < lastTick) {
            throw new IllegalArgumentException("tick " + tick + " is before the newest entry's, " + lastTick
                    + ". If the game can go back in time, make the buffer part of its state, or give it a count of"
                    + " ticks that only rises. To start over, call clear().");
        }
        int slot = next;
        lastTick = tick;
        recorded++;
        next = slot + 1 == ticks.length ? 0 : slot + 1;
        ticks[slot] = tick;
        inputs[slot] = input;
    }

    /** Returns the most entries that the buffer holds. */
    public int capacity() {
        return ticks.length;
    }

    /** Returns how many entries the buffer holds now. */
    public int size() {
        return (int) Math.min(recorded - recordedAtClear, ticks.length);
    }

    /** Says whether the buffer holds no entry. */
    public boolean isEmpty() {
        return recorded == recordedAtClear;
    }

    /**
     * Returns how many entries were ever recorded; {@link #clear} does not reset it. A reader that notes this count can
     * tell later which entries are new: entry {@code i} is number {@code recordedCount() - size() + i}, from 0.
     */
    public long recordedCount() {
        return recorded;
    }

    /** Changes whenever entries are cleared. */
    long recordedAtClear() {
        return recordedAtClear;
    }

    /** Returns how many entries were overwritten since the last {@link #clear}. */
    public long droppedCount() {
        return recorded - recordedAtClear - size();
    }

    /** Returns the input of an entry, from 0 for the oldest to {@code size() - 1}. */
    @SuppressWarnings("unchecked") // Only a C is ever stored.
    public C get(int index) {
        return (C) Objects.requireNonNull(inputs[slot(index)]);
    }

    /** Returns the tick of an entry, from 0 for the oldest to {@code size() - 1}. */
    public long tickAt(int index) {
        return ticks[slot(index)];
    }

    /** Returns the index of the first entry at or after {@code tick}, or {@link #size} if there is none. */
    public int firstIndexFrom(long tick) {
        int low = 0;
        int high = size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (tickAt(middle) < tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * Copies the entries from {@code fromTick} up to but not including {@code toTick} to a buffer just large enough.
     */
    public InputHistoryBuffer<C> between(long fromTick, long toTick) {
        if (fromTick > toTick) {
            throw new IllegalArgumentException("fromTick " + fromTick + " is after toTick " + toTick);
        }
        return copy(firstIndexFrom(fromTick), firstIndexFrom(toTick));
    }

    InputHistoryBuffer<C> copy(int from, int to) {
        InputHistoryBuffer<C> copy = new InputHistoryBuffer<>(Math.max(1, to - from));
        for (int i = from; i < to; i++) {
            copy.record(tickAt(i), get(i));
        }
        return copy;
    }

    /** Removes all entries. The next may have any tick. */
    public void clear() {
        Arrays.fill(inputs, null);
        lastTick = Long.MIN_VALUE;
        recordedAtClear = recorded;
    }

    /** Writes the entries and the counts, as part of a simulation's state. */
    public void save(StateWriter out, StateCodec<C> codec) {
        Objects.requireNonNull(codec, "codec");
        out.writeLong("recorded", recorded);
        out.writeLong("dropped", droppedCount());
        out.writeCount("size", size());
        for (int i = 0; i < size(); i++) {
            out.writeLong("tick", tickAt(i));
            out.write("input", i, get(i), codec);
        }
    }

    /**
     * Reads what {@link #save} wrote, in place of the present entries and counts.
     *
     * @throws IllegalStateException if that is damaged or does not fit this capacity; the buffer is then unchanged
     */
    public void load(StateReader in, StateCodec<C> codec) {
        Objects.requireNonNull(codec, "codec");
        long total = in.readLong();
        long dropped = in.readLong();
        int size = in.readCount();
        if (!canHold(size, dropped, total)) {
            throw new IllegalStateException("an input buffer of capacity " + capacity() + " cannot hold " + size
                    + " entries with " + dropped + " dropped of " + total + ". Use the capacity it was saved with.");
        }
        InputHistoryBuffer<C> read = new InputHistoryBuffer<>(Math.max(1, size));
        for (int i = 0; i < size; i++) {
            long tick = in.readLong();
            if (tick < read.lastTick) {
                throw new IllegalStateException("the saved input buffer is damaged: ticks decrease at entry " + i);
            }
            read.record(tick, in.read(codec));
        }
        clear();
        for (int i = 0; i < size; i++) {
            record(read.tickAt(i), read.get(i));
        }
        setCounts(dropped, total);
    }

    boolean canHold(int size, long dropped, long total) {
        return size <= capacity()
                && dropped >= 0
                && (dropped == 0 || size == capacity())
                && total >= size
                && total - size >= dropped;
    }

    /** Keeps the entries, and takes counts that {@link #canHold} has accepted. */
    void setCounts(long dropped, long total) {
        recordedAtClear = total - size() - dropped;
        recorded = total;
    }

    /**
     * Runs the buffer's commands on a target at once, oldest first. The target need not be the one they were meant for,
     * so each may refuse, and is then skipped. Entries recorded meanwhile are not run.
     *
     * @return how many commands ran
     */
    public static <T> int replay(InputHistoryBuffer<? extends ICommand<? super T>> buffer, T target) {
        return new SpacedPlayback<T>(buffer, target).runThrough(Long.MAX_VALUE);
    }

    /** The same, for commands that know their own receivers, such as those of {@link ICommand#of}. */
    public static int replay(InputHistoryBuffer<? extends ICommand<Object>> buffer) {
        return replay(buffer, new Object());
    }

    /** As {@link #replay(InputHistoryBuffer, Object)}, but a tick at a time, with the original spacing. It plays a copy of the present entries. */
    public static <T> Playback playback(InputHistoryBuffer<? extends ICommand<? super T>> buffer, T target) {
        return new SpacedPlayback<T>(buffer, target);
    }

    /** The same, where the first step is {@code fromTick}: the wait before the first input is kept, and earlier entries are left out. */
    public static <T> Playback playback(
            InputHistoryBuffer<? extends ICommand<? super T>> buffer, T target, long fromTick) {
        return new SpacedPlayback<T>(buffer, target).from(fromTick);
    }

    private int slot(int index) {
        int size = size();
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException("no entry " + index + " in a buffer of " + size);
        }
        int slot = next - size + index;
        return slot < 0 ? slot + ticks.length : slot;
    }

    /** A replay in progress. Only the library implements this. Use it on the thread that owns its target. */
    public sealed interface Playback permits SpacedPlayback {
        /**
         * Runs the commands of the next tick, starting with the oldest entry's. Call it once a tick. If a command
         * throws, the next call goes on with the rest of its tick.
         *
         * @return how many commands ran
         */
        int step();

        /** Says whether every command has had its turn. */
        boolean isFinished();
    }
}
