package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes new objects of one class: by the game's factory, or else by running only the constructor of a JDK superclass. */
public final class Maker {
    private final Class<?> type;
    private final Class<?> base;
    private final Class<?>[] parameters;
    private final @Nullable Supplier<?> factory;
    private @Nullable Constructor<?> constructor;
    private boolean anyConstructor;

    public Maker(Class<?> type, @Nullable Supplier<?> factory, Class<?> base, Class<?>... parameters) {
        this.type = type;
        this.factory = factory;
        this.base = base;
        this.parameters = parameters;
    }

    public Object make(@Nullable Object... arguments) {
        if (factory == null) {
            return blank(arguments);
        }
        Object made = factory.get();
        if (made == null || made.getClass() != type) {
            throw new Refusal("the factory of " + type.getName() + " gave "
                    + (made == null ? "null" : "a " + made.getClass().getName()));
        }
        return made;
    }

    /**
     * Where the platform cannot skip constructors, lets it run the shortest, with zeros and nulls. That is for classes
     * whose constructors do no more than set the fields, which are all overwritten.
     */
    public Maker orByAnyConstructor() {
        anyConstructor = !JdkAccess.isAvailable();
        return this;
    }

    public Object blank(@Nullable Object... arguments) {
        try {
            if (anyConstructor) {
                return withZeros();
            }
            if (constructor == null) {
                Constructor<?> inherited = base.getConstructor(parameters);
                constructor = type == base ? inherited : JdkAccess.constructor(type, inherited);
            }
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    private Object withZeros() throws ReflectiveOperationException {
        Constructor<?> shortest = Collections.min(
                Arrays.asList(type.getDeclaredConstructors()), Comparator.comparingInt(Constructor::getParameterCount));
        shortest.setAccessible(true);
        return shortest.newInstance(Arrays.stream(shortest.getParameterTypes())
                .map(Primitives::zero)
                .toArray());
    }
}
