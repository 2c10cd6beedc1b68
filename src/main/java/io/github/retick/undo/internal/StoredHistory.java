package io.github.retick.undo.internal;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.Subscription;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An invoker's history as plain data, for files. Positions count from the first step ever. */
public interface StoredHistory<T> {
    /**
     * One command of a step.
     *
     * @param inverse what the next undo or redo performs; null for an {@code UndoableCommand}, which does both itself */
    record Part(ICommand<?> command, @Nullable ReversibleCommand<?> inverse) {}

    record Step(@Nullable String label, List<Part> parts) {}

    static <T> StoredHistory<T> of(HistoryHolder<T> invoker) {
        return Objects.requireNonNull(invoker.stored);
    }

    /** The position of the oldest step that is kept. */
    long first();

    int partCount(int index);

    /** A step without its first {@code skipped} parts. Throws {@link IllegalArgumentException} if it is undone by state. */
    Step step(int index, int skipped);

    boolean isGrouping();

    boolean undoesByState();

    /** Throws {@link IllegalStateException} if the invoker is busy, in a group, or not {@code empty} where that is asked. */
    void checkAtRest(String method, boolean empty);

    /** Runs {@code edits} on the target, all or none where they are reversible, and then takes these steps. */
    void install(List<ICommand<?>> edits, List<Step> steps, int position, int saved);

    /** Adds a listener that runs after each change, before those of the game. */
    Subscription follow(Runnable listener);
}
