package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.ReversibleSequence;
import io.github.retick.command.internal.Undo;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The way back for a world that only commands change and that has no state. An {@link UndoableCommand} is its own way
 * back. Each other command has one slot here, which holds its inverse while it is applied, and the inverse's inverse
 * while it is taken back, so going forwards again brings back the same ids.
 */
final class Inverses<T> {
    private static final int CHUNK = 1024;

    private final List<List<ReversibleCommand<? super T>>> chunks = new ArrayList<>();
    private long applied;
    private long filled;
    private long barrier = -1;

    /** The index of the last command that cannot be taken back, or -1. */
    long barrier() {
        return barrier;
    }

    /** Runs a new command, if it is allowed. */
    @SuppressWarnings("unchecked") // A macro for a supertype of T accepts a T.
    boolean tryRun(ICommand<? super T> command, T target, long index) {
        if (command instanceof ReversibleSequence<?> macro) {
            ReversibleCommand<T> inverse = ((ReversibleSequence<T>) macro).tryPerform(target);
            if (inverse != null) {
                push(inverse);
            }
            return inverse != null;
        }
        if (command instanceof ReversibleCommand) {
            boolean allowed = command.canExecute(target);
            if (allowed) {
                run(command, target, index);
            }
            return allowed;
        }
        boolean ran = command.tryExecute(target);
        if (ran) {
            barrier = index;
        }
        return ran;
    }

    void run(ICommand<? super T> command, T target, long index) {
        if (command instanceof UndoableCommand) {
            command.execute(target);
        } else if (!(command instanceof ReversibleCommand<? super T> reversible)) {
            command.execute(target);
            barrier = index;
        } else if (applied < filled) {
            flip(applied, target);
            applied++;
        } else {
            push(reversible.perform(target));
        }
    }

    /** Notes a command that something else has run, and whose inverse is therefore unknown unless it is its own. */
    void noteRun(ICommand<? super T> command, long index) {
        if (command instanceof Undo<? super T> undo) {
            push(undo.command());
        } else if (!(command instanceof UndoableCommand)) {
            barrier = index;
        }
    }

    /** Takes back the last command applied, which lies after the barrier. */
    void takeBack(ICommand<? super T> command, T target) {
        if (command instanceof UndoableCommand<? super T> undoable) {
            undoable.undo(target);
        } else {
            flip(applied - 1, target);
            applied--;
        }
    }

    /** Forgets the commands that are taken back. */
    void dropFuture() {
        for (; filled > applied; filled--) {
            List<ReversibleCommand<? super T>> chunk = chunk(filled - 1);
            chunk.remove(chunk.size() - 1);
        }
    }

    private void push(@Nullable ReversibleCommand<? super T> inverse) {
        if (filled / CHUNK == chunks.size()) {
            chunks.add(new ArrayList<>(CHUNK));
        }
        chunk(filled).add(checked(inverse));
        applied = ++filled;
    }

    private void flip(long index, T target) {
        int slot = (int) (index % CHUNK);
        chunk(index).set(slot, checked(chunk(index).get(slot).perform(target)));
    }

    private List<ReversibleCommand<? super T>> chunk(long index) {
        return chunks.get((int) (index / CHUNK));
    }

    private ReversibleCommand<? super T> checked(@Nullable ReversibleCommand<? super T> inverse) {
        return Objects.requireNonNull(inverse, "perform returned no inverse");
    }
}
