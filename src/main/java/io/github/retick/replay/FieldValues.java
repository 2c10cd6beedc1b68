package io.github.retick.replay;

import io.github.retick.internal.Text;
import io.github.retick.sim.SeededRandom;
import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a game's objects hold, by path, whatever its {@code save} leaves out. It serves only to name a cause, so it passes
 * over what it cannot reach.
 */
final class FieldValues {
    private static final int MAX_DEPTH = 24;
    private static final int MAX_LISTED = 4;

    /** One field or element. */
    static final class Value {
        final String path;
        final @Nullable Object held;

        /** Null if it cannot be set. */
        private final @Nullable Consumer<@Nullable Object> setter;

        /** The value that holds it, or null for the root. */
        private final @Nullable Value owner;

        /** Null for an element. */
        @Nullable
        Field field;

        private final int depth;

        /** Equal texts mean equal values, but for what lies at longer paths. */
        String text = "null";

        /** Where the same object was met first. */
        @Nullable
        Value sameAs;

        /** Of a hashed set or map, its keys in their order. */
        List<String> order = Collections.emptyList();

        private Value(
                String path,
                @Nullable Object held,
                @Nullable Consumer<@Nullable Object> setter,
                @Nullable Value owner) {
            this.path = path;
            this.held = held;
            this.setter = setter;
            this.owner = owner;
            depth = owner == null ? 0 : owner.depth + 1;
        }

        /** The values that lead to it, from below the root down to itself. */
        List<Value> steps() {
            List<Value> steps = new ArrayList<>();
            for (Value step = this; step.owner != null; step = step.owner) {
                steps.add(0, step);
            }
            return steps;
        }

        /** Its field, or that of the array or collection in which it lies. */
        @Nullable
        Field nearestField() {
            return field != null || owner == null ? field : owner.nearestField();
        }

        /** Whether both are hashed, and have the same keys in another order. */
        boolean isReordered(Value other) {
            return !order.equals(other.order) && new HashSet<>(order).equals(new HashSet<>(other.order));
        }

        /** Changes it in the game, but not here. Returns whether it could. */
        boolean set(@Nullable Object content) {
            try {
                Objects.requireNonNull(setter).accept(content);
                return true;
            } catch (RuntimeException cannotBeSet) {
                return false;
            }
        }
    }

    /** Sums up an object of the JDK, whose fields are closed. It is found by name, since TeaVM cannot compile what it calls. */
    public static final class Digest implements ToIntFunction<Object> {
        @SuppressWarnings("UnusedVariable") // It is captured.
        private @Nullable Object held;

        @Override
        public int applyAsInt(Object object) {
            held = object;
            return Snapshot.of(Capture.of(this)).hashCode();
        }
    }

    private final Map<String, Value> values = new LinkedHashMap<>();
    private final IdentityHashMap<Object, Value> seen = new IdentityHashMap<>();
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final Deque<Value> waiting = new ArrayDeque<>();

    /** They wait until all else has a path, as their order may differ from world to world. */
    private final Deque<Value> hashed = new ArrayDeque<>();

    private final int limit;

    /** Takes the {@code limit} values that are nearest to the root. */
    FieldValues(String name, @Nullable Object root, int limit) {
        this.limit = limit;
        add(new Value(name, root, null, null));
        while (!waiting.isEmpty() || !hashed.isEmpty()) {
            Value value = (waiting.isEmpty() ? hashed : waiting).remove();
            try {
                open(value, Objects.requireNonNull(value.held));
            } catch (RuntimeException | LinkageError unreachable) {
                value.text += " that cannot be read";
            }
        }
    }

    /** The game's own classes that were met. */
    Set<Class<?>> classes() {
        return classes;
    }

    Value at(String path) {
        return Objects.requireNonNull(values.get(path));
    }

    int size() {
        return values.size();
    }

    /**
     * Gives the game the value that another world has at a path, if that can be done. In place of an object that is
     * shared there, it takes this world's own. An element of a collection comes with the whole collection.
     */
    void copy(String path, FieldValues other) {
        Value own = values.get(path);
        Value given = other.values.get(path);
        if (own == null || given == null) {
            return;
        }
        if (own.setter == null && own.owner != null) {
            copy(own.owner.path, other);
            return;
        }
        Value source = given.sameAs == null ? given : values.get(given.sameAs.path);
        if (source != null) {
            own.set(source.held);
        }
    }

    /** The paths that both have, and at which they differ in value or in order; nearest first. */
    List<String> differences(FieldValues other) {
        List<String> paths = new ArrayList<>();
        for (Value value : values.values()) {
            Value theirs = other.values.get(value.path);
            if (theirs != null && !(value.text.equals(theirs.text) && value.order.equals(theirs.order))) {
                paths.add(value.path);
            }
        }
        return paths;
    }

    /** The value of a field, or null if that is closed. */
    static @Nullable Object read(Field field, @Nullable Object owner) {
        try {
            field.setAccessible(true);
            return field.get(owner);
        } catch (IllegalAccessException | RuntimeException | LinkageError closed) {
            return null;
        }
    }

    /** Of a class and those above it, but for the JDK's. */
    static List<Field> instanceFields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null && !isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    static boolean isPlain(Object value) {
        return value instanceof Enum
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || (value instanceof Number && isJdk(value.getClass()));
    }

    static boolean isGenerator(@Nullable Object value) {
        return value instanceof Random || value instanceof SeededRandom;
    }

    static String nameOf(Field field) {
        String owner = field.getDeclaringClass().getSimpleName();
        return Text.show(owner.isEmpty() ? field.getName() : owner + "." + field.getName());
    }

    /** The first few paths or names, and the number of the rest. */
    static String list(Collection<String> paths) {
        int more = paths.size() - MAX_LISTED;
        return more <= 0
                ? Text.list(paths)
                : Text.list(new ArrayList<>(paths).subList(0, MAX_LISTED)) + " and " + more + " more";
    }

    /**
     * Makes an object of a class that is known only by name.
     *
     * @throws IllegalStateException if this build has left the class out
     */
    static Object make(String className) {
        try {
            return Class.forName(className).getConstructor().newInstance();
        } catch (ReflectiveOperationException leftOut) {
            throw new IllegalStateException(leftOut);
        }
    }

    @SuppressWarnings("unchecked") // It is a Digest.
    private static int digest(Object held) {
        return ((ToIntFunction<Object>) make(FieldValues.class.getName() + "$Digest")).applyAsInt(held);
    }

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == Object.class.getClassLoader()
                || type.getName().startsWith("java.");
    }

    private static boolean isHashed(Object held) {
        return (held instanceof Set || held instanceof Map)
                && !(held instanceof LinkedHashSet
                        || held instanceof LinkedHashMap
                        || held instanceof SortedSet
                        || held instanceof SortedMap);
    }

    private void add(Value value) {
        Object held = value.held;
        if (values.size() >= limit || values.putIfAbsent(value.path, value) != null || held == null) {
            return;
        }
        if (isPlain(held)) {
            value.text = held instanceof String text ? '"' + text + '"' : held.toString();
            return;
        }
        value.sameAs = seen.putIfAbsent(held, value);
        value.text = value.sameAs == null
                ? "a " + held.getClass().getSimpleName()
                : "the same object as " + value.sameAs.path;
        if (value.sameAs == null && value.depth < MAX_DEPTH && !(held instanceof Capture)) {
            (isHashed(held) ? hashed : waiting).add(value);
        }
    }

    private void open(Value value, Object held) {
        Class<?> type = held.getClass();
        if (held instanceof Object[] array) {
            value.text += " of " + array.length;
            for (int i = 0; i < array.length && values.size() < limit; i++) {
                int index = i;
                add(new Value(value.path + "[" + i + "]", array[i], element -> array[index] = element, value));
            }
        } else if (held instanceof Map<?, ?> map) {
            value.text += " of " + map.size();
            map.forEach((key, element) -> addElement(value, label(key), element));
        } else if (held instanceof Collection<?> elements) {
            value.text += " of " + elements.size();
            int index = 0;
            for (Object element : elements) {
                addElement(value, isHashed(held) ? label(element) : String.valueOf(index++), element);
            }
        } else if (type.isArray() || isJdk(type)) {
            value.text += " that hashes to "
                    + Integer.toHexString(type.isArray() ? Arrays.deepHashCode(new Object[] {held}) : digest(held));
        }
        for (Class<?> owner = type; owner != null && !isJdk(owner) && !owner.isArray(); owner = owner.getSuperclass()) {
            classes.add(owner);
        }
        for (Field field : instanceFields(type)) {
            String path = value.path.isEmpty() ? field.getName() : value.path + "." + field.getName();
            Value inner = new Value(path, read(field, held), content -> write(field, held, content), value);
            inner.field = field;
            add(inner);
        }
    }

    private void addElement(Value container, String label, @Nullable Object element) {
        if (isHashed(Objects.requireNonNull(container.held))) {
            container.order = container.order.isEmpty() ? new ArrayList<>() : container.order;
            container.order.add(label);
        }
        add(new Value(container.path + "[" + label + "]", element, null, container));
    }

    /** A name for a key that is the same in every world: its path, or else its plain fields. */
    private String label(@Nullable Object key) {
        if (key == null || isPlain(key)) {
            return String.valueOf(key);
        }
        Value known = seen.get(key);
        if (known != null) {
            return known.path;
        }
        List<String> label = new ArrayList<>();
        for (Field field : instanceFields(key.getClass())) {
            Object held = read(field, key);
            if (held != null && isPlain(held)) {
                label.add(held.toString());
            }
        }
        return key.getClass().getSimpleName() + "(" + String.join(", ", label) + ")";
    }

    static void write(Field field, @Nullable Object owner, @Nullable Object content) {
        try {
            field.set(owner, content);
        } catch (IllegalAccessException fixed) {
            throw new IllegalStateException(fixed);
        }
    }
}
