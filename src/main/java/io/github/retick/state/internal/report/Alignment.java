package io.github.retick.state.internal.report;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Lines up the elements of two sequences, so that an insertion or a removal does not make all that follow differ. */
final class Alignment {
    /** Takes an entry of each sequence, or -1 for the one that lacks it. */
    interface Visitor {
        void visit(int one, int other);
    }

    private static final int DEPTH = 2;
    private static final int BREADTH = 24;

    private final int first;
    private final int otherFirst;
    private final int otherLength;
    /** For each element of the first sequence, the element of the second that is known to be the same, or -1. */
    private final int[] anchors;

    private Alignment(int first, int otherFirst, int otherLength, int[] anchors) {
        this.first = first;
        this.otherFirst = otherFirst;
        this.otherLength = otherLength;
        this.anchors = anchors;
    }

    /** Tells the visitor which elements of two parts correspond. */
    static void forEach(StatePart one, StatePart other, Map<StatePart, StatePart> partners, Visitor visitor) {
        if (one.isUnordered() && other.isUnordered() && one.stride() == other.stride()) {
            inAnyOrder(one, other, partners, visitor);
        } else {
            inOrder(one, other, partners).forEach(visitor);
        }
    }

    /** Equal keys correspond wherever they lie. The rest are paired in order, as one of them may have changed. */
    private static void inAnyOrder(
            StatePart one, StatePart other, Map<StatePart, StatePart> partners, Visitor visitor) {
        int stride = one.stride();
        int[] left = keys(one, partners);
        int[] right = keys(other, partners);
        Map<Integer, Deque<Integer>> places = new HashMap<>();
        Set<Integer> unmatched = new LinkedHashSet<>();
        for (int j = 0; j < right.length; j += stride) {
            places.computeIfAbsent(right[j], key -> new ArrayDeque<>(1)).add(j);
            unmatched.add(j);
        }
        int[] matches = new int[left.length];
        for (int i = 0; i < left.length; i += stride) {
            Deque<Integer> same = places.get(left[i]);
            matches[i] = same == null || same.isEmpty() ? -1 : same.remove();
            unmatched.remove(matches[i]);
        }
        Iterator<Integer> rest = unmatched.iterator();
        for (int i = 0; i < left.length || rest.hasNext(); i += stride) {
            int j = i < left.length && matches[i] >= 0 ? matches[i] : rest.hasNext() ? rest.next() : -1;
            for (int k = 0; k < stride; k++) {
                visitor.visit(
                        i < left.length ? one.firstElement() + i + k : -1, j >= 0 ? other.firstElement() + j + k : -1);
            }
        }
    }

    private static Alignment inOrder(StatePart one, StatePart other, Map<StatePart, StatePart> partners) {
        int[] left = keys(one, partners);
        int[] right = keys(other, partners);
        int[] anchors = new int[left.length];
        Arrays.fill(anchors, -1);
        int common = Math.min(left.length, right.length);
        int inPlace = 0;
        for (int i = 0; i < common; i++) {
            inPlace += left[i] == right[i] ? 1 : 0;
        }
        // A shift must explain more than it costs, or two changed cells of a grid would be reported as moves.
        if (anchor(left, right, anchors) <= inPlace + (left.length == right.length ? 1 : 0)) {
            Arrays.fill(anchors, -1);
        }
        return new Alignment(one.firstElement(), other.firstElement(), right.length, anchors);
    }

    /** Between two anchors, elements are paired in order as far as both sequences have some. */
    private void forEach(Visitor visitor) {
        int i = 0;
        int j = 0;
        while (i < anchors.length || j < otherLength) {
            int end = i;
            while (end < anchors.length && anchors[end] < 0) {
                end++;
            }
            int otherEnd = end < anchors.length ? anchors[end] : otherLength;
            while (i < end || j < otherEnd) {
                visitor.visit(i < end ? first + i++ : -1, j < otherEnd ? otherFirst + j++ : -1);
            }
            if (end < anchors.length) {
                visitor.visit(first + i++, otherFirst + j++);
            }
        }
    }

    /** Matches equal ends, and between them the longest run of equal keys that is in the same order in both. */
    private static int anchor(int[] left, int[] right, int[] anchors) {
        int from = 0;
        int to = left.length;
        int otherTo = right.length;
        for (; from < to && from < otherTo && left[from] == right[from]; from++) {
            anchors[from] = from;
        }
        while (to > from && otherTo > from && left[to - 1] == right[otherTo - 1]) {
            anchors[--to] = --otherTo;
        }
        Map<Integer, Deque<Integer>> places = new HashMap<>();
        for (int j = from; j < otherTo; j++) {
            places.computeIfAbsent(right[j], key -> new ArrayDeque<>(1)).add(j);
        }
        int[] match = new int[to];
        int[] previous = new int[to];
        int[] ends = new int[to + 1];
        int[] endMatches = new int[to + 1];
        int longest = 0;
        for (int i = from; i < to; i++) {
            Deque<Integer> same = places.get(left[i]);
            if (same != null && !same.isEmpty()) {
                match[i] = same.remove();
                int length = -Arrays.binarySearch(endMatches, 0, longest, match[i]) - 1;
                previous[i] = length == 0 ? -1 : ends[length - 1];
                ends[length] = i;
                endMatches[length] = match[i];
                longest = Math.max(longest, length + 1);
            }
        }
        for (int i = longest == 0 ? -1 : ends[longest - 1]; i >= 0; i = previous[i]) {
            anchors[i] = match[i];
        }
        return from + longest + left.length - to;
    }

    private static int[] keys(StatePart owner, Map<StatePart, StatePart> partners) {
        int[] keys = new int[owner.size() - owner.firstElement()];
        for (int i = 0; i < keys.length; i++) {
            int entry = owner.firstElement() + i;
            StatePart partner = partners.get(owner.part(entry));
            keys[i] = partner == null
                    ? digest(owner, entry, DEPTH)
                    : System.identityHashCode(partner) + System.identityHashCode(partners.get(partner));
        }
        return keys;
    }

    private static int digest(StatePart owner, int entry, int depth) {
        StatePart part = owner.part(entry);
        if (owner.hash(entry) != 0) {
            return Long.hashCode(owner.hash(entry));
        } else if (part == null) {
            return owner.text(entry).hashCode();
        }
        int digest = part.kind().hashCode();
        for (int i = 0; depth > 0 && i < Math.min(part.size(), BREADTH); i++) {
            digest = 1_000_003 * digest + digest(part, i, depth - 1);
        }
        return digest;
    }
}
