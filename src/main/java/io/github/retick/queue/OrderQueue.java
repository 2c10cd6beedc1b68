package io.github.retick.queue;

import io.github.retick.command.internal.ListenerList;
import io.github.retick.queue.Order.Status;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One unit's orders: the {@linkplain #current current} one, which has started, and those {@linkplain #waiting waiting}.
 * Call {@link #advance} once a tick.
 *
 * <p>An order's callbacks may edit and list the queue, but not advance, save or load it. An edit shows at once. An
 * order that is cancelled during its own {@code start} or {@code advance} ends as cancelled when that call returns.
 *
 * <p>Use a queue on the thread that owns its unit.
 *
 * @param <T> the type of unit
 * @param <O> the type of order: the game's own interface, or {@code Order<T>}
 */
public final class OrderQueue<T, O extends Order<? super T>> {
    private final T unit;
    private final OrderRing<O> waiting;
    private @Nullable O current;
    private long elapsed;
    private boolean inCallback;
    // Set while the current order's start or advance is on the stack, which its end must not interrupt.
    private boolean working;

    /** Makes an empty queue for a unit. */
    public OrderQueue(T unit) {
        this(unit, new OrderRing<>());
    }

    OrderQueue(T unit, OrderRing<O> waiting) {
        this.unit = Objects.requireNonNull(unit, "unit");
        this.waiting = waiting;
    }

    /**
     * Adds an order after all others.
     *
     * @return false if its {@link Order#canQueue} refused, and nothing changed
     */
    public boolean append(O order) {
        if (!accepts(order)) {
            return false;
        }
        waiting.put(waiting.size(), order);
        return true;
    }

    /**
     * Adds an order before all that wait. The current order goes on; to interrupt it, call {@link #cancelCurrent} too.
     *
     * @return false if its {@link Order#canQueue} refused, and nothing changed
     */
    public boolean pushFront(O order) {
        if (!accepts(order)) {
            return false;
        }
        waiting.put(0, order);
        return true;
    }

    /**
     * Cancels every order, as {@link #clear} does, and queues this one instead.
     *
     * @return false if its {@link Order#canQueue} refused, and nothing changed
     */
    public boolean replace(O order) {
        if (!accepts(order)) {
            return false;
        }
        cancelAll(order);
        return true;
    }

    /**
     * Cancels the current order, then those waiting. Orders that their callbacks add stay. If a callback throws, the
     * rest are still told, and the first exception is passed on.
     */
    public void clear() {
        cancelAll(null);
    }

    /**
     * Cancels the current order. The next starts on the next {@link #advance}.
     *
     * @return false if there was none
     */
    public boolean cancelCurrent() {
        O order = current;
        if (order == null) {
            return false;
        }
        dropCurrent();
        if (!working) {
            tell(order, true, Status.CANCELLED);
        }
        return true;
    }

    /** Cancels the order at an index of {@link #waiting}, and returns it. */
    public O cancel(int index) {
        O order = waiting.take(index);
        tell(order, false, Status.CANCELLED);
        return order;
    }

    /** Moves the order at index {@code from} of {@link #waiting}, so that it is at index {@code to}. */
    public void move(int from, int to) {
        if (to < 0 || to >= waiting.size()) {
            throw new IndexOutOfBoundsException("no place " + to + " among " + waiting.size() + " waiting orders");
        }
        waiting.put(to, waiting.take(from));
    }

    /** Returns the order that has started and not ended, or null. */
    public @Nullable O current() {
        return current;
    }

    /** Returns how many ticks the current order has completed, or 0 if there is none. */
    public long elapsed() {
        return elapsed;
    }

    /** Returns a live, read-only view of the orders that have not started, next first. */
    public List<O> waiting() {
        return waiting;
    }

    /** Says whether no order is current or waiting. */
    public boolean isIdle() {
        return current == null && waiting.isEmpty();
    }

    /**
     * Runs one tick: starts the next order if none is current, and advances it. At most one order advances, so even an
     * instant one takes a tick. One that cannot start takes none. This allocates nothing.
     */
    public void advance() {
        requireOutsideCallback("advance");
        inCallback = true;
        try {
            O order = current;
            if (order != null) {
                work(order, false);
            } else {
                startNext();
            }
        } finally {
            inCallback = false;
        }
    }

    /**
     * Writes the orders and the current one's progress, as part of a simulation's state.
     *
     * <p>If there are several kinds of order, let the codec write a tag before the fields. Or register each kind with
     * {@code subtype} on a {@code RecordingCodec}, and use its {@code stateCodec}, which is slower.
     */
    public void save(StateWriter out, StateCodec<O> codec) {
        Objects.requireNonNull(codec, "codec");
        requireOutsideCallback("save");
        O order = current;
        out.writeBoolean("running", order != null);
        if (order != null) {
            out.write("current", order, codec);
            out.writeLong("elapsed", elapsed);
        }
        out.writeCount("size", waiting.size());
        for (int i = 0; i < waiting.size(); i++) {
            out.write("waiting", i, waiting.get(i), codec);
        }
    }

    /**
     * Reads what {@link #save} wrote, in place of the present orders. No order is validated, started or ended.
     *
     * @throws IllegalStateException if that is damaged; the queue is then unchanged
     */
    public void load(StateReader in, StateCodec<O> codec) {
        Objects.requireNonNull(codec, "codec");
        requireOutsideCallback("load");
        O order = in.readBoolean() ? readOrder(in, codec) : null;
        long ticks = order == null ? 0 : in.readLong();
        if (ticks < 0) {
            throw new IllegalStateException("the saved order queue is damaged: " + ticks + " ticks have elapsed");
        }
        int size = in.readCount();
        List<O> read = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            read.add(readOrder(in, codec));
        }
        resume(order, ticks);
        waiting.dropAll();
        for (int i = 0; i < size; i++) {
            waiting.put(i, read.get(i));
        }
    }

    T unit() {
        return unit;
    }

    boolean isInCallback() {
        return inCallback;
    }

    /** Makes an order the current one, without starting it. */
    void resume(@Nullable O order, long ticks) {
        current = order;
        elapsed = ticks;
    }

    private O readOrder(StateReader in, StateCodec<O> codec) {
        return Objects.requireNonNull(in.read(codec), "the codec read a null order");
    }

    private boolean accepts(O order) {
        return Objects.requireNonNull(order, "order").canQueue(unit);
    }

    private void startNext() {
        // Bounded, because an order that cannot start may queue itself again.
        for (int tries = waiting.size(); tries > 0 && !waiting.isEmpty(); tries--) {
            boolean possible = waiting.get(0).canStart(unit);
            O order = waiting.take(0);
            if (possible) {
                current = order;
                work(order, true);
                return;
            }
            order.discard(unit, Status.FAILED);
        }
    }

    private void work(O order, boolean starting) {
        Status status = Status.CANCELLED;
        working = true;
        try {
            if (starting) {
                order.start(unit);
            }
            if (current != null) {
                status = order.advance(unit, elapsed);
                Objects.requireNonNull(status, "an order's advance returned null. Return RUNNING to go on.");
            }
        } catch (RuntimeException | Error thrown) {
            working = false;
            dropCurrent();
            tellDespite(thrown, order, true, Status.FAILED);
            throw thrown;
        }
        working = false;
        if (current == null) {
            order.end(unit, Status.CANCELLED);
        } else if (status == Status.RUNNING) {
            elapsed++;
        } else {
            dropCurrent();
            order.end(unit, status);
        }
    }

    private void cancelAll(@Nullable O replacement) {
        O started = working ? null : current;
        List<O> unstarted = waiting.isEmpty() ? Collections.emptyList() : new ArrayList<>(waiting);
        dropCurrent();
        waiting.dropAll();
        if (replacement != null) {
            waiting.put(0, replacement);
        }
        int told = 0;
        try {
            if (started != null) {
                tell(started, true, Status.CANCELLED);
            }
            while (told < unstarted.size()) {
                tell(unstarted.get(told++), false, Status.CANCELLED);
            }
        } catch (RuntimeException | Error thrown) {
            while (told < unstarted.size()) {
                tellDespite(thrown, unstarted.get(told++), false, Status.CANCELLED);
            }
            throw thrown;
        }
    }

    private void dropCurrent() {
        current = null;
        elapsed = 0;
    }

    private void tell(O order, boolean started, Status status) {
        boolean wasInCallback = inCallback;
        inCallback = true;
        try {
            if (started) {
                order.end(unit, status);
            } else {
                order.discard(unit, status);
            }
        } finally {
            inCallback = wasInCallback;
        }
    }

    private void tellDespite(Throwable first, O order, boolean started, Status status) {
        try {
            tell(order, started, status);
        } catch (RuntimeException | Error also) {
            ListenerList.join(first, also);
        }
    }

    private void requireOutsideCallback(String action) {
        if (inCallback) {
            throw new IllegalStateException(
                    "cannot " + action + " a queue from inside one of its orders. Do it between ticks.");
        }
    }
}
