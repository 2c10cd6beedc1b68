package io.github.retick.undo;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One walk back along a {@link HistoryTrail}. Open groups stay open, and lose or regain changes as steps do. */
final class TrailRewind<T> {
    private final StepRing<T> history;
    private final List<StepRecord<T>> open;
    private final InvokerListeners<T> listeners;

    /** The newest step, out of the ring while it is being changed. */
    private @Nullable StepRecord<T> lifted;

    TrailRewind(StepRing<T> history, List<StepRecord<T>> open, InvokerListeners<T> listeners) {
        this.history = history;
        this.open = open;
        this.listeners = listeners;
    }

    /** Says whether anything had happened since {@code tick}. */
    boolean run(HistoryTrail<T> trail, long tick) {
        boolean changed = false;
        int surplus = 0;
        for (HistoryTrail.Event<T> event; (event = trail.takeSince(tick)) != null; changed = true) {
            if (event instanceof HistoryTrail.Added<T> added) {
                surplus += added.count();
            } else {
                drop(surplus);
                surplus = 0;
                takeBack(event);
            }
        }
        drop(surplus);
        putDown();
        if (changed) {
            history.dropRedo();
        }
        return changed;
    }

    private void takeBack(HistoryTrail.Event<T> event) {
        if (event instanceof HistoryTrail.Merged<T> merged) {
            StepRecord<T> top = top();
            if (top != null) {
                top.removeLast();
                top.add(merged.before());
            }
        } else if (event instanceof HistoryTrail.Removed<T> removed && !listeners.hearsReleased()) {
            StepRecord<T> top = removed.wholeStep() ? null : top();
            if (top == null) {
                putDown();
                lifted = removed.changes();
            } else {
                top.takeAll(removed.changes());
            }
        } else {
            // A step that the game may have been told to free cannot come back, and nothing below it can be undone
            // without it.
            open.forEach(group -> listeners.released(group.drain(), true));
            putDown();
            history.forget();
        }
    }

    private void drop(int count) {
        StepRecord<T> top;
        for (int left = count; left > 0 && (top = top()) != null; ) {
            StepRecord<T> dropped = top.splitOff(left);
            left -= dropped.size();
            listeners.released(dropped, false);
        }
    }

    /** What holds the newest applied change, or null if the history does not reach that far. */
    private @Nullable StepRecord<T> top() {
        for (int i = open.size() - 1; i >= 0; i--) {
            if (!open.get(i).isEmpty()) {
                return open.get(i);
            }
        }
        if (lifted == null || lifted.isEmpty()) {
            lifted = history.lift();
        }
        return lifted;
    }

    private void putDown() {
        if (lifted != null && !lifted.isEmpty()) {
            history.push(lifted);
        }
        lifted = null;
    }
}
