package io.github.retick.state.internal.content;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The digest of one capture, with a hash for each of its objects, by which those of two captures can be paired. */
public final class ObjectHashes {
    private final long digest;
    private final int[] levels;
    private final long[] exact;
    private final long[] local;

    /**
     * Hashes a capture that is known to be well formed.
     *
     * @param types the layouts of its types, in the order of their definitions; null to take them from the words
     * @param withParts false to leave out what parts have written themselves
     * @param objects how many it has, if that is known
     */
    public ObjectHashes(
            int[] words, int start, int end, @Nullable List<TypeLayout> types, boolean withParts, int objects) {
        ContentGraph graph = new ContentGraph(withParts ? new StateContent()::digest : (all, from, to) -> 0);
        graph.expect(objects);
        if (!graph.parse(words, start, end, types)) {
            throw new IllegalStateException("the words are no capture");
        }
        GraphDigest run = new GraphDigest(graph);
        digest = run.run();
        levels = run.levels;
        exact = run.hashes.clone();
        for (int number = 1; number <= graph.size; number++) {
            run.hashes[number] = isValue(number) ? exact[number] : 1;
        }
        local = new long[graph.size + 1];
        for (int number = 1; number <= graph.size; number++) {
            local[number] = isValue(number) ? exact[number] : run.body(number);
        }
    }

    public long digest() {
        return digest;
    }

    /** Whether its hash is that of all that it holds, and of nothing else. */
    public boolean isValue(int number) {
        return levels[number] == GraphDigest.VALUE;
    }

    /** In two captures of one digest, objects that correspond have the same. */
    public long exact(int number) {
        return exact[number];
    }

    /** A hash of its own values, which no change elsewhere in the world disturbs. */
    public long local(int number) {
        return local[number];
    }
}
