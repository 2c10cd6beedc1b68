package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.ByteSink;
import io.github.retick.state.internal.delta.ChainCost;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.Moves;
import io.github.retick.state.internal.delta.StateDelta;
import io.github.retick.state.internal.words.WordBytes;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns the seek points of one file into bytes, each as its difference from a state that the file has, or whole. */
final class SeekPointWriter {
    private final long origin;
    private final byte @Nullable [] start;
    private final Budget budget;

    /** Of each that has been written, by its tick. A chain may start elsewhere in the file than it does in memory. */
    private final NavigableMap<Long, ChainCost> costs = new TreeMap<>();

    SeekPointWriter(long origin, byte @Nullable [] start, Budget budget) {
        this.origin = origin;
        this.start = start;
        this.budget = budget;
    }

    /** Hears that the file has dropped those after {@code tick}. */
    void rewind(long tick) {
        costs.tailMap(tick, false).clear();
    }

    /** A seek point as this file is to have it. */
    ChainedState fit(ChainedState point) {
        ChainedState base = point.base();
        ChainedState fitted = point;
        ChainCost before = base == null ? null : costs.get(base.tick());

        // With a maximum length, a base may be a starting state that the file never had.
        if (base != null && before == null) {
            ChainedState first = new ChainedState(origin, WordBytes.toWords(Objects.requireNonNull(start)));
            int[] words = point.words();
            fitted = ChainedState.difference(point.tick(), words, point.length(), first, first.words());
            fitted = fitted == null ? new ChainedState(point.tick(), words) : fitted;
            before = ChainCost.WHOLE;
        } else if (base != null && before != null && !before.allowsMore(base.length())) {
            fitted = new ChainedState(point.tick(), point.words());
        }
        StateDelta delta = fitted.delta();
        costs.put(
                point.tick(),
                delta == null ? ChainCost.WHOLE : Objects.requireNonNull(before).after(delta));
        return fitted;
    }

    /** Writes the data of what {@link #fit} gave. */
    void write(ChainedState fitted, ByteSink out) throws BadInput {
        budget.take(fitted.bytes());
        StateDelta delta = fitted.delta();
        if (delta == null) {
            byte[] bytes = fitted.toByteArray();
            out.raw(bytes, 0, bytes.length);
            return;
        }
        Moves moves = delta.moves();
        out.unsigned(delta.length()).unsigned(moves.count());
        for (int i = 0, target = 0, source = 0; i < moves.count(); i++) {
            out.unsigned(moves.target(i) - target)
                    .unsigned(moves.source(i) - source)
                    .unsigned(moves.length(i));
            target = moves.target(i) + moves.length(i);
            source = moves.source(i) + moves.length(i);
        }
        out.unsigned(delta.positions().length);
        int next = 0;
        for (int position : delta.positions()) {
            out.unsigned(position - next);
            next = position + 1;
        }
        out.endSection();
        for (int value : delta.values()) {
            out.fixed(value);
        }
    }
}
