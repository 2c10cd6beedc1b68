package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.internal.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a player's command. Offline, a macro throws if a child is refused after an irreversible one has run. In a match
 * that would let any player end everyone's session with commands that are all valid, so the macro stops there instead.
 */
final class Macros {
    /** The first irreversible child, before which all that follow are asked too. */
    private record Gate<T>(ICommand<? super T> command, List<ICommand<? super T>> rest) implements ICommand<T> {
        @Override
        public boolean canExecute(T target) {
            return command.canExecute(target) && rest.stream().allMatch(later -> later.canExecute(target));
        }

        @Override
        public void execute(T target) {
            command.execute(target);
        }
    }

    private Macros() {}

    /**
     * Returns what ran, which is the command or the first part of it; or null if it was refused, and nothing changed.
     */
    static <T> @Nullable ICommand<? super T> tryRun(ICommand<? super T> command, T target) {
        if (!(command instanceof Sequence) || command instanceof ReversibleCommand) {
            return command.tryExecute(target) ? command : null;
        }
        List<ICommand<? super T>> leaves = Sequence.leavesOf(command);
        int next = 0;
        while (leaves.get(next) instanceof ReversibleCommand) {
            next++;
        }
        List<ICommand<? super T>> head = new ArrayList<>(leaves.subList(0, next));
        ICommand<? super T> irreversible = leaves.get(next++);
        head.add(new Gate<T>(irreversible, leaves.subList(next, leaves.size())));
        if (!Sequence.<T>of(head).tryExecute(target)) {
            return null;
        }
        while (next < leaves.size() && leaves.get(next).tryExecute(target)) {
            next++;
        }
        return next == leaves.size() ? command : Sequence.<T>of(leaves.subList(0, next));
    }
}
