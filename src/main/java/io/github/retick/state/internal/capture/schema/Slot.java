package io.github.retick.state.internal.capture.schema;

import io.github.retick.state.internal.content.TypeLayout;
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
        @Nullable Field field,
        Role role) {
    /** What a slot means to a checksum. */
    public enum Role {
        CONTENT,
        /** A load needs it, but equal worlds may differ in it. */
        ACCIDENT,
        /** See {@link TypeLayout#OWN_HASH}. */
        OWN_HASH
    }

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
        return type.isPrimitive() ? Kind.valueOf(type.getName().toUpperCase(Locale.ROOT)) : null;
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

    /** What stands for it in a {@link TypeLayout}. */
    public byte code() {
        int code = kind == null ? TypeLayout.REFERENCE : words() == 1 ? TypeLayout.WORD : TypeLayout.TWO_WORDS;
        return (byte) (role == Role.OWN_HASH ? TypeLayout.OWN_HASH : isContent() ? code : code + TypeLayout.ACCIDENT);
    }
}
