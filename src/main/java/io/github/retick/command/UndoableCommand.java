package io.github.retick.command;

import io.github.retick.command.internal.BoundActions;
import io.github.retick.command.internal.Undo;
import java.util.Objects;

/**
 * The classic pair of {@code execute} and {@code undo}. The library calls the two directly, and so allocates nothing.
 *
 * <p>One that notes old values in a field works in an undo history, with one instance to each execution. To be reused
 * or recorded, write it as a {@link ReversibleCommand} instead. Threads: as {@link ICommand}.
 *
 * @param <T> what the command acts on
 */
public interface UndoableCommand<T> extends ReversibleCommand<T> {
    @Override
    void execute(T target);

    /** Takes back {@link #execute}. If this throws, it must leave the target unchanged. */
    void undo(T target);

    /** Executes, and returns a built-in command that calls {@link #undo}. */
    @Override
    default ReversibleCommand<? super T> perform(T target) {
        execute(target);
        return new Undo<>(this);
    }

    /** Makes a command of two actions that are bound to their receiver. It ignores its target and cannot be saved. */
    static <T> UndoableCommand<T> of(Runnable action, Runnable undo) {
        Objects.requireNonNull(action, "action");
        Objects.requireNonNull(undo, "undo");
        return new BoundActions<>() {
            @Override
            public Runnable action() {
                return action;
            }

            @Override
            public Runnable undoAction() {
                return undo;
            }
        };
    }
}
