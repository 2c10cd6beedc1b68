package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.databind.introspect.AnnotationMap;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What reflection says of a class's fields, where that differs from what Databind maps. */
final class ClassFields {
    private ClassFields() {}

    /** The fields of an instance, its own class's first. The JDK's are left out, and so are those that a compiler adds. */
    static List<Field> of(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && !ClassUtil.isJDKClass(owner); owner = owner.getSuperclass()) {
            fields.addAll(declaredBy(owner));
        }
        return fields;
    }

    static List<Field> declaredBy(Class<?> owner) {
        List<Field> fields = new ArrayList<>();
        for (Field field : owner.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
                fields.add(field);
            }
        }
        return fields;
    }

    /**
     * The fields that hold state and that Databind passes over unasked: one with the name of a subclass's field, and a
     * transient one of a class that serializes itself.
     */
    static List<Field> unseen(Class<?> type) {
        List<Field> unseen = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Field field : of(type)) {
            boolean shadowed = !names.add(field.getName());
            if ((isTransient(field) ? serializesItself(field.getDeclaringClass()) : shadowed)
                    && !field.isAnnotationPresent(JsonIgnore.class)) {
                unseen.add(field);
            }
        }
        return unseen;
    }

    /** The constants of the class's own type, in it or else in the class around it, where Kotlin keeps a companion. */
    static List<Field> constants(Class<?> type) {
        List<Field> constants = new ArrayList<>(Arrays.asList(type.getDeclaredFields()));
        if (type.getEnclosingClass() != null && constants.stream().noneMatch(field -> field.getType() == type)) {
            constants.addAll(Arrays.asList(type.getEnclosingClass().getDeclaredFields()));
        }
        constants.removeIf(field -> field.getType() != type
                || !Modifier.isStatic(field.getModifiers())
                || !Modifier.isFinal(field.getModifiers()));
        return constants;
    }

    /** Whether the class has several constants that only their identity tells apart. */
    static boolean hasLookalikes(Class<?> type) {
        return of(type).isEmpty()
                && !overrides(type, "equals", Object.class)
                && constants(type).size() > 1;
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean isConstant(Object value) {
        return constants(value.getClass()).stream().anyMatch(field -> get(field, null) == value);
    }

    /** Whether one of these is Jackson's, other than the harmless ones. Those for nullness, say, do not count. */
    static boolean isAnnotated(@Nullable AnnotationMap annotations, Class<?>... harmless) {
        if (annotations != null) {
            for (Annotation annotation : annotations.annotations()) {
                Class<?> kind = annotation.annotationType();
                if (annotation.annotationType().isAnnotationPresent(JacksonAnnotation.class)
                        && !Arrays.asList(harmless).contains(kind)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The class itself, or its nearest superclass that is the JDK's. */
    static Class<?> jdkBase(Class<?> type) {
        Class<?> base = type;
        while (!ClassUtil.isJDKClass(base)) {
            base = base.getSuperclass();
        }
        return base;
    }

    static boolean isTransient(Field field) {
        return Modifier.isTransient(field.getModifiers());
    }

    /** Reads with Databind's rights, as a game on the module path opens its packages only to that. */
    static @Nullable Object get(Field field, @Nullable Object owner) {
        ClassUtil.checkAndFixAccess(field, true);
        try {
            return field.get(owner);
        } catch (IllegalAccessException closed) {
            throw new IllegalArgumentException(closed);
        }
    }

    /** Whether the class has an {@code equals} or a {@code toString} other than {@code Object}'s. */
    static boolean overrides(Class<?> type, String method, Class<?>... parameters) {
        try {
            return type.getMethod(method, parameters).getDeclaringClass() != Object.class;
        } catch (NoSuchMethodException ofAnInterface) {
            return false;
        }
    }

    static boolean serializesItself(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals("writeObject")
                        || method.getName().equals("writeExternal"));
    }
}
