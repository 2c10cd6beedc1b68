package io.github.retick.undo;

import io.github.retick.command.ICommand;
import io.github.retick.command.internal.ListenerList;
import io.github.retick.undo.internal.CommandFeed;
import io.github.retick.undo.internal.CommandGuard;
import io.github.retick.undo.internal.StoredHistory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An invoker's listeners. What they throw is held back until the history is whole again and all of them have heard. */
final class InvokerListeners<T> {
    final ListenerList<Consumer<? super ICommand<? super T>>> applied = new ListenerList<>();
    final ListenerList<Consumer<? super Invoker.Step<T>>> released = new ListenerList<>();
    final ListenerList<Runnable> changed = new ListenerList<>();
    final ListenerList<StoredHistory.Follower> followers = new ListenerList<>();

    /** What a recorder finds while {@link #applied} are told. */
    @Nullable
    CommandFeed feed;

    /** Null unless a recorder is being fed. */
    @Nullable
    HistoryTrail<T> trail;

    private enum Telling {
        IRREVERSIBLE,
        REVERSIBLE,
        TAKING_BACK
    }

    // The recorder that the commands go to, for as long as the listeners are those that passed it the last one.
    private @Nullable CommandGuard recorder;
    private @Nullable Object listenersOfRecorder;

    // Of the command that is being told.
    private @Nullable ICommand<? super T> told;
    private Telling telling = Telling.IRREVERSIBLE;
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

    void setRecorder(@Nullable CommandGuard guard) {
        recorder = guard;
        listenersOfRecorder = applied.version();
    }

    /** Throws if a journal or a recorder could not keep the command. */
    @SuppressWarnings("ReferenceEquality") // A version is only an identity.
    void beforeRun(ICommand<?> command) {
        followers.tell((guard, tick, next) -> guard.beforeRun(next), 0, command);
        if (recorder != null && listenersOfRecorder == applied.version()) {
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
        announce(command, Telling.IRREVERSIBLE);
    }

    /** Tells of one that can, and returns a recorder's refusal of it, or null. */
    @Nullable
    RuntimeException offer(ICommand<? super T> command) {
        announce(command, Telling.REVERSIBLE);
        RuntimeException refused = refusal;
        refusal = null;
        return refused;
    }

    void takenBack(ICommand<? super T> inverse) {
        announce(inverse, Telling.TAKING_BACK);
    }

    @Nullable
    ICommand<? super T> told() {
        return told;
    }

    boolean refuse(RuntimeException why) {
        refusal = telling == Telling.REVERSIBLE ? why : null;
        return refusal != null;
    }

    boolean isTakingBack() {
        return telling == Telling.TAKING_BACK;
    }

    private void announce(ICommand<? super T> command, Telling kind) {
        if (hearsApplied()) {
            held = followers.collect((follower, tick, ran) -> follower.onApplied(ran), 0, command, held);
            CommandFeed outer = CommandFeed.TELLING.get();
            CommandFeed.TELLING.set(feed);
            told = command;
            telling = kind;
            tell(applied, command);
            told = null;
            CommandFeed.TELLING.set(outer);
        }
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
