package io.github.retick.state.internal.capture.schema;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.types.TypeSchema;
import io.github.retick.state.internal.types.TypeSchema.Role;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import org.jspecify.annotations.Nullable;

/**
 * One value at the head of an object's words: a field, or a setting of a collection.
 *
 * @param label what it adds to a path
 * @param kind null for a reference
 * @param fixed whether it cannot change once the object exists
 */
public record Slot(
        String label,
        Class<?> type,
        @Nullable Kind kind,
        boolean fixed,
        @Nullable Field field,
        Role role) {

    public static Slot of(String label, Class<?> type, boolean fixed) {
        return new Slot(label, type, kindOf(type), fixed, null, Role.CONTENT);
    }

    public static Slot of(String label, Field field) {
        return new Slot(
                label,
                field.getType(),
                kindOf(field.getType()),
                Modifier.isFinal(field.getModifiers()),
                field,
                Role.CONTENT);
    }

    public static @Nullable Kind kindOf(Class<?> type) {
        return type.isPrimitive() ? Kind.named(type.getName()) : null;
    }

    public Slot as(Role other) {
        return new Slot(label, type, kind, fixed, field, other);
    }

    public Slot accidental() {
        return as(Role.ACCIDENT);
    }

    public boolean isContent() {
        return role == Role.CONTENT;
    }

    public int words() {
        return kind == null ? 1 : (int) kind.words(1);
    }

    public TypeSchema.Member member(String making) {
        String declared = field != null && field.getGenericType() instanceof ParameterizedType generic
                ? generic.toString()
                : type.getTypeName();
        return new TypeSchema.Member(label.startsWith(".") ? label.substring(1) : label, declared, role, making);
    }
}
