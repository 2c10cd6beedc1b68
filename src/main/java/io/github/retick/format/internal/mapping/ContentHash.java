package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.command.Subscription;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.StateLayout;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Sums up what an object holds, so that a document gives the same hash after the game has saved and loaded it in its own way. The hash does
 * not depend on the order of a set or a map, the class of a collection, whether equal objects are shared, listeners, or fields that are
 * zero or null. Files hold it, so it must never change.
 *
 * <p>Each object starts with a hash of its own values, and in each round takes in those of the objects that it holds. That needs no order
 * among them, and ends on cycles. The result is the root's hash and the sum of all the different ones, so a change counts however deep it lies.
 */
public final class ContentHash {
    private static final int ROUNDS = 12;
    private static final long UNORDERED = 0;

    /** An object's own values, and what it holds, each under the hash of a field's name or of an index. */
    private static final class Node {
        long own;
        long hash;
        long next;
        final List<Edge> edges = new ArrayList<>(0);
    }

    private record Edge(long label, Node to) {}

    private final IdentityHashMap<Object, Node> met = new IdentityHashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final Deque<Object> waiting = new ArrayDeque<>();
    private final Map<Class<?>, List<Field>> fields = new HashMap<>();

    private ContentHash() {}

    /** Throws a {@link RuntimeException} that names the cause if some of the content cannot be seen. */
    public static int of(Object root) {
        if (isLeftOut(root)) {
            throw new IllegalStateException("a " + root.getClass().getName() + " has no content");
        }
        ContentHash content = new ContentHash();
        Node top = content.newNode();
        content.add(top, 1, root);
        for (Object object; (object = content.waiting.poll()) != null; ) {
            content.open(object, Objects.requireNonNull(content.met.get(object)));
        }
        content.refine();
        long sum = content.nodes.stream()
                .mapToLong(node -> node.hash)
                .sorted()
                .distinct()
                .sum();
        return Long.hashCode(mix(top.hash, sum));
    }

    private void refine() {
        for (int round = 0; round < ROUNDS; round++) {
            for (Node node : nodes) {
                node.next = node.own;
                for (Edge edge : node.edges) {
                    node.next += mix(edge.label, edge.to.hash);
                }
            }
            nodes.forEach(node -> node.hash = node.next);
        }
    }

    private void open(Object object, Node node) {
        if (object instanceof Restorable own) {
            node.own = mix(
                    1,
                    new StateBuffer()
                            .save(own, StateLayout.TODAY.with(StateLayout.Check.NONE))
                            .checksum());
        } else if (object instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                Node entry = newNode();
                add(entry, 1, key);
                add(entry, 2, value);
                node.edges.add(new Edge(UNORDERED, entry));
            });
        } else if (object instanceof Set || object instanceof PriorityQueue) {
            ((Collection<?>) object).forEach(item -> add(node, UNORDERED, item));
        } else if (object instanceof Collection<?> items) {
            addInOrder(node, items.toArray());
        } else if (object.getClass().isArray()) {
            addInOrder(node, object);
        } else if (object instanceof Optional<?> optional) {
            add(node, 1, optional.orElse(null));
        } else if (object instanceof AtomicReference<?> reference) {
            add(node, 1, reference.get());
        } else if (ClassUtil.isJDKClass(object.getClass())) {
            throw unseen(object.getClass());
        } else {
            node.own = hashOf(object.getClass().getSimpleName());
            for (Field field : fields.computeIfAbsent(object.getClass(), ContentHash::fieldsOf)) {
                Object value = ClassFields.get(field, object);
                if (value != null
                        && !(field.getType().isPrimitive() && value.equals(ClassUtil.defaultValue(field.getType())))) {
                    add(node, hashOf(field.getName()), value);
                }
            }
        }
    }

    private void addInOrder(Node node, Object array) {
        long index = 0;
        for (int i = 0, length = Array.getLength(array); i < length; i++) {
            Object item = Array.get(array, i);
            if (item == null || !isLeftOut(item)) {
                add(node, ++index, item);
            }
        }
    }

    private void add(Node node, long label, @Nullable Object value) {
        if (value == null) {
            node.own += mix(label, 0);
        } else if (value instanceof Number number && ClassUtil.primitiveType(value.getClass()) != null) {
            boolean whole = !(value instanceof Float || value instanceof Double);
            node.own += mix(label, 1 + (whole ? number.longValue() : Double.doubleToLongBits(number.doubleValue())));
        } else if (value instanceof Enum<?> constant) {
            node.own += mix(label, hashOf(constant.name()));
        } else if (isToldByItsText(value)) {
            node.own += mix(label, hashOf(value.toString()));
        } else if (!isLeftOut(value)) {
            Node held = met.get(value);
            if (held == null) {
                held = newNode();
                met.put(value, held);
                waiting.add(value);
            }
            node.edges.add(new Edge(label, held));
        }
    }

    private Node newNode() {
        nodes.add(new Node());
        return nodes.get(nodes.size() - 1);
    }

    /** The JDK's values, such as a {@code UUID}, a date or a colour. */
    private static boolean isToldByItsText(Object value) {
        Class<?> type = value.getClass();
        if (value instanceof String || value instanceof Boolean) {
            return true;
        }
        return ClassUtil.isJDKClass(type)
                && !(value instanceof Collection || value instanceof Map || value instanceof Optional || type.isArray())
                && (value instanceof CharSequence
                        || value instanceof Number
                        || value instanceof AtomicBoolean
                        || (ClassFields.overrides(type, "equals", Object.class)
                                && ClassFields.overrides(type, "toString")));
    }

    /** Listeners, locks, and the library's own objects, such as the document's invoker. */
    private static boolean isLeftOut(Object value) {
        Class<?> type = value.getClass();
        return type == Object.class
                || type.isSynthetic()
                || (type.isAnonymousClass() && type.getSuperclass() == Object.class)
                || value instanceof Subscription
                || (type.getName().startsWith("io.github.retick.") && Reachable.isKeeper(type));
    }

    private static List<Field> fieldsOf(Class<?> type) {
        Class<?> base = ClassFields.jdkBase(type);
        if (!ClassFields.declaredBy(base).isEmpty()) {
            throw unseen(base);
        }
        List<Field> kept = ClassFields.of(type);
        kept.removeIf(
                field -> ClassFields.isTransient(field) && !ClassFields.serializesItself(field.getDeclaringClass()));
        if (!kept.stream().allMatch(Reachable::unlock)) {
            throw unseen(type);
        }
        return kept;
    }

    private static IllegalStateException unseen(Class<?> type) {
        return new IllegalStateException("the content of a " + type.getName() + " cannot be seen");
    }

    private static long hashOf(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
        }
        return mix(2, hash);
    }

    /** Every bit of the result depends on every bit of both, so that sums of them do not cancel. */
    private static long mix(long label, long value) {
        long bits = (label + 1) * 0x9E3779B97F4A7C15L + value;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        return bits ^ (bits >>> 31);
    }
}
