package io.github.retick.state.internal.content;

/** The arithmetic of digests. Files hold its results, so it can never change. */
public final class Hashes {
    private static final long GOLDEN = 0x9e3779b97f4a7c15L;

    private Hashes() {}

    /** One step of SplitMix64. */
    public static long mix(long value) {
        long z = value + GOLDEN;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    /** Takes one more value into a hash. It is cheaper than {@link #mix}, which must end the run. */
    static long fold(long hash, long value) {
        long z = (hash ^ value) * GOLDEN;
        return z ^ (z >>> 29);
    }

    /** Takes in a run of words. A long one goes in four lanes, which the processor works on at once. */
    static long fold(long hash, int[] words, int from, int to) {
        long first = hash;
        int at = from;
        if (to - from >= 16) {
            long second = 1;
            long third = 2;
            long fourth = 3;
            for (; at + 8 <= to; at += 8) {
                first = fold(first, Packing.pair(words, at));
                second = fold(second, Packing.pair(words, at + 2));
                third = fold(third, Packing.pair(words, at + 4));
                fourth = fold(fourth, Packing.pair(words, at + 6));
            }
            first = fold(fold(fold(mix(first), mix(second)), mix(third)), mix(fourth));
        }
        for (; at < to; at++) {
            first = fold(first, words[at]);
        }
        return first;
    }

    /** The hash that an empty container of this content name has as a value. */
    public static long ofEmpty(String contentName) {
        return mix(fold(fold(1, contentName.hashCode()), 0));
    }
}
