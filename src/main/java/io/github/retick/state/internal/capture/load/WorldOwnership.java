package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.classfile.ClassFile;
import io.github.retick.state.internal.capture.classfile.FieldOrigins;
import io.github.retick.state.internal.capture.nodes.LoadProblems;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.ObjectHashes;
import io.github.retick.state.internal.content.TypeLayout;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which of a world's objects a load may overwrite: those that are known to be its alone, and the same entity. */
final class WorldOwnership implements Pairing.Ownership {
    private final Hints hints;
    private final Class<?> root;
    private final ObjectHashes wantedHashes;
    private final ObjectHashes presentHashes;
    private final Map<Field, Boolean> holdsPart = new HashMap<>();
    private final Map<Field, Boolean> holdsNew = new HashMap<>();
    private final Map<Field, Boolean> setOnce = new HashMap<>();

    /** How many objects of each shape there are, in whichever graph has more. */
    private final int[] counts;

    WorldOwnership(Shapes shapes, NodeGraph wanted, NodeGraph present) {
        hints = shapes.hints;
        root = hints.root.getClass();
        wantedHashes = wanted.hashes();
        presentHashes = present.hashes();
        counts = new int[shapes.size()];
        int[] presentCounts = new int[counts.length];
        wanted.nodes.forEach(node -> counts[node.shape().id]++);
        present.nodes.forEach(node -> presentCounts[node.shape().id]++);
        Arrays.setAll(counts, id -> Math.max(counts[id], presentCounts[id]));
    }

    @Override
    public boolean isPart(Slot slot, Node wanted, Node present) {
        Field field = slot.field();
        if (field == null || Modifier.isStatic(field.getModifiers())) {
            // The root, a static field that is state, or what one of the JDK's objects is made from.
            return slot.fixed() && (field != null || wanted.number == 2 || isAlike(wanted, present, false));
        }
        boolean made = holdsNew.computeIfAbsent(field, FieldOrigins::holdsNew);
        return holdsPart.computeIfAbsent(field, key -> FieldOrigins.holdsPart(key, root))
                && (made || !mayBeShared(wanted, field))
                && isAlike(wanted, present, made);
    }

    @Override
    public boolean mayBePart(Slot slot) {
        Field field = slot.field();
        return field != null && slot.isContent() && ClassFile.of(field.getDeclaringClass()) == null;
    }

    /** Refuses a new object that has taken the place of what may be a part, and lacks something that was left out of that. */
    static void requireNothingLost(Node node, Object replaced, Hints hints) {
        Shape shape = node.shape();
        for (Class<?> type = shape.type;
                !type.isArray() && !AllowedClasses.isJdk(type);
                type = Objects.requireNonNull(type.getSuperclass())) {
            for (Field field : type.getDeclaredFields()) {
                boolean leftOut = hints.ignores(shape.type, field)
                        || (Modifier.isTransient(field.getModifiers()) && hints.allowed.isOfGame(type));
                if (leftOut
                        && shape instanceof PlainShape
                        && !Modifier.isStatic(field.getModifiers())
                        && shape.fields.slots.stream().noneMatch(slot -> field.equals(slot.field()))
                        && Fields.read(Fields.open(field), replaced) != null
                        && Fields.read(field, node.object) == null) {
                    throw LoadProblems.describe(
                            node,
                            new Refusal("a new " + shape.simpleName() + " would lack its " + field.getName()
                                    + ", and with no class files a load cannot tell whether it may overwrite the old one. If that belongs to this world alone, add reuse("
                                    + shape.simpleName()
                                    + ".class). Otherwise set the field in a factory or in afterLoad"));
                }
            }
        }
    }

    @Override
    public boolean isElement(Node wanted, Node present) {
        return !mayBeShared(wanted, null) && isAlike(wanted, present, false);
    }

    /**
     * An object that refers back to the world is shared with no other. If it is also the only one of its class, and the game
     * keeps no container of that, as with an
     * engine's system or a screen, it can be no other entity.
     */
    @Override
    public boolean isSameEntity(Node wanted, Node present, Predicate<Node> isOwn) {
        Shape shape = wanted.shape();
        if (hints.reuses(shape.type)) {
            return true;
        }
        boolean only =
                shape instanceof PlainShape && counts[shape.id] == 1 && !FieldOrigins.isOneOfSeveral(shape.type, root);
        return only
                && Arrays.stream(present.children)
                        .anyMatch(child -> child != null && child.shape instanceof PlainShape && isOwn.test(child))
                && isAlike(wanted, present, false);
    }

    @Override
    public boolean mayKeep(Object leftOut) {
        return true;
    }

    private boolean mayBeShared(Node wanted, @Nullable Field field) {
        return wanted.shape().isMutable() && FieldOrigins.mayBeShared(wanted.shape().type, field, root);
    }

    /**
     * Whether it can be the object that was saved. It cannot if it differs in a field that never changes.
     *
     * @param madeForOwner whether it is known not to be shared. Then it may differ in a number, such as a seed or a size,
     *     but still not in a name or a kind, which its ignored fields would go by
     */
    private boolean isAlike(Node wanted, Node present, boolean madeForOwner) {
        Shape shape = wanted.shape();
        if (hints.reuses(shape.type) || !shape.isMutable()) {
            return true;
        } else if (shape.mayCacheHash()) {
            return false;
        }
        for (int i = 0; i < shape.fields.slots.size(); i++) {
            Slot slot = shape.head.get(i);
            boolean differs = slot.kind() != null
                    ? !wanted.hasSameBits(i, present) && (!madeForOwner || shape.has(TypeLayout.IMMUTABLE))
                    : !mayBeSame(wanted.children[i], present.children[i]);
            if (differs
                    && slot.isContent()
                    && (wanted.supplied == null || !wanted.supplied.containsKey(slot.field()))
                    && setOnce.computeIfAbsent(shape.fields.field(i), key -> FieldOrigins.isSetOnce(key, root))) {
                return false;
            }
        }
        return true;
    }

    private boolean mayBeSame(@Nullable Node wanted, @Nullable Node present) {
        return wanted == null
                || present == null
                || !isFixedValue(wanted)
                || wantedHashes.local(wanted.number) == presentHashes.local(present.number);
    }

    /** A leaf, or something immutable that holds only leaves, such as a position. */
    private static boolean isFixedValue(Node node) {
        return node.shape().has(TypeLayout.IMMUTABLE)
                && !node.shape().has(TypeLayout.TRANSPARENT)
                && Arrays.stream(node.children).allMatch(child -> child == null || child.isLeaf());
    }
}
