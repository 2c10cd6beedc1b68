package io.github.retick.command.internal;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A macro. {@link io.github.retick.command.Macro} states the contract. */
public sealed class Sequence<T> implements ICommand<T> permits ReversibleSequence {
    private final List<ICommand<? super T>> commands;

    Sequence(List<? extends ICommand<? super T>> commands) {
        List<ICommand<? super T>> copy = new ArrayList<>(commands);
        for (ICommand<? super T> command : copy) {
            Objects.requireNonNull(command, "a macro's commands must not be null");
        }
        this.commands = Collections.unmodifiableList(copy);
    }

    /** Returns a macro that is reversible if all the commands are. */
    public static <T> Sequence<T> of(List<? extends ICommand<? super T>> commands) {
        for (ICommand<? super T> command : commands) {
            if (!(command instanceof ReversibleCommand)) {
                return new Sequence<>(commands);
            }
        }
        return new ReversibleSequence<>(commands);
    }

    /** The command itself, or the children of a macro with nested ones laid flat. */
    public static <T> List<ICommand<? super T>> leavesOf(ICommand<? super T> command) {
        List<ICommand<? super T>> leaves = new ArrayList<>();
        addLeaves(command, leaves);
        return leaves;
    }

    @SuppressWarnings("unchecked") // A macro for a supertype of T holds commands that accept a T.
    static <T> void addLeaves(ICommand<? super T> command, List<ICommand<? super T>> leaves) {
        if (command instanceof Sequence<?> macro) {
            for (ICommand<? super T> child : ((Sequence<T>) macro).commands) {
                addLeaves(child, leaves);
            }
        } else {
            leaves.add(command);
        }
    }

    public final List<ICommand<? super T>> commands() {
        return commands;
    }

    @Override
    public final boolean canExecute(T target) {
        return commands.isEmpty() || commands.get(0).canExecute(target);
    }

    @Override
    public final void execute(T target) {
        new MacroRun<>(target, false).run(commands);
    }

    @Override
    public final boolean tryExecute(T target) {
        return new MacroRun<>(target, true).run(commands);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Sequence<?> sequence && commands.equals(sequence.commands);
    }

    @Override
    public final int hashCode() {
        return commands.hashCode();
    }

    @Override
    public final String toString() {
        return "Macro[" + Text.list(commands) + "]";
    }
}
