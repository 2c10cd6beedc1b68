package io.github.retick.state.internal.delta;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How to make the slots of an object table from those of another: copy the stretches that have only moved, and set the rest. Immutable. */
final class SlotDelta {
    /** With more changes than this, it is worth looking for stretches that have moved. */
    private static final int FEW = 16;

    private final int length;
    private final Moves moves;
    private final int[] positions;
    private final @Nullable Object[] objects;

    private SlotDelta(@Nullable Object[] slots, Moves moves, int[] positions) {
        length = slots.length;
        this.moves = moves;
        this.positions = positions;
        objects = new Object[positions.length];
        Arrays.setAll(objects, i -> slots[positions[i]]);
    }

    static SlotDelta between(@Nullable Object[] base, @Nullable Object[] slots) {
        Moves moves = Moves.none(Math.min(base.length, slots.length));
        int[] positions = mismatches(base, slots, moves);
        if (positions.length > FEW) {
            // Objects that have the same hash by chance only make the moves less good.
            StateDelta ofHashes = DeltaFinder.between(hashes(base), base.length, hashes(slots), slots.length);
            moves = ofHashes == null ? moves : ofHashes.moves();
            positions = mismatches(base, slots, moves);
        }
        return new SlotDelta(slots, moves, positions);
    }

    @Nullable
    Object[] applyTo(@Nullable Object[] base) {
        @Nullable Object[] slots = new Object[length];
        for (int move = 0; move < moves.count(); move++) {
            System.arraycopy(base, moves.source(move), slots, moves.target(move), moves.length(move));
        }
        for (int i = 0; i < positions.length; i++) {
            slots[positions[i]] = objects[i];
        }
        return slots;
    }

    /** With the headers of its objects. */
    long bytes() {
        return 104 + 8L * positions.length + moves.bytes();
    }

    private static int[] mismatches(@Nullable Object[] base, @Nullable Object[] slots, Moves moves) {
        IntStream.Builder positions = IntStream.builder();
        int at = 0;
        for (int move = 0; move < moves.count(); move++) {
            int target = moves.target(move);
            for (int shift = moves.source(move) - target, end = target + moves.length(move); at < end; at++) {
                if (at < target || slots[at] != base[at + shift]) {
                    positions.add(at);
                }
            }
        }
        IntStream.range(at, slots.length).forEach(positions);
        return positions.build().toArray();
    }

    private static int[] hashes(@Nullable Object[] slots) {
        int[] hashes = new int[slots.length];
        Arrays.setAll(hashes, i -> System.identityHashCode(slots[i]));
        return hashes;
    }
}
