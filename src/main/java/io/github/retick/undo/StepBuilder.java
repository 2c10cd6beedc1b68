package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.command.internal.PartlyRun;
import io.github.retick.command.internal.Sequence;
import io.github.retick.state.Restorable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs new commands, and decides which step each belongs to: a new one, the last one, or an open group's. */
final class StepBuilder<T> {
    private final T target;
    private final StepRing<T> history;
    private final InvokerListeners<T> listeners;
    private final PlainCommands plain;
    // The open groups and gestures, outermost first. The history is left alone until the outermost commits.
    private final List<StepRecord<T>> open = new ArrayList<>();
    private @Nullable StepRecord<T> innermost;
    // The entry whose last change may take in the next command; null after a barrier.
    private @Nullable StepRecord<T> merging;
    private @Nullable StateUndo<T> byState;

    StepBuilder(T target, StepRing<T> history, InvokerListeners<T> listeners, PlainCommands plain) {
        this.plain = plain;
        this.target = target;
        this.history = history;
        this.listeners = listeners;
    }

    boolean execute(@Nullable String label, ICommand<? super T> command) {
        if (label != null || innermost != null || merging != null || !plain.contains(command)) {
            listeners.beforeRun(command);
            if (command instanceof ReversibleCommand<? super T> reversible) {
                return keep(label, Change.tryRun(reversible, target));
            }
            return byState == null ? executeIrreversible(command) : keep(label, byState.tryRun(command));
        }
        if (!command.canExecute(target)) {
            return false;
        }
        if (listeners.mayHaveTrail()) {
            Change.runBare((UndoableCommand<? super T>) command, target, listeners);
        } else {
            command.execute(target);
            // The command may have added a listener.
            listeners.applied(command);
            listeners.noteAdded(1);
        }
        history.push(command);
        return true;
    }

    void addApplied(@Nullable String label, UndoableCommand<? super T> command) {
        keep(label, Change.of(command, true));
    }

    /** Changes the target as a macro would, and not the history. */
    void runUnrecorded(List<ICommand<? super T>> commands) {
        merging = null;
        Sequence.<T>of(commands).execute(target);
        commands.forEach(listeners::applied);
    }

    private boolean executeIrreversible(ICommand<? super T> command) {
        if (innermost != null) {
            throw new IllegalStateException(command + " cannot be undone, so it cannot run in a group or gesture."
                    + " Make it a ReversibleCommand, or run it afterwards.");
        }
        if (!command.tryExecute(target)) {
            return false;
        }
        listeners.applied(command);
        if (listeners.trail != null) {
            for (int step = history.position() - 1; step >= 0; step--) {
                listeners.note(new HistoryTrail.Removed<>(history.record(step), true));
            }
        }
        forget();
        return true;
    }

    /** Puts a change into a step. Null stands for a command that was refused. */
    private boolean keep(@Nullable String label, @Nullable Change<T> change) {
        if (change == null) {
            return false;
        }
        ICommand<? super T> command = change.command();
        change.announce(command, target, listeners);
        if (merging != null && merge(merging, change)) {
            return true;
        }
        listeners.noteAdded(1);
        StepRecord<T> entry = innermost;
        if (entry == null) {
            entry = new StepRecord<>(label, change);
            history.push(entry);
        } else {
            entry.add(change);
        }
        merging = command instanceof Mergeable ? entry : null;
        return true;
    }

    private boolean merge(StepRecord<T> entry, Change<T> change) {
        StepWeights<T> weights = innermost == null ? history.weights() : null;
        long before = weights == null ? 0 : entry.last().weigh(weights);
        Change<T> was = listeners.trail == null ? null : entry.last().copy();
        Change.Merge result;
        try {
            result = entry.last().merge(change, target, listeners);
        } catch (Throwable failure) {
            // The command has run, so it must still get a step.
            listeners.hold(failure);
            return false;
        }
        if (result == Change.Merge.JOINED) {
            entry.add(change);
            listeners.noteAdded(1);
        } else if (result == Change.Merge.ABSORBED && was != null) {
            listeners.note(new HistoryTrail.Merged<>(was));
        } else if (result == Change.Merge.CANCELLED_OUT) {
            merging = null;
            Change<T> nothing = entry.removeLast();
            if (was != null) {
                listeners.note(new HistoryTrail.Removed<>(entry.withOnly(was), entry.isEmpty() && !hasUncommitted()));
            }
            if (innermost == null && entry.isEmpty()) {
                history.pop();
            } else if (weights != null) {
                history.grow(-before);
            }
            listeners.released(entry.withOnly(nothing), true);
        }
        if (weights != null && (result == Change.Merge.JOINED || result == Change.Merge.ABSORBED)) {
            history.grow(entry.last().weigh(weights) - (result == Change.Merge.JOINED ? 0 : before));
        }
        return result != Change.Merge.REFUSED;
    }

    void undoByState(Restorable state) {
        byState = new StateUndo<>(target, state);
    }

    boolean undoesByState() {
        return byState != null;
    }

    /** Whether the next command simply makes a step of its own. */
    boolean isAtRest() {
        return innermost == null && merging == null;
    }

    void barrier() {
        merging = null;
    }

    boolean isGrouping() {
        return innermost != null;
    }

    boolean hasUncommitted() {
        for (int i = 0; i < open.size(); i++) {
            if (!open.get(i).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** How many groups are open inside {@code group}, or -1 if it has ended. */
    int openInside(StepRecord<T> group) {
        int index = open.indexOf(group);
        return index < 0 ? -1 : open.size() - 1 - index;
    }

    StepRecord<T> begin(String label) {
        StepRecord<T> group = new StepRecord<>(label);
        open.add(group);
        innermost = group;
        merging = null;
        return group;
    }

    void commitInnermost() {
        StepRecord<T> group = close();
        if (innermost != null) {
            innermost.takeAll(group);
        } else if (!group.isEmpty()) {
            history.push(group.drain());
        }
    }

    /** Takes back {@code group} and all that are open inside it. */
    void cancel(StepRecord<T> group) {
        while (openInside(group) > 0) {
            commitInnermost();
        }
        try {
            group.flip(
                    true, open.stream().allMatch(outer -> outer.equals(group) || outer.isEmpty()), target, listeners);
        } catch (Throwable failure) {
            PartlyRun.mark(failure, "a group could not be rolled back", null);
            throw failure;
        }
        listeners.released(close().drain(), false);
    }

    /** Ends all groups and empties the history, which no longer fits the target. */
    void forget() {
        merging = null;
        history.forget();
        listeners.note(new HistoryTrail.Replaced<>());
        while (innermost != null) {
            listeners.released(close().drain(), true);
        }
    }

    /** Makes the history what it was before {@code tick}, and says whether that has changed it. */
    boolean followRewind(HistoryTrail<T> trail, long tick) {
        merging = null;
        return new TrailRewind<>(history, open, listeners).run(trail, tick);
    }

    private StepRecord<T> close() {
        StepRecord<T> group = open.remove(open.size() - 1);
        innermost = open.isEmpty() ? null : open.get(open.size() - 1);
        merging = null;
        return group;
    }
}
