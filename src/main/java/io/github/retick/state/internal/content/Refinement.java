package io.github.retick.state.internal.content;

import java.util.Arrays;

/**
 * Colour refinement, for the objects that only unordered containers lead to. In each round, an object takes in the
 * colours of those that it refers to and of those that refer to it. So after n rounds its colour is a hash of all that
 * lies within n links. Objects that stay alike simply keep one colour: the sum of the colours does not ask which is which.
 */
final class Refinement {
    /** Each round costs a pass over all of them. What lies further away is still in the sum, only not tied to this object. */
    private static final int MAX_ROUNDS = 32;

    private final GraphDigest digest;
    private final ContentGraph graph;

    /** The named objects that refer to unnamed ones, and from {@link #firstUnnamed} on, those. */
    private final int[] members;

    private int firstUnnamed;
    private int size;

    /** By number: what its referrers have said in this round. */
    private final long[] incoming;

    private Refinement(GraphDigest digest) {
        this.digest = digest;
        graph = digest.graph;
        members = new int[graph.size];
        incoming = new long[graph.size + 1];
    }

    /** Colours all that the named objects lead to and that has no hash yet. Returns the sum of the colours. */
    static long run(GraphDigest digest, int[] named, int count) {
        Refinement refinement = null;
        for (int i = 0; i < count; i++) {
            int at = digest.firstUnordered(named[i]);
            int last = digest.graph.last[named[i]];
            while (at < last && digest.levels[digest.graph.references[at]] != GraphDigest.UNNAMED) {
                at++;
            }
            if (at < last) {
                refinement = refinement == null ? new Refinement(digest) : refinement;
                refinement.members[refinement.size++] = named[i];
            }
        }
        return refinement == null ? 0 : refinement.run();
    }

    private long run() {
        firstUnnamed = size;
        colourByGroups();
        long[] next = new long[size - firstUnnamed];
        long[] seen = new long[Integer.highestOneBit(next.length) * 4];
        // The round after the last that has split a class is what ties each object to the classes of its neighbours.
        for (int round = 0, classes = 0; round < MAX_ROUNDS; round++) {
            refine(next);
            int before = classes;
            classes = countDifferent(next, seen);
            if (classes == before) {
                break;
            }
        }
        long sum = 0;
        for (long colour : next) {
            sum += colour;
        }
        return sum;
    }

    /**
     * Lists the unnamed objects, and starts each with the size of the group that it is linked to. Refinement alone cannot
     * tell one ring of six from two rings of three.
     */
    private void colourByGroups() {
        // A union-find: the number of an object nearer to the group's head, or at the head minus the size. 0 is unseen.
        int[] groups = new int[graph.size + 1];
        for (int i = 0; i < size; i++) {
            for (int at = graph.first[members[i]]; at < graph.last[members[i]]; at++) {
                int child = graph.references[at];
                if (digest.levels[child] == GraphDigest.UNNAMED) {
                    if (groups[child] == 0) {
                        groups[child] = -1;
                        members[size++] = child;
                    }
                    if (i >= firstUnnamed) {
                        join(groups, head(groups, members[i]), head(groups, child));
                    }
                }
            }
        }
        for (int i = firstUnnamed; i < size; i++) {
            digest.hashes[members[i]] = groups[head(groups, members[i])];
        }
    }

    private static int head(int[] groups, int member) {
        int head = member;
        while (groups[head] > 0) {
            head = groups[head];
        }
        return head;
    }

    private static void join(int[] groups, int one, int other) {
        if (one != other) {
            int larger = groups[one] <= groups[other] ? one : other;
            groups[larger] = groups[one] + groups[other];
            groups[one + other - larger] = larger;
        }
    }

    private void refine(long[] next) {
        long[] hashes = digest.hashes;
        for (int i = 0; i < size; i++) {
            int number = members[i];
            int unordered = digest.firstUnordered(number);
            int stride = graph.stride(number);
            for (int at = graph.first[number]; at < graph.last[number]; at++) {
                int within = (at - unordered) % stride;
                long place = at < unordered ? at - graph.first[number] : digest.entry(at - within, stride) + within;
                incoming[graph.references[at]] += Hashes.mix(Hashes.fold(hashes[number], place));
            }
        }
        for (int i = firstUnnamed; i < size; i++) {
            int number = members[i];
            next[i - firstUnnamed] =
                    Hashes.mix(Hashes.fold(Hashes.fold(digest.body(number), hashes[number]), incoming[number]));
            incoming[number] = 0;
        }
        for (int i = firstUnnamed; i < size; i++) {
            hashes[members[i]] = next[i - firstUnnamed];
        }
    }

    private static int countDifferent(long[] colours, long[] table) {
        Arrays.fill(table, 0);
        int different = 0;
        for (long colour : colours) {
            int at = (int) (colour >>> 32) & (table.length - 1);
            while (table[at] != 0 && table[at] != colour) {
                at = (at + 1) & (table.length - 1);
            }
            different += table[at] == 0 ? 1 : 0;
            table[at] = colour;
        }
        return different;
    }
}
