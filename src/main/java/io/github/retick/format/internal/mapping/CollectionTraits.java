package io.github.retick.format.internal.mapping;

import io.github.retick.state.internal.capture.jdk.KeptOrder;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** What a collection may have beside its elements, which JSON does not hold. */
final class CollectionTraits {
    static final String COMPARATOR_ADVICE =
            "Store a sorted List, or declare a subclass whose constructor sets the comparator";

    private static final Class<?> STACK =
            Collections.asLifoQueue(new ArrayDeque<>()).getClass();

    private CollectionTraits() {}

    /** Whether a collection is sure to have none but its {@link CollectionKind}. */
    static boolean isUsual(Object value) {
        if (!isOfJavaUtil(value.getClass())) {
            return isKeptOrder(value.getClass());
        }
        return value instanceof List
                || !(CollectionKind.isCustom(CollectionKind.orderOf(value))
                        || value instanceof Hashtable
                        || value instanceof WeakHashMap
                        || value instanceof IdentityHashMap
                        || value.getClass() == STACK);
    }

    /** Whether the class is the JDK's, and holds no more than its elements, unless an instance says otherwise. */
    static boolean isOfJavaUtil(Class<?> type) {
        return type.getName().startsWith("java.util.") && !type.getName().startsWith("java.util.concurrent.");
    }

    /** Whether it is one of the two classes as which a command's hashed collections come back. */
    static boolean isKeptOrder(Class<?> type) {
        return type == KeptOrder.HashedSet.class || type == KeptOrder.HashedMap.class;
    }

    /**
     * Whether it promises no order. The reader of commands makes none of these, but a constructor may, as with
     * {@code Set.copyOf}.
     */
    static boolean isHashed(Object value) {
        Class<?> type = value.getClass();
        return type == HashSet.class
                || type == HashMap.class
                || (!(value instanceof List) && type.getName().startsWith("java.util.ImmutableCollections$"));
    }

    /** Says how the copy would behave differently, apart from its elements, or returns null. */
    static @Nullable String lostBy(Object value, Object copy) {
        String name = value.getClass().getName();
        Comparator<?> order = CollectionKind.orderOf(value);
        Comparator<?> copyOrder = CollectionKind.orderOf(copy);
        // Natural order agrees with equals, so a plain set that keeps the same sequence answers alike.
        boolean mayDrop = !CollectionKind.isCustom(order) && !(CollectionKind.isHeap(value) && copy instanceof Queue);
        if (order != null && (copyOrder == null ? !mayDrop : order.getClass() != copyOrder.getClass())) {
            return order.equals(Comparator.naturalOrder())
                    ? "the order of a " + name + " would be lost. Declare the field with that class"
                    : "the comparator of a " + name + " would be lost. " + COMPARATOR_ADVICE;
        }
        if (capacity(value) != capacity(copy)) {
            return "the capacity of a " + name + " would be lost. Use an ArrayDeque, and keep the bound in a field";
        }
        if (isInAccessOrder(value) && !isInAccessOrder(copy)) {
            return "a map in order of access would come back in order of insertion. Use a plain LinkedHashMap";
        }
        return behavesItsOwnWay(value) && value.getClass() != copy.getClass()
                ? "a " + name + " would come back as a " + copy.getClass().getName()
                        + ", which behaves differently. Use a plain collection, or declare the field with that class"
                : null;
    }

    /**
     * The fields that a collection has beside its elements. In a class that does its own storing, most are the storage, so
     * they count only if the copy has them too, and not if they are arrays or collections.
     */
    static List<Field> ownFields(Class<?> type, Class<?> copyType) {
        List<Field> fields = ClassFields.of(type);
        boolean stores = Modifier.isAbstract(ClassFields.jdkBase(type).getModifiers())
                || ClassFields.jdkBase(type) == Object.class;
        fields.removeIf(field -> ClassFields.isTransient(field)
                || (stores
                        && (type != copyType
                                || !(field.getType().isPrimitive()
                                        || field.getType().isEnum()
                                        || field.getType() == String.class))));
        return fields;
    }

    private static boolean behavesItsOwnWay(Object value) {
        return value instanceof IdentityHashMap || value.getClass() == STACK || overridesItsBase(value.getClass());
    }

    /** No method tells, so an emptied clone is tried. A subclass that changes what its methods do is not asked. */
    @SuppressWarnings("unchecked") // The clone is ours alone.
    static boolean isInAccessOrder(Object value) {
        if (!(value instanceof LinkedHashMap<?, ?> map) || overridesItsBase(value.getClass())) {
            return false;
        }
        Map<Object, Object> probe = (Map<Object, Object>) map.clone();
        probe.clear();
        probe.put(0, 0);
        probe.put(1, 1);
        probe.put(0, 0);
        return probe.keySet().iterator().next().equals(1);
    }

    private static long capacity(Object value) {
        return value instanceof BlockingQueue<?> queue
                ? Math.min((long) queue.remainingCapacity() + queue.size(), Integer.MAX_VALUE)
                : Integer.MAX_VALUE;
    }

    /** Whether it extends one of the JDK's finished collections, and changes what that does, as a cache would. */
    private static boolean overridesItsBase(Class<?> type) {
        Class<?> base = ClassFields.jdkBase(type);
        if (base == type || isKeptOrder(type) || base == Object.class || Modifier.isAbstract(base.getModifiers())) {
            return false;
        }
        Set<String> inherited = new HashSet<>(Collections.singleton("removeEldestEntry"));
        Arrays.stream(base.getMethods()).forEach(method -> inherited.add(method.getName()));
        inherited.remove("toString");
        for (Class<?> owner = type; owner != base; owner = owner.getSuperclass()) {
            if (Arrays.stream(owner.getDeclaredMethods())
                    .anyMatch(method -> !method.isSynthetic() && inherited.contains(method.getName()))) {
                return true;
            }
        }
        return false;
    }
}
