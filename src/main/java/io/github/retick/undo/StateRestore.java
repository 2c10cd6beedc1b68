package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.internal.Unsavable;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import org.jspecify.annotations.Nullable;

/** The inverse of a plain command, or of its undo: it loads a state. */
final class StateRestore<T> implements ReversibleCommand<T>, Unsavable {
    private final StateUndo<T> owner;
    private final @Nullable LoadableState state;
    private final ICommand<? super T> command;
    private final boolean undoes;

    /** When the state was saved, by the owner's count. */
    private final long time;

    /** The objects of the state that came after this one. Null if that is the present, or once it has been weighed. */
    private @Nullable ObjectTable later;

    /** What the state keeps alive beyond the later one, or -1 until a byte limit asks. */
    private long deadBytes = -1;

    /** What the state before this one turned out to keep alive, after it had been weighed. */
    private long lateBytes;

    StateRestore(StateUndo<T> owner, @Nullable LoadableState state, ICommand<? super T> command, boolean undoes) {
        this.owner = owner;
        this.state = state;
        this.command = command;
        this.undoes = undoes;
        time = owner.time();
    }

    @Override
    public String whyUnsavable() {
        return "the " + this + " holds a state, and cannot be saved or sent. Make that command a ReversibleCommand";
    }

    long bytes() {
        if (state == null) {
            return 0;
        }
        if (deadBytes < 0) {
            deadBytes = owner.deadBytes(state.objects(), time, later);
            later = null;
        }
        return state.capacity() + deadBytes + lateBytes;
    }

    /** Hears of the next command's state. The world may have dropped more objects since this one's command. */
    void precede(StateRestore<T> next) {
        if (state == null || next.state == null) {
            return;
        }
        if (deadBytes < 0) {
            later = next.state.objects();
        } else {
            next.lateBytes = Math.max(0, owner.deadBytes(state.objects(), time, next.state.objects()) - deadBytes);
        }
    }

    @Override
    public StateRestore<T> perform(T target) {
        StateRestore<T> back = new StateRestore<>(owner, owner.swap(target, state, command, undoes), command, !undoes);
        back.later = state == null || state.objects().isEmpty() ? null : state.objects();
        return back;
    }

    @Override
    public String toString() {
        return (undoes ? "undo" : "redo") + " by state of " + Text.show(command);
    }
}
