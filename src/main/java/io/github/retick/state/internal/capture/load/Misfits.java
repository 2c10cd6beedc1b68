package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.classfile.FieldOrigins;
import io.github.retick.state.internal.capture.classfile.Making;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.patch.Patch;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the code does not show how a field is made, compares the saved array or collection with the world's own. A
 * difference is mostly state, so only one that a patch explains is refused.
 */
final class Misfits {
    /** The old and the new size of each enum of the state that has changed in that. */
    private final Set<List<Integer>> resized = new HashSet<>();

    private final Class<?> root;

    private Misfits(NodeGraph graph, Patch patch) {
        root = patch.shapes.hints.root.getClass();
        for (Shape shape : graph.defined) {
            patch.oldVersionsOf(shape)
                    .map(old -> Arrays.asList(Making.count(old), shape.type.getEnumConstants().length))
                    .filter(sizes -> !sizes.get(0).equals(sizes.get(1)))
                    .forEach(resized::add);
        }
    }

    /** Looks at the nodes that have been given an object of the world. */
    static void refuse(NodeGraph graph, Patch patch, Consumer<Node> onNode) {
        Misfits misfits = new Misfits(graph, patch);
        if (misfits.resized.isEmpty() && (AllowedClasses.isJdk(misfits.root) || ClassFile.of(misfits.root) != null)) {
            return;
        }
        for (Node node : graph.nodes) {
            onNode.accept(node);
            for (int i = 0; node.object != null && node.shape instanceof PlainShape && i < node.children.length; i++) {
                misfits.check(node, i);
            }
        }
    }

    private void check(Node owner, int slot) {
        Node saved = owner.children[slot];
        if (saved == null || saved.isLeaf() || saved.shape().tail == null || saved.unsaved != null) {
            return;
        }
        Field field = owner.shape().fields.field(slot);
        Object own = Fields.read(field, owner.object);
        boolean unsorted = isSorted(own == null ? Object.class : own.getClass())
                && !isSorted(saved.shape().type)
                && ClassFile.of(field.getDeclaringClass()) == null;
        if ((unsorted || isResized(saved, own)) && FieldOrigins.isSetOnce(field, root)) {
            String start = "(" + field.getDeclaringClass().getSimpleName() + ".class, ";
            throw new Refusal("its field " + field.getName()
                    + (unsorted
                            ? " was saved unsorted, and is now sorted"
                            : " was saved with the old length of an enum, and now has the new")
                    + ". Give it a new name, and add renamed" + start + "\"" + field.getName()
                    + "\", \"newName\") and converted" + start
                    + "\"newName\", " + field.getType().getSimpleName() + ".class, old -> ...)");
        }
    }

    private boolean isResized(@Nullable Node saved, @Nullable Object own) {
        if (saved == null || own == null || !own.getClass().isArray() || saved.shape().type != own.getClass()) {
            return false;
        }
        return resized.contains(Arrays.asList(saved.count, Array.getLength(own)))
                || (own.getClass().getComponentType().isArray()
                        && saved.count > 0
                        && Array.getLength(own) > 0
                        && isResized(saved.children[0], Array.get(own, 0)));
    }

    private static boolean isSorted(Class<?> type) {
        return Stream.of(SortedMap.class, SortedSet.class, PriorityQueue.class)
                .anyMatch(sorted -> sorted.isAssignableFrom(type));
    }
}
