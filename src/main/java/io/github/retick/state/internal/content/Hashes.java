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

    /** The sum of some words, each times its factor. The first eight are written out, as a loop so short costs more than its work. */
    static long weigh(int[] words, int at, long[] factors) {
        int count = factors.length;
        long sum = 0;
        if (count >= 2) {
            sum += words[at] * factors[0] + words[at + 1] * factors[1];
        }
        if (count >= 4) {
            sum += words[at + 2] * factors[2] + words[at + 3] * factors[3];
        }
        if (count >= 6) {
            sum += words[at + 4] * factors[4] + words[at + 5] * factors[5];
        }
        if (count >= 8) {
            sum += words[at + 6] * factors[6] + words[at + 7] * factors[7];
            for (int i = 8; i < (count & ~1); i++) {
                sum += words[at + i] * factors[i];
            }
        }
        return (count & 1) == 0 ? sum : sum + words[at + count - 1] * factors[count - 1];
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
