package io.github.retick.undo;

import io.github.retick.command.UndoableCommand;
import org.jspecify.annotations.Nullable;

/**
 * Tells the commands that are undoable and do not merge, which the history stores bare. It remembers their classes,
 * because on JDK 17 a failing {@code instanceof} on an interface costs nearly as much as the rest of an execution.
 */
final class PlainCommands {
    private static final int SLOTS = 64;

    private final @Nullable Class<?>[] known = new Class<?>[SLOTS];

    boolean contains(Object command) {
        Class<?> type = command.getClass();
        int slot = System.identityHashCode(type) & (SLOTS - 1);
        if (known[slot] == type || known[slot ^ 1] == type) {
            return true;
        }
        if (!(command instanceof UndoableCommand) || command instanceof Mergeable) {
            return false;
        }
        known[known[slot] == null ? slot : slot ^ 1] = type;
        return true;
    }
}
