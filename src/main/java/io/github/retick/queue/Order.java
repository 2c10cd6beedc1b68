package io.github.retick.queue;

/**
 * Something that a unit does over one or more ticks.
 *
 * <p>Like a command, an order is immutable data, usually a record, so one instance can be given to many units. Each
 * unit's queue counts the ticks spent; keep any other progress in the unit, and reset it in {@link #start}.
 *
 * <p>Each time that a queue accepts an order, exactly one of two things follows: {@link #start} and later {@link #end},
 * or {@link #discard}. These and {@link #advance} may edit any queue.
 *
 * <p>An immutable order may be shared by any threads. It runs on the thread that owns its unit.
 *
 * @param <T> the type of unit
 */
@FunctionalInterface
public interface Order<T> {
    /**
     * Does one tick's work. If this or {@link #start} throws, the order ends as failed and the exception is passed on.
     *
     * @param elapsed how many times the order has advanced for this unit: 0 on its first tick
     * @return {@link Status#RUNNING} to go on next tick, or else how the order ends
     */
    Status advance(T unit, long elapsed);

    /** Says whether the order could start now, and changes nothing. If not when its turn comes, it fails unstarted. */
    default boolean canStart(T unit) {
        return true;
    }

    /**
     * Says whether a queue may accept the order, and changes nothing. By default this is {@link #canStart}; override it
     * for an order that those ahead of it will make possible.
     */
    default boolean canQueue(T unit) {
        return canStart(unit);
    }

    /** Prepares the unit, on the tick of the first {@link #advance}. */
    default void start(T unit) {}

    /** Cleans up after {@link #start}. The order has left the queue, and {@code status} is never {@code RUNNING}. */
    default void end(T unit, Status status) {}

    /**
     * Hears that the order has left the queue without starting, for instance to refund its price.
     *
     * @param status {@code FAILED} if it could not start, or {@code CANCELLED}
     */
    default void discard(T unit, Status status) {}

    /** How an order stands. */
    enum Status {
        /** It needs another tick. */
        RUNNING,
        /** It did what it was for. */
        SUCCEEDED,
        /** It could not be done. */
        FAILED,
        /** It was called off. */
        CANCELLED
    }
}
