package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.state.internal.weight.History;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The steps, in a ring that grows up to the limit, and the save point.
 *
 * <p>A step is a {@link StepRecord}, or a bare {@link UndoableCommand}, which costs no allocation. The ring is never longer
 * than the limit, so that in a full history a new step just overwrites the oldest. The save point counts from the first
 * step ever, so eviction does not move it, and one that falls off the old end is simply never met again.
 */
final class StepRing<T> implements History {
    /** In {@link #gate}: a call is under way. */
    static final int BUSY = 1;

    /** In {@link #gate}: there may be a listener, a group, a step that can merge, or a weight to see to. */
    static final int SLOW = 2;

    private static final int FIRST_CAPACITY = 16;
    private static final long NEVER = -1;

    /** 0 while the invoker may take its short way. It lies here, beside all else that way touches. */
    int gate;

    private final InvokerListeners<T> listeners;
    private @Nullable StepWeights<T> weights;
    private @Nullable Object[] slots;
    private int limit;

    /** The slot after the last applied step, from 0 to the ring's length. */
    private int cursor;

    /** The slot after the newest step, counted on from {@link #cursor} without wrapping. */
    private int end;

    /** The number of steps that came before slot 0 of the cursor's lap. */
    private long lap;

    private int size;
    private long saved;

    StepRing(int limit, InvokerListeners<T> listeners) {
        this.limit = limit;
        this.listeners = listeners;
        slots = new Object[Math.min(limit, FIRST_CAPACITY)];
    }

    int limit() {
        return limit;
    }

    /** How many steps came before the oldest. */
    long first() {
        return lap + end - size;
    }

    @Nullable
    StepWeights<T> weights() {
        return weights;
    }

    int size() {
        return size;
    }

    int position() {
        return cursor - end + size;
    }

    boolean canUndo() {
        return position() != 0;
    }

    boolean canRedo() {
        return cursor != end;
    }

    boolean isSaved() {
        return saved == lap + cursor;
    }

    int savedPosition() {
        long position = saved - first();
        return position >= 0 && position <= size ? (int) position : -1;
    }

    void markSaved() {
        saved = lap + cursor;
    }

    void markUnsaved() {
        saved = NEVER;
    }

    Invoker.Step<T> step(int index) {
        return record(index).snapshot(index < position());
    }

    StepRecord<T> record(int index) {
        return entry(at(index), index < position());
    }

    /** The step that an undo would take back; null if there is none, or it lies across the ring's seam. */
    @Nullable
    Object last() {
        int slot = cursor - 1;
        // Both bounds are tested, so that the JIT can merge them with its range check.
        return slot >= 0 && slot < slots.length && canUndo() ? slots[slot] : null;
    }

    /** The same for a redo. */
    @Nullable
    Object next() {
        return cursor >= 0 && cursor < slots.length && canRedo() ? slots[cursor] : null;
    }

    /** Notes that the invoker has itself undone the {@link #last} step, or redone the {@link #next}. */
    void move(int steps) {
        cursor += steps;
    }

    /** The same as {@link #push} where nothing listens or weighs. */
    void pushQuietly(Object step) {
        @Nullable Object[] ring = slots;
        int slot = cursor;
        if (slot != end || (size != limit && size == ring.length)) {
            push(step);
            return;
        }
        if (size != limit) {
            size++;
        }
        if (slot == ring.length) {
            lap += slot;
            slot = 0;
        }
        cursor = slot + 1;
        end = slot + 1;
        ring[slot] = step;
    }

    /** Adds an applied step in place of all that could be redone. */
    void push(Object step) {
        dropRedo();
        if (size == limit) {
            dropOldest();
        } else if (size == slots.length) {
            resize((int) Math.min(limit, 2L * size));
        }
        append(step);
        moveAround(1);
        reweigh(size - 1);
        trim(true);
    }

    /** Hears that the newest step has taken in a command. */
    void grow(long bytes) {
        if (weights != null) {
            weights.add(slot(position() - 1), bytes);
            trim(true);
        }
    }

    /** Fills an empty ring, and says whether that has changed anything. */
    boolean install(List<StepRecord<T>> steps, int position, int savedPosition) {
        boolean changed = !steps.isEmpty() || savedPosition != savedPosition();
        resize(Math.max(FIRST_CAPACITY, steps.size()));
        for (StepRecord<T> step : steps) {
            append(step);
            reweigh(size - 1);
        }
        moveAround(position);
        saved = savedPosition < 0 ? NEVER : first() + savedPosition;
        // An undo may have left the history too heavy, and it comes back as it was.
        trim(false);
        return changed;
    }

    void setWeights(StepWeights<T> newWeights) {
        weights = newWeights;
        newWeights.resize(slots.length, 0, 0);
        for (int index = 0; index < size; index++) {
            reweigh(index);
        }
        trim(true);
    }

    /** Removes the newest step, which is applied but has come to nothing, without releasing it. */
    void pop() {
        removeNewest();
        moveAround(-1);
    }

    /** Drops what could be redone, and then takes out the newest step to be changed. Returns null if there is none. */
    @Nullable
    StepRecord<T> lift() {
        dropRedo();
        if (isSaved()) {
            saved = NEVER;
        }
        if (size == 0) {
            return null;
        }
        StepRecord<T> step = record(size - 1);
        pop();
        return step;
    }

    @SuppressWarnings("unchecked") // Only steps for a T are pushed.
    void undo(T target) {
        Object step = at(position() - 1);
        if (step instanceof StepRecord || listeners.mayHaveTrail()) {
            entry(step, true).flip(true, true, target, listeners);
        } else {
            ((UndoableCommand<? super T>) step).undo(target);
        }
        moveAround(-1);
        reweigh(position());
    }

    @SuppressWarnings("unchecked") // Only steps for a T are pushed.
    void redo(T target) {
        Object step = at(position());
        if (step instanceof StepRecord) {
            entry(step, false).flip(false, true, target, listeners);
        } else {
            UndoableCommand<? super T> command = (UndoableCommand<? super T>) step;
            Change.runBare(command, target, listeners);
        }
        moveAround(1);
        reweigh(position() - 1);
    }

    void setLimit(int newLimit) {
        limit = newLimit;
        trim(true);
    }

    void clear() {
        dropRedo();
        while (canUndo()) {
            dropOldest();
        }
        resize(Math.min(limit, FIRST_CAPACITY));
    }

    /** Clears after a change that cannot be taken back. */
    void forget() {
        saved = NEVER;
        clear();
    }

    /** Drops the oldest undo steps, and then the farthest redo steps. The last one stays, whatever it weighs. */
    private void trim(boolean byWeight) {
        while (size > limit || (byWeight && weights != null && weights.total() > weights.limit && size > 1)) {
            if (canUndo()) {
                dropOldest();
            } else {
                dropNewest();
            }
        }
        if (slots.length > limit) {
            resize(limit);
        }
    }

    @SuppressWarnings("unchecked") // Only steps for a T are pushed.
    private void reweigh(int index) {
        if (weights != null) {
            Object step = at(index);
            weights.set(
                    slot(index),
                    step instanceof StepRecord
                            ? ((StepRecord<T>) step).weigh(weights)
                            : weights.of((ICommand<? super T>) step));
        }
    }

    /** Cleared so that the command, and whatever it holds, can be collected. */
    private Object vacate(int index) {
        Object step = at(index);
        slots[slot(index)] = null;
        if (weights != null) {
            weights.set(slot(index), 0);
        }
        return step;
    }

    void dropRedo() {
        while (canRedo()) {
            dropNewest();
        }
    }

    private void dropNewest() {
        if (saved == lap + end) {
            saved = NEVER;
        }
        release(removeNewest(), false);
    }

    private Object removeNewest() {
        Object step = vacate(size - 1);
        end--;
        size--;
        return step;
    }

    private void dropOldest() {
        Object step = vacate(0);
        size--;
        release(step, true);
    }

    private void append(Object step) {
        slots[slot(size)] = step;
        end++;
        size++;
    }

    /** Moves the cursor, across the seam if need be. */
    private void moveAround(int steps) {
        cursor += steps;
        int turn = cursor < 0 ? -slots.length : cursor > slots.length ? slots.length : 0;
        cursor -= turn;
        end -= turn;
        lap += turn;
    }

    private void release(Object step, boolean wasApplied) {
        if (listeners.hearsReleased()) {
            listeners.released(entry(step, wasApplied), wasApplied);
        }
    }

    private void resize(int capacity) {
        @Nullable Object[] resized = new Object[capacity];
        for (int index = 0; index < size; index++) {
            resized[index] = at(index);
        }
        if (weights != null) {
            weights.resize(capacity, slot(0), size);
        }
        slots = resized;
        lap = first();
        cursor = position();
        end = size;
    }

    @SuppressWarnings("unchecked") // Only steps for a T are pushed.
    private StepRecord<T> entry(Object step, boolean isApplied) {
        return step instanceof StepRecord
                ? (StepRecord<T>) step
                : new StepRecord<>(null, Change.<T>of((UndoableCommand<? super T>) step, isApplied));
    }

    private Object at(int index) {
        return Objects.requireNonNull(slots[slot(index)]);
    }

    private int slot(int index) {
        int slot = end - size + index;
        return slot < 0 ? slot + slots.length : slot < slots.length ? slot : slot - slots.length;
    }
}
