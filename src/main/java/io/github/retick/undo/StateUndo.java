package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.PartlyRun;
import io.github.retick.command.internal.Sequence;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.weight.Ledger;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.StateBuffer;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** Runs plain commands so that they can be undone, by saving the whole state first. */
final class StateUndo<T> {
    private final T target;
    private final Restorable state;
    private final StateBuffer buffer = new StateBuffer();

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
        LoadableState before = save();
        try {
            if (!runAsking(command, true)) {
                before.load(state);
                return null;
            }
        } catch (Throwable failure) {
            putBack(before, failure);
            throw failure;
        }
        StateRestore<T> inverse = new StateRestore<>(this, before, command, true);
        StateRestore<T> previous = last == null ? null : last.get();
        if (previous != null) {
            previous.precede(inverse);
        }
        last = before.objects().isEmpty() ? null : new WeakReference<>(inverse);
        return Change.byState(command, inverse);
    }

    /** The time of the last state that was kept. */
    long time() {
        return time;
    }

    /** What the objects of a state keep alive beyond those of a later one, or with null, beyond the present. */
    long deadBytes(ObjectTable objects, long when, @Nullable ObjectTable later) {
        if (objects.isEmpty()) {
            return 0;
        }
        ObjectTable kept;
        try {
            kept = later != null ? later : buffer.save(state).objects();
        } catch (RuntimeException unsavable) {
            // The command has run, and can be undone. The next one will be refused.
            return 0;
        }
        ledger = ledger == null ? new Ledger() : ledger;
        return ledger.between(objects, when, kept);
    }

    /**
     * Loads {@code wanted}, and returns the state that it has replaced. That is null if it could not be saved: a command
     * that has stored something unsavable can still be undone, and is redone by running it again.
     */
    @Nullable
    LoadableState swap(T given, @Nullable LoadableState wanted, ICommand<? super T> command, boolean undoing) {
        if (given != target) {
            throw new IllegalStateException("an undo by state holds the objects of its own target, and cannot run on"
                    + " another. To record an undo, make the command a ReversibleCommand.");
        }
        last = null;
        if (ledger != null) {
            ledger.onLoad();
        }
        LoadableState present;
        try {
            present = save();
        } catch (IllegalStateException | IllegalArgumentException unsavable) {
            if (!undoing || wanted == null) {
                throw unsavable;
            }
            wanted.load(state);
            return null;
        }
        try {
            if (wanted == null) {
                command.execute(target);
            } else {
                wanted.load(state);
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

    private LoadableState save() {
        // The moment after a command lies between two states.
        time += 2;
        return new LoadableState().set(buffer.save(state));
    }

    private void putBack(LoadableState saved, Throwable failure) {
        try {
            saved.load(state);
            PartlyRun.mend(failure);
        } catch (Throwable second) {
            PartlyRun.mark(failure, "loading its state failed too", second);
        }
    }
}
