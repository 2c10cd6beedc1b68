package io.github.retick.libgdx;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands between the game and one interface of libGDX. To code that is not the game's, it is the real object.
 *
 * @param <I> the interface
 */
abstract class Facade<I> implements InvocationHandler {
    final I proxy;
    private final Class<I> type;
    private final String name;
    private volatile @Nullable I real;
    private volatile @Nullable I recorded;

    /** What the game itself has put in its place. That may lead here, and so must never be taken for the real one. */
    private @Nullable I ofGame;

    /** @param name stands for it in the file */
    Facade(String name, Class<I> type) {
        this.name = name;
        this.type = type;
        proxy = type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this));
    }

    /** Handles a call of the game. */
    abstract @Nullable Object call(HostedGame hosted, Method method, @Nullable Object[] arguments) throws Throwable;

    /** Returns what a field of {@code Gdx} is to hold for the game, given what it holds now. */
    @SuppressWarnings({"NullAway", "ReferenceEquality"
    }) // libGDX leaves a field null where a backend has no such thing.
    final I over(@Nullable I present) {
        if (present == null || present == proxy || present == ofGame) {
            return present;
        } else if (present != real) {
            real = present;
            recorded = null;
        }
        return proxy;
    }

    /** Returns what the field is to hold for others again. */
    @SuppressWarnings({"NullAway", "ReferenceEquality"}) // The same.
    final I back(@Nullable I present) {
        if (present != proxy && present != real) {
            ofGame = present;
        }
        return present == proxy ? real : present;
    }

    final I real() {
        return Objects.requireNonNull(real);
    }

    /** The real object, behind a proxy that records its answers. */
    final I recorded() {
        I known = recorded;
        if (known == null) {
            known = Outside.CALLS.recorded(name, type, real());
            recorded = known;
        }
        return known;
    }

    @Override
    public final @Nullable Object invoke(Object self, Method method, @Nullable Object @Nullable [] given)
            throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        if (method.getDeclaringClass() == Object.class) {
            return method.getName().equals("equals") ? (Object) (self == arguments[0]) : send(this, method, arguments);
        }
        HostedGame hosted = Outside.gameOfThread();
        return hosted == null ? pass(method, arguments) : call(hosted, method, arguments);
    }

    /** Calls the real object, unrecorded. */
    final @Nullable Object pass(Method method, @Nullable Object[] arguments) throws Throwable {
        return send(real(), method, arguments);
    }

    /** Records the answer if it is a value. Anything else, such as a display mode, is the machine's own. */
    final @Nullable Object record(Method method, @Nullable Object[] arguments) throws Throwable {
        Class<?> returned = method.getReturnType();
        boolean value = returned.isPrimitive() || returned.isEnum() || returned == String.class || returned == type;
        return send(value ? recorded() : real(), method, arguments);
    }

    static Object required(@Nullable Object[] arguments, int index) {
        return Objects.requireNonNull(arguments[index]);
    }

    private @Nullable Object send(Object target, Method method, @Nullable Object[] arguments) throws Throwable {
        try {
            Object result = method.invoke(target, arguments);
            return result == target ? proxy : result;
        } catch (InvocationTargetException thrown) {
            throw thrown.getTargetException();
        }
    }
}
