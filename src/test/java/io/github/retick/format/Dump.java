package io.github.retick.format;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.stream.Stream;

/** Spells out all that a value holds, by reflection alone, so that two are the same if their texts are. */
final class Dump {
    private Dump() {}

    /** In a state, a hashed collection has no order, and must come back as a hashed one. */
    static String of(Object value, boolean state) {
        if (value == null || value instanceof Enum) {
            return String.valueOf(value);
        }
        if (value.getClass().isArray()) {
            List<String> items = new ArrayList<>();
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(of(Array.get(value, i), state));
            }
            return items.toString();
        }
        if (value instanceof Map<?, ?> map) {
            return items(
                    value,
                    map.entrySet().stream().map(entry -> of(entry.getKey(), state) + "=" + of(entry.getValue(), state)),
                    state);
        }
        if (value instanceof Collection<?> collection) {
            return items(value, collection.stream().map(item -> of(item, state)), state) + fields(value, state);
        }
        String name = value.getClass().getName();
        return name + ":" + (name.startsWith("java.") ? value : fields(value, state));
    }

    private static String items(Object owner, Stream<String> items, boolean state) {
        boolean linked = owner instanceof LinkedHashMap || owner instanceof LinkedHashSet;
        boolean hashed = !linked
                && (owner instanceof HashSet
                        || owner instanceof HashMap
                        || owner instanceof EnumMap
                        || owner.getClass().getName().contains("SetFromMap"));
        Object order = owner instanceof SortedSet<?> set
                ? set.comparator()
                : owner instanceof SortedMap<?, ?> map
                        ? map.comparator()
                        : owner instanceof PriorityQueue<?> queue ? "heap " + queue.comparator() : null;
        if (!state) {
            return (Collections.reverseOrder().equals(order) ? null : order) + "" + items.toList();
        }
        boolean sorted = owner instanceof SortedSet || owner instanceof SortedMap;
        return hashed
                ? "hashed" + items.sorted().toList()
                : (linked ? "linked" : sorted ? "sorted" : "") + order + items.toList();
    }

    private static String fields(Object value, boolean state) {
        StringBuilder text = new StringBuilder();
        for (Class<?> type = value.getClass(); !type.getName().startsWith("java."); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.isSynthetic() || field.getName().equals("serialVersionUID")) {
                    continue;
                }
                try {
                    field.setAccessible(true);
                    Object held = field.get(Modifier.isStatic(field.getModifiers()) ? null : value);
                    // A singleton must be that very object.
                    text.append(
                            Modifier.isStatic(field.getModifiers())
                                    ? held == value
                                    : "(" + field.getName() + " " + of(held, state) + ")");
                } catch (IllegalAccessException closed) {
                    throw new AssertionError(closed);
                }
            }
        }
        return text.toString();
    }
}
