package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.undo.internal.StoredHistory;
import java.util.ArrayList;
import java.util.List;

/** What the file formats may do with an invoker. */
final class HistoryAccess<T> implements StoredHistory<T> {
    private final InvokerCalls<T> calls;
    private final StepRing<T> history;
    private final StepBuilder<T> builder;
    private final InvokerListeners<T> listeners;

    HistoryAccess(InvokerCalls<T> calls, StepRing<T> history, StepBuilder<T> builder, InvokerListeners<T> listeners) {
        this.calls = calls;
        this.history = history;
        this.builder = builder;
        this.listeners = listeners;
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
        if (empty && history.size() > 0) {
            throw new IllegalStateException(
                    method + " needs an invoker with an empty history, to load a file into. Make a new one.");
        }
    }

    @Override
    @SuppressWarnings("unchecked") // A codec takes only commands that accept a T.
    public void install(List<ICommand<?>> edits, List<Step> steps, int position, int saved) {
        List<ICommand<? super T>> commands = new ArrayList<>();
        edits.forEach(edit -> commands.add((ICommand<? super T>) edit));
        List<StepRecord<T>> records = new ArrayList<>();
        for (Step step : steps) {
            records.add(StepRecord.of(step, records.size() < position));
        }
        calls.change(() -> {
            builder.runUnrecorded(commands);
            return history.install(records, position, saved) || !commands.isEmpty();
        });
    }

    @Override
    public Subscription follow(Runnable listener) {
        return calls.listen(listeners.followers, listener);
    }
}
