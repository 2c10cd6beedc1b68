package io.github.retick.playtest;

import io.github.retick.command.ICommand;
import io.github.retick.sim.SeededRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The earliest arrival in each cell, within a memory budget. It draws a cell the more often, the less it has been visited: by the inverse square. */
final class Archive<T> {
    /** A command, and through it all those before. Arrivals share what their ways have in common. */
    static final class Trail<T> {
        final @Nullable Trail<T> before;
        final long tick;
        final ICommand<? super T> command;
        private int holders;

        Trail(@Nullable Trail<T> before, long tick, ICommand<? super T> command) {
            this.before = before;
            this.tick = tick;
            this.command = command;
        }
    }

    static final class Arrival<T> {
        long tick;

        @Nullable
        Trail<T> trail;

        /** Null if it must be reached by its trail. */
        Sandbox.@Nullable Saved saved;

        private final Object cell;
        private int visits = 1;

        /** Its place in its rank. */
        private int index;

        private Arrival(Object cell) {
            this.cell = cell;
        }
    }

    // With the game's cell and the game's command.
    private static final int ARRIVAL_BYTES = 192;
    private static final int TRAIL_BYTES = 56;

    private final long budget;
    private final Map<Object, Arrival<T>> arrivals = new HashMap<>();

    /** Rank N holds those with 2^N visits or more, but under twice that. */
    private final List<List<Arrival<T>>> ranks = new ArrayList<>();

    private final SavedStates states = new SavedStates();
    private long trailBytes;

    Archive(long budget) {
        this.budget = budget;
    }

    int size() {
        return arrivals.size();
    }

    long bytes() {
        return states.bytes() + cellBytes();
    }

    /** Counts a visit, and keeps the arrival if it is the first or the earliest. Says whether it was the first. */
    boolean visit(Object cell, @Nullable Trail<T> trail, Sandbox<T, ?> sandbox) {
        Arrival<T> arrival = arrivals.get(cell);
        boolean first = arrival == null;
        if (arrival == null) {
            arrival = new Arrival<>(cell);
            arrivals.put(cell, arrival);
            enter(arrival);
        } else {
            count(arrival);
        }
        if (first || sandbox.tick() < arrival.tick) {
            arrival.tick = sandbox.tick();
            setTrail(arrival, trail);
            keep(arrival, sandbox.save());
        }
        return first;
    }

    /** Counts as a visit. Null if there is none. */
    @Nullable
    Arrival<T> draw(SeededRandom random) {
        double total = 0;
        for (int rank = 0; rank < ranks.size(); rank++) {
            total += weight(rank);
        }
        double left = random.nextDouble() * total;
        List<Arrival<T>> drawn = null;
        for (int rank = 0; rank < ranks.size() && left >= 0; rank++) {
            drawn = ranks.get(rank).isEmpty() ? drawn : ranks.get(rank);
            left -= weight(rank);
        }
        Arrival<T> arrival = drawn == null ? null : drawn.get(random.nextInt(drawn.size()));
        if (arrival != null) {
            count(arrival);
        }
        return arrival;
    }

    void keep(Arrival<T> arrival, Sandbox.@Nullable Saved saved) {
        setSaved(arrival, saved);
        if (bytes() > budget) {
            trim();
        }
    }

    private double weight(int rank) {
        return Math.scalb((double) ranks.get(rank).size(), -2 * rank);
    }

    private long cellBytes() {
        return trailBytes + (long) ARRIVAL_BYTES * arrivals.size();
    }

    /** Frees an eighth of the budget: the states of the most visited, and every fourth cell if the cells alone take too much. */
    private void trim() {
        for (int passed = 0; cellBytes() > budget / 4 * 3; ) {
            for (List<Arrival<T>> rank : ranks) {
                for (int i = rank.size() - 1; i >= 0; i--) {
                    if (++passed % 4 == 0) {
                        forget(rank.get(i));
                    }
                }
            }
        }
        for (int rank = ranks.size() - 1; rank >= 0; rank--) {
            for (int i = 0; i < ranks.get(rank).size() && bytes() > budget - budget / 8; i++) {
                setSaved(ranks.get(rank).get(i), null);
            }
        }
    }

    private void forget(Arrival<T> arrival) {
        setSaved(arrival, null);
        setTrail(arrival, null);
        leave(arrival);
        arrivals.remove(arrival.cell);
    }

    private void count(Arrival<T> arrival) {
        if ((arrival.visits & (arrival.visits + 1)) != 0) {
            arrival.visits++;
        } else if (arrival.visits < Integer.MAX_VALUE) {
            leave(arrival);
            arrival.visits++;
            enter(arrival);
        }
    }

    private void enter(Arrival<T> arrival) {
        List<Arrival<T>> rank = rankOf(arrival);
        arrival.index = rank.size();
        rank.add(arrival);
    }

    private void leave(Arrival<T> arrival) {
        List<Arrival<T>> rank = rankOf(arrival);
        Arrival<T> last = rank.remove(rank.size() - 1);
        if (arrival.index < rank.size()) {
            rank.set(arrival.index, last);
            last.index = arrival.index;
        }
    }

    private List<Arrival<T>> rankOf(Arrival<T> arrival) {
        int rank = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(arrival.visits);
        if (rank == ranks.size()) {
            ranks.add(new ArrayList<>());
        }
        return ranks.get(rank);
    }

    private void setSaved(Arrival<T> arrival, Sandbox.@Nullable Saved saved) {
        if (arrival.saved != null) {
            states.remove(arrival.saved);
        }
        if (saved != null) {
            states.add(saved);
        }
        arrival.saved = saved;
    }

    private void setTrail(Arrival<T> arrival, @Nullable Trail<T> trail) {
        for (Trail<T> held = trail; held != null && held.holders++ == 0; held = held.before) {
            trailBytes += TRAIL_BYTES;
        }
        for (Trail<T> held = arrival.trail; held != null && --held.holders == 0; held = held.before) {
            trailBytes -= TRAIL_BYTES;
        }
        arrival.trail = trail;
    }
}
