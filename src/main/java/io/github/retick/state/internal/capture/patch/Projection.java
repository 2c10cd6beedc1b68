package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.nodes.StoredShape;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.Objects;

/**
 * Writes a capture as the types of an older schema, so that its checksum is the one that the older classes would have
 * given. New fields are left out. A type that has lost a field is marked, so that no checksum can match by luck.
 */
public final class Projection extends Transcoder {
    private final Patch patch;

    private Projection(NodeGraph graph, Patch patch) {
        super(graph);
        this.patch = patch;
    }

    /** The graph is today's; or an old one, of which it then keeps what today's can have too. */
    public static int[] of(NodeGraph graph, Patch patch) {
        Projection projection = new Projection(graph, patch);
        projection.writeWaiting();
        return projection.words();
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
                int slot = match == null || !changed ? j : !isKept(match, j) ? -1 : stored ? j : match.targets[j];
                putSlot(node, slot, kind);
            }
            putElements(node);
        }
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
