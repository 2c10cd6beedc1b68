package io.github.retick.state.internal.capture.load;

import io.github.retick.internal.Text;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.nodes.GraphParser;
import io.github.retick.state.internal.capture.nodes.HashBudget;
import io.github.retick.state.internal.capture.nodes.LoadProblems;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.patch.Migration;
import io.github.retick.state.internal.capture.patch.Patch;
import io.github.retick.state.internal.capture.patch.Projection;
import io.github.retick.state.internal.capture.patch.Resorting;
import io.github.retick.state.internal.capture.save.ConstantWatch;
import io.github.retick.state.internal.capture.save.GraphWriter;
import io.github.retick.state.internal.capture.save.SideSaver;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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
    private final LoadableState state;

    /** The nodes take more memory than the objects, so they are let go before a failure is taken back. */
    private @Nullable NodeGraph wanted;

    /** Null unless the classes have changed. */
    private @Nullable Migration migration;

    /** Each node that replaces an object which may be a part of the world, with that object. */
    private final Map<Node, Object> doubts = new LinkedHashMap<>();

    private @Nullable Node current;

    /** What the loaded world must come to; null where the words cannot say. */
    private @Nullable Long digest;

    /** The writer is that of the format which is to be loaded. */
    public GraphLoader(Restorable world, GraphWriter writer, ConstantWatch constants, LoadableState state) {
        this.world = world;
        this.writer = writer;
        this.constants = constants;
        this.state = state;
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
    public void load(Consumer<@Nullable Object[]> afterwards) {
        try {
            LoadableState before = save("");
            int end = parse(before);
            if (wanted != null) {
                TypeCheck.run(wanted.nodes);
                if (shapes.today
                        && !state.schema().isEmpty()
                        && wanted.defined.stream().anyMatch(writer.patchSince(state.schema())::isReordered)) {
                    wanted.nodes.forEach(node -> node.reordered = true);
                }
                int[] words = wanted.top().words;
                int from = wanted.start();
                int to = wanted.end;
                // What a hint or a constructor has supplied is in no words to compare with.
                digest = migration == null || migration.tellsAll() ? wanted.digestWithoutParts() : null;
                before.guard(world, () -> {
                    Object[] objects = build(before);
                    verify(words, from, to);
                    afterwards.accept(objects);
                    doubts.forEach((node, replaced) -> WorldOwnership.requireNothingLost(node, replaced, shapes.hints));
                });
            }
            state.skip(end - state.position());
        } catch (OutOfMemoryError tooLarge) {
            wanted = null;
            doubts.clear();
            throw LoadProblems.describe(
                    null,
                    new Refusal(
                            "it is too large for a heap of "
                                    + (Runtime.getRuntime().maxMemory() >> 20) + " MiB",
                            tooLarge));
        }
    }

    /** Returns the word after the capture. It leaves nothing wanted if the world needs no load. */
    private int parse(LoadableState before) {
        Patch patch = shapes.today && !state.schema().isEmpty() ? writer.patchSince(state.schema()) : null;
        try {
            wanted = GraphParser.ofBytes(state.words(), state.position(), state.end(), shapes);
            if (patch == null || patch.leavesAlone(wanted)) {
                return wanted.end;
            }
        } catch (IllegalStateException perhapsChanged) {
            if (patch == null) {
                throw perhapsChanged;
            }
        }
        wanted = null;
        NodeGraph old = GraphParser.ofSchema(state.words(), state.position(), state.end(), state.schema());
        if (state.purpose() == LoadableState.Purpose.START
                && Projection.isIn(
                        old, GraphParser.ofSaved(before.words(), 0, before.end(), before.objects()), patch)) {
            return old.end;
        }
        migration = new Migration(old, patch);
        if (state.purpose() == LoadableState.Purpose.SHORTCUT && migration.differsFromPlay()) {
            throw new IllegalStateException(
                    "it has fields that have been added or are made otherwise since, and only playing can give them their values");
        }
        wanted = migration.parse();
        return old.end;
    }

    private LoadableState save(String rulesVersion) {
        return new LoadableState().view(new StateBuffer().save(world, layout, rulesVersion));
    }

    private @Nullable Object[] build(LoadableState before) {
        NodeGraph graph = Objects.requireNonNull(wanted);
        wanted = null;
        GraphBuilder[] running = new GraphBuilder[1];
        try {
            Gaps gaps = new Gaps(
                    migration == null ? Collections.emptyList() : migration.gaps(),
                    graph,
                    shapes.hints,
                    node -> current = node);
            GraphBuilder builder = new GraphBuilder(
                    graph, reuse(graph, gaps, before), HashBudget.forLoad(graph, writer.hashes::reads), state);
            Iterator<List<Migration.Gap>> stages = gaps.stages().iterator();
            running[0] = builder;
            builder.provisional = stages.hasNext();
            Object[] objects = builder.build();
            gaps.refill();
            while (stages.hasNext()) {
                running[0] = null;
                List<Object> records = gaps.supply(stages.next());
                running[0] = builder;
                builder.provisional = stages.hasNext();
                objects = builder.buildWithout(records);
                gaps.refill();
            }
            running[0] = null;
            Long sorted = digest != null && graph.today && !state.schema().isEmpty() ? Resorting.digestOf(graph) : null;
            if (migration != null || sorted != null || state.purpose() == LoadableState.Purpose.EDITED) {
                graph.nodes.forEach(this::requireAllKeys);
            }
            digest = sorted != null ? sorted : digest;
            gaps.move(migration == null ? Collections.emptyList() : migration.moved());
            return objects;
        } catch (RuntimeException | LinkageError | StackOverflowError failure) {
            throw LoadProblems.describe(running[0] == null ? current : running[0].current(), failure);
        } finally {
            current = null;
        }
    }

    private void requireAllKeys(Node node) {
        current = node;
        if ((node.object instanceof Set || node.object instanceof Map)
                && node.shape().tail != null
                && Entries.keys(node.object).size() != node.count) {
            throw new Refusal("some of its keys are equal. One is there twice, or their class has changed");
        }
    }

    private void checkConstants(NodeGraph graph) {
        for (Node node : graph.nodes) {
            if (graph.today && node.shape instanceof NamedShape named) {
                current = node;
                constants.requireAsSaved(
                        Objects.requireNonNull(node.object), named, node.words[node.wordOf(NamedShape.FINGERPRINT)]);
            }
        }
        current = null;
    }

    /** Gives the nodes those objects that need not be made from nothing. Returns the ignored objects that stay in them. */
    private UnwrittenObjects reuse(NodeGraph graph, Gaps gaps, LoadableState before) {
        NodeGraph present = GraphParser.ofSaved(before.words(), 0, before.end(), before.objects());
        boolean equal =
                gaps.isEmpty() && graph.hashes().digest() == present.hashes().digest();
        // A new world that is in the starting state has the constants that it should, and the checksums will tell if
        // not.
        if (!equal || state.purpose() != LoadableState.Purpose.START) {
            checkConstants(graph);
        }
        LambdaSites sites = new LambdaSites(
                shapes.hints.root.getClass(), migration == null ? Collections.emptyMap() : migration.lambdaSites());
        sites.assign(graph);
        sites.assign(present);
        SortedMap<Integer, Object> ignored = new TreeMap<>();
        Pairing pairing = new Pairing(graph, present, new WorldOwnership(shapes, graph, present), equal);
        pairing.run(graph.top(), present.top(), ignored);
        pairing.forEachDoubt(doubts::put);
        if (shapes.today && !state.schema().isEmpty()) {
            Misfits.refuse(graph, writer.patchSince(state.schema()), node -> current = node);
        }
        gaps.supplyKept(this::leadsTo);
        if (!shapes.hints.factories.isEmpty()) {
            new FactoryParts(shapes, constants, sites).run(graph, present, ignored, node -> current = node);
        }
        gaps.supplyNew();
        LambdaSites.lendClasses(present, graph);
        return new UnwrittenObjects(ignored);
    }

    private boolean leadsTo(@Nullable Object value, Object target) {
        return value != null
                && !JdkValues.isValue(value.getClass())
                && new SideSaver(shapes, constants, (object, shape) -> shape)
                        .graphOf(value).nodes.stream().anyMatch(node -> node.object == target);
    }

    /** What a written part makes of its words is its own affair: it may be reading an older version of them. */
    private void verify(int[] words, int from, int to) {
        StateTrace.Difference found;
        try {
            LoadableState loaded = save(state.rulesVersion());
            if (digest == null
                    || IntBuffer.wrap(words, from, to - from).equals(IntBuffer.wrap(loaded.words(), 0, loaded.end()))
                    || TableHeader.at(loaded.objects(), 0).digestWithoutParts(loaded.words(), loaded.end()) == digest) {
                return;
            }
            found = Objects.requireNonNull(StateTrace.of(world, layout, state.rulesVersion())
                    .firstDifference(StatePath.ROOT, Arrays.copyOfRange(words, from, to)));
        } catch (RuntimeException | StackOverflowError failure) {
            throw LoadProblems.describe(null, failure);
        }
        throw LoadProblems.describe(
                null,
                new Refusal(Text.show(found.field()) + " was saved as " + Text.show(found.other())
                        + ", but comes back as " + Text.show(found.traced())
                        + ". The state is damaged or has been edited; or a record's constructor or a standIn has changed what it was given; or a key's"
                        + " hashCode or order depends on a field that is transient or ignored"));
    }
}
