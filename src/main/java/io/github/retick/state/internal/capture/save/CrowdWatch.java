package io.github.retick.state.internal.capture.save;

import io.github.retick.state.internal.capture.nodes.HashBudget;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notices a hash table whose keys collide so much that a load might refuse it as an attack, and then asks as a load would. */
final class CrowdWatch {
    /** A smaller table cannot cost more than its words pay for. */
    static final int LEAST = 1024;

    /** Up to so many comparisons for each key, neither can a larger one. */
    private static final int HARMLESS = 16;

    /** The size at which each large table was last found harmless. It is looked at again when it has grown by an eighth. */
    private IdentityHashMap<Object, Integer> passed = new IdentityHashMap<>();

    private IdentityHashMap<Object, Integer> passing = new IdentityHashMap<>();
    private boolean suspicious;

    void note(Object table, @Nullable Object[] entries, int stride, Shape shape) {
        Shape.Hashing hashing = shape.hashing();
        boolean unusual = shape.repeatsKeys() || shape.hashesValues();
        if (hashing == Shape.Hashing.NONE && !unusual) {
            return;
        }
        int count = entries.length / stride;
        int before = passed.getOrDefault(table, 0);
        boolean grown = count > before + before / 8;
        passing.put(table, grown ? count : before);
        suspicious |= grown && unusual;
        if (grown && !unusual) {
            long[] keys = new long[count];
            Arrays.setAll(keys, i -> HashBudget.key(entries[i * stride], 1, count, hashing));
            suspicious |= HashBudget.collisions(keys, hashing) > (long) HARMLESS * count;
        }
    }

    boolean isSuspicious() {
        return suspicious;
    }

    void judge(NodeGraph graph, List<GraphWriter.Problem> problems) {
        HashBudget budget = HashBudget.forSave(graph);
        for (int i = 0; suspicious && i < graph.nodes.size(); i++) {
            try {
                budget.charge(graph.nodes.get(i));
            } catch (Refusal refusal) {
                problems.add(
                        new GraphWriter.Problem(
                                graph.nodes.get(i),
                                new Refusal(
                                        "so many of its keys have the same hash code that a load would refuse it as an attack. Give them a hashCode that spreads them more")));
                passing.clear();
                return;
            }
        }
    }

    /** Forgets the tables that this save has not had. */
    void end() {
        suspicious = false;
        if (!passed.isEmpty() || !passing.isEmpty()) {
            IdentityHashMap<Object, Integer> spare = passed;
            passed = passing;
            passing = spare;
            passing.clear();
        }
    }
}
