package io.github.retick.sim;

import io.github.retick.sim.internal.RecordedMethod;
import io.github.retick.sim.internal.Thrown;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what one method returns or throws into an answer, and back. */
final class ProxiedMethod extends RecordedMethod {
    final boolean passesThrough;
    private final String name;
    private final Method method;
    private final Class<?> returned;
    private final @Nullable Object zero;

    /** Whether it returns the interface, which must then be the object itself. */
    private final boolean chains;

    private final boolean takesArrays;
    private final boolean recordable;
    private final Map<String, Object> constants = new HashMap<>();

    ProxiedMethod(String name, Class<?> type, Method method, boolean passesThrough) {
        super(name);
        this.name = name;
        this.method = method;
        this.passesThrough = passesThrough;
        returned = method.getReturnType();
        zero = returned.isPrimitive() && returned != void.class ? Array.get(Array.newInstance(returned, 1), 0) : null;
        chains = returned.isInterface() && returned.isAssignableFrom(type);
        takesArrays = Arrays.stream(method.getParameterTypes()).anyMatch(Class::isArray);
        for (Object constant : returned.isEnum() ? returned.getEnumConstants() : new Object[0]) {
            constants.put(((Enum<?>) constant).name(), constant);
        }
        recordable = returned.isPrimitive()
                || returned.isEnum()
                || chains
                || Stream.of("", true, ' ', (byte) 0, (short) 0, 0, 0L, 0f, 0d).anyMatch(returned::isInstance);
        if (!Modifier.isPublic(method.getDeclaringClass().getModifiers())) {
            method.setAccessible(true);
        }
    }

    @Override
    public boolean isVoid() {
        return returned == void.class || chains;
    }

    @Override
    public boolean fits(@Nullable Object answer) {
        if (answer instanceof Thrown thrown) {
            return Exceptions.canBeThrown(thrown, method);
        } else if (zero != null) {
            return zero.getClass().isInstance(answer);
        }
        return answer == null || (returned.isEnum() ? constants.containsKey(answer) : returned.isInstance(answer));
    }

    @Override
    public @Nullable Object zero() {
        return zero;
    }

    /** Calls the real object, which never gets out by way of a result. */
    @Nullable
    Object invoke(Object real, @Nullable Object @Nullable [] arguments, Object proxy) throws Throwable {
        try {
            Object result = method.invoke(real, arguments);
            return chains && result == real ? proxy : result;
        } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
        }
    }

    /** Returns or throws an answer that fits. */
    @Nullable
    Object give(@Nullable Object answer, Object proxy) throws Throwable {
        if (answer instanceof Thrown thrown) {
            throw Exceptions.make(thrown, method);
        }
        return chains ? proxy : returned.isEnum() ? constants.get(answer) : answer;
    }

    void checkReturnType() {
        if (!recordable) {
            throw refusal("returns a " + returned.getTypeName());
        }
    }

    @Nullable
    Object answerOf(@Nullable Object result, Object proxy) {
        if (chains ? result == proxy : result == null) {
            return null;
        } else if (returned.isEnum() && result instanceof Enum<?> constant) {
            return constant.name();
        } else if (result != null && isBoxOrString(result)) {
            return result;
        }
        throw refusal(
                result == null
                        ? "has returned null"
                        : "has returned a " + result.getClass().getTypeName());
    }

    /** The exception, or the refusal of one that has fields of its own, which a replay would not have. */
    Throwable recordable(Throwable thrown) {
        for (Class<?> type = thrown.getClass(); !AllowedClasses.isJdk(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0 && !field.isSynthetic()) {
                    return new IllegalStateException(
                            name + " has thrown a " + type.getName() + ", whose field " + field.getName()
                                    + " cannot be recorded. Put that into"
                                    + " its message; or, if the game never reads it, make it transient.",
                            thrown);
                }
            }
        }
        return thrown;
    }

    /** Returns the arguments, with a copy of each array. */
    @Nullable
    Object @Nullable [] copyArrays(@Nullable Object @Nullable [] arguments) {
        if (!takesArrays || arguments == null) {
            return null;
        }
        @Nullable Object[] copies = arguments.clone();
        for (int i = 0; i < copies.length; i++) {
            Object array = copies[i];
            if (array != null && array.getClass().isArray()) {
                Object copy = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
                System.arraycopy(array, 0, copy, 0, Array.getLength(array));
                copies[i] = copy;
            }
        }
        return copies;
    }

    void checkArrays(@Nullable Object @Nullable [] before, @Nullable Object @Nullable [] arguments) {
        if (before != null && !Arrays.deepEquals(before, arguments)) {
            throw refusal("has changed an array that it was given");
        }
    }

    private IllegalStateException refusal(String what) {
        return new IllegalStateException(
                name + " " + what + ", which cannot be recorded. Ask for its parts, each a primitive,"
                        + " a string or an enum; or, if it cannot change the play, pass it through: recorded(..., \""
                        + method.getName() + "\").");
    }
}
