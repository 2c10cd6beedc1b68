package io.github.retick.state.internal.delta;

import java.util.Arrays;

/**
 * How to make a state from an earlier one: start from zeros, copy the stretches that have only moved, and set the words
 * that have changed. Immutable; nobody may change its arrays.
 *
 * @param length of the later state, in words
 * @param positions of the changed words in the later state, rising
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record StateDelta(int length, Moves moves, int[] positions, int[] values) {
    /** A change takes two words, so with more than this many a difference is over half the size of its state. */
    static int mostChanges(int length) {
        return length / 4;
    }

    /** The one difference that does what this and then {@code later} do. */
    StateDelta then(StateDelta later) {
        Changes merged = new Changes(positions.length + later.positions.length);
        int next = 0;
        for (int move = 0; move < later.moves.count(); move++) {
            int source = later.moves.source(move);
            int end = source + later.moves.length(move);
            for (int i = firstFrom(source); i < positions.length && positions[i] < end; i++) {
                int position = positions[i] - source + later.moves.target(move);
                boolean overwritten = false;
                for (; next < later.positions.length && later.positions[next] <= position; next++) {
                    merged.add(later.positions[next], later.values[next]);
                    overwritten = later.positions[next] == position;
                }
                if (!overwritten) {
                    merged.add(position, values[i]);
                }
            }
        }
        for (; next < later.positions.length; next++) {
            merged.add(later.positions[next], later.values[next]);
        }
        return merged.with(later.length, later.moves.through(moves));
    }

    /** Makes the later state, in a new array. */
    int[] applyTo(int[] earlier) {
        int[] words = new int[length];
        moves.copy(earlier, words, length);
        applyChanges(Moves.none(length), words);
        return words;
    }

    /** Writes the changed words where they lie in a still later state, whose moves from this one are {@code since}. */
    void applyChanges(Moves since, int[] into) {
        for (int move = 0; move < since.count(); move++) {
            int source = since.source(move);
            int shift = since.target(move) - source;
            for (int i = firstFrom(source), end = firstFrom(source + since.length(move)); i < end; i++) {
                into[positions[i] + shift] = values[i];
            }
        }
    }

    /** With the headers of its objects. */
    long bytes() {
        return 96 + 8L * positions.length + moves.bytes();
    }

    private int firstFrom(int position) {
        int index = Arrays.binarySearch(positions, position);
        return index < 0 ? ~index : index;
    }
}
