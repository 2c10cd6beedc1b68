package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.Buffer;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What reflection says of a class, however it is mapped. It is slow to work out, so {@link Databind#traits} keeps it. */
final class ClassTraits {
    /** How the names of collections start that have no way to be changed. */
    private static final List<String> FROZEN = Arrays.asList(
            "java.util.ImmutableCollections$",
            "java.util.Collections$Unmodifiable",
            "java.util.Collections$Empty",
            "java.util.Collections$Singleton",
            "java.util.Collections$Copies");

    /** Whether it is the JDK's, or stands for a collection that is. */
    final boolean isJdk;

    final boolean hasEquals;
    // To ask an object for an interface that it lacks is slow.
    /** Whether it is a collection or a map. */
    final boolean isCollection;

    final boolean isEntry;
    final boolean isPlainList;
    /** The fields that the game has not said to leave out. */
    final List<Field> stored;

    /** See {@link ClassFields#unseen}. */
    final List<Field> unseen;
    /** See {@link ClassFields#hasLookalikes}. */
    final boolean hasLookalikes;
    /** See {@link SlotTables#lookupOf}. */
    final @Nullable Method lookup;

    private final boolean mutable;

    ClassTraits(Class<?> type) {
        isJdk = ClassUtil.isJDKClass(type) || CollectionTraits.isKeptOrder(type);
        hasEquals = ClassFields.overrides(type, "equals", Object.class);
        isCollection = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        isEntry = Map.Entry.class.isAssignableFrom(type);
        isPlainList = List.class.isAssignableFrom(type) && CollectionTraits.isOfJavaUtil(type);
        List<Field> all = ClassFields.of(type);
        stored = ClassFields.of(type);
        stored.removeIf(field -> ClassFields.isTransient(field) || field.isAnnotationPresent(JsonIgnore.class));
        unseen = ClassFields.unseen(type);
        hasLookalikes = !isJdk && ClassFields.hasLookalikes(type);
        lookup = SlotTables.lookupOf(type);
        // In a class that has an equals, a field that is left out is a cache.
        mutable = (hasEquals ? stored : all).stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers()))
                || isMutableJdk(ClassFields.jdkBase(type));
    }

    /** Whether it is a string, a number or a constant: nothing is inside it, and {@code equals} says all about it. */
    static boolean isAtom(Object value) {
        Class<?> type = value.getClass();
        return type == String.class
                || type == Integer.class
                || value instanceof Enum
                || type == Long.class
                || type == Float.class
                || type == Double.class
                || type == Boolean.class
                || type == Character.class
                || type == Short.class
                || type == Byte.class
                || type == UUID.class
                || type == BigInteger.class
                || type == BigDecimal.class;
    }

    @Nullable
    Field stored(String name) {
        return stored.stream()
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElse(null);
    }

    /** Whether this instance of the class can itself be changed. What it holds is not asked. */
    boolean isMutable(Object value) {
        return value.getClass().isArray() ? Array.getLength(value) > 0 : mutable;
    }

    /** The JDK's fields say little, as its values cache much. Its methods say more. */
    private static boolean isMutableJdk(Class<?> type) {
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return !Modifier.isAbstract(type.getModifiers()) && FROZEN.stream().noneMatch(type.getName()::startsWith);
        }
        return Buffer.class.isAssignableFrom(type)
                || type == AbstractMap.SimpleEntry.class
                || Arrays.stream(type.getMethods())
                        .anyMatch(method -> method.getName().startsWith("set")
                                && method.getReturnType() == void.class
                                && !Modifier.isStatic(method.getModifiers()));
    }
}
