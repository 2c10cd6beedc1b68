package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Knows an engine's own hash table, such as libGDX's {@code ObjectSet}. Saved field by field, it keeps each key in its
 * slot, and another process finds the key there only if it has the same hash code.
 */
final class SlotTables {
    private static final int MAX_DEPTH = 16;

    /** A key that notes whether it is hashed. */
    private static final class Spy {
        boolean hashed;

        @Override
        public int hashCode() {
            hashed = true;
            return 0;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Spy;
        }
    }

    private SlotTables() {}

    /** The method by which a class that has an array of objects says whether it holds a key; or null. */
    static @Nullable Method lookupOf(Class<?> type) {
        Method lookup = null;
        if (ClassFields.of(type).stream().anyMatch(field -> Object[].class.isAssignableFrom(field.getType()))) {
            for (Class<?> owner = type; !ClassUtil.isJDKClass(owner); owner = owner.getSuperclass()) {
                for (Method method : owner.getDeclaredMethods()) {
                    if (method.getParameterCount() == 1
                            && method.getParameterTypes()[0] == Object.class
                            && (method.getName().equals("containsKey")
                                    || (lookup == null && method.getName().equals("contains")))) {
                        lookup = method;
                    }
                }
            }
        }
        return lookup;
    }

    /** Says why the object would not find a key of its own in another process, or returns null. */
    static @Nullable String lostBy(Object table, Method lookup, Databind databind) {
        Spy spy = new Spy();
        holds(table, lookup, spy);
        // Nothing can note that its identity is hashed.
        boolean byIdentity = table.getClass().getSimpleName().contains("Identity");
        if (!spy.hashed && !byIdentity) {
            return null;
        }
        for (Field field : databind.traits(table.getClass()).stored) {
            if (ClassFields.get(field, table) instanceof Object[] slots) {
                for (Object key : slots) {
                    if (key != null && (byIdentity || !hashesAlike(key, databind, 0)) && holds(table, lookup, key)) {
                        return "a " + table.getClass().getName() + " is a hash table that is saved slot by slot, and a "
                                + ValueType.classOf(key).getName()
                                + " may belong in another slot in the next process."
                                + " Use an EnumMap or another Map or Set, or map it with a Jackson module";
                    }
                }
            }
        }
        return null;
    }

    private static boolean holds(Object table, Method lookup, Object key) {
        try {
            ClassUtil.checkAndFixAccess(lookup, true);
            return Boolean.TRUE.equals(lookup.invoke(table, key));
        } catch (ReflectiveOperationException notAKey) {
            return false;
        }
    }

    /** Whether nothing that its {@code hashCode} can ask is hashed by identity, as an enum is. */
    private static boolean hashesAlike(@Nullable Object key, Databind databind, int depth) {
        if (key == null || ClassTraits.isAtom(key)) {
            return !(key instanceof Enum);
        }
        if (depth == MAX_DEPTH || !ClassFields.overrides(key.getClass(), "hashCode")) {
            return false;
        }
        if (key instanceof Collection<?> items) {
            return items.stream().allMatch(item -> hashesAlike(item, databind, depth + 1));
        }
        if (key instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .allMatch(entry -> hashesAlike(entry.getKey(), databind, depth + 1)
                            && hashesAlike(entry.getValue(), databind, depth + 1));
        }
        if (key instanceof Optional<?> optional) {
            return hashesAlike(optional.orElse(null), databind, depth + 1);
        }
        return databind.traits(key.getClass()).stored.stream()
                .allMatch(field -> hashesAlike(ClassFields.get(field, key), databind, depth + 1));
    }
}
