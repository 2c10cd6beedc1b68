package io.github.retick.replay;

import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.weight.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checkpoints in order of tick, and the memory that they take. */
final class CheckpointPool {
    private final List<Checkpoint> held = new ArrayList<>();
    private final int owner;
    private long bytes;

    /** Null without a capture. */
    private Ledger.@Nullable Account dead;

    /** The owner tells it from the other pool, for {@link SharedTable#hold}. */
    CheckpointPool(int owner) {
        this.owner = owner;
    }

    int size() {
        return held.size();
    }

    long bytes() {
        return bytes + deadBytes();
    }

    /** The part of the bytes that is objects which the world has dropped. */
    long deadBytes() {
        return dead == null ? 0 : dead.bytes();
    }

    Checkpoint get(int index) {
        return held.get(index);
    }

    Checkpoint last() {
        return held.get(held.size() - 1);
    }

    /** The last checkpoint at or before {@code tick}. */
    @Nullable
    Checkpoint floor(long tick) {
        int count = countUpTo(tick);
        return count == 0 ? null : held.get(count - 1);
    }

    /** Returns the bytes that its table adds. */
    long add(Checkpoint checkpoint) {
        held.add(countUpTo(checkpoint.tick()), checkpoint);
        if (checkpoint.entry != null) {
            dead = dead == null ? checkpoint.entry.ledger().newAccount() : dead;
            checkpoint.entry.chargeTo(dead);
        }
        long table = checkpoint.objects.hold(owner, 1);
        bytes += checkpoint.bytes() + table;
        return table;
    }

    /** What it keeps alive counts here until it joins the other pool, or leaves the ledger. */
    Checkpoint remove(int index) {
        Checkpoint checkpoint = held.remove(index);
        bytes += checkpoint.objects.hold(owner, -1) - checkpoint.bytes();
        return checkpoint;
    }

    /** Changes how a checkpoint's state is stored. It goes on depending on {@code base}, unless it becomes whole. */
    void restate(Checkpoint checkpoint, Consumer<ChainedState> change, @Nullable Checkpoint base) {
        bytes -= checkpoint.bytes();
        change.accept(checkpoint.state);
        bytes += checkpoint.bytes();
        checkpoint.setBase(checkpoint.state.base() == null ? null : base);
    }

    int countUpTo(long tick) {
        int low = 0;
        int high = held.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (held.get(middle).tick() <= tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
