package io.github.retick.command.internal;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a macro, with nested macros laid flat, which it takes back if a child refuses or throws. */
public final class MacroRun<T> {
    private final T target;
    private final boolean asking;
    private final List<ICommand<? super T>> leaves = new ArrayList<>();
    private final List<ReversibleCommand<? super T>> inverses = new ArrayList<>();
    private boolean pastReturn;

    /** How many leaves have run, and how many of their inverses. */
    private int done;

    private int undone;

    MacroRun(T target, boolean asking) {
        this.target = target;
        this.asking = asking;
    }

    /** Returns false if a child refused, in which case the target is as it was. */
    boolean run(List<ICommand<? super T>> commands) {
        for (ICommand<? super T> command : commands) {
            Sequence.addLeaves(command, leaves);
        }
        boolean allowed;
        try {
            allowed = runLeaves();
        } catch (Throwable failure) {
            recover(failure);
            throw failure;
        }
        if (!allowed) {
            try {
                rollBack();
            } catch (Throwable failure) {
                mark(failure, "an inverse failed", null);
                throw failure;
            }
        }
        return allowed;
    }

    /** The children's inverses, last first. */
    ReversibleSequence<T> inverse() {
        Collections.reverse(inverses);
        return new ReversibleSequence<>(inverses);
    }

    private boolean runLeaves() {
        for (; done < leaves.size(); done++) {
            ICommand<? super T> command = leaves.get(done);
            if (asking && !command.canExecute(target)) {
                if (pastReturn) {
                    throw new IllegalStateException(command + " was refused after an irreversible command of its macro"
                            + " had run. Make the macro's commands reversible.");
                }
                return false;
            }
            if (pastReturn) {
                command.execute(target);
            } else if (command instanceof ReversibleCommand<? super T> reversible) {
                inverses.add(Objects.requireNonNull(reversible.perform(target), "perform returned no inverse"));
            } else if (asking && !allAllowedFrom(done + 1)) {
                return false;
            } else {
                command.execute(target);
                pastReturn = true;
            }
        }
        return true;
    }

    private boolean allAllowedFrom(int first) {
        for (int i = first; i < leaves.size(); i++) {
            if (!leaves.get(i).canExecute(target)) {
                return false;
            }
        }
        return true;
    }

    private void recover(Throwable failure) {
        if (pastReturn) {
            mark(failure, "an irreversible command had already run", null);
            return;
        }
        try {
            rollBack();
        } catch (Throwable second) {
            mark(failure, "an inverse failed too", second);
        }
    }

    private void rollBack() {
        for (; undone < inverses.size(); undone++) {
            inverses.get(inverses.size() - 1 - undone).execute(target);
        }
    }

    private void mark(Throwable failure, String reason, @Nullable Throwable cause) {
        PartlyRun.mark(failure, reason, cause, target, Sequence.<T>of(leaves.subList(0, done - undone)));
    }
}
