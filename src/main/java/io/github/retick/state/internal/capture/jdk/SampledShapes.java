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

    private final AllowedClasses allowed;
    private final boolean today;

    /** Most worlds have no wrapper and no view, and a game may make a new capture for each save. */
    private boolean hasViews;

    public SampledShapes(AllowedClasses allowed, boolean today) {
        this.allowed = allowed;
        this.today = today;
        JdkImmutables.addTo(this);
    }

    public @Nullable Shape of(Class<?> type) {
        if (type.getName().startsWith("java.util.")
                && type.getName().contains("$")
                && !type.getName().contains("Immutable")) {
            addViews();
        }
        return byClass.get(type);
    }

    public @Nullable Shape named(String name) {
        if (!name.contains(".")) {
            addViews();
        }
        return byName.get(name);
    }

    /** Android's build tools turn {@code List.of} into a wrapper, so a wrapper's shape replaces any other. Otherwise the first stays. */
    public <S extends Shape> S add(S shape, Object... samples) {
        byName.put(shape.name, shape);
        for (Object sample : samples) {
            byClass.merge(sample.getClass(), shape, (first, later) -> hasViews ? later : first);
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

    private void addViews() {
        if (!hasViews) {
            hasViews = true;
            JdkWrappers.addTo(this, allowed, today);
            if (today) {
                JdkViews.addTo(this);
            }
        }
    }
}
