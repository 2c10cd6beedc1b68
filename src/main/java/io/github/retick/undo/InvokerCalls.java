package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.command.internal.PartlyRun;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs an invoker's calls under its rules for re-entrancy, failures and listeners. A bare command takes a short way, where one test of
 * {@link StepRing#gate} stands for all that could need seeing to.
 */
final class InvokerCalls<T> {
    private final T target;
    private final StepRing<T> history;
    private final StepBuilder<T> editor;
    private final InvokerListeners<T> listeners;
    private final PlainCommands plain;

    InvokerCalls(
            T target, StepRing<T> history, StepBuilder<T> editor, InvokerListeners<T> listeners, PlainCommands plain) {
        this.target = target;
        this.history = history;
        this.editor = editor;
        this.listeners = listeners;
        this.plain = plain;
    }

    boolean isBusy() {
        return (history.gate & StepRing.BUSY) != 0;
    }

    boolean execute(ICommand<? super T> command) {
        StepRing<T> ring = history;
        if (ring.gate != 0 || !plain.contains(Objects.requireNonNull(command, "command"))) {
            return run(null, command);
        }
        ring.gate = StepRing.BUSY;
        try {
            if (!command.canExecute(target)) {
                ring.gate &= ~StepRing.BUSY;
                return false;
            }
            command.execute(target);
        } catch (Throwable failure) {
            fail(failure, false);
            throw failure;
        }
        if (ring.gate != StepRing.BUSY) {
            // The command has added a listener.
            listeners.applied(command);
            listeners.noteAdded(1);
            ring.push(command);
            return leave(true);
        }
        ring.gate = 0;
        ring.pushQuietly(command);
        return true;
    }

    boolean run(@Nullable String label, ICommand<? super T> command) {
        Objects.requireNonNull(command, "command");
        enter();
        boolean ran;
        try {
            ran = editor.execute(label, command);
        } catch (Throwable failure) {
            fail(failure, false);
            throw failure;
        }
        return leave(ran);
    }

    boolean undo() {
        return flip(history.last(), true);
    }

    boolean redo() {
        return flip(history.next(), false);
    }

    @SuppressWarnings("unchecked") // Only steps for a T are pushed.
    private boolean flip(@Nullable Object step, boolean undoing) {
        StepRing<T> ring = history;
        if (ring.gate != 0 || step == null || step instanceof StepRecord) {
            return flipSlowly(undoing);
        }
        UndoableCommand<? super T> command = (UndoableCommand<? super T>) step;
        ring.gate = StepRing.BUSY;
        try {
            if (undoing) {
                command.undo(target);
            } else {
                command.execute(target);
            }
        } catch (Throwable failure) {
            fail(failure, false);
            throw failure;
        }
        ring.move(undoing ? -1 : 1);
        if (ring.gate != StepRing.BUSY) {
            return leave(true);
        }
        ring.gate = 0;
        return true;
    }

    private boolean flipSlowly(boolean undoing) {
        enter();
        if (editor.isGrouping() || !(undoing ? history.canUndo() : history.canRedo())) {
            return leave(false);
        }
        try {
            if (undoing) {
                history.undo(target);
                editor.barrier();
            } else {
                history.redo(target);
            }
        } catch (Throwable failure) {
            fail(failure, false);
            throw failure;
        }
        return leave(true);
    }

    void jumpTo(int position) {
        change(() -> {
            while (history.position() > position) {
                history.undo(target);
                editor.barrier();
            }
            while (history.position() < position) {
                history.redo(target);
            }
            return true;
        });
    }

    <L> Subscription listen(ListenerList<L> list, L listener) {
        slowDown();
        return list.add(listener);
    }

    /** Closes the short way, until the end of a call finds it safe again. */
    void slowDown() {
        history.gate |= StepRing.SLOW;
    }

    /** Runs {@code action}, which says whether it has changed anything, under the rules for re-entrancy, failures and listeners. */
    void change(BooleanSupplier action) {
        enter();
        int before = history.position();
        boolean changed;
        try {
            changed = action.getAsBoolean();
        } catch (Throwable failure) {
            fail(failure, history.position() != before);
            throw failure;
        }
        leave(changed);
    }

    private void enter() {
        checkIdle();
        history.gate |= StepRing.BUSY;
    }

    private void rest() {
        history.gate = listeners.isEmpty() && editor.isAtRest() && history.weights() == null ? 0 : StepRing.SLOW;
    }

    private boolean leave(boolean changed) {
        rest();
        listeners.finish(changed);
        return changed;
    }

    private void fail(Throwable failure, boolean moved) {
        boolean broken = PartlyRun.marks(failure);
        if (broken) {
            ICommand<? super T> ran = PartlyRun.whatRan(failure, target);
            if (ran != null) {
                listeners.applied(ran);
            }
            editor.forget();
        }
        rest();
        listeners.fail(failure, moved || broken);
    }

    void checkIdle() {
        if (isBusy()) {
            throw new IllegalStateException("a command or listener called back into its Invoker. A command can run"
                    + " others directly on its target; a listener added with onChange may call the Invoker.");
        }
    }

    void checkNoGroup(String method) {
        checkIdle();
        if (editor.isGrouping()) {
            throw new IllegalStateException(method + " was called in a group or gesture. Commit or cancel it first.");
        }
    }
}
