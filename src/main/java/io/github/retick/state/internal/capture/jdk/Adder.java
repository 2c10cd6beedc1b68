package io.github.retick.state.internal.capture.jdk;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.JdkAccess;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Puts entries into a container with the JDK's own methods, past any that a game's subclass has put in their place. */
final class Adder {
    private final @Nullable MethodHandle add;
    private final @Nullable MethodHandle putAll;

    Adder(Class<?> type, Class<?> base) {
        boolean map = Map.class.isAssignableFrom(base);
        MethodType one = map ? MethodType.genericMethodType(2) : MethodType.methodType(boolean.class, Object.class);
        add = inherited(type, base, map ? "put" : Queue.class.isAssignableFrom(base) ? "offer" : "add", one);
        putAll = map ? inherited(type, base, "putAll", MethodType.methodType(void.class, Map.class)) : null;
    }

    /** Adds those from the index {@code from} on. */
    void add(Object container, @Nullable Object[] entries, int from) {
        if (add == null) {
            Entries.add(container, entries, from);
            return;
        }
        int stride = container instanceof Map ? 2 : 1;
        for (int i = from; i < entries.length; i += stride) {
            call(
                    add,
                    stride == 1
                            ? Arrays.asList(container, entries[i])
                            : Arrays.asList(container, entries[i], entries[i + 1]));
        }
    }

    @SuppressWarnings("unchecked") // Nothing of it stays in the map.
    void putAll(Map<?, ?> map, Map<?, ?> entries) {
        if (putAll == null) {
            ((Map<Object, Object>) map).putAll(entries);
        } else {
            call(putAll, Arrays.asList(map, entries));
        }
    }

    static void call(MethodHandle method, List<?> arguments) {
        try {
            method.invokeWithArguments(arguments);
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
    }

    /** Null where an ordinary call does the same, or is all that the platform allows. */
    @NotOnAndroid
    static @Nullable MethodHandle inherited(Class<?> type, Class<?> base, String name, MethodType signature) {
        try {
            if (AllowedClasses.isJdk(
                            type.getMethod(name, signature.parameterArray()).getDeclaringClass())
                    && !hasBulkMethod(type)) {
                return null;
            }
            Class<?> first = type;
            while (first.getSuperclass() != base) {
                first = first.getSuperclass();
            }
            return JdkAccess.lookUpIn(first).findSpecial(base, name, signature, first);
        } catch (ReflectiveOperationException | LinkageError unreachable) {
            return null;
        }
    }

    /** Whether a subclass has its own {@code addAll} or {@code add}, which an ordinary refill would go through. */
    private static boolean hasBulkMethod(Class<?> type) throws NoSuchMethodException {
        return Collection.class.isAssignableFrom(type)
                && !(AllowedClasses.isJdk(
                                type.getMethod("addAll", Collection.class).getDeclaringClass())
                        && AllowedClasses.isJdk(
                                type.getMethod("add", Object.class).getDeclaringClass()));
    }
}
