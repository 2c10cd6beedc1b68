package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.classfile.FieldOrigins;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.save.ConstantWatch;
import io.github.retick.state.internal.capture.save.SideSaver;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the new objects that have a factory, and keeps the parts that it has built for them, with their ignored fields.
 * What it has only referred to is told by making a second object: that refers to it too.
 */
final class FactoryParts implements Pairing.Ownership {
    private final Shapes shapes;
    private final LambdaSites sites;
    private final SideSaver saver;

    /** The objects of the world, and those that have been kept from earlier products. They are no product's to give. */
    private final Set<Object> taken = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Map<Shape, Set<Object>> inSecondProduct = new HashMap<>();
    private final Map<Field, Boolean> holdsNew = new HashMap<>();
    private @Nullable PlainShape current;

    FactoryParts(Shapes shapes, ConstantWatch constants, LambdaSites sites) {
        this.shapes = shapes;
        this.sites = sites;
        saver = new SideSaver(shapes, constants, (object, shape) -> taken.contains(object) ? null : shape);
    }

    /** Tells {@code onNode} of each node before its factory runs. */
    void run(NodeGraph wanted, NodeGraph world, Map<Integer, Object> ignored, Consumer<Node> onNode) {
        world.nodes.stream().filter(node -> !node.isLeaf()).forEach(node -> taken.add(node.object));
        for (Node node : wanted.nodes) {
            if (node.object == null
                    && node.shape instanceof PlainShape shape
                    && shapes.hints.factories.containsKey(shape.type)) {
                onNode.accept(node);
                current = shape;
                Object product = shape.maker.make();
                NodeGraph made = shape.hasReferences() ? saver.graphOf(product) : null;
                if (made != null && made.nodes.size() > 2 && made.nodes.get(1).shape == shape) {
                    sites.assign(made);
                    new Pairing(wanted, made, this, false)
                            .run(node, made.nodes.get(1), ignored)
                            .forEach(taken::add);
                }
                node.object = product;
            }
        }
    }

    @Override
    public boolean isPart(Slot slot, Node wanted, Node present) {
        Field field = slot.field();
        boolean surelyNew = field != null && holdsNew.computeIfAbsent(field, FieldOrigins::holdsNew);
        return !wanted.shape().mayCacheHash() && (surelyNew || isElement(wanted, present));
    }

    @Override
    public boolean isElement(Node wanted, Node present) {
        return !wanted.shape().isMutable()
                || !inSecondProduct
                        .computeIfAbsent(Objects.requireNonNull(current), unused -> secondProduct())
                        .contains(present.object);
    }

    @Override
    public boolean isSameEntity(Node wanted, Node present, Predicate<Node> isOwn) {
        return false;
    }

    @Override
    public boolean mayKeep(Object leftOut) {
        return !taken.contains(leftOut);
    }

    private Set<Object> secondProduct() {
        Set<Object> objects = Collections.newSetFromMap(new IdentityHashMap<>());
        saver.graphOf(Objects.requireNonNull(current).maker.make()).nodes.forEach(node -> objects.add(node.object));
        return objects;
    }
}
