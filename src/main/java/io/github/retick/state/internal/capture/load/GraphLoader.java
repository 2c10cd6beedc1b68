package io.github.retick.state.internal.capture.load;

import io.github.retick.internal.Text;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.LoadProblems;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.order.KeyHashes;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.capture.shapes.WrittenShape;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads a graph from its words alone. They are parsed and checked before the world is touched. Afterwards the world is
 * saved again, and unless that gives the same words, or if anything has thrown, it is restored as it was.
 */
public final class GraphLoader {
    private final Restorable graph;
    private final Shapes shapes;
    private final KeyHashes hashes;

    public GraphLoader(Restorable graph, Shapes shapes, KeyHashes hashes) {
        this.graph = graph;
        this.shapes = shapes;
        this.hashes = hashes;
    }

    /** @param afterwards is given the objects by their numbers, and may still refuse */
    public void load(LoadableState state, Consumer<@Nullable Object[]> afterwards) {
        LoadableState before = new LoadableState().view(save(""));
        int start = state.position();
        GraphParser parser = GraphParser.ofBytes(state.words(), start, state.end(), shapes);
        List<Node> wanted = parser.parse();
        TypeCheck.run(wanted);
        int length = parser.position() - start;
        List<Node> present = GraphParser.ofSaved(before.words(), 0, before.end(), before.objects())
                .parse();
        UnwrittenObjects ignored = Reuse.pair(
                wanted.get(0),
                present.get(0),
                TableHeader.at(before.objects(), 0).asides());
        GraphBuilder builder =
                new GraphBuilder(wanted, ignored, new HashBudget(hashes, wanted.size(), length), state.rulesVersion());
        before.guard(graph, () -> {
            Object[] objects;
            try {
                objects = builder.build();
            } catch (RuntimeException | LinkageError | StackOverflowError failure) {
                throw LoadProblems.describe(builder.current(), failure);
            }
            verify(wanted, Arrays.copyOfRange(state.words(), start, start + length), state.rulesVersion());
            afterwards.accept(objects);
        });
        state.skip(length);
    }

    private StateBuffer save(String rulesVersion) {
        return new StateBuffer().save(graph, StateLayout.BACKUP, rulesVersion);
    }

    private void verify(List<Node> wanted, int[] words, String rulesVersion) {
        StateBuffer loaded;
        try {
            loaded = save(rulesVersion);
        } catch (RuntimeException | StackOverflowError failure) {
            throw LoadProblems.describe(null, failure);
        }
        int at = 0;
        while (at < words.length && 4 * at < loaded.size() && words[at] == loaded.words()[at]) {
            at++;
        }
        int word = wanted.get(0).typeAt + at;
        // What a written part makes of its words is its own affair: it may be reading an older version of them.
        if (at == words.length
                || wanted.stream().anyMatch(n -> n.shape instanceof WrittenShape && word >= n.start && word < n.end)) {
            return;
        }
        StateTrace.Difference found = Objects.requireNonNull(
                StateTrace.of(graph, StateLayout.BACKUP, rulesVersion).firstDifference(StatePath.ROOT, words));
        throw LoadProblems.describe(
                null,
                new Refusal(Text.show(found.field()) + " was saved as " + Text.show(found.other())
                        + ", but comes back as "
                        + Text.show(found.traced())
                        + ". The state is damaged; or a record's constructor or a standIn has changed what it was given; or a key's"
                        + " hashCode or order depends on a field that is transient or ignored"));
    }
}
