package io.github.retick.command;

import io.github.retick.command.internal.ReversibleSequence;
import io.github.retick.command.internal.Sequence;
import java.util.Arrays;
import java.util.List;

/**
 * Joins commands into one that runs them in order, all or nothing. Macros nest, are equal when their children are, and
 * are saved without registration.
 *
 * <p>Each child is asked {@code canExecute} when its turn comes, so it sees what the earlier ones did. If it refuses or
 * throws, the earlier ones are taken back, last first. The macro's own {@code canExecute} can only ask the first child;
 * {@link ICommand#tryExecute} gives the whole answer.
 *
 * <p>An irreversible child cannot be taken back, so all children after it are also asked before it runs. If one of
 * those still refuses or throws, the macro throws and the target stays partly changed.
 *
 * <p>Macros are immutable, and may be shared by any threads.
 */
public final class Macro {
    private Macro() {}

    /** Returns a macro, which is a {@link ReversibleCommand} if all the commands are. */
    @SafeVarargs
    @SuppressWarnings("varargs") // The array is only read.
    public static <T> ICommand<T> of(ICommand<? super T>... commands) {
        List<ICommand<? super T>> list = Arrays.asList(commands);
        return Sequence.<T>of(list);
    }

    /** Returns a macro of a copy of the list, which is a {@link ReversibleCommand} if all the commands are. */
    public static <T> ICommand<T> of(List<? extends ICommand<? super T>> commands) {
        return Sequence.<T>of(commands);
    }

    /** Returns the same macro as {@link #of(List)}, typed so that a {@code perform} can return it as an inverse. */
    public static <T> ReversibleCommand<T> reversible(List<? extends ReversibleCommand<? super T>> commands) {
        return new ReversibleSequence<>(commands);
    }
}
