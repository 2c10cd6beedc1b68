package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.PartlyRun;
import io.github.retick.command.internal.ReversibleSequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.internal.Text;
import io.github.retick.undo.internal.StoredHistory;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One command that has run, and the way to flip it between applied and undone. */
final class Change<T> {
    private ICommand<? super T> command;
    // What the next flip performs. Null for an UndoableCommand, which is called directly.
    private @Nullable ReversibleCommand<? super T> inverse;
    private boolean applied;

    private Change(ICommand<? super T> command, @Nullable ReversibleCommand<? super T> inverse, boolean applied) {
        this.command = command;
        this.inverse = inverse;
        this.applied = applied;
    }

    static <T> Change<T> of(UndoableCommand<? super T> command, boolean applied) {
        return new Change<>(command, null, applied);
    }

    /** A plain command that has run, and that {@code inverse} takes back. */
    static <T> Change<T> byState(ICommand<? super T> command, StateRestore<T> inverse) {
        return new Change<>(command, inverse, true);
    }

    @SuppressWarnings("unchecked") // A codec takes only commands that accept a T.
    static <T> Change<T> of(StoredHistory.Part part, boolean applied) {
        return new Change<>(
                (ICommand<? super T>) part.command(), (ReversibleCommand<? super T>) part.inverse(), applied);
    }

    /** Runs a command that is a step by itself, and needs no change unless it must be taken back. */
    static <T> void runBare(UndoableCommand<? super T> command, T target, InvokerListeners<T> listeners) {
        listeners.beforeRun(command);
        command.execute(target);
        Change.<T>of(command, true).announce(command, target, listeners);
        listeners.noteAdded(1);
    }

    /** Runs the command for the first time. Returns null if it was refused. */
    static <T> @Nullable Change<T> tryRun(ReversibleCommand<? super T> command, T target) {
        if (command instanceof ReversibleSequence<? super T> macro) {
            ReversibleCommand<? super T> inverse = macro.tryPerform(target);
            return inverse == null ? null : new Change<>(command, inverse, true);
        }
        if (!command.canExecute(target)) {
            return null;
        }
        if (command instanceof UndoableCommand) {
            command.execute(target);
            return new Change<>(command, null, true);
        }
        return new Change<>(command, perform(command, target), true);
    }

    private static <T> ReversibleCommand<? super T> perform(ReversibleCommand<? super T> command, T target) {
        ReversibleCommand<? super T> inverse = command.perform(target);
        return Objects.requireNonNull(inverse, "perform returned null; it must return the command that takes it back");
    }

    ICommand<? super T> command() {
        return command;
    }

    StoredHistory.Part stored() {
        if (inverse instanceof StateRestore) {
            throw new IllegalArgumentException("the step " + Text.quote(Labels.of(command))
                    + " is undone by state, and so cannot be saved. Make its command a ReversibleCommand");
        }
        return new StoredHistory.Part(command, inverse);
    }

    long weigh(StepWeights<T> weights) {
        return weights.of(command) + (inverse == null ? 0 : weights.of(inverse));
    }

    /** The command that has the effect of the next flip. */
    ReversibleCommand<? super T> inverse() {
        if (inverse != null) {
            return inverse;
        }
        UndoableCommand<? super T> undoable = (UndoableCommand<? super T>) command;
        return applied ? new Undo<>(undoable) : undoable;
    }

    Change<T> copy() {
        return new Change<>(command, inverse, applied);
    }

    void flip(T target, InvokerListeners<T> listeners) {
        if (listeners.hearsApplied()) {
            ICommand<? super T> next = inverse();
            listeners.beforeRun(next);
            flipUnheard(target);
            announce(next, target, listeners);
        } else {
            flipUnheard(target);
        }
    }

    /** Tells the listeners of what has just run. If a journal or a recorder cannot keep it, it is taken back, and the refusal is thrown. */
    void announce(ICommand<? super T> ran, T target, InvokerListeners<T> listeners) {
        try {
            listeners.beforeKeep(command, inverse);
        } catch (RuntimeException refusal) {
            takeBack(target, refusal, () -> listeners.applied(ran));
            throw refusal;
        }
        RuntimeException refusal = listeners.offer(ran);
        if (refusal != null) {
            ICommand<? super T> back = inverse();
            takeBack(target, refusal, () -> {});
            listeners.takenBack(back);
            throw refusal;
        }
    }

    private void takeBack(T target, RuntimeException refusal, Runnable ifStuck) {
        try {
            flipUnheard(target);
        } catch (Throwable second) {
            ifStuck.run();
            PartlyRun.mark(refusal, "taking the command back failed", second);
            throw refusal;
        }
    }

    private void flipUnheard(T target) {
        if (inverse != null) {
            inverse = perform(inverse, target);
        } else if (applied) {
            ((UndoableCommand<? super T>) command).undo(target);
        } else {
            command.execute(target);
        }
        applied = !applied;
    }

    /** What became of an offer to merge. */
    enum Merge {
        REFUSED,
        /** The two belong in one step, but both are needed to undo it. */
        JOINED,
        /** The earlier change now stands for both. */
        ABSORBED,
        CANCELLED_OUT
    }

    /** Offers {@code next}, which has just run. If a game's method throws, this change is as it was. */
    Merge merge(Change<T> next, T target, InvokerListeners<T> listeners) {
        ReversibleCommand<? super T> merged = merge(command, next.command);
        if (merged == null) {
            return Merge.REFUSED;
        }
        ReversibleCommand<? super T> undoer = null;
        if (inverse != null && next.inverse != null) {
            undoer = merge(next.inverse, inverse);
        } else if (inverse == null && next.inverse == null && merged instanceof UndoableCommand) {
            undoer = merged;
        }
        if (undoer == null || !listeners.canKeep(merged, inverse == null ? null : undoer)) {
            return Merge.JOINED;
        }
        boolean cancelled = undoer instanceof Mergeable<? super T> mergeable && mergeable.cancelsOut(target);
        command = merged;
        inverse = inverse == null ? null : undoer;
        return cancelled ? Merge.CANCELLED_OUT : Merge.ABSORBED;
    }

    private static <T> @Nullable ReversibleCommand<? super T> merge(
            ICommand<? super T> first, ICommand<? super T> second) {
        return first instanceof Mergeable<? super T> mergeable && second instanceof ReversibleCommand<? super T> next
                ? mergeable.mergeWith(next)
                : null;
    }
}
