package io.github.retick.state.internal.delta;

import io.github.retick.state.internal.weight.Holdings;
import io.github.retick.state.internal.weight.Weigher;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An {@link ObjectTable} that is put away, in pieces which it shares with an earlier one wherever the same objects
 * follow each other, however far they have shifted. Immutable, but for the counts of who holds a piece.
 */
public final class SharedTable implements Holdings.Source {
    public static final SharedTable EMPTY = new SharedTable(new ObjectTable(), new Piece[0]);

    /** The memory of each of this many owners is counted apart. */
    public static final int OWNERS = 2;

    private static final int PIECE = 128;

    /** A shorter piece is not shared, so that it joins its neighbour in time. */
    private static final int LEAST_SHARED = 16;

    private static final int PIECE_OVERHEAD = 64;

    private static final class Piece {
        final @Nullable Object[] slots;
        final int[] holders = new int[OWNERS];

        Piece(@Nullable Object[] slots) {
            this.slots = slots;
        }

        boolean liesAt(ObjectTable table, int at) {
            boolean same = slots.length >= LEAST_SHARED && slots.length <= table.size() - at;
            for (int i = 0; same && i < slots.length; i++) {
                same = slots[i] == table.slots()[at + i];
            }
            return same;
        }
    }

    private final ObjectTable runs;
    private final Piece[] pieces;

    private SharedTable(ObjectTable runs, Piece[] pieces) {
        this.runs = runs;
        this.pieces = pieces;
    }

    public static SharedTable of(ObjectTable table, SharedTable earlier) {
        if (table.isEmpty()) {
            return EMPTY;
        }
        IdentityHashMap<@Nullable Object, Piece> byFirst = new IdentityHashMap<>(earlier.pieces.length);
        for (Piece piece : earlier.pieces) {
            byFirst.put(piece.slots[0], piece);
        }
        List<Piece> pieces = new ArrayList<>();
        for (int at = 0, done = 0; done < table.size(); ) {
            Piece known = at < table.size() ? byFirst.get(table.slots()[at]) : null;
            boolean shared = known != null && known.liesAt(table, at);
            if (at > done && (shared || at == table.size() || at - done == PIECE)) {
                pieces.add(new Piece(Arrays.copyOfRange(table.slots(), done, at)));
                done = at;
            }
            if (known != null && shared) {
                pieces.add(known);
                done += known.slots.length;
            }
            at = shared ? done : at + 1;
        }
        return new SharedTable(table.withoutSlots(), pieces.toArray(new Piece[0]));
    }

    public boolean isEmpty() {
        return pieces.length == 0;
    }

    public void copyTo(ObjectTable table) {
        table.setRuns(runs);
        int at = 0;
        for (Piece piece : pieces) {
            System.arraycopy(piece.slots, 0, table.slots(), at, piece.slots.length);
            at += piece.slots.length;
        }
    }

    @Override
    public int size() {
        return runs.size();
    }

    @Override
    public void addTo(Holdings holdings) {
        int at = 0;
        for (Piece piece : pieces) {
            runs.addTo(holdings, piece.slots, at, piece.slots.length);
            at += piece.slots.length;
        }
    }

    @Override
    public Weigher newWeigher() {
        return ((ObjectTable.Header) Objects.requireNonNull(pieces[0].slots[0])).newWeigher();
    }

    /** Counts one holder more, with a {@code change} of 1, or less, with -1. Returns how the owner's bytes change. */
    public long hold(int owner, int change) {
        long bytes = 4L * pieces.length + runs.bytes();
        for (Piece piece : pieces) {
            piece.holders[owner] += change;
            if (piece.holders[owner] == Math.max(change, 0)) {
                bytes += PIECE_OVERHEAD + 4L * piece.slots.length;
            }
        }
        return change * bytes;
    }
}
