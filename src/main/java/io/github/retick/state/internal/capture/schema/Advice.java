package io.github.retick.state.internal.capture.schema;

import java.lang.reflect.Field;
import java.util.function.Consumer;

/**
 * A hint that mends a refusal, and discards no state.
 *
 * @param code the call on a builder, without its dot
 * @param effect does to hints what that call would
 */
public record Advice(String code, Consumer<Hints> effect) {
    public static Advice allow(String name) {
        return new Advice("allow(\"" + name + "\")", hints -> hints.allow(name));
    }

    public static Advice ignore(Class<?> type) {
        return new Advice("ignore(" + literal(type) + ")", hints -> hints.ignore(type));
    }

    public static Advice statics(Field field) {
        Class<?> owner = field.getDeclaringClass();
        return new Advice(
                "statics(" + literal(owner) + ", \"" + field.getName() + "\")",
                hints -> hints.statics(owner, field.getName()));
    }

    /** A class literal that needs no import. A local class has only its simple name. */
    public static String literal(Class<?> type) {
        return (type.getCanonicalName() != null ? type.getCanonicalName() : type.getSimpleName()) + ".class";
    }
}
