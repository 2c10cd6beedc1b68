package io.github.retick.undo;

import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import org.jspecify.annotations.Nullable;

/**
 * A command whose undo step takes in the commands that follow it, until {@link Invoker#barrier()}.
 *
 * <pre>{@code
 * record MoveTo(int x) implements Mergeable<Box> {
 *     public MoveTo perform(Box box) { return new MoveTo(box.swapX(x)); }
 *     public MoveTo mergeWith(ReversibleCommand<?> next) { return next instanceof MoveTo last ? last : null; }
 *     public boolean cancelsOut(Box box) { return box.x() == x; }
 * }
 * }</pre>
 *
 * <p>The step stays the size of one command if both commands and their merger are {@link UndoableCommand}s, or if their
 * inverses merge too: the later inverse is asked to merge with the earlier, the order in which they would run.
 * Otherwise the step keeps both. Merging runs nothing. Threads: as {@link io.github.retick.command.ICommand}.
 *
 * @param <T> what the command acts on
 */
public interface Mergeable<T> extends ReversibleCommand<T> {
    /**
     * Returns a command with the effect of this one followed by {@code next}, and changes neither.
     *
     * @return null if the two do not belong in one step
     */
    @Nullable
    ReversibleCommand<T> mergeWith(ReversibleCommand<?> next);

    /**
     * Says whether undoing a merged step would leave {@code target} as it is now, in which case the step vanishes. This
     * is asked of the command that would do the undoing: the merged {@link UndoableCommand}, or the merged inverse.
     */
    default boolean cancelsOut(T target) {
        return false;
    }
}
