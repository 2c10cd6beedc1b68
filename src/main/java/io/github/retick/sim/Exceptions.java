package io.github.retick.sim;

import io.github.retick.sim.internal.Thrown;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a recorded exception again. Its name may be a stranger's, so no other class is initialized, and no constructor is given more than a message and a cause. */
final class Exceptions {
    private Exceptions() {}

    static boolean canBeThrown(Thrown thrown, Method by) {
        Class<?> type = find(thrown, by);
        return type != null
                && (RuntimeException.class.isAssignableFrom(type)
                        || Error.class.isAssignableFrom(type)
                        || Arrays.stream(by.getExceptionTypes()).anyMatch(declared -> declared.isAssignableFrom(type)));
    }

    /** Takes the constructor that brings back the message, or else any. */
    static Throwable make(Thrown thrown, Method by) {
        Throwable cause = thrown.cause() == null ? null : make(thrown.cause(), by);
        Class<?> type = find(thrown, by);
        if (type == null) {
            return new RuntimeException(thrown.toString(), cause);
        }
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        Arrays.sort(
                constructors,
                Comparator.<Constructor<?>>comparingInt(one -> one.getParameterTypes().length)
                        .thenComparing(Object::toString));
        Throwable other = null;
        for (Constructor<?> constructor : constructors) {
            Throwable made = construct(constructor, thrown.message(), cause);
            if (made != null && Objects.equals(made.getMessage(), thrown.message())) {
                return made;
            }
            other = other != null ? other : made;
        }
        return other != null ? other : new IllegalStateException("cannot make again what the call " + thrown, cause);
    }

    private static @Nullable Class<?> find(Thrown thrown, Method by) {
        for (ClassLoader loader : Arrays.asList(
                by.getDeclaringClass().getClassLoader(), Thread.currentThread().getContextClassLoader())) {
            try {
                Class<?> type = Class.forName(thrown.type(), false, loader);
                return Throwable.class.isAssignableFrom(type) ? type : null;
            } catch (ClassNotFoundException | LinkageError absent) {
                // The next loader may have it.
            }
        }
        return null;
    }

    private static @Nullable Throwable construct(
            Constructor<?> constructor, @Nullable String message, @Nullable Throwable cause) {
        Class<?>[] types = constructor.getParameterTypes();
        @Nullable Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = types[i].isInstance(message)
                    ? message
                    : types[i].isInstance(cause) ? cause : Array.get(Array.newInstance(types[i], 1), 0);
        }
        try {
            if (!AllowedClasses.isJdk(constructor.getDeclaringClass())) {
                constructor.setAccessible(true);
            }
            Throwable made = (Throwable) constructor.newInstance(arguments);
            return cause == null || made.getCause() != null ? made : made.initCause(cause);
        } catch (ReflectiveOperationException | RuntimeException unfit) {
            return null;
        }
    }
}
