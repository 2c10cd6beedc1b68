package io.github.retick.replay;

import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.SharedTable;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The states that a game can go back to. Each is kept as its difference from the one before, unless the state is small
 * or most of it has changed. A state is saved only if the budget is likely to keep it.
 */
final class Checkpoints {
    /** Ticks between checkpoints when playing forwards. Like every spacing, a power of two. */
    static final int INTERVAL = 64;

    /** The most saves in one hop back. More would spare few steps, and make that frame long. */
    private static final int MAX_LANDINGS = 32;

    /** How many are taken whole before the next try at a difference, at most, while whole ones are being kept. */
    private static final int MAX_PAUSE = 15;

    /** The destination of a checkpoint that is wanted wherever the game goes next. */
    private static final long ANYWHERE = -1;

    private final WorldState world;
    private final CheckpointStore store;
    private final CheckpointBudget budget;

    /** The furthest tick that the game has been or is going. */
    private long horizon;

    // What the next checkpoint is expected to take, by the last.
    private long tableBytes;
    private long differenceBytes = Checkpoint.OVERHEAD;

    /** How many are yet to be taken whole, and how many will be if the next difference fails too. */
    private long pause;

    private long nextPause;

    private int taken;

    Checkpoints(WorldState world, Checkpoint origin) {
        this.world = world;
        store = new CheckpointStore(origin);
        budget = new CheckpointBudget(store);
    }

    long bytes() {
        return store.bytes();
    }

    void setBudget(long bytes, long playhead) {
        budget.setBytes(bytes, playhead);
        pause = 0;
        nextPause = 0;
    }

    ChainedState origin() {
        return store.origin().state;
    }

    /** The last checkpoint at or before {@code tick}, which is not before the origin. */
    Checkpoint floor(long tick) {
        return store.floor(tick);
    }

    /** The first checkpoint from tick {@code from} to tick {@code to}, or null. */
    @Nullable
    Checkpoint first(long from, long to) {
        Checkpoint first = null;
        for (long limit = to; limit >= from && floor(limit).tick() >= from; limit = first.tick() - 1) {
            first = floor(limit);
        }
        return first;
    }

    /** Returns a mark for {@link #dropSince}. */
    int mark() {
        return taken;
    }

    /** Drops those that were taken since a mark, in a run that has turned out wrong. */
    void dropSince(int mark) {
        store.discardSince(mark);
        budget.refit();
    }

    /** Offers the state of {@code tick}, a multiple of the interval, on a run that will stop at {@code destination}. */
    void pass(long tick, long destination) {
        horizon = Math.max(horizon, destination);
        budget.onForwards(floor(tick - 1).tick());
        take(tick, destination);
    }

    /** Offers the state of such a tick on a short hop back, where only the grid may take it. */
    void passOnHop(long tick) {
        if (tick % (isWhole() ? budget.spacingFor(wholeBytes(), horizon) : budget.spacing()) == 0) {
            keep(tick);
        }
    }

    /** Hears of a move that has begun at {@code from}, and whether it is a short hop back. */
    void onMove(long from, boolean shortHop) {
        store.onMove();
        if (shortHop) {
            budget.onBackwards(from);
        } else {
            budget.onForwards(from);
        }
    }

    /** The next tick to {@link #keep} on a short hop back to {@code target}, or that itself if there is none. */
    long nextLanding(long tick, long target) {
        long size = isWhole() || nextPause > 0 ? wholeBytes() : differenceBytes;
        return tick + Landings.next(target - tick, budget.roomForLandings(tick, size, MAX_LANDINGS));
    }

    /** Keeps the world's present state as that of {@code tick}, if there is room. */
    void keep(long tick) {
        take(tick, ANYWHERE);
    }

    /** Drops the states after {@code tick}, which a branch has made stale. */
    void dropAfter(long tick) {
        store.discardAfter(tick);
        horizon = tick;
        Checkpoint pinned = store.pinned();
        if (pinned != null && pinned.tick() > tick) {
            store.pin(null);
        }
        budget.refit();
    }

    /** The state that is to be the next origin, if there is one. */
    @Nullable
    Checkpoint pinned() {
        return store.pinned();
    }

    /** Keeps the present state, the last of a live game, outside the budget. */
    void pin(long tick) {
        store.pin(world.wholeCheckpoint(tick, floor(tick).objects));
        budget.refit();
    }

    /** Makes the pinned state the origin. */
    void advanceOrigin() {
        store.advanceOrigin();
        budget.refit();
    }

    /** Makes the present state the origin, and drops all others. */
    void restartAt(long tick) {
        dropAfter(tick - 1);
        pin(tick);
        advanceOrigin();
    }

    private boolean isWhole() {
        return pause > 0 || budget.isSmall(wholeBytes());
    }

    private long wholeBytes() {
        return Checkpoint.OVERHEAD + world.size() + tableBytes;
    }

    private void take(long tick, long destination) {
        if (budget.bytes() == 0 || floor(tick).tick() == tick) {
            return;
        }
        boolean whole = isWhole();
        pause = Math.max(0, pause - 1);
        if (!whole) {
            if (poolFor(tick, destination, differenceBytes, budget.spacing()) == null || takeDifference(tick)) {
                return;
            }
            pause = nextPause;
            nextPause = 2 * nextPause + 1;
        }
        if (takeWhole(tick, destination)) {
            nextPause = Math.min(nextPause, MAX_PAUSE);
        }
    }

    private boolean takeDifference(long tick) {
        Checkpoint base = floor(tick);
        ChainedState difference = world.difference(tick, base.state);
        if (difference == null) {
            return false;
        }
        Checkpoint checkpoint = new Checkpoint(difference);
        // The first of a chain, or one after a jump, says little about the next.
        differenceBytes = Math.max(
                Checkpoint.OVERHEAD,
                Math.min(checkpoint.bytes() + tableBytes, Math.min(2 * differenceBytes, budget.bytes() / 4)));
        CheckpointPool pool = poolFor(tick, ANYWHERE, checkpoint.bytes(), budget.spacing());
        if (pool == null) {
            return false;
        }
        while (!base.state.equals(difference.base())) {
            base = Objects.requireNonNull(base.base);
        }
        checkpoint.setBase(base);
        add(checkpoint, pool);
        nextPause = 0;
        world.keepAs(difference);
        budget.fit(tick, differenceBytes);
        return true;
    }

    private boolean takeWhole(long tick, long destination) {
        long size = wholeBytes();
        CheckpointPool pool = poolFor(tick, destination, size, budget.spacingFor(size, horizon));
        if (pool == null) {
            return false;
        }
        StateBuffer saved = world.save();
        if (wholeBytes() > budget.bytes()) {
            return false;
        }
        if (pool.equals(store.near)) {
            budget.makeRoom(tick, size);
        }
        add(store.copyOf(tick, saved), pool);
        budget.fit(tick, wholeBytes());
        return true;
    }

    private void add(Checkpoint checkpoint, CheckpointPool pool) {
        checkpoint.objects = SharedTable.of(world.save().objects(), floor(checkpoint.tick()).objects);
        checkpoint.serial = taken++;
        tableBytes = store.add(checkpoint, pool);
    }

    /** Where a checkpoint of this size would go, or null if it would not be kept. */
    private @Nullable CheckpointPool poolFor(long tick, long destination, long size, long spacing) {
        if (tick % spacing == 0 && budget.fitsGrid(size)) {
            return store.grid;
        }
        boolean kept = size <= budget.bytes()
                && (destination == ANYWHERE || budget.outlasts(tick, destination, size, spacing));
        return kept ? store.near : null;
    }
}
