package io.github.retick.state.internal.content;

import java.nio.IntBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The digest of a whole state: equal for equal worlds, however their words differ. Words that were written by hand count
 * as they are, and each capture among them by its {@link GraphDigest}. One instance serves one thread, and keeps its memory.
 */
public final class StateContent {
    /** Captures that lie deeper within the written parts of others count as words, so that no state can exhaust the stack. */
    private static final int MAX_DEPTH = 16;

    private final int depth;
    private final ContentGraph graph = new ContentGraph(this::digestOfPart);
    private final GraphDigest digest = new GraphDigest(graph);
    private @Nullable StateContent inner;

    public StateContent() {
        this(0);
    }

    private StateContent(int depth) {
        this.depth = depth;
    }

    /** Whether there is a capture among these words whose content counts. If not, the words are all there is to compare. */
    public static boolean hasCapture(int[] words, int length) {
        return nextCapture(words, 0, length) < length;
    }

    /** Whether two states are of equal worlds. */
    public boolean same(int[] one, int length, int[] other, int otherLength) {
        return IntBuffer.wrap(one, 0, length).equals(IntBuffer.wrap(other, 0, otherLength))
                || (hasCapture(one, length) && digest(one, 0, length) == digest(other, 0, otherLength));
    }

    /** Throws {@link IllegalStateException} if the state has more objects than the heap has room to count. */
    public long digest(int[] words, int from, int to) {
        long hash = 1;
        int done = from;
        try {
            for (int at = nextCapture(words, from, to); at < to && depth < MAX_DEPTH; ) {
                // Words that only look like the start of a capture are not read again, so that all this takes linear
                // time.
                if (graph.parse(words, at, to, null)) {
                    hash = Hashes.fold(Hashes.fold(Hashes.fold(hash, at - done), words, done, at), digest.run());
                    done = graph.position;
                }
                at = nextCapture(words, graph.position, to);
            }
        } catch (OutOfMemoryError arrayTooLarge) {
            throw new IllegalStateException(
                    "a state of " + 4L * (to - from) + " bytes is too large for the heap", arrayTooLarge);
        }
        return Hashes.mix(Hashes.fold(Hashes.fold(hash, to - done), words, done, to));
    }

    private long digestOfPart(int[] words, int from, int to) {
        if (inner == null) {
            inner = new StateContent(depth + 1);
        }
        return inner.digest(words, from, to);
    }

    private static int nextCapture(int[] words, int from, int to) {
        int at = from;
        while (at < to && !(words[at] == Marks.NEW && Marks.startsWith(words, at, to, Marks.TOP))) {
            at++;
        }
        return at;
    }
}
