package io.github.retick.replay;

import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.SharedTable;
import io.github.retick.state.internal.weight.Ledger;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds checkpoints, and keeps each that is a difference supplied with its base. It decides nothing. */
final class CheckpointStore {
    /** Evenly spaced over the whole recording. */
    final CheckpointPool grid = new CheckpointPool(0);

    /** Around the playhead. */
    final CheckpointPool near = new CheckpointPool(1);

    /** Whole ones that have been discarded, and wait to be reused. */
    private final List<Checkpoint> spare = new ArrayList<>();

    /** Has all the checkpoints in order of tick, from the first that has a capture. */
    private @Nullable Ledger ledger;

    private long spareBytes;
    private Checkpoint origin;

    /** The next origin of a recording with a maximum length. No later checkpoint depends on an earlier one. */
    private @Nullable Checkpoint pinned;

    CheckpointStore(Checkpoint origin) {
        this.origin = origin;
    }

    Checkpoint origin() {
        return origin;
    }

    @Nullable
    Checkpoint pinned() {
        return pinned;
    }

    /** The origin and the pinned one are not counted. */
    long bytes() {
        return grid.bytes() + near.bytes() + spareBytes;
    }

    /** The last checkpoint at or before {@code tick}, which is not before the origin. */
    Checkpoint floor(long tick) {
        Checkpoint fixed = pinned != null && pinned.tick() <= tick ? pinned : origin;
        return later(later(fixed, grid.floor(tick)), near.floor(tick));
    }

    /** Makes a checkpoint that is a whole copy, for the caller to add to a pool. */
    Checkpoint copyOf(long tick, StateBuffer saved) {
        Checkpoint checkpoint;
        if (spare.isEmpty()) {
            checkpoint = new Checkpoint(new ChainedState(tick, new int[0]));
        } else {
            checkpoint = spare.remove(spare.size() - 1);
            spareBytes -= checkpoint.bytes();
        }
        checkpoint.state.set(tick, saved.words(), saved.size() / 4);
        return checkpoint;
    }

    /** Hears that a checkpoint may have been loaded. */
    void onMove() {
        if (ledger != null) {
            ledger.onLoad();
        }
    }

    /** Adds a new checkpoint, and returns the bytes that its table adds. */
    long add(Checkpoint checkpoint, CheckpointPool pool) {
        enter(checkpoint);
        return pool.add(checkpoint);
    }

    /** Discards the {@link #floor} of a tick, even if it is needed. Says whether it was one of a pool. */
    boolean discardFloor(long tick) {
        Checkpoint gone = floor(tick);
        CheckpointPool pool = gone.equals(grid.floor(tick)) ? grid : near;
        boolean pooled = gone.equals(pool.floor(tick));
        if (pooled) {
            discard(pool, pool.countUpTo(gone.tick()) - 1);
        }
        return pooled;
    }

    /** Discards a checkpoint. Those that depend on it take over its changes, or become whole if it is. */
    void discard(CheckpointPool pool, int index) {
        Checkpoint gone = pool.get(index);
        if (gone.dependents > 0) {
            skip(gone, grid);
            skip(gone, near);
        }
        release(pool.remove(index));
    }

    /** Discards the checkpoints after {@code tick}. */
    void discardAfter(long tick) {
        discardBetween(grid, tick, Long.MAX_VALUE);
        discardBetween(near, tick, Long.MAX_VALUE);
    }

    /** Discards those whose serial is at least {@code serial}. No older one depends on them. */
    void discardSince(int serial) {
        List<Checkpoint> gone = new ArrayList<>();
        for (CheckpointPool pool : Arrays.asList(grid, near)) {
            for (int i = pool.size() - 1; i >= 0; i--) {
                if (pool.get(i).serial - serial >= 0) {
                    gone.add(pool.remove(i));
                }
            }
        }
        gone.forEach(this::release);
    }

    /** Pins a whole checkpoint, which is later than all others, or with null none. */
    void pin(@Nullable Checkpoint checkpoint) {
        if (pinned != null) {
            leave(pinned);
        }
        if (checkpoint != null) {
            enter(checkpoint);
        }
        pinned = checkpoint;
    }

    /** Makes the pinned checkpoint the origin. */
    void advanceOrigin() {
        leave(origin);
        origin = Objects.requireNonNull(pinned);
        pinned = null;
        if (ledger != null) {
            ledger.setOrigin(origin.objects);
        }
        discardBetween(grid, -1, origin.tick());
        discardBetween(near, -1, origin.tick());
    }

    /** Lets go of spare checkpoints until all fits. */
    void trim(long budget) {
        while (bytes() > budget && !spare.isEmpty()) {
            spareBytes -= spare.remove(spare.size() - 1).bytes();
        }
    }

    private static void skip(Checkpoint gone, CheckpointPool pool) {
        for (int i = pool.countUpTo(gone.tick()); gone.dependents > 0 && i < pool.size(); i++) {
            if (gone.equals(pool.get(i).base)) {
                pool.restate(
                        pool.get(i), gone.base == null ? ChainedState::makeWhole : ChainedState::skipBase, gone.base);
            }
        }
    }

    /** Whatever depends on these must be going too. */
    private void discardBetween(CheckpointPool pool, long after, long upTo) {
        for (int i = pool.countUpTo(upTo) - 1; i >= 0 && pool.get(i).tick() > after; i--) {
            release(pool.remove(i));
        }
    }

    private void enter(Checkpoint checkpoint) {
        if (ledger == null && !checkpoint.objects.isEmpty()) {
            ledger = new Ledger();
            ledger.setOrigin(origin.objects);
            // Those that there are have no objects, and need only their places.
            Ledger.Entry last = null;
            for (Checkpoint earlier : inOrder()) {
                last = ledger.add(earlier.objects, earlier.tick(), last);
                earlier.entry = last;
            }
        }
        if (ledger != null) {
            checkpoint.entry = ledger.add(checkpoint.objects, checkpoint.tick(), floor(checkpoint.tick()).entry);
        }
    }

    private List<Checkpoint> inOrder() {
        List<Checkpoint> all = new ArrayList<>();
        for (Checkpoint at = floor(Long.MAX_VALUE); !at.equals(origin); at = floor(at.tick() - 1)) {
            all.add(at);
        }
        all.add(origin);
        Collections.reverse(all);
        return all;
    }

    private static void leave(Checkpoint checkpoint) {
        if (checkpoint.entry != null) {
            checkpoint.entry.remove();
            checkpoint.entry = null;
        }
    }

    private void release(Checkpoint checkpoint) {
        leave(checkpoint);
        if (checkpoint.base == null) {
            checkpoint.objects = SharedTable.EMPTY;
            spare.add(checkpoint);
            spareBytes += checkpoint.bytes();
        }
        checkpoint.setBase(null);
    }

    private static Checkpoint later(Checkpoint one, @Nullable Checkpoint other) {
        return other != null && other.tick() > one.tick() ? other : one;
    }
}
