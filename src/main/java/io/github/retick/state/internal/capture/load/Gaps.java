package io.github.retick.state.internal.capture.load;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.patch.Migration;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.EnumStateShape;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.content.Kind;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Supplies the values of the fields that a patch has added or converted. */
final class Gaps {
    private final List<Migration.Gap> all;
    private final NodeGraph graph;
    private final Hints hints;
    private final Consumer<Node> onNode;
    private final List<Runnable> refills = new ArrayList<>();
    private final Set<Migration.Gap> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Tells {@code onNode} of each node before the game's code runs for it. */
    Gaps(List<Migration.Gap> all, NodeGraph graph, Hints hints, Consumer<Node> onNode) {
        this.all = all;
        this.graph = graph;
        this.hints = hints;
        this.onNode = onNode;
        for (Migration.Gap gap : all) {
            Node node = nodeOf(gap);
            node.supplied = node.supplied != null ? node.supplied : new HashMap<>();
            // A value needs no other object, and a key or a record's constructor may not do without it.
            if (gap.isConversion() && !needsObjects(gap)) {
                convert(gap);
            } else if (gap.kept() < 0) {
                node.supplied.put(gap.field(), Primitives.zero(gap.field().getType()));
            }
        }
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /**
     * Gives its default to each new field of the objects that stay. The root keeps what it has. Any other gets what a new
     * object has, unless that belongs to the new object, as an inner class or a lambda may.
     */
    void supplyKept(BiPredicate<@Nullable Object, Object> leadsTo) {
        Node last = null;
        Object prototype = null;
        for (Migration.Gap gap : all) {
            Node node = nodeOf(gap);
            if (gap.hint() == null && (node.object != null || node.shape instanceof EnumStateShape)) {
                Object kept = node.object != null ? node.object : node.shape().make(new BodyReader(), null);
                boolean own = node.number <= 2 || node.shape instanceof EnumStateShape;
                prototype = own ? kept : node == last ? Objects.requireNonNull(prototype) : construct(node);
                last = node;
                Object value = Fields.read(Fields.open(gap.field()), prototype);
                supply(gap, own || !leadsTo.test(value, prototype) ? value : Fields.read(gap.field(), kept));
                settled.add(gap);
            }
        }
    }

    /** Makes the other objects with new fields by their constructors, unless a factory has. */
    void supplyNew() {
        Node last = null;
        Object prototype = null;
        for (Migration.Gap gap : all) {
            Node node = nodeOf(gap);
            if (gap.hint() == null && !settled.contains(gap)) {
                prototype = node.object != null
                        ? node.object
                        : node == last ? Objects.requireNonNull(prototype) : construct(node);
                last = node;
                node.object = node.shape instanceof PlainShape ? prototype : node.object;
                supply(gap, Fields.read(gap.field(), prototype));
            }
        }
    }

    /** Puts back the new elements of arrays, which filling them has emptied. */
    void refill() {
        refills.forEach(Runnable::run);
    }

    /** Hands over the values of the fields that have moved, in the order of their hints. */
    void move(List<Migration.Moved> moved) {
        List<Migration.Moved> sorted = new ArrayList<>(moved);
        sorted.sort(Comparator.comparingInt(one -> hints.patches.rankOf(one.hint())));
        for (Migration.Moved one : sorted) {
            Node node = graph.nodes.get(one.number() - 1);
            Node extra = one.extra() < 0 ? null : graph.extras.get(one.extra());
            onNode.accept(node);
            one.hint().action().accept(node.number == 1 ? null : node.object, extra == null ? one.old() : extra.object);
        }
    }

    /** The functions that need whole objects, in groups that may read what the groups before have supplied. */
    Collection<List<Migration.Gap>> stages() {
        SortedMap<Integer, List<Migration.Gap>> stages = new TreeMap<>();
        for (Migration.Gap gap : all) {
            if (gap.hint() != null && (!gap.isConversion() || needsObjects(gap))) {
                // An old value may itself have converted fields. It is numbered after its owner, so the last go first.
                stages.computeIfAbsent(
                                gap.isConversion() ? -1 : hints.patches.rankOf(gap.hint()), rank -> new ArrayList<>())
                        .add(gap);
            }
        }
        Collections.reverse(stages.getOrDefault(-1, new ArrayList<>()));
        return stages.values();
    }

    /** Runs the functions of one stage. Returns the records that must be made again. */
    List<Object> supply(List<Migration.Gap> stage) {
        List<Object> records = new ArrayList<>();
        for (Migration.Gap gap : stage) {
            Node node = nodeOf(gap);
            if (gap.isConversion()) {
                convert(gap);
            } else {
                onNode.accept(node);
                supply(gap, Objects.requireNonNull(gap.hint()).function().apply(node.object));
            }
            Object object = Objects.requireNonNull(node.object);
            if (node.shape().isMutable()) {
                Fields.write(
                        gap.field(),
                        object,
                        Objects.requireNonNull(node.supplied).get(gap.field()));
            } else {
                records.add(object);
            }
        }
        return records;
    }

    private Node nodeOf(Migration.Gap gap) {
        return graph.nodes.get(gap.number() - 1);
    }

    private boolean needsObjects(Migration.Gap gap) {
        Node old = gap.extra() < 0 ? null : graph.extras.get(gap.extra());
        return old != null && !old.isLeaf();
    }

    private void convert(Migration.Gap gap) {
        onNode.accept(nodeOf(gap));
        Node extra = gap.extra() < 0 ? null : graph.extras.get(gap.extra());
        Object old = extra == null ? gap.old() : extra.object;
        supply(
                gap,
                old == null && !gap.field().getType().isPrimitive()
                        ? null
                        : Objects.requireNonNull(gap.hint()).function().apply(old));
    }

    private void supply(Migration.Gap gap, @Nullable Object value) {
        Node node = nodeOf(gap);
        if (gap.kept() >= 0) {
            onNode.accept(node);
            adopt(Objects.requireNonNull(node.children[gap.kept()]), value, gap.field());
        } else {
            Objects.requireNonNull(node.supplied).put(Fields.open(gap.field()), fitted(value, gap.field()));
        }
    }

    /** Has saved contents go into the array or the collection that today's code has made. */
    private void adopt(Node node, @Nullable Object made, Field field) {
        boolean array = node.shape().type.isArray();
        if (made == null
                || node.unsaved == null
                || made.getClass() != node.shape().type
                || (array && Array.getLength(made) != node.count)) {
            throw new Refusal("its field " + field.getName()
                    + " is now made in another way, and a new one holds nothing that could take the saved contents. Add converted("
                    + field.getDeclaringClass().getSimpleName() + ".class, \"" + field.getName() + "\", "
                    + field.getType().getSimpleName() + ".class, old -> ...)");
        }
        node.object = made;
        for (int index : node.unsaved) {
            Object element = Array.get(made, index);
            refills.add(() -> Array.set(made, index, element));
        }
        for (int i = 0; array && i < node.children.length; i++) {
            Node row = node.children[i];
            if (row != null && row.unsaved != null && row.object == null) {
                adopt(row, Array.get(made, i), field);
            }
        }
    }

    /** A lambda that does arithmetic seldom gives the very type of the field. */
    private static @Nullable Object fitted(@Nullable Object value, Field field) {
        Kind kind = Slot.kindOf(field.getType());
        Object zero = Primitives.zero(field.getType());
        if (zero == null
                ? value == null || field.getType().isInstance(value)
                : zero.getClass().isInstance(value)) {
            return value;
        } else if (value instanceof Number number && zero instanceof Number && kind != null) {
            Number same = kind == Kind.FLOAT
                    ? (Number) number.floatValue()
                    : kind == Kind.DOUBLE
                            ? (Number) number.doubleValue()
                            : (Number) Primitives.box(kind, number.longValue());
            if (kind == Kind.FLOAT || same.doubleValue() == number.doubleValue()) {
                return same;
            }
        }
        throw new Refusal("the hint for its field " + field.getName() + ", of type "
                + field.getType().getTypeName() + ", gives " + Text.show(value));
    }

    private Object construct(Node node) {
        onNode.accept(node);
        Class<?> type = node.shape().type;
        if (hints.factories.containsKey(type)) {
            return new Maker(type, hints.factories.get(type), Object.class).make();
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
