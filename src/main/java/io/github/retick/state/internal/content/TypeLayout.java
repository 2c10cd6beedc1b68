package io.github.retick.state.internal.content;

import java.util.Arrays;

/**
 * The part of a type's definition that says how its bodies are laid out, and what in them is content. Its words are the
 * traits, the content name, the number of slots, and four bits for each slot.
 */
public final class TypeLayout {
    // What follows the slots. It is the lowest three bits of the traits.
    public static final int NO_ELEMENTS = 0;
    public static final int BYTES = 1;
    public static final int SHORTS = 2;
    public static final int INTS = 3;
    public static final int LONGS = 4;
    public static final int REFERENCES = 5;
    public static final int PAIRS = 6;

    /** The words of a part that saves itself, which may hold captures. */
    public static final int STATE = 7;

    /** Nothing can tell one such object from an equal one, so it does not matter who shares it. */
    public static final int IMMUTABLE = 1 << 3;

    /** The order of the elements is an accident. */
    public static final int UNORDERED = 1 << 4;

    /** It stands for the object that its one reference leads to. */
    public static final int TRANSPARENT = 1 << 5;

    /** Zeros follow the elements, as many as {@link #padding} says. */
    public static final int PADDED = 1 << 6;

    /** Its elements are its slots, and no count is written. */
    public static final int SLOTS_ARE_ELEMENTS = 1 << 7;

    // What a slot is.
    public static final int WORD = 0;
    public static final int TWO_WORDS = 1;
    public static final int REFERENCE = 2;

    /** Two words which, unless they are zero, are the hash of the whole object. */
    public static final int OWN_HASH = 3;

    /** Added to one of those for a slot that is no content. */
    public static final int ACCIDENT = 4;

    /** The words before those of the slots. */
    static final int FIXED_WORDS = 3;

    private static final int BUCKETS_PER_WORD = 64;

    public final int traits;
    public final int contentName;
    public final byte[] slots;

    /** The words that the slots take in a body. */
    final int slotWords;

    /** What the hash of an object's own values starts from. */
    final long seed;

    /** What each of those words is multiplied by, in the sum that is the hash of an object's own values; 0 if it does not count. */
    final long[] factors;

    /** The words that are references, each as its place; or as the complement of that if it is an accident. */
    final int[] referenceWords;

    /** The place of the own hash, or -1. */
    final int ownHashWord;

    /** Whether its bodies are only slots, and count as those. */
    final boolean isPlain;

    /** Whether it is plain, and none of them is a reference. */
    final boolean isLeaf;

    public TypeLayout(int traits, int contentName, byte[] slots) {
        this.traits = traits;
        this.contentName = contentName;
        this.slots = slots;
        int length = 0;
        for (byte slot : slots) {
            length += 1 + (slot & 1);
        }
        slotWords = length;
        factors = new long[length];
        int[] references = new int[slots.length];
        int referenceCount = 0;
        int ownHash = -1;
        for (int i = 0, at = 0, counted = 0; i < slots.length; at += 1 + (slots[i++] & 1)) {
            if (slots[i] <= TWO_WORDS) {
                for (int half = 0; half <= slots[i]; half++) {
                    factors[at + half] = Hashes.mix(counted++) | 1;
                }
            } else if (slots[i] % ACCIDENT == REFERENCE) {
                references[referenceCount++] = slots[i] == REFERENCE ? at : ~at;
            }
            ownHash = slots[i] == OWN_HASH ? at : ownHash;
        }
        referenceWords = Arrays.copyOf(references, referenceCount);
        ownHashWord = ownHash;
        isPlain = ownHash < 0 && (traits & (7 | SLOTS_ARE_ELEMENTS)) == 0;
        isLeaf = isPlain && referenceCount == 0;
        seed = Hashes.fold(1, contentName);
    }

    /** Reads one whose words are known to be all there. */
    public static TypeLayout read(int[] words, int at) {
        byte[] slots = new byte[words[at + 2]];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = (byte) slot(words, at, i);
        }
        return new TypeLayout(words[at], words[at + 1], slots);
    }

    /** The words of one with this many slots. */
    public static long length(int slots) {
        return FIXED_WORDS + (slots + 7L) / 8;
    }

    /** The zeros after a sparse hash table, which keep a few words from asking for many buckets. */
    public static int padding(int[] words, int countAt) {
        return Math.max(0, words[countAt - 2] / BUCKETS_PER_WORD - words[countAt]);
    }

    public int[] words() {
        int[] words = new int[(int) length(slots.length)];
        words[0] = traits;
        words[1] = contentName;
        words[2] = slots.length;
        for (int i = 0; i < slots.length; i++) {
            words[FIXED_WORDS + i / 8] |= slots[i] << (4 * (i % 8));
        }
        return words;
    }

    public boolean has(int trait) {
        return (traits & trait) != 0;
    }

    public int elements() {
        return traits & 7;
    }

    /** How many references make one element. */
    public int stride() {
        return elements() == PAIRS ? 2 : 1;
    }

    /** Whether the words, which are all there, are those of this one. */
    public boolean liesAt(int[] words, int at) {
        boolean same = words[at] == traits && words[at + 1] == contentName && words[at + 2] == slots.length;
        for (int i = 0; same && i < slots.length; i++) {
            same = slots[i] == slot(words, at, i);
        }
        return same;
    }

    private static int slot(int[] words, int at, int index) {
        return (words[at + FIXED_WORDS + index / 8] >> (4 * (index % 8))) & 7;
    }
}
