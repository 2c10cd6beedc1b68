package io.github.retick.undo;

import io.github.retick.command.ICommand;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An invoker's listeners. What they throw is held back until the history is whole again and all of them have heard. */
final class Listeners<T> {
    // Copied on write, so that a listener may add or remove listeners.
    private final List<Consumer<? super ICommand<? super T>>> applied = new CopyOnWriteArrayList<>();
    private final List<Consumer<? super Invoker.Step<T>>> released = new CopyOnWriteArrayList<>();
    private final List<Runnable> changed = new CopyOnWriteArrayList<>();
    // Plain fields, because the lists' own sizes are volatile reads, and these are asked for every command.
    private boolean hearsApplied;
    private boolean hearsReleased;
    private boolean hearsChanged;
    private @Nullable Throwable held;

    void addApplied(Consumer<? super ICommand<? super T>> listener) {
        hearsApplied = applied.add(listener);
    }

    void addReleased(Consumer<? super Invoker.Step<T>> listener) {
        hearsReleased = released.add(listener);
    }

    void addChanged(Runnable listener) {
        hearsChanged = changed.add(listener);
    }

    boolean remove(Object listener) {
        boolean found = applied.removeIf(listener::equals);
        found |= released.removeIf(listener::equals);
        found |= changed.removeIf(listener::equals);
        hearsApplied = !applied.isEmpty();
        hearsReleased = !released.isEmpty();
        hearsChanged = !changed.isEmpty();
        return found;
    }

    boolean hearsApplied() {
        return hearsApplied;
    }

    boolean hearsReleased() {
        return hearsReleased;
    }

    void applied(ICommand<? super T> command) {
        if (hearsApplied) {
            tell(applied, command);
        }
    }

    void released(Entry<T> entry, boolean isApplied) {
        if (hearsReleased && !entry.isEmpty()) {
            tell(released, entry.snapshot(isApplied));
        }
    }

    private <E> void tell(List<Consumer<? super E>> listeners, E event) {
        for (Consumer<? super E> listener : listeners) {
            try {
                listener.accept(event);
            } catch (Throwable failure) {
                hold(failure);
            }
        }
    }

    void hold(Throwable failure) {
        held = join(held, failure);
    }

    /** Ends a call that changed something: tells the change listeners, and throws what was held back. */
    void finish() {
        if (hearsChanged || held != null) {
            Throwable failure = tellChanged(null);
            if (failure != null) {
                Listeners.<RuntimeException>rethrow(failure);
            }
        }
    }

    /** Ends a call that is about to throw {@code failure}, to which all that listeners threw is attached. */
    void fail(Throwable failure, boolean historyChanged) {
        if (historyChanged) {
            tellChanged(failure);
        } else {
            takeHeld(failure);
        }
    }

    private @Nullable Throwable tellChanged(@Nullable Throwable earlier) {
        // Taken first, because a change listener may call the invoker, and that call must not throw it.
        Throwable failure = takeHeld(earlier);
        for (Runnable listener : changed) {
            try {
                listener.run();
            } catch (Throwable another) {
                failure = join(failure, another);
            }
        }
        return failure;
    }

    private @Nullable Throwable takeHeld(@Nullable Throwable earlier) {
        Throwable failure = held == null ? earlier : join(earlier, held);
        held = null;
        return failure;
    }

    @SuppressWarnings("ReferenceEquality") // An exception cannot suppress itself.
    static Throwable join(@Nullable Throwable first, Throwable second) {
        if (first == null) {
            return second;
        }
        if (first != second) {
            first.addSuppressed(second);
        }
        return first;
    }

    @SuppressWarnings("unchecked") // Kotlin listeners throw checked exceptions, which must pass through unwrapped.
    private static <X extends Throwable> void rethrow(Throwable failure) throws X {
        throw (X) failure;
    }
}
