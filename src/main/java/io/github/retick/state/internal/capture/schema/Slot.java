package io.github.retick.state.internal.capture.schema;

import io.github.retick.state.internal.words.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Locale;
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
        @Nullable Field field) {
    public static Slot of(String label, Class<?> type, boolean fixed) {
        return new Slot(label, type, kindOf(type), fixed, null);
    }

    public static Slot of(String label, Field field) {
        return new Slot(label, field.getType(), kindOf(field.getType()), Modifier.isFinal(field.getModifiers()), field);
    }

    public static @Nullable Kind kindOf(Class<?> type) {
        return type.isPrimitive() ? Kind.valueOf(type.getName().toUpperCase(Locale.ROOT)) : null;
    }

    public int words() {
        return kind == null ? 1 : (int) kind.words(1);
    }
}
