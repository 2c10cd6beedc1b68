package io.github.retick.libgdx;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** A field that libGDX or Ashley keeps to itself, or a static field of the game. */
final class Member {
    final Field field;

    Member(Class<?> owner, String name) {
        try {
            field = owner.getDeclaredField(name);
        } catch (NoSuchFieldException absent) {
            throw unfit(owner, name, absent);
        }
        field.setAccessible(true);
    }

    Member(Field field) {
        this.field = field;
        field.setAccessible(true);
    }

    static Class<?> nested(Class<?> outer, String name) {
        try {
            return Class.forName(outer.getName() + "$" + name, false, outer.getClassLoader());
        } catch (ClassNotFoundException absent) {
            throw unfit(outer, name, absent);
        }
    }

    static IllegalStateException unfit(Class<?> owner, String name, Throwable cause) {
        return new IllegalStateException(
                owner.getName() + " has no " + name
                        + " as retick-libgdx knows it. Use libGDX 1.14.2, and keep its members from a shrinker.",
                cause);
    }

    /** @param owner null for a static field */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"}) // The caller knows the field.
    <V> V get(@Nullable Object owner) {
        try {
            return (V) field.get(owner);
        } catch (IllegalAccessException opened) {
            throw new IllegalStateException(opened);
        }
    }

    void set(@Nullable Object owner, @Nullable Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException opened) {
            throw new IllegalStateException(opened);
        }
    }
}
