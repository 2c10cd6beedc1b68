package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.PartlyRun;
import io.github.retick.internal.Text;
import io.github.retick.undo.internal.StoredHistory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes of one step, oldest first. */
final class StepRecord<T> {
    private final @Nullable String label;
    private final List<Change<T>> changes = new ArrayList<>(1);

    StepRecord(@Nullable String label) {
        this.label = label;
    }

    StepRecord(@Nullable String label, Change<T> change) {
        this(label);
        changes.add(change);
    }

    static <T> StepRecord<T> of(StoredHistory.Step stored, boolean applied) {
        StepRecord<T> step = new StepRecord<>(stored.label());
        stored.parts().forEach(part -> step.add(Change.of(part, applied)));
        return step;
    }

    StoredHistory.Step stored(int skipped) {
        List<StoredHistory.Part> parts = new ArrayList<>();
        changes.subList(skipped, changes.size()).forEach(change -> parts.add(change.stored()));
        return new StoredHistory.Step(label, parts);
    }

    long weigh(StepWeights<T> weights) {
        long bytes = 0;
        for (int i = 0; i < changes.size(); i++) {
            bytes += changes.get(i).weigh(weights);
        }
        return bytes;
    }

    int size() {
        return changes.size();
    }

    boolean isEmpty() {
        return changes.isEmpty();
    }

    void add(Change<T> change) {
        changes.add(change);
    }

    void takeAll(StepRecord<T> inner) {
        changes.addAll(inner.changes);
        inner.changes.clear();
    }

    /** Moves the changes to a new entry, so that a game that keeps an ended gesture does not keep its commands. */
    StepRecord<T> drain() {
        StepRecord<T> moved = new StepRecord<>(label);
        moved.takeAll(this);
        return moved;
    }

    StepRecord<T> withOnly(Change<T> change) {
        return new StepRecord<>(label, change);
    }

    Change<T> last() {
        return changes.get(changes.size() - 1);
    }

    Change<T> removeLast() {
        return changes.remove(changes.size() - 1);
    }

    /** Moves the last {@code count} changes, or all if there are fewer, to a new entry. */
    StepRecord<T> splitOff(int count) {
        List<Change<T>> end = changes.subList(Math.max(0, changes.size() - count), changes.size());
        StepRecord<T> moved = new StepRecord<>(label);
        moved.changes.addAll(end);
        end.clear();
        return moved;
    }

    /**
     * Undoes or redoes all the changes, or none. A failure is marked {@link PartlyRun} if neither was possible.
     *
     * @param wholeStep false for a group inside a step that has other changes
     */
    void flip(boolean undoing, boolean wholeStep, T target, InvokerListeners<T> listeners) {
        StepRecord<T> before = undoing && listeners.mayHaveTrail() ? copy() : null;
        flipAll(undoing, target, listeners);
        if (!undoing) {
            listeners.noteAdded(size());
        } else if (before != null && !isEmpty()) {
            listeners.note(new HistoryTrail.Removed<>(before, wholeStep));
        }
    }

    private StepRecord<T> copy() {
        StepRecord<T> copy = new StepRecord<>(label);
        changes.forEach(change -> copy.add(change.copy()));
        return copy;
    }

    private void flipAll(boolean undoing, T target, InvokerListeners<T> listeners) {
        int done = 0;
        try {
            for (; done < changes.size(); done++) {
                inOrder(done, undoing).flip(target, listeners);
            }
        } catch (Throwable failure) {
            try {
                while (--done >= 0) {
                    inOrder(done, undoing).flip(target, listeners);
                }
            } catch (Throwable second) {
                PartlyRun.mark(failure, "putting the step back failed too", second);
            }
            throw failure;
        }
    }

    private Change<T> inOrder(int index, boolean undoing) {
        return changes.get(undoing ? changes.size() - 1 - index : index);
    }

    Invoker.Step<T> snapshot(boolean applied) {
        List<ICommand<? super T>> commands = new ArrayList<>(changes.size());
        List<ICommand<? super T>> inverses = new ArrayList<>(changes.size());
        for (int i = 0; i < changes.size(); i++) {
            commands.add(changes.get(i).command());
            inverses.add(inOrder(i, applied).inverse());
        }
        return new Snapshot<T>(
                label, applied, Collections.unmodifiableList(commands), Collections.unmodifiableList(inverses));
    }

    record Snapshot<T>(
            @Nullable String name,
            boolean isApplied,
            List<ICommand<? super T>> commands,
            List<ICommand<? super T>> inverses)
            implements Invoker.Step<T> {
        @Override
        public String label() {
            return name != null ? name : Labels.of(commands.get(0));
        }

        @Override
        public String toString() {
            return Text.show(label());
        }
    }
}
