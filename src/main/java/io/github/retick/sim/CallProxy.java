package io.github.retick.sim;

import io.github.retick.internal.Text;
import io.github.retick.sim.internal.CallRouting;
import io.github.retick.sim.internal.Thrown;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.EventListener;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Handles the calls of one proxy of {@link ExternalCalls}. */
final class CallProxy implements InvocationHandler {
    private final CallRouting routing;

    /** Null if its calls are not recorded, but only shown. */
    private final @Nullable String name;

    private final Class<?> type;
    private final Object real;
    private final List<String> passedThrough;

    /** A proxy has one object for each method. The map is replaced, never changed, as other threads may read it. */
    private volatile IdentityHashMap<Method, ProxiedMethod> methods = new IdentityHashMap<>();

    private CallProxy(
            CallRouting routing, @Nullable String name, Class<?> type, Object real, List<String> passedThrough) {
        this.routing = routing;
        this.name = name;
        this.type = type;
        this.real = real;
        this.passedThrough = passedThrough;
    }

    static <I> I of(CallRouting routing, @Nullable String name, Class<I> type, I real, String... passedThrough) {
        if (!Objects.requireNonNull(type, "type").isInterface()) {
            throw new IllegalArgumentException(
                    type.getName() + " is no interface. Put one with the methods that the game calls in front of it.");
        }
        for (String passed : passedThrough) {
            if (Arrays.stream(type.getMethods())
                    .noneMatch(method -> method.getName().equals(passed))) {
                throw new IllegalArgumentException(type.getName() + " has no method " + Text.quote(passed));
            }
        }
        CallProxy handler = new CallProxy(
                routing,
                name,
                type,
                type.cast(Objects.requireNonNull(real, "real")),
                Arrays.asList(passedThrough.clone()));
        // With one more interface it gets a class of its own, by which a capture tells it from a game's proxies.
        Class<?>[] interfaces = Stream.of(type, EventListener.class).distinct().toArray(Class<?>[]::new);
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), interfaces, handler));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method called, @Nullable Object @Nullable [] arguments)
            throws Throwable {
        if (called.getDeclaringClass() == Object.class) {
            return ofObject(proxy, called.getName(), arguments);
        }
        ProxiedMethod method = methods.get(called);
        method = method != null ? method : add(called);
        CallRouting.Run run = routing.current();
        if (run == null) {
            if (name != null && !method.isVoid() && !method.passesThrough) {
                routing.onUnrecordedAnswer();
            }
            return method.invoke(real, arguments, proxy);
        } else if (name == null || method.passesThrough) {
            return name != null || run.shown()
                    ? outside(run, method, arguments, proxy)
                    : method.give(method.zero(), proxy);
        }
        CallRouting.Answerer answerer = run.answerer();
        if (answerer == null) {
            throw new IllegalStateException(
                    method.describe(arguments) + " is a recorded call, which a match cannot have:"
                            + " each peer would get another answer. Send the answer as a command.");
        }
        return answerer.isLive()
                ? record(run, answerer, method, arguments, proxy)
                : method.give(answerer.take(method, arguments), proxy);
    }

    private @Nullable Object record(
            CallRouting.Run run,
            CallRouting.Answerer answerer,
            ProxiedMethod method,
            @Nullable Object @Nullable [] arguments,
            Object proxy)
            throws Throwable {
        Object result;
        Object answer;
        try {
            method.checkReturnType();
            @Nullable Object[] before = method.copyArrays(arguments);
            result = outside(run, method, arguments, proxy);
            method.checkArrays(before, arguments);
            answer = method.answerOf(result, proxy);
        } catch (Throwable thrown) {
            Throwable recordable = method.recordable(thrown);
            answerer.put(method, arguments, Thrown.of(recordable));
            throw recordable;
        }
        answerer.put(method, arguments, answer);
        return result;
    }

    /** Calls that the real object makes in turn do not happen in a replay, so they are no part of the tick. */
    private @Nullable Object outside(
            CallRouting.Run run, ProxiedMethod method, @Nullable Object @Nullable [] arguments, Object proxy)
            throws Throwable {
        routing.resume(null);
        try {
            return method.invoke(real, arguments, proxy);
        } finally {
            routing.resume(run);
        }
    }

    private ProxiedMethod add(Method called) {
        ProxiedMethod method = new ProxiedMethod(
                name + "." + called.getName(), type, called, passedThrough.contains(called.getName()));
        IdentityHashMap<Method, ProxiedMethod> more = new IdentityHashMap<>(methods);
        more.put(called, method);
        methods = more;
        return method;
    }

    /** These must not depend on the real object, which differs between a game and its replay. */
    private Object ofObject(Object proxy, String method, @Nullable Object @Nullable [] arguments) {
        String text = name == null ? "shown " + type.getName() : "recorded " + name;
        return switch (method) {
            case "equals" -> proxy == Objects.requireNonNull(arguments)[0];
            case "hashCode" -> text.hashCode();
            default -> text;
        };
    }
}
