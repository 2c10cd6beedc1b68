package io.github.retick.libgdx;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the objects of libGDX that a game holds in plain fields, such as its stages and its asset managers. */
final class NearObjects {
    /** How many fields may lie between a start and such an object. */
    private static final int MAX_DEPTH = 3;

    private final Predicate<Class<?>> isOfGame;
    private final Map<Class<?>, List<Member>> fields = new HashMap<>();

    NearObjects(Predicate<Class<?>> isOfGame) {
        this.isOfGame = isOfGame;
    }

    /** The starts, and all that they lead to through the game's own classes, in an order that is the same each time. */
    List<Object> around(List<@Nullable Object> starts) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Object> found = new ArrayList<>();
        List<@Nullable Object> level = starts;
        for (int depth = 0; depth <= MAX_DEPTH; depth++) {
            List<@Nullable Object> next = new ArrayList<>();
            for (Object object : level) {
                if (object != null && seen.add(object)) {
                    found.add(object);
                    fields.computeIfAbsent(object.getClass(), this::fieldsOf)
                            .forEach(field -> next.add(field.get(object)));
                }
            }
            level = next;
        }
        return found;
    }

    private List<Member> fieldsOf(Class<?> owner) {
        List<Member> members = new ArrayList<>();
        for (Class<?> type = owner; isOfGame.test(type); type = type.getSuperclass()) {
            try {
                for (Field field : type.getDeclaredFields()) {
                    if (!Modifier.isStatic(field.getModifiers())
                            && !field.getType().isPrimitive()) {
                        members.add(new Member(field));
                    }
                }
            } catch (RuntimeException | LinkageError closed) {
                // The capture reports such a class.
            }
        }
        return members;
    }
}
