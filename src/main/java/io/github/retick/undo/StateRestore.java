package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.internal.Unsavable;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.words.LoadableState;
import org.jspecify.annotations.Nullable;

/** The inverse of a plain command, or of its undo: it loads a state. */
final class StateRestore<T> implements ReversibleCommand<T>, Unsavable {
    private final StateUndo<T> owner;
    private final @Nullable LoadableState state;
    private final ICommand<? super T> command;
    private final boolean undoes;

    StateRestore(StateUndo<T> owner, @Nullable LoadableState state, ICommand<? super T> command, boolean undoes) {
        this.owner = owner;
        this.state = state;
        this.command = command;
        this.undoes = undoes;
    }

    @Override
    public String whyUnsavable() {
        return "the " + this + " holds a state, and cannot be saved or sent. Make that command a ReversibleCommand";
    }

    long bytes() {
        return state == null ? 0 : state.capacity();
    }

    @Override
    public StateRestore<T> perform(T target) {
        return new StateRestore<>(owner, owner.swap(target, state, command, undoes), command, !undoes);
    }

    @Override
    public String toString() {
        return (undoes ? "undo" : "redo") + " by state of " + Text.show(command);
    }
}
