package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.format.internal.disk.Save;
import io.github.retick.undo.internal.StoredHistory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the file formats may do with an invoker. */
final class HistoryAccess<T> implements StoredHistory {
    private final T target;
    private final InvokerCalls<T> calls;
    private final StepRing<T> history;
    private final StepBuilder<T> builder;
    private final InvokerListeners<T> listeners;
    private Save save = new Save(false, false, null, null);
    private long changesAtInstall = -1;

    HistoryAccess(
            T target,
            InvokerCalls<T> calls,
            StepRing<T> history,
            StepBuilder<T> builder,
            InvokerListeners<T> listeners) {
        this.target = target;
        this.calls = calls;
        this.history = history;
        this.builder = builder;
        this.listeners = listeners;
    }

    void onSaved() {
        Save previous = save;
        save = new Save(true, false, null, null);
        listeners.followers.tell(follower -> follower.onSaved(previous));
    }

    void onUnsaved() {
        save = new Save(save.marked(), true, null, null);
    }

    @Override
    public Object target() {
        return target;
    }

    @Override
    public boolean isAsInstalled() {
        return listeners.changes() == changesAtInstall;
    }

    @Override
    public Save lastSave() {
        return save;
    }

    @Override
    public void describeSave(String text, @Nullable Integer fingerprint) {
        save = new Save(true, false, text, fingerprint);
    }

    @Override
    public void onWritten(String text) {
        listeners.followers.tell(follower -> follower.onWritten(text));
    }

    @Override
    public long first() {
        return history.first();
    }

    @Override
    public int partCount(int index) {
        return history.record(index).size();
    }

    @Override
    public Step step(int index, int skipped) {
        return history.record(index).stored(skipped);
    }

    @Override
    public boolean isGrouping() {
        return builder.isGrouping();
    }

    @Override
    public boolean undoesByState() {
        return builder.undoesByState();
    }

    @Override
    public void checkAtRest(String method, boolean empty) {
        calls.checkNoGroup(method);
        if (empty && !isUnused()) {
            throw new IllegalStateException(
                    method
                            + " needs an invoker with an empty history and no unsaved change, to load a file into. Make a new one.");
        }
    }

    @Override
    public boolean isUnused() {
        return history.size() == 0 && history.isSaved();
    }

    @Override
    @SuppressWarnings("unchecked") // A codec takes only commands that accept a T.
    public void install(List<ICommand<?>> edits, List<Step> steps, int position, int saved, Runnable installed) {
        List<ICommand<? super T>> commands = new ArrayList<>();
        edits.forEach(edit -> commands.add((ICommand<? super T>) edit));
        List<StepRecord<T>> records = new ArrayList<>();
        for (Step step : steps) {
            records.add(StepRecord.of(step, records.size() < position));
        }
        calls.change(() -> {
            builder.runUnrecorded(commands);
            listeners.note(new HistoryTrail.Replaced<>());
            boolean changed = history.install(records, position, saved) || !commands.isEmpty();
            changesAtInstall = listeners.changes() + (changed ? 1 : 0);
            installed.run();
            return changed;
        });
    }

    @Override
    public Subscription follow(Follower follower) {
        return calls.listen(listeners.followers, follower);
    }
}
