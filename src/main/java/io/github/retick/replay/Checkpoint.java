package io.github.retick.replay;

import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.SharedTable;
import io.github.retick.state.internal.weight.Ledger;
import org.jspecify.annotations.Nullable;

/** The saved state of one tick, which a game can go back to. If it is whole, its memory is reused for other ticks. */
final class Checkpoint {
    /** Roughly what the objects around the words take. */
    static final int OVERHEAD = 128;

    final ChainedState state;

    SharedTable objects = SharedTable.EMPTY;

    /** Its place among those that keep objects alive. Null without a capture. */
    Ledger.@Nullable Entry entry;

    /** The checkpoint that the state is a difference from, which is an earlier one. */
    @Nullable
    Checkpoint base;

    /** How many have this one as their base. */
    int dependents;

    /** How many had been taken before it. The count may wrap. */
    int serial;

    Checkpoint(ChainedState state) {
        this.state = state;
    }

    long tick() {
        return state.tick();
    }

    /** Without the table of objects, whose pieces are shared. */
    long bytes() {
        return OVERHEAD + state.bytes();
    }

    /** What it keeps alive that the next checkpoint does not. */
    long deadBytes() {
        return entry == null ? 0 : entry.bytes();
    }

    /** Whether others are differences from this whole state, which could not go without making them whole. */
    boolean isNeeded() {
        return base == null && dependents > 0;
    }

    void setBase(@Nullable Checkpoint other) {
        if (base != null) {
            base.dependents--;
        }
        base = other;
        if (other != null) {
            other.dependents++;
        }
    }
}
