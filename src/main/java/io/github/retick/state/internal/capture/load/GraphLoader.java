package io.github.retick.state.internal.capture.load;

import io.github.retick.internal.Text;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.HashBudget;
import io.github.retick.state.internal.capture.nodes.LoadProblems;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.save.ConstantWatch;
import io.github.retick.state.internal.capture.save.GraphWriter;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads a graph from its words alone. They are parsed and checked before the world is touched. Afterwards the world is
 * saved again, and unless that has the same content, or if anything has thrown, it is restored as it was.
 */
public final class GraphLoader {
    private final Restorable world;
    private final GraphWriter writer;
    private final Shapes shapes;
    private final ConstantWatch constants;
    private final StateLayout layout;
    private @Nullable Node current;

    /** The writer is that of the format which is to be loaded. */
    public GraphLoader(Restorable world, GraphWriter writer, ConstantWatch constants) {
        this.world = world;
        this.writer = writer;
        this.constants = constants;
        shapes = writer.shapes;
        layout = shapes.today ? StateLayout.BACKUP : new StateLayout(2, StateLayout.Check.FALL_BACK);
    }

    /**
     * Finishes a restore in place that has had to discard some objects. Returns all by their numbers.
     *
     * @param start the first word of the capture
     */
    public static @Nullable Object[] replace(List<Object> discarded, LoadableState state, int start) {
        NodeGraph graph = GraphParser.ofSaved(state.words(), start, state.end(), state.objects());
        return new GraphBuilder(graph, graph.unwritten, null, state).buildWithout(discarded);
    }

    /** Gives {@code afterwards} the objects by their numbers. If that throws, the load is taken back too. */
    public void load(LoadableState state, Consumer<@Nullable Object[]> afterwards) {
        try {
            LoadableState before = save("");
            NodeGraph wanted = GraphParser.ofBytes(state.words(), state.position(), state.end(), shapes);
            TypeCheck.run(wanted.nodes);
            int start = wanted.start();
            int end = wanted.end;
            long digest = wanted.digestWithoutParts();
            // The nodes take more memory than the objects, and must be free before a failure is taken back.
            NodeGraph[] held = {wanted};
            wanted = null;
            before.guard(world, () -> {
                Object[] objects = build(held, before, state);
                verify(digest, state, start, end);
                afterwards.accept(objects);
            });
            state.skip(end - start);
        } catch (OutOfMemoryError tooLarge) {
            throw LoadProblems.describe(
                    null,
                    new Refusal(
                            "it is too large for a heap of "
                                    + (Runtime.getRuntime().maxMemory() >> 20) + " MiB",
                            tooLarge));
        }
    }

    private LoadableState save(String rulesVersion) {
        return new LoadableState().view(new StateBuffer().save(world, layout, rulesVersion));
    }

    private @Nullable Object[] build(@Nullable NodeGraph[] held, LoadableState before, LoadableState state) {
        NodeGraph wanted = Objects.requireNonNull(held[0]);
        held[0] = null;
        GraphBuilder builder = null;
        try {
            checkConstants(wanted);
            builder = new GraphBuilder(
                    wanted, reuse(wanted, before), HashBudget.forLoad(wanted, writer.hashes::reads), state);
            return builder.build();
        } catch (RuntimeException | LinkageError | StackOverflowError failure) {
            throw LoadProblems.describe(builder == null ? current : builder.current(), failure);
        } finally {
            current = null;
        }
    }

    private void checkConstants(NodeGraph wanted) {
        for (Node node : wanted.nodes) {
            if (wanted.today && node.shape instanceof NamedShape named) {
                current = node;
                constants.requireAsSaved(
                        Objects.requireNonNull(node.object), named, node.words[node.wordOf(NamedShape.FINGERPRINT)]);
            }
        }
        current = null;
    }

    /** Gives the nodes those objects that need not be made from nothing. Returns the ignored objects that stay in them. */
    private UnwrittenObjects reuse(NodeGraph wanted, LoadableState before) {
        NodeGraph present = GraphParser.ofSaved(before.words(), 0, before.end(), before.objects());
        LambdaSites sites = new LambdaSites(shapes.hints.root.getClass());
        sites.assign(wanted);
        sites.assign(present);
        SortedMap<Integer, Object> ignored = new TreeMap<>();
        boolean equal = wanted.hashes().digest() == present.hashes().digest();
        new Pairing(wanted, present, new WorldOwnership(shapes, wanted, present), equal)
                .run(wanted.top(), present.top(), ignored);
        if (!shapes.hints.factories.isEmpty()) {
            new FactoryParts(shapes, constants, sites).run(wanted, present, ignored, node -> current = node);
        }
        LambdaSites.lendClasses(present, wanted);
        return new UnwrittenObjects(ignored);
    }

    /** What a written part makes of its words is its own affair: it may be reading an older version of them. */
    private void verify(long digest, LoadableState state, int start, int end) {
        StateTrace.Difference found;
        try {
            LoadableState loaded = save(state.rulesVersion());
            if (TableHeader.at(loaded.objects(), 0).digestWithoutParts(loaded.words(), loaded.end()) == digest) {
                return;
            }
            found = Objects.requireNonNull(StateTrace.of(world, layout, state.rulesVersion())
                    .firstDifference(StatePath.ROOT, Arrays.copyOfRange(state.words(), start, end)));
        } catch (RuntimeException | StackOverflowError failure) {
            throw LoadProblems.describe(null, failure);
        }
        throw LoadProblems.describe(
                null,
                new Refusal(Text.show(found.field()) + " was saved as " + Text.show(found.other())
                        + ", but comes back as " + Text.show(found.traced())
                        + ". The state is damaged; or a record's constructor or a standIn has changed what it was given; or a key's"
                        + " hashCode or order depends on a field that is transient or ignored"));
    }
}
