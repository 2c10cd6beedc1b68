package io.github.retick.replay;

import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks, by declared types alone, for a way in which a command could have changed. It serves only a hint. */
final class Mutability {
    private static final int MAX_DEPTH = 4;

    private Mutability() {}

    /** Returns words such as {@code Push.force.x is not final}, or null if nothing was found. */
    static @Nullable String changeableField(Object command) {
        if (command instanceof Undo<?> undo) {
            return changeableField(undo.command());
        }
        if (command instanceof Sequence<?> macro) {
            for (Object child : macro.commands()) {
                String found = changeableField(child);
                if (found != null) {
                    return found;
                }
            }
            return null;
        }
        return search(command.getClass(), command.getClass().getSimpleName(), MAX_DEPTH);
    }

    private static @Nullable String search(@Nullable Class<?> type, String path, int depth) {
        if (type == null || depth == 0) {
            return null;
        }
        if (type.isArray()) {
            return path + " is an array";
        }
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return path + " is a collection";
        }
        if (type.getName().startsWith("java.lang.") || type.getName().startsWith("java.math.")) {
            return null;
        }
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                String name = path + "." + field.getName();
                String found = Modifier.isFinal(field.getModifiers())
                        ? search(field.getType(), name, depth - 1)
                        : name + " is not final";
                if (found != null) {
                    return found;
                }
            }
        }
        return search(type.getSuperclass(), path, depth);
    }
}
