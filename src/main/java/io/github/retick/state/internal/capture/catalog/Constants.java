package io.github.retick.state.internal.capture.catalog;

import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.shapes.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import org.jspecify.annotations.Nullable;

/** Finds the objects that a state names and does not hold. */
public final class Constants {
    private Constants() {}

    /** Names a constant, and whatever it holds as an array, a collection or a map, in an order that every process finds. */
    public static void name(Object constant, Hints hints) {
        List<Object> all = new ArrayList<>();
        List<Object> enums = new ArrayList<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        all.add(constant);
        seen.add(constant);
        for (int next = 0; next < all.size(); next++) {
            for (Object element : elements(all.get(next))) {
                if (element != null && !isValue(element) && seen.add(element)) {
                    all.add(element);
                } else if (element instanceof Enum) {
                    enums.add(element);
                }
            }
        }
        hints.constants(all, enums);
    }

    /** The classes whose static final fields may hold constants of {@code type}: its supertypes and those around them. */
    public static Set<Class<?>> owners(Class<?> type, Class<?> root, boolean today) {
        Set<Class<?>> owners = new LinkedHashSet<>();
        Deque<Class<?>> waiting = new ArrayDeque<>();
        // A build tool may keep a lambda in a static field of its own making, which the JVM does not.
        waiting.addAll(
                today && Lambdas.isDesugared(type) ? ownersOfDesugared(type, root) : Collections.singleton(type));
        while (!waiting.isEmpty()) {
            Class<?> owner = waiting.remove();
            if (!AllowedClasses.isJdk(owner) && owners.add(owner)) {
                if (owner.getSuperclass() != null) {
                    waiting.add(owner.getSuperclass());
                }
                waiting.addAll(Arrays.asList(owner.getInterfaces()));
                Class<?> outer = Lambdas.isLambda(owner) ? Lambdas.host(owner) : owner.getEnclosingClass();
                if (outer != null) {
                    waiting.add(outer);
                }
            }
        }
        return owners;
    }

    /** The static final fields of {@code owner} that can hold an object, by name. */
    public static List<Field> fieldsOf(Class<?> owner) {
        List<Field> fields = new ArrayList<>();
        for (Field field : Fields.declaredBy(owner)) {
            int modifiers = field.getModifiers();
            if (Modifier.isStatic(modifiers)
                    && Modifier.isFinal(modifiers)
                    && !field.getType().isPrimitive()) {
                fields.add(field);
            }
        }
        return fields;
    }

    private static List<Class<?>> ownersOfDesugared(Class<?> lambda, Class<?> root) {
        List<Class<?>> owners = new ArrayList<>(Arrays.asList(lambda.getInterfaces()));
        // If a shrinker has hidden the class in which it stands, that of the root is the best guess.
        owners.add(Lambdas.host(lambda) == lambda ? root : Lambdas.host(lambda));
        return owners;
    }

    private static Collection<?> elements(Object holder) {
        if (holder instanceof Object[] array) {
            return Arrays.asList(array);
        }
        if (holder instanceof Map<?, ?> map) {
            List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
            if (!isOrdered(map, map.keySet())) {
                requireValues(map, map.keySet());
                entries.sort(Comparator.comparing(entry -> sortKey(entry.getKey())));
            }
            List<Object> elements = new ArrayList<>();
            entries.forEach(entry -> Collections.addAll(elements, entry.getKey(), entry.getValue()));
            return elements;
        }
        if (holder instanceof Collection<?> collection) {
            if (!isOrdered(collection, collection)) {
                requireValues(collection, collection);
            }
            return collection;
        }
        return new ArrayList<>();
    }

    private static boolean isOrdered(Object holder, Collection<?> keys) {
        return !(keys instanceof Set)
                || holder instanceof EnumMap
                || (keys.size() < 2 || keys.spliterator().hasCharacteristics(Spliterator.ORDERED));
    }

    private static void requireValues(Object holder, Collection<?> keys) {
        if (!keys.stream().allMatch(key -> key == null || isValue(key))) {
            throw new IllegalArgumentException("constants are known by their order, which in a "
                    + holder.getClass().getName() + " may differ between processes. Pass them as a list.");
        }
    }

    private static String sortKey(@Nullable Object key) {
        return key instanceof Enum<?> constant ? constant.name() : String.valueOf(key);
    }

    private static boolean isValue(Object object) {
        return object instanceof Enum || object instanceof Class || JdkValues.isValue(object.getClass());
    }
}
