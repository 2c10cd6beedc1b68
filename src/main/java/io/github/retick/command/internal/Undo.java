package io.github.retick.command.internal;

import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;

/** The inverse of an {@link UndoableCommand}. */
public record Undo<T>(UndoableCommand<T> command) implements ReversibleCommand<T> {
    @Override
    public ReversibleCommand<? super T> perform(T target) {
        command.undo(target);
        return command;
    }
}
