package io.github.retick.replay;

import io.github.retick.command.internal.Undo;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Looks into the fields of an upload's commands. */
final class CommandContents {
    private static final int COMPARED_VALUES = 1000;

    /** Of each class that has been met, the fields that can hold an object. */
    private final Map<Class<?>, List<Field>> references = new HashMap<>();

    /** Whether two commands are equal, or have the same values although their class does not say so. */
    static boolean areAlike(Object one, Object other) {
        return one.getClass() == other.getClass()
                && (one.equals(other)
                        || (!(one instanceof Enum)
                                && new FieldValues("", one, COMPARED_VALUES)
                                        .differences(new FieldValues("", other, COMPARED_VALUES))
                                        .isEmpty()));
    }

    /** Whether the inverse of an {@code UndoableCommand} can be reached from a command, which could run it unseen. */
    boolean holdsUndo(Object command) {
        if (referencesOf(command.getClass()).isEmpty() && elementsOf(command).isEmpty()) {
            return false;
        }
        IdentityHashMap<Object, Object> seen = new IdentityHashMap<>();
        Deque<Object> waiting = new ArrayDeque<>();
        waiting.add(command);
        while (!waiting.isEmpty()) {
            Object value = waiting.remove();
            if (value instanceof Undo) {
                return true;
            }
            List<@Nullable Object> held = elementsOf(value);
            referencesOf(value.getClass()).forEach(field -> held.add(FieldValues.read(field, value)));
            for (Object inner : held) {
                if (inner != null && !FieldValues.isPlain(inner) && seen.put(inner, inner) == null) {
                    waiting.add(inner);
                }
            }
        }
        return false;
    }

    private List<Field> referencesOf(Class<?> type) {
        return references.computeIfAbsent(type, unknown -> {
            List<Field> fields = FieldValues.instanceFields(unknown);
            fields.removeIf(field -> field.getType().isPrimitive() || field.getType() == String.class);
            return fields;
        });
    }

    /** What an array or one of the JDK's containers holds. */
    private static List<@Nullable Object> elementsOf(Object value) {
        List<@Nullable Object> elements = new ArrayList<>();
        if (value instanceof Object[] array) {
            elements.addAll(Arrays.asList(array));
        } else if (value instanceof Collection<?> collection) {
            elements.addAll(collection);
        } else if (value instanceof Map<?, ?> map) {
            elements.addAll(map.keySet());
            elements.addAll(map.values());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            elements.add(entry.getKey());
            elements.add(entry.getValue());
        } else if (value instanceof Optional<?> optional) {
            elements.add(optional.orElse(null));
        } else if (value instanceof AtomicReference<?> reference) {
            elements.add(reference.get());
        }
        return elements;
    }
}
