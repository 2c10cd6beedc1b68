package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.undo.internal.CommandFeed;
import org.jspecify.annotations.Nullable;

/** Keeps an invoker in step with the recorder that it feeds. */
final class RecorderLink<T> implements CommandFeed {
    private final InvokerCalls<T> calls;
    private final StepBuilder<T> builder;
    private final InvokerListeners<T> listeners;
    private @Nullable Follower follower;

    RecorderLink(InvokerCalls<T> calls, StepBuilder<T> builder, InvokerListeners<T> listeners) {
        this.calls = calls;
        this.builder = builder;
        this.listeners = listeners;
    }

    @Override
    public void onRecorded(Follower recorder, ICommand<?> recorded) {
        if (!recorder.equals(follower)) {
            follower = recorder;
            listeners.trail = new HistoryTrail<>(recorder);
        }
        listeners.onRecorded(recorder, recorded);
    }

    @Override
    public boolean refuse(RuntimeException refusal) {
        return listeners.refuse(refusal);
    }

    @Override
    public boolean isTakingBack() {
        return listeners.isTakingBack();
    }

    @Override
    public void checkRewind(Follower recorder) {
        if (!recorder.equals(follower)) {
            return;
        }
        calls.checkIdle();
        if (!listeners.followers.isEmpty()) {
            throw new IllegalStateException("cannot rewind, because the invoker that feeds this recorder has a journal,"
                    + " which holds nothing but its own edits. Undo instead, or close that journal first.");
        }
    }

    @Override
    public void onRewind(Follower recorder, long tick) {
        HistoryTrail<T> trail = listeners.trail;
        if (trail != null && recorder.equals(follower)) {
            calls.change(() -> builder.followRewind(trail, tick));
        }
    }

    @Override
    public void release(Follower recorder) {
        if (recorder.equals(follower)) {
            follower = null;
            listeners.forgetRecorder();
        }
    }
}
