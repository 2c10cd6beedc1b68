package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.lang.reflect.Method;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A method of a library on which Retick does not depend. */
final class LibraryMethod {
    private final Method method;

    LibraryMethod(Class<?> owner, String name, Class<?>... parameters) {
        try {
            method = owner.getMethod(name, parameters);
        } catch (NoSuchMethodException missing) {
            throw new Refusal(owner.getName() + " lacks its method " + name + "; keep it from the shrinker", missing);
        }
    }

    /** Another class of the library that has {@code known}. */
    static Class<?> classBeside(Class<?> known, String name) {
        try {
            return Class.forName(name, false, known.getClassLoader());
        } catch (ClassNotFoundException missing) {
            throw new Refusal("this build lacks " + name + "; keep it from the shrinker", missing);
        }
    }

    @Nullable
    Object call(@Nullable Object target, @Nullable Object... arguments) {
        try {
            return method.invoke(target, arguments);
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    /** For a method that never returns null. */
    Object get(@Nullable Object target, @Nullable Object... arguments) {
        return Objects.requireNonNull(call(target, arguments));
    }
}
