package io.github.retick.command.internal;

import io.github.retick.command.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Listeners of one kind. One may be added or removed while they are told, and one that throws hides nothing from the
 * rest.
 */
public final class ListenerList<L> {
    /** One addition. */
    public static final class Entry<L> implements Subscription {
        private final ListenerList<L> list;
        private final L listener;

        private Entry(ListenerList<L> list, L listener) {
            this.list = list;
            this.listener = listener;
        }

        @Override
        public void cancel() {
            List<Entry<L>> rest = new ArrayList<>(list.entries);
            rest.remove(this);
            list.set(rest);
        }
    }

    /** Tells one listener. It takes the event's parts as arguments, so that a lambda captures nothing. */
    public interface Event<L, A> {
        void tell(L listener, long tick, A detail);
    }

    private List<Entry<L>> entries = new ArrayList<>();
    private boolean empty = true;

    public Subscription add(L listener) {
        Entry<L> entry = new Entry<>(this, Objects.requireNonNull(listener, "listener"));
        List<Entry<L>> more = new ArrayList<>(entries);
        more.add(entry);
        set(more);
        return entry;
    }

    public boolean isEmpty() {
        return empty;
    }

    /** An object that stays the same until a listener is added or removed. */
    public Object version() {
        return entries;
    }

    /** Tells all, and then throws the first exception, if there was one. */
    public void tell(Consumer<? super L> event) {
        tell((listener, tick, call) -> call.accept(listener), 0, event);
    }

    /** The same, without allocating. */
    public <A> void tell(Event<L, A> event, long tick, A detail) {
        Throwable failure = empty ? null : collect(event, tick, detail, null);
        if (failure != null) {
            ListenerList.<RuntimeException>rethrow(failure);
        }
    }

    /** Tells all, and returns {@code earlier} joined with whatever they threw. */
    public <A> @Nullable Throwable collect(Event<L, A> event, long tick, A detail, @Nullable Throwable earlier) {
        Throwable failure = earlier;
        List<Entry<L>> told = entries;
        for (int i = 0; i < told.size(); i++) {
            try {
                event.tell(told.get(i).listener, tick, detail);
            } catch (Throwable another) {
                failure = join(failure, another);
            }
        }
        return failure;
    }

    /** Returns the first, with the second suppressed by it. */
    @SuppressWarnings("ReferenceEquality") // An exception cannot suppress itself.
    public static Throwable join(@Nullable Throwable first, Throwable second) {
        if (first == null) {
            return second;
        }
        if (first != second) {
            first.addSuppressed(second);
        }
        return first;
    }

    @SuppressWarnings("unchecked") // Kotlin listeners throw checked exceptions, which must pass through unwrapped.
    public static <X extends Throwable> void rethrow(Throwable failure) throws X {
        throw (X) failure;
    }

    private void set(List<Entry<L>> changed) {
        entries = changed;
        empty = changed.isEmpty();
    }
}
