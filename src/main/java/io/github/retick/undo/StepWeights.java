package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.internal.Text;
import java.util.function.ToLongFunction;

/** The weight of each step of a {@link StepRing}, in the same slots. */
final class StepWeights<T> {
    final long limit;

    private final ToLongFunction<? super ICommand<? super T>> weight;
    private final InvokerListeners<T> listeners;
    private long[] slots = {};
    private long total;

    StepWeights(long limit, ToLongFunction<? super ICommand<? super T>> weight, InvokerListeners<T> listeners) {
        this.limit = limit;
        this.weight = weight;
        this.listeners = listeners;
    }

    long total() {
        return total;
    }

    /** Keeps {@code size} weights from the slot {@code oldest} on, and moves them to the first slots. */
    void resize(int capacity, int oldest, int size) {
        long[] resized = new long[capacity];
        for (int index = 0; index < size; index++) {
            resized[index] = slots[(oldest + index) % slots.length];
        }
        slots = resized;
    }

    void add(int slot, long bytes) {
        set(slot, Math.max(0, slots[slot] + bytes));
    }

    void set(int slot, long bytes) {
        total += bytes - slots[slot];
        slots[slot] = bytes;
    }

    /** The command has run, so if the game's function fails, it still gets its step. */
    long of(ICommand<? super T> command) {
        if (command instanceof StateRestore<?> restore) {
            return restore.bytes();
        }
        if (command instanceof Undo<? super T> undo) {
            return of(undo.command());
        }
        if (command instanceof Sequence<? super T> macro) {
            long sum = 0;
            for (ICommand<? super T> child : macro.commands()) {
                sum += of(child);
            }
            return sum;
        }
        try {
            long bytes = weight.applyAsLong(command);
            if (bytes < 0) {
                throw new IllegalArgumentException("the weight of " + Text.show(command) + " is negative: " + bytes);
            }
            // So that no sum overflows.
            return Math.min(bytes, 1L << 40);
        } catch (RuntimeException failure) {
            listeners.hold(failure);
            return 0;
        }
    }
}
