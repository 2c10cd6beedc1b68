package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.internal.Unsavable;
import io.github.retick.internal.Text;
import io.github.retick.state.internal.delta.StateStore;
import org.jspecify.annotations.Nullable;

/** The inverse of a plain command, or of its undo: it loads a state. */
final class StateRestore<T> implements ReversibleCommand<T>, Unsavable {
    private final StateUndo<T> owner;
    private final StateStore.@Nullable Kept state;
    private final ICommand<? super T> command;
    private final boolean undoes;

    /** When the state was saved, by the owner's count. */
    private final long time;

    /** The state that came after this one. Null if that is the present, or once it has been weighed. */
    private StateStore.@Nullable Kept later;

    /** The memory of the state when a byte limit first asked. */
    private long ownBytes;

    /** What the state keeps alive beyond the later one, or -1 until a byte limit asks. */
    private long deadBytes = -1;

    /** What the state before this one turned out to keep alive, after it had been weighed. */
    private long lateBytes;

    StateRestore(StateUndo<T> owner, StateStore.@Nullable Kept state, ICommand<? super T> command, boolean undoes) {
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
            StateStore.Kept present = owner.keepPresent(state, later == null && state.hasObjects());
            StateStore.Kept next = later != null ? later : present;
            ownBytes = state.bytes();
            deadBytes = next == null || !state.hasObjects() ? 0 : owner.deadBytes(state, time, next);
            later = null;
        }
        return ownBytes + deadBytes + lateBytes;
    }

    void addBytes(long more) {
        lateBytes += more;
    }

    /** Hears of the next command's state. The world may have dropped more objects since this one's command. */
    void precede(StateRestore<T> next) {
        if (state == null || next.state == null) {
            return;
        }
        if (deadBytes < 0) {
            later = next.state;
        } else {
            next.addBytes(Math.max(0, owner.deadBytes(state, time, next.state) - deadBytes));
        }
    }

    @Override
    public StateRestore<T> perform(T target) {
        StateRestore<T> back = new StateRestore<>(owner, owner.swap(target, state, command, undoes), command, !undoes);
        back.later = state != null && state.hasObjects() ? state : null;
        return back;
    }

    @Override
    public String toString() {
        return (undoes ? "undo" : "redo") + " by state of " + Text.show(command);
    }
}
