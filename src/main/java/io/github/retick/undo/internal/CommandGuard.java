package io.github.retick.undo.internal;

import io.github.retick.command.ICommand;
import org.jspecify.annotations.Nullable;

/** What must be able to keep an invoker's commands, such as a journal. It refuses one by throwing, and the invoker is then as it was. */
public interface CommandGuard {
    /** Sees a command that is about to run: a new one, or one of an undo or a redo. */
    void beforeRun(ICommand<?> command);

    /** Sees what a step would hold: a command that has run, and its inverse unless it is its own. */
    default void beforeKeep(ICommand<?> command, @Nullable ICommand<?> inverse) {}
}
