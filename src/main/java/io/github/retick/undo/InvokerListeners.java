package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.undo.internal.CommandFeed;
import io.github.retick.undo.internal.CommandGuard;
import io.github.retick.undo.internal.StoredHistory;
import io.github.retick.undo.internal.Telling;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An invoker's listeners. What they throw is held back until the history is whole again and all of them have heard. */
final class InvokerListeners<T> {
    final ListenerList<Consumer<? super ICommand<? super T>>> applied = new ListenerList<>();
    final ListenerList<Consumer<? super Invoker.Step<T>>> released = new ListenerList<>();
    final ListenerList<Runnable> changed = new ListenerList<>();
    final ListenerList<StoredHistory.Follower> followers = new ListenerList<>();

    /** What a recorder finds while {@link #applied} are told. The field keeps it from being collected. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable CommandFeed feed;

    private WeakReference<CommandFeed> weakFeed = new WeakReference<>(null);
    private @Nullable Telling thread;

    /** Null unless a recorder is being fed. */
    @Nullable
    HistoryTrail<T> trail;

    // The recorder that the commands go to, for as long as the listeners are those that passed it the last one.
    private @Nullable CommandGuard recorder;
    private @Nullable Object listenersOfRecorder;

    // Of the command that is being told.
    private @Nullable ICommand<? super T> told;
    private boolean reversible;
    private boolean takingBack;
    private @Nullable RuntimeException refusal;

    private @Nullable Throwable held;
    private long changes;

    /** How many calls have told of a change. */
    long changes() {
        return changes;
    }

    boolean isEmpty() {
        return applied.isEmpty() && released.isEmpty() && changed.isEmpty() && followers.isEmpty() && trail == null;
    }

    boolean hearsApplied() {
        return !applied.isEmpty() || !followers.isEmpty();
    }

    boolean hearsReleased() {
        return !released.isEmpty();
    }

    /** A trail begins while a command is told, so one may be needed for the very next. */
    boolean mayHaveTrail() {
        return hearsApplied() || trail != null;
    }

    void note(HistoryTrail.Event<T> event) {
        if (trail != null) {
            trail.note(event);
        }
    }

    void noteAdded(int changes) {
        if (trail != null) {
            trail.added(changes);
        }
    }

    void setFeed(CommandFeed own) {
        feed = own;
        weakFeed = new WeakReference<>(own);
    }

    /** Hears that a recorder has been given {@code recorded}. It is asked about the next command, unless a listener records others than it hears. */
    @SuppressWarnings("ReferenceEquality")
    void onRecorded(CommandGuard guard, ICommand<?> recorded) {
        if (!asksRecorder() || recorder != guard) {
            recorder = recorded == told ? guard : null;
            listenersOfRecorder = applied.version();
        }
    }

    void forgetRecorder() {
        recorder = null;
        trail = null;
    }

    @SuppressWarnings("ReferenceEquality") // A version is only an identity.
    private boolean asksRecorder() {
        return recorder != null && listenersOfRecorder == applied.version();
    }

    /** Throws if a journal or a recorder could not keep the command. */
    void beforeRun(ICommand<?> command) {
        if (!followers.isEmpty()) {
            followers.tell((guard, tick, next) -> guard.beforeRun(next), 0, command);
        }
        if (recorder != null && asksRecorder()) {
            recorder.beforeRun(command);
        }
    }

    /** Throws if a journal could not keep a step with these. */
    void beforeKeep(ICommand<?> command, @Nullable ICommand<?> inverse) {
        if (!followers.isEmpty()) {
            followers.tell(guard -> guard.beforeKeep(command, inverse));
        }
    }

    boolean canKeep(ICommand<?> command, @Nullable ICommand<?> inverse) {
        try {
            beforeKeep(command, inverse);
            return true;
        } catch (IllegalArgumentException refused) {
            return false;
        }
    }

    /** Tells of a command that cannot be taken back. */
    void applied(ICommand<? super T> command) {
        if (hearsApplied()) {
            announce(command, false);
        }
    }

    /** Tells of one that can, and returns a recorder's refusal of it, or null. */
    @Nullable
    RuntimeException offer(ICommand<? super T> command) {
        if (hearsApplied()) {
            announce(command, true);
        }
        RuntimeException refused = refusal;
        refusal = null;
        return refused;
    }

    void takenBack(ICommand<? super T> inverse) {
        takingBack = true;
        applied(inverse);
        takingBack = false;
    }

    boolean refuse(RuntimeException why) {
        refusal = reversible ? why : null;
        return refusal != null;
    }

    boolean isTakingBack() {
        return takingBack;
    }

    @SuppressWarnings("ReferenceEquality")
    private void announce(ICommand<? super T> command, boolean canTakeBack) {
        if (!followers.isEmpty()) {
            held = followers.collect((follower, tick, ran) -> follower.onApplied(ran), 0, command, held);
        }
        Telling telling = Telling.ofThisThread(thread);
        if (telling != thread) {
            thread = telling;
        }
        if (!asksRecorder()) {
            told = command;
        }
        reversible = canTakeBack;
        WeakReference<CommandFeed> outer = telling.begin(weakFeed);
        tell(applied, command);
        telling.end(outer);
        told = null;
    }

    void released(StepRecord<T> entry, boolean isApplied) {
        if (hearsReleased() && !entry.isEmpty()) {
            tell(released, entry.snapshot(isApplied));
        }
    }

    private <E> void tell(ListenerList<Consumer<? super E>> listeners, E event) {
        held = listeners.collect((listener, tick, detail) -> listener.accept(detail), 0, event, held);
    }

    void hold(Throwable failure) {
        held = ListenerList.join(held, failure);
    }

    /** Ends a call: tells the change listeners if there is cause, and throws what was held back. */
    void finish(boolean hasChanged) {
        Throwable failure = end(null, hasChanged);
        if (failure != null) {
            ListenerList.<RuntimeException>rethrow(failure);
        }
    }

    /** Ends a call that is about to throw {@code failure}, to which all that listeners threw is attached. */
    void fail(Throwable failure, boolean historyChanged) {
        end(failure, historyChanged);
    }

    private @Nullable Throwable end(@Nullable Throwable earlier, boolean hasChanged) {
        if (!followers.isEmpty()) {
            held = followers.collect((follower, tick, none) -> follower.onCallEnded(), 0, this, held);
        }
        if (!hasChanged) {
            return takeHeld(earlier);
        }
        changes++;
        // Taken first, because a change listener may call the invoker, and that call must not throw it.
        return changed.collect((listener, tick, none) -> listener.run(), 0, this, takeHeld(earlier));
    }

    private @Nullable Throwable takeHeld(@Nullable Throwable earlier) {
        Throwable failure = held == null ? earlier : ListenerList.join(earlier, held);
        held = null;
        return failure;
    }
}
