package io.github.retick.replay;

import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.delta.ChainedState;

/**
 * Decides which checkpoints are worth their memory.
 *
 * <p>Up to three quarters of the budget hold an even grid over the whole recording, which bounds every seek. When it is full, differences are merged in pairs if that makes them smaller, and otherwise it is thinned where it is densest. The rest holds checkpoints near the playhead, which make short hops cheap. Of
 * those, the first to go is the one that is least round for its distance, so they thin out on both sides.
 *
 * <p>The objects that checkpoints keep alive count too. Thinning frees those that lived briefly. A level's worth is freed
 * only with all the checkpoints that have it, so those go together.
 */
final class CheckpointBudget {
    static final long DEFAULT = 64L << 20;

    /** Caps for small states, which keep every search and scan short. */
    private static final int MAX_GRID = 4096;

    private static final int MAX_NEAR = 128;

    /** How many checkpoints are tried, to learn whether a wider grid would be any smaller. */
    private static final int SAMPLES = 8;

    /** The dead of one checkpoint are a heap of their own if they weigh this many times the mean. */
    private static final int OUTLIER = 8;

    private final CheckpointStore store;
    private final CheckpointPool grid;
    private final CheckpointPool near;
    private long budget = DEFAULT;
    private long spacing = Checkpoints.INTERVAL;

    /** The checkpoints from here to the playhead are those that the next steps back will start from. */
    private long neededFrom;

    private long playhead;
    private boolean reversing;

    CheckpointBudget(CheckpointStore store) {
        this.store = store;
        grid = store.grid;
        near = store.near;
    }

    long bytes() {
        return budget;
    }

    void setBytes(long bytes, long tick) {
        budget = bytes;
        spacing = Checkpoints.INTERVAL;
        fit(tick, 0);
    }

    /** Whether the fullest grid of such checkpoints fits, so that differences would gain nothing. */
    boolean isSmall(long size) {
        return size <= budget / MAX_GRID;
    }

    /** Hears that the game goes forwards, or jumps. A step back would start from {@code floor}. */
    void onForwards(long floor) {
        reversing = false;
        neededFrom = floor;
    }

    /** Hears of a short hop back, which starts from {@code floor}. */
    void onBackwards(long floor) {
        neededFrom = reversing ? Math.min(neededFrom, floor) : floor;
        reversing = true;
    }

    /** How many more checkpoints of this size can be kept for going back from {@code tick}, of at most {@code most}. */
    int roomForLandings(long tick, long size, int most) {
        int needed = near.countUpTo(tick) - near.countUpTo(neededFrom - 1);
        return (int) Math.min(most, (budget - grid.bytes()) / size) - needed;
    }

    /** The spacing at which whole states of this size fit the grid, from the origin to {@code horizon}. */
    long spacingFor(long size, long horizon) {
        long slots = Math.min(MAX_GRID, gridBudget(size) / size);
        long wider = spacing;
        while (horizon / wider - store.origin().tick() / wider > slots) {
            wider *= 2;
        }
        return wider;
    }

    long spacing() {
        return spacing;
    }

    boolean fitsGrid(long size) {
        return size <= gridBudget(size);
    }

    /** Whether a near checkpoint would still be kept when the run that passes it ends. */
    boolean outlasts(long tick, long destination, long size, long gridSpacing) {
        long slots = Math.min(MAX_NEAR, Math.max(1, budget / 4 / size));
        // For each degree of roundness, about half as many are kept as the highest distance that is.
        int degrees = Math.max(1, Long.numberOfTrailingZeros(gridSpacing / Checkpoints.INTERVAL));
        return (destination - tick) / Long.lowestOneBit(tick) <= 2 * slots / degrees;
    }

    /** Frees the memory for one more whole near checkpoint first, so that it can be reused. */
    void makeRoom(long tick, long size) {
        playhead = tick;
        if (near.size() == MAX_NEAR || (near.size() > 0 && grid.bytes() + near.bytes() + size > budget)) {
            evictNear();
        }
    }

    /** Discards until all fits, and leaves the near ones room for one of {@code size} bytes. */
    void fit(long tick, long size) {
        playhead = tick;
        while (true) {
            if (grid.size() > MAX_GRID || grid.bytes() > gridBudget(size)) {
                shrinkGrid(size);
            } else if (near.size() > MAX_NEAR || grid.bytes() + near.bytes() > budget) {
                evictNear();
            } else {
                break;
            }
        }
        store.trim(budget);
    }

    /** What a checkpoint keeps alive depends on its neighbours, and so can grow when none is added. */
    void refit() {
        if (grid.deadBytes() + near.deadBytes() > 0 && store.bytes() > budget) {
            fit(playhead, 0);
        }
    }

    private long gridBudget(long size) {
        return Math.max(0, budget - Math.max(budget / 4, size));
    }

    private boolean isNeededNext(long tick) {
        return tick >= neededFrom && tick <= playhead;
    }

    private void evictNear() {
        int worst = 0;
        double worstScore = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < near.size(); i++) {
            long tick = near.get(i).tick();
            double score = (double) Math.abs(tick - playhead) / Long.lowestOneBit(tick);
            if (isNeededNext(tick)) {
                score = -1 / (1 + score);
            } else if (reversing && tick > playhead) {
                score += TickLog.MAX_TICK;
            }
            if (score > worstScore) {
                worst = i;
                worstScore = score;
            }
        }
        if (near.get(worst).isNeeded()) {
            grid.add(near.remove(worst));
        } else {
            store.discard(near, worst);
        }
    }

    private void shrinkGrid(long size) {
        if (dropHoldersOfOutlier(size) || clearOffGrid()) {
            return;
        }
        if (grid.size() > MAX_GRID || wideningPays()) {
            spacing *= 2;
        } else if (!dropWhereDensest()) {
            endChain(size);
        }
    }

    /** If most of the grid is dead objects, drops what holds the oldest outlier among them, or one that cannot fit. */
    private boolean dropHoldersOfOutlier(long size) {
        long dead = grid.deadBytes();
        if (2 * dead <= grid.bytes()) {
            return false;
        }
        long least = Math.min(gridBudget(size), Math.max(dead / grid.size() * OUTLIER, dead / (4 * OUTLIER)));
        Checkpoint outlier = null;
        for (int i = grid.size() - 1; i >= 0; i--) {
            long bytes = grid.get(i).deadBytes();
            outlier = bytes > least ? grid.get(i) : outlier;
            // One that can never fit goes before any other.
            least = bytes > gridBudget(size) ? gridBudget(size) : least;
        }
        if (outlier == null) {
            return false;
        }
        long half = outlier.deadBytes() / 2;
        long tick = outlier.tick();
        // Each look costs a weighing, so a long stretch goes in ever larger parts.
        int dropped = 0;
        do {
            for (int more = 1 + dropped / 8; more > 0 && store.discardFloor(tick); more--) {
                dropped++;
            }
        } while (store.floor(tick).deadBytes() > half);
        return dropped > 0;
    }

    /** A whole state starts where a difference failed, and so need not be on the grid. */
    private boolean clearOffGrid() {
        int before = grid.size();
        for (int i = before - 1; i >= 0; i--) {
            Checkpoint checkpoint = grid.get(i);
            boolean mayGo = checkpoint.base != null || (before > MAX_GRID && !checkpoint.isNeeded());
            if (mayGo && checkpoint.tick() % spacing != 0) {
                dropFromGrid(i);
            }
        }
        return grid.size() < before;
    }

    /** Two differences that change different words take as much together as apart. */
    private boolean wideningPays() {
        long apart = 0;
        long together = 0;
        for (int i = 1; i < grid.size(); i += Math.max(1, grid.size() / SAMPLES)) {
            Checkpoint first = grid.get(i - 1);
            Checkpoint second = grid.get(i);
            if (first.base != null && first.equals(second.base)) {
                apart += first.bytes() + second.bytes() + first.deadBytes() + second.deadBytes();
                together += Checkpoint.OVERHEAD + second.state.bytesWithoutBase();
                together += Math.max(first.deadBytes(), second.deadBytes());
            }
        }
        return apart > 0 && 5 * together <= 4 * apart;
    }

    /** Of those that no other depends on, but for the last, drops the one that leaves the shortest gap. */
    private boolean dropWhereDensest() {
        int best = -1;
        long shortest = Long.MAX_VALUE;
        for (int i = 0; i < grid.size() - 1; i++) {
            long gap = grid.get(i + 1).tick() - (i == 0 ? store.origin() : grid.get(i - 1)).tick();
            if (grid.get(i).dependents == 0 && gap < shortest) {
                best = i;
                shortest = gap;
            }
        }
        if (best >= 0) {
            dropFromGrid(best);
        }
        return best >= 0;
    }

    /** All that is left leads up to the last checkpoint. */
    private void endChain(long size) {
        Checkpoint last = grid.last();
        if (last.base == null) {
            store.discardAfter(last.tick() - 1);
        } else if (Checkpoint.OVERHEAD + 4L * last.state.length() <= gridBudget(size) / 2) {
            grid.restate(last, ChainedState::makeWhole, null);
        } else {
            near.add(grid.remove(grid.size() - 1));
        }
    }

    private void dropFromGrid(int index) {
        if (isNeededNext(grid.get(index).tick())) {
            near.add(grid.remove(index));
        } else {
            store.discard(grid, index);
        }
    }
}
