package io.github.retick.command.internal;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A macro whose children are all reversible. */
public final class ReversibleSequence<T> extends Sequence<T> implements ReversibleCommand<T> {
    /** Every one of {@code commands} must be a {@link ReversibleCommand}. */
    public ReversibleSequence(List<? extends ICommand<? super T>> commands) {
        super(commands);
    }

    @Override
    public ReversibleCommand<T> perform(T target) {
        MacroRun<T> run = new MacroRun<>(target, false);
        run.run(commands());
        return run.inverse();
    }

    /** Performs, asking each child in its turn. Returns the inverse, or null if a child refused and nothing changed. */
    public @Nullable ReversibleCommand<T> tryPerform(T target) {
        MacroRun<T> run = new MacroRun<>(target, true);
        return run.run(commands()) ? run.inverse() : null;
    }
}
