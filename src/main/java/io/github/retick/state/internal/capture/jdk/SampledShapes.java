package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Shapes for the JDK's private classes. Those differ between JDKs, so each is found from a sample, and named for the
 * method that makes it.
 */
public final class SampledShapes {
    private final Map<Class<?>, Shape> byClass = new HashMap<>();
    private final Map<String, Shape> byName = new HashMap<>();

    public SampledShapes(AllowedClasses allowed, boolean today) {
        JdkWrappers.addTo(this, allowed, today);
        JdkImmutables.addTo(this);
        if (today) {
            JdkViews.addTo(this);
        }
    }

    public @Nullable Shape of(Class<?> type) {
        return byClass.get(type);
    }

    public @Nullable Shape named(String name) {
        return byName.get(name);
    }

    /** The first shape of a class stays: Android's build tools turn {@code List.of} into a wrapper. */
    public <S extends Shape> S add(S shape, Object... samples) {
        byName.put(shape.name, shape);
        for (Object sample : samples) {
            byClass.putIfAbsent(sample.getClass(), shape);
        }
        return shape;
    }

    /** Adds one whose parts are these slots. */
    public ImmutableShape add(
            String name,
            List<Slot> slots,
            ImmutableShape.Reader reader,
            Function<@Nullable Object[], Object> builder,
            Object... samples) {
        return add(new ImmutableShape(samples[0].getClass(), name, slots, null, reader, builder), samples);
    }
}
