package io.github.retick.command;

/**
 * A command that runs and returns its inverse, which can hold the values just overwritten.
 *
 * <pre>{@code
 * record Paint(int cell, int colour) implements ReversibleCommand<Canvas> {
 *     public Paint perform(Canvas canvas) { return new Paint(cell, canvas.swap(cell, colour)); }
 * }
 * }</pre>
 *
 * <p>Undo performs the inverse, and redo performs the inverse's inverse, so redo can bring back the same ids and random
 * results. Threads: as {@link ICommand}.
 *
 * @param <T> what the command acts on
 */
@FunctionalInterface
public interface ReversibleCommand<T> extends ICommand<T> {
    /** Changes the target, and returns the command that takes the change back. */
    ReversibleCommand<? super T> perform(T target);

    @Override
    default void execute(T target) {
        perform(target);
    }
}
