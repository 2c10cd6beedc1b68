package io.github.retick.format.internal.snapshot;

import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Arrays;

/** Words that a reader is making, counted against its limit on memory. */
final class Words {
    private final Budget budget;
    private int[] array = {};
    private int size;

    Words(Budget budget) {
        this.budget = budget;
    }

    /** The least that a single value of this kind can be. The bits of a float are taken as an int. */
    static long min(Kind kind) {
        return kind == Kind.BOOLEAN || kind == Kind.CHAR ? 0 : -1L << (8 * kind.width - 1);
    }

    static long max(Kind kind) {
        return kind == Kind.BOOLEAN ? 1 : kind == Kind.CHAR ? Character.MAX_VALUE : ~min(kind);
    }

    /** An element of an array, with its sign. A single value is element 0. */
    static long get(Kind kind, int[] words, int at, int element) {
        if (kind == Kind.BOOLEAN) {
            return words[at + element] == 0 ? 0 : 1;
        }
        long bits = kind.bits(words, at, element);
        return kind == Kind.BYTE ? (byte) bits : kind == Kind.SHORT ? (short) bits : bits;
    }

    /** How the elements of an array of this kind are packed. */
    static Kind packed(Kind kind) {
        return kind == Kind.BOOLEAN ? Kind.BYTE : kind;
    }

    int size() {
        return size;
    }

    /** Valid until more are added. */
    int[] array() {
        return array;
    }

    /** Adds zeros, and returns where they start. */
    int claim(long length) throws BadInput {
        long end = size + length;
        if (end > StateBuffer.MAX_WORDS) {
            throw new BadInput("the state is larger than 1 GiB");
        } else if (end > array.length) {
            resize((int) Math.max(end, Math.max(8, size + size / 2)));
        }
        size = (int) end;
        return (int) (end - length);
    }

    void add(int word) throws BadInput {
        int at = claim(1);
        array[at] = word;
    }

    void add(int[] words, int from, int to) throws BadInput {
        int at = claim(to - from);
        System.arraycopy(words, from, array, at, to - from);
    }

    /** Adds a single value, which fills one word or two. */
    void add(Kind kind, long bits) throws BadInput {
        add((int) bits);
        if (kind.width == Long.BYTES) {
            add((int) (bits >>> 32));
        }
    }

    /** Adds a length and room for the elements, and returns where those start. */
    int beginArray(Kind kind, int length) throws BadInput {
        if (kind == Kind.CHAR) {
            budget.checkString(length);
        }
        add(length);
        return claim(packed(kind).words(length));
    }

    void setElement(Kind kind, int at, int element, long bits) {
        switch (packed(kind).width) {
            case 1 -> array[at + (element >> 2)] |= ((int) bits & 0xff) << (8 * (element & 3));
            case 2 -> array[at + (element >> 1)] |= ((int) bits & 0xffff) << (16 * (element & 1));
            case 4 -> array[at + element] = (int) bits;
            default -> Packing.setPair(array, at + 2 * element, bits);
        }
    }

    /** Returns just the words that it has, with no room after them. */
    int[] finish() throws BadInput {
        if (size != array.length) {
            resize(size);
        }
        return array;
    }

    private void resize(int length) throws BadInput {
        int old = array.length;
        budget.take(4L * length);
        array = Arrays.copyOf(array, length);
        budget.take(-4L * old);
    }
}
