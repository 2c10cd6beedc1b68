package io.github.retick.state.internal.capture.shapes;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.schema.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The only user of {@code sun.reflect.ReflectionFactory}, which the JDK keeps for serialization libraries. It is found
 * by name, so that nothing else misses it where it is absent, as on Android.
 */
public final class JdkAccess {
    private static final @Nullable Object FACTORY = findFactory();

    private JdkAccess() {}

    public static boolean isAvailable() {
        return FACTORY != null;
    }

    /** A constructor that makes a {@code type}, but runs only {@code inherited}, that of a superclass. */
    static Constructor<?> constructor(Class<?> type, Constructor<?> inherited) {
        return (Constructor<?>) ask("newConstructorForSerialization", type, inherited);
    }

    /** The private {@code writeObject} or {@code readObject} of a class, taking an object and a stream. */
    public static MethodHandle streamHook(Class<?> type, String name) {
        return ((MethodHandle) ask(name + "ForSerialization", type))
                .asType(MethodType.methodType(void.class, Object.class, Object.class));
    }

    /** The {@code writeReplace} or {@code readResolve} of a class. */
    public static UnaryOperator<Object> replacement(Class<?> type, String name) {
        MethodHandle hook = ((MethodHandle) ask(name + "ForSerialization", type))
                .asType(MethodType.methodType(Object.class, Object.class));
        return object -> {
            try {
                return (Object) hook.invokeExact(object);
            } catch (Throwable failure) {
                throw Refusal.unwrap(failure);
            }
        };
    }

    private static Object ask(String method, Object... arguments) {
        if (FACTORY == null) {
            throw new Refusal("this platform lacks the module jdk.unsupported, and so cannot make an object without its"
                    + " constructor. Give the class a factory");
        }
        try {
            Class<?>[] parameters =
                    Arrays.stream(arguments).map(Object::getClass).toArray(Class<?>[]::new);
            return FACTORY.getClass().getMethod(method, parameters).invoke(FACTORY, arguments);
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    private static @Nullable Object findFactory() {
        try {
            Class<?> type = Class.forName("sun.reflect.ReflectionFactory");
            // Some platforms have the class, without the hooks.
            type.getMethod("writeObjectForSerialization", Class.class);
            return type.getMethod("getReflectionFactory").invoke(null);
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    /** Serialization shows a lambda as a {@code SerializedLambda}. This makes such a lambda again, and leaves all else as it is. */
    public static @Nullable Object unserialized(@Nullable Object shown) {
        boolean lambda = shown != null && shown.getClass().getName().equals("java.lang.invoke.SerializedLambda");
        return shown != null && lambda
                ? replacement(shown.getClass(), "readResolve").apply(shown)
                : shown;
    }

    /** A lookup with the rights of a class whose package is open to the library. */
    @NotOnAndroid
    public static MethodHandles.Lookup lookUpIn(Class<?> type) throws IllegalAccessException {
        JdkAccess.class.getModule().addReads(type.getModule());
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    }
}
