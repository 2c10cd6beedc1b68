package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.PartlyRun;
import io.github.retick.command.internal.Sequence;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.delta.StateStore;
import io.github.retick.state.internal.weight.Ledger;
import io.github.retick.state.internal.words.StateBuffer;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Runs plain commands so that they can be undone, by saving the state first. */
final class StateUndo<T> {
    private final T target;
    private final Restorable state;
    private final StateBuffer buffer = new StateBuffer();
    private final StateStore store = new StateStore();

    /** Whether a byte limit has asked what a state takes. */
    private boolean weighing;

    /** Made when a byte limit first asks about a capture. */
    private @Nullable Ledger ledger;

    /** The inverse of the last command, if it has a capture and nothing has been loaded since. The history may drop it. */
    private @Nullable WeakReference<StateRestore<T>> last;

    private long time;

    StateUndo(T target, Restorable state) {
        this.target = target;
        this.state = state;
    }

    /** Returns null if the command was refused. If it throws, the state is as it was. */
    @Nullable
    Change<T> tryRun(ICommand<? super T> command) {
        if (!command.canExecute(target)) {
            return null;
        }
        StateStore.Kept before = save();
        // What has changed outside the invoker lies between this state and the last that was weighed.
        long between = weighing ? store.lastDifference() : 0;
        try {
            if (!runAsking(command, true)) {
                load(before);
                return null;
            }
        } catch (Throwable failure) {
            putBack(before, failure);
            throw failure;
        }
        StateRestore<T> inverse = new StateRestore<>(this, before, command, true);
        inverse.addBytes(between);
        StateRestore<T> previous = last == null ? null : last.get();
        if (previous != null) {
            previous.precede(inverse);
        }
        last = before.hasObjects() ? new WeakReference<>(inverse) : null;
        return Change.byState(command, inverse);
    }

    /** The time of the last state that was kept. */
    long time() {
        return time;
    }

    /**
     * Keeps the present state if a step's own is still the whole one, which then shrinks to its difference.
     *
     * @param needed whether the present state is wanted in any case
     * @return null if it has not been saved. The command has then run, and can be undone; the next one will be refused
     */
    StateStore.@Nullable Kept keepPresent(StateStore.Kept own, boolean needed) {
        weighing = true;
        try {
            return needed || store.isLast(own) ? store.keep(buffer.save(state)) : null;
        } catch (RuntimeException unsavable) {
            return null;
        }
    }

    /** What the objects of a state keep alive beyond those of a later one. */
    long deadBytes(StateStore.Kept earlier, long when, StateStore.Kept later) {
        ledger = ledger == null ? new Ledger() : ledger;
        return ledger.between(
                store.read(earlier).objects(), when, store.read(later).objects());
    }

    /**
     * Loads {@code wanted}, and returns the state that it has replaced. That is null if it could not be saved: a command
     * that has stored something unsavable can still be undone, and is redone by running it again.
     */
    StateStore.@Nullable Kept swap(
            T given, StateStore.@Nullable Kept wanted, ICommand<? super T> command, boolean undoing) {
        if (given != target) {
            throw new IllegalStateException("an undo by state holds the objects of its own target, and cannot run on"
                    + " another. To record an undo, make the command a ReversibleCommand.");
        }
        last = null;
        if (ledger != null) {
            ledger.onLoad();
        }
        StateStore.Kept present;
        try {
            present = save();
        } catch (IllegalStateException | IllegalArgumentException unsavable) {
            if (!undoing || wanted == null) {
                throw unsavable;
            }
            load(wanted);
            return null;
        }
        try {
            if (wanted == null) {
                command.execute(target);
            } else {
                load(wanted);
            }
        } catch (Throwable failure) {
            putBack(present, failure);
            throw failure;
        }
        return present;
    }

    /** Each child of a macro is asked in its turn, since the state can take back any that ran. */
    private boolean runAsking(ICommand<? super T> command, boolean asked) {
        if (command instanceof Sequence<? super T> macro) {
            for (ICommand<? super T> child : macro.commands()) {
                if (!runAsking(child, false)) {
                    return false;
                }
            }
            return true;
        }
        boolean allowed = asked || command.canExecute(target);
        if (allowed) {
            command.execute(target);
        }
        return allowed;
    }

    private StateStore.Kept save() {
        // The moment after a command lies between two states.
        time += 2;
        return store.keep(buffer.save(state));
    }

    private void load(StateStore.Kept kept) {
        store.read(kept).load(state);
    }

    private void putBack(StateStore.Kept saved, Throwable failure) {
        try {
            load(saved);
            PartlyRun.mend(failure);
        } catch (Throwable second) {
            PartlyRun.mark(failure, "loading its state failed too", second);
        }
    }
}
