package io.github.retick.command.internal;

import io.github.retick.command.UndoableCommand;

/** What {@link UndoableCommand#of} makes. Its one subclass stays anonymous, since old captured states name that. */
public abstract class BoundActions<T> implements UndoableCommand<T> {
    public abstract Runnable action();

    public abstract Runnable undoAction();

    @Override
    public final void execute(T target) {
        action().run();
    }

    @Override
    public final void undo(T target) {
        undoAction().run();
    }
}
