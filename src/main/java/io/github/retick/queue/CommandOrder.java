package io.github.retick.queue;

import io.github.retick.command.ICommand;
import java.util.Objects;

/**
 * An order that runs a plain command, and takes one tick: a step of a turn or a cutscene. The command's {@code
 * canExecute} is asked only when its turn comes, because the commands ahead of it may be what makes it possible.
 *
 * <p>It may be shared by any threads if its command may.
 *
 * @param <T> the type of unit
 * @param command what to run
 */
public record CommandOrder<T>(ICommand<? super T> command) implements Order<T> {
    /** Wraps a command, which must not be null. */
    public CommandOrder {
        Objects.requireNonNull(command, "command");
    }

    @Override
    public boolean canQueue(T unit) {
        return true;
    }

    @Override
    public boolean canStart(T unit) {
        return command.canExecute(unit);
    }

    @Override
    public Status advance(T unit, long elapsed) {
        return command.tryExecute(unit) ? Status.SUCCEEDED : Status.FAILED;
    }
}
