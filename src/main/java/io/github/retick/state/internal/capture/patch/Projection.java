package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.nodes.StoredShape;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.content.StateContent;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Writes a capture as the types of an older schema, so that its checksum is the one that the older classes would have
 * given. New fields are left out. A type that has lost a field is marked, so that no checksum can match by luck.
 */
public final class Projection extends Transcoder {
    private final Patch patch;

    /** Whether a field that may have been renamed is written too, as what it would then be. */
    private final boolean guesses;

    /** Whether a value has been left out that today's classes may still have. */
    private boolean unsure;

    private Projection(NodeGraph graph, Patch patch, boolean guesses) {
        super(graph);
        this.patch = patch;
        this.guesses = guesses;
        for (Node node : graph.nodes) {
            TypeMatch match = node.shape instanceof StoredShape ? null : patch.changedOriginal(node.shape());
            for (int slot = 0; match != null && slot < match.remakings.length; slot++) {
                Remaking made = match.remakings[slot];
                if (made != null) {
                    made.planBack(node.children[slot], patch, rewrites);
                }
            }
        }
        writeWaiting();
    }

    /** The graph is today's. */
    public static int[] of(NodeGraph graph, Patch patch) {
        return new Projection(graph, patch, false).words();
    }

    /** Whether today's world is known to have all of an old state, but for the fields that have been removed. */
    public static boolean isIn(NodeGraph old, NodeGraph present, Patch patch) {
        Projection projection = new Projection(old, patch, true);
        int[] stored = projection.words();
        int[] today = projection.unsure ? null : new Projection(present, patch, true).words();
        return today != null && new StateContent().same(stored, stored.length, today, today.length);
    }

    @Override
    public void write(Node node) {
        Shape shape = node.shape();
        boolean stored = shape instanceof StoredShape;
        TypeMatch match = stored ? patch.match(shape.schema()) : patch.changedOriginal(shape);
        boolean changed = match != null && match.shape != null && !match.isSame();
        TypeSchema type = match != null && changed ? match.old : shape.schema();
        putType(shape, () -> match != null && changed && match.isLost() ? marked(type) : type.definition(true));
        if (shape instanceof NamedShape named) {
            StateSchema.Constant old = patch.original(
                    named.describe(Objects.requireNonNull(node.object), Packing.pair(node.words, node.wordOf(1))));
            put(old.word());
            put(Kind.LONG, old.hash());
            put(0);
        } else if (isClass(node) && !stored) {
            putClass(node, this::oldName);
        } else {
            for (int j = 0; j < type.members().size(); j++) {
                Kind kind = type.members().get(j).kind();
                int slot = match == null || !changed ? j : isKept(match, j) ? match.targets[j] : guess(node, match, j);
                putSlot(node, stored && slot >= 0 ? j : slot, kind);
            }
            putElements(node);
        }
    }

    /** Today's slot for an old one that is not known to be kept; or -1. */
    private int guess(Node node, TypeMatch match, int member) {
        if (!guesses || match.old.members().get(member).role() != TypeSchema.Role.CONTENT) {
            return -1;
        }
        boolean dropped = match.isDropped(member);
        boolean ambiguous = dropped && IntStream.range(0, match.sources.length).anyMatch(match::needsDefault);
        int slot = ambiguous ? match.likelyTarget(member) : -1;
        unsure |= !dropped
                || (ambiguous && slot < 0)
                || (node.shape instanceof StoredShape && patch.whereMoved(match, node, member) != null);
        return slot;
    }

    private static boolean isKept(TypeMatch match, int member) {
        int slot = match.targets[member];
        if (slot < 0 || match.hints[slot] != null) {
            return false;
        }
        Kind was = match.old.members().get(member).kind();
        Kind now = Objects.requireNonNull(match.shape).head.get(slot).kind();
        return was == null ? now == null : now != null && TypeMatch.widens(was, now);
    }

    private static int[] marked(TypeSchema type) {
        return new TypeSchema(
                        type.name(),
                        type.signature(),
                        type.form(),
                        "lost " + type.content(),
                        type.traits(),
                        type.elements(),
                        type.members(),
                        type.origin())
                .definition(true);
    }

    private String oldName(String today) {
        return patch.shapes.hints.patches.classes().keySet().stream()
                .filter(old -> !patch.schema.named(old).isEmpty()
                        && patch.names.renamed(old).equals(today))
                .findFirst()
                .orElse(today);
    }
}
