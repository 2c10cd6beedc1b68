package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.command.ICommand;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds every object that another leads to, mapped or not. It changes nothing and throws nothing: what it cannot see
 * into, it passes over. May be shared by any threads.
 */
final class Reachable {
    /** The packages whose objects keep commands, or old states, and are no part of a world that refers to them. */
    private static final Pattern KEEPERS =
            Pattern.compile("io\\.github\\.retick\\.(undo|replay|format|net|playtest|state)\\..*");

    private final Map<Class<?>, List<Field>> references = new ConcurrentHashMap<>();

    /** Maps each object to its holder: the root, or else the command through which alone the root leads to it. */
    @SuppressWarnings("ReferenceEquality")
    IdentityHashMap<Object, Object> from(Object root, boolean throughTransients) {
        IdentityHashMap<Object, Object> holders = new IdentityHashMap<>();
        Deque<Object> commands = new ArrayDeque<>();
        Deque<Object> waiting = new ArrayDeque<>();
        holders.put(root, root);
        for (Object next = root; next != null; next = commands.poll()) {
            Object holder = next;
            boolean hasCommands = holder == root || holder instanceof Sequence || holder instanceof Undo;
            Consumer<@Nullable Object> found = part -> {
                if (part != null && !ClassTraits.isAtom(part) && holders.putIfAbsent(part, holder) == null) {
                    (hasCommands && part instanceof ICommand ? commands : waiting).add(part);
                }
            };
            for (Object object = holder; object != null; object = waiting.poll()) {
                try {
                    open(object, throughTransients, found);
                } catch (IllegalAccessException | RuntimeException | LinkageError ignored) {
                    // Such as a collection that another thread is changing. What has been found so far counts.
                }
            }
        }
        return holders;
    }

    private void open(Object object, boolean throughTransients, Consumer<@Nullable Object> found)
            throws IllegalAccessException {
        for (Field field : references.computeIfAbsent(object.getClass(), Reachable::referencesOf)) {
            if (throughTransients || !ClassFields.isTransient(field)) {
                found.accept(field.get(object));
            }
        }
        if (object instanceof Object[] array) {
            Arrays.asList(array).forEach(found);
        } else if (object instanceof Optional<?> optional) {
            found.accept(optional.orElse(null));
        } else if (object instanceof AtomicReference<?> reference) {
            found.accept(reference.get());
        } else if (object instanceof Reference<?> reference) {
            found.accept(reference.get());
        } else if (object instanceof AtomicReferenceArray<?> array) {
            for (int i = 0; i < array.length(); i++) {
                found.accept(array.get(i));
            }
        } else if (object instanceof Collection<?> items && isStoredByJdk(object)) {
            items.forEach(found);
        } else if (object instanceof Map<?, ?> map && isStoredByJdk(object)) {
            map.forEach((key, value) -> {
                found.accept(key);
                found.accept(value);
            });
        } else if (object instanceof Map.Entry<?, ?> entry && isStoredByJdk(object)) {
            found.accept(entry.getKey());
            found.accept(entry.getValue());
        }
    }

    /** A game's own collection is seen through its fields, as its iterator may be one that it reuses. */
    private static boolean isStoredByJdk(Object container) {
        Class<?> base = ClassFields.jdkBase(container.getClass());
        return base != Object.class && !Modifier.isAbstract(base.getModifiers());
    }

    private static List<Field> referencesOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !ClassUtil.isJDKClass(owner) && !isKeeper(owner); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive() && unlock(field)) {
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    static boolean isKeeper(Class<?> type) {
        return KEEPERS.matcher(type.getName()).matches()
                && !CollectionTraits.isKeptOrder(type)
                && type.getProtectionDomain() == Reachable.class.getProtectionDomain();
    }

    /** On the module path, a package may be open to this library, to Databind, or to neither. */
    static boolean unlock(Field field) {
        try {
            field.setAccessible(true);
        } catch (RuntimeException closedToUs) {
            try {
                ClassUtil.checkAndFixAccess(field, true);
            } catch (RuntimeException closed) {
                return false;
            }
        }
        return true;
    }
}
