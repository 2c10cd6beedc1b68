package io.github.retick.state.internal.content;

import java.util.Arrays;

/**
 * Hashes a graph so that neither the order of its hash tables nor the numbers of its objects show. To write equal graphs
 * in one order, ties between alike objects would have to be broken, which is as hard as graph isomorphism. A sum needs
 * no order, so each object only needs a <i>hash</i> that its content and its place decide. It gets one in the first
 * of three ways that applies:
 *
 * <ol>
 *   <li>A <i>value</i> is immutable or has one referrer, and refers only to values. Its hash is that of its content, so
 *       a copy is as good as the original. Most objects are values.
 *   <li>An object to which a <i>path</i> leads from the root, by fields, indexes and keys that are values, has the
 *       least hash of its shortest paths.
 *   <li>The rest are reached only as members of unordered containers, and get a colour from {@link Refinement}.
 * </ol>
 *
 * <p>The digest is the sum, over all that are not values, of each one's hash and what it holds.
 */
final class GraphDigest {

    // An object's level is one of these, or else the length of its paths.
    static final int UNNAMED = 0;
    static final int VALUE = -1;

    /** Of a longer chain of wrappers, the rest count as objects. */
    private static final int MAX_WRAPPERS = 8;

    final ContentGraph graph;
    long[] hashes = {};
    int[] levels = {};

    private int[] cursors = {};
    private int[] stack = {};
    private int[] order = {};
    private boolean hasWrappers;

    GraphDigest(ContentGraph graph) {
        this.graph = graph;
    }

    /** The digest of the graph that has just been parsed. */
    long run() {
        reset(graph.size + 1);
        int reached = graph.isInOrder ? listBackwards() : walk();
        for (int i = 0; graph.isInOrder && i < graph.earlyCount; i++) {
            if (levels[graph.early[i]] != VALUE) {
                findValue(graph.early[i]);
            }
        }
        for (int i = 0; i < reached; i++) {
            findValue(order[i]);
        }
        if (levels[1] == VALUE) {
            return hashes[1];
        }
        if (hasWrappers) {
            lookThroughWrappers(reached);
        }
        int named = nameByPaths();
        long sum = Refinement.run(this, order, named);
        for (int i = 0; i < named; i++) {
            sum += Hashes.mix(hashes[order[i]] + body(order[i]));
        }
        return sum;
    }

    /** The hash of an object's own values, and of the hashes that the objects it refers to have now. */
    long body(int number) {
        int[] references = graph.references;
        int at = graph.first[number];
        int last = graph.last[number];
        long hash = graph.own[number];
        for (int ordered = firstUnordered(number); at < ordered; at++) {
            hash = Hashes.fold(hash, hashes[references[at]]);
        }
        if (at < last) {
            long sum = 0;
            for (int stride = graph.stride(number); at < last; at += stride) {
                sum += entry(at, stride);
            }
            hash = Hashes.fold(hash, sum);
        }
        return Hashes.mix(hash);
    }

    /** Where the references of an object start whose order is an accident. */
    int firstUnordered(int number) {
        return graph.has(number, TypeLayout.UNORDERED) ? graph.firstElement[number] : graph.last[number];
    }

    /** The hash of an element, or of a key with its value. */
    long entry(int at, int stride) {
        long key = Hashes.mix(hashes[graph.references[at]]);
        return stride == 1 ? key : Hashes.mix(key + hashes[graph.references[at + 1]]);
    }

    private void reset(int length) {
        if (length > hashes.length) {
            int room = length + length / 8;
            hashes = new long[room];
            levels = new int[room];

            cursors = new int[room];
            stack = new int[room];
            order = new int[room];
        } else {
            Arrays.fill(hashes, 0, length, 0);
            Arrays.fill(levels, 0, length, UNNAMED);
        }
        levels[0] = VALUE;

        hasWrappers = false;
    }

    private int listBackwards() {
        for (int i = 0; i < graph.size; i++) {
            order[i] = graph.size - i;
        }
        return graph.size;
    }

    /** Counts the referrers of each object that content leads to, and lists these objects, children first. */
    private int walk() {
        int[] referrers = graph.referrers;
        Arrays.fill(referrers, 0, graph.size + 1, 0);
        referrers[0] = 1;
        int[] references = graph.references;
        int reached = 0;
        int depth = 0;
        stack[0] = 1;
        referrers[1] = 1;
        cursors[0] = graph.first[1];
        while (depth >= 0) {
            int at = cursors[depth];
            int last = graph.last[stack[depth]];
            while (at < last && referrers[references[at]]++ > 0) {
                at++;
            }
            if (at == last) {
                order[reached++] = stack[depth--];
            } else {
                cursors[depth++] = at + 1;
                stack[depth] = references[at];
                cursors[depth] = graph.first[references[at]];
            }
        }
        return reached;
    }

    /** A child that has not had its turn closes a cycle, and rightly counts as no value. */
    private void findValue(int number) {
        boolean value = graph.referrers[number] == 1 || graph.has(number, TypeLayout.IMMUTABLE);
        for (int at = graph.first[number]; value && at < graph.last[number]; at++) {
            value = levels[graph.references[at]] == VALUE;
        }
        if (value) {
            levels[number] = VALUE;
            hashes[number] = graph.traits[number] == ContentGraph.READY
                    ? graph.own[number]
                    : isWrapper(number) ? hashes[wrapped(number)] : body(number);
        } else {
            hasWrappers |= isWrapper(number);
        }
    }

    /** Lets each reference to a wrapper that is no value lead to what it wraps, which then is none either. */
    private void lookThroughWrappers(int reached) {
        // The new references are found before any is changed, so that the order of the objects cannot matter.
        for (int i = 0; i < reached; i++) {
            int target = order[i];
            for (int hops = 0; hops < MAX_WRAPPERS && levels[order[i]] != VALUE && isWrapper(target); hops++) {
                target = wrapped(target);
            }
            cursors[order[i]] = target;
        }
        for (int i = 0; i < reached; i++) {
            int target = cursors[order[i]];
            if (target != order[i] && graph.referrers[target] == 1) {
                levels[target] = UNNAMED;
                hashes[target] = 0;
            }
            for (int at = graph.first[order[i]]; at < graph.last[order[i]]; at++) {
                graph.references[at] = graph.references[at] == 0 ? 0 : cursors[graph.references[at]];
            }
        }
    }

    private boolean isWrapper(int number) {
        return graph.has(number, TypeLayout.TRANSPARENT)
                && graph.last[number] == graph.first[number] + 1
                && wrapped(number) != 0;
    }

    private int wrapped(int wrapper) {
        return graph.references[graph.first[wrapper]];
    }

    /** Breadth first, so that all paths of one length have been seen before any longer one is. Returns how many it lists. */
    private int nameByPaths() {
        int[] references = graph.references;
        int named = 1;
        order[0] = 1;
        levels[1] = 1;
        hashes[1] = 1;
        for (int next = 0; next < named; next++) {
            int number = order[next];
            int unordered = firstUnordered(number);
            for (int at = graph.first[number]; at < unordered; at++) {
                named = offerPath(number, at - graph.first[number], references[at], named);
            }
            for (int at = unordered; at < graph.last[number] && graph.stride(number) == 2; at += 2) {
                if (levels[references[at]] == VALUE) {
                    named = offerPath(number, ~hashes[references[at]], references[at + 1], named);
                }
            }
        }
        return named;
    }

    private int offerPath(int owner, long step, int child, int named) {
        int level = levels[owner] + 1;
        if (levels[child] != UNNAMED && levels[child] != level) {
            return named;
        }
        long path = Hashes.mix(Hashes.fold(hashes[owner], step));
        if (levels[child] == level) {
            hashes[child] = Math.min(hashes[child], path);
            return named;
        }
        levels[child] = level;
        hashes[child] = path;
        order[named] = child;
        return named + 1;
    }
}
