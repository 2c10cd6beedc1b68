package io.github.retick.state.internal.capture.catalog;

import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of the library's own classes in today's format: each has a shape, or is refused. */
final class LibraryShapes {
    private final Map<Class<?>, Shape> byClass = new HashMap<>();
    private final Map<String, Shape> byName = new HashMap<>();
    private final Set<Class<?>> machinery = new HashSet<>();

    private final Set<Class<?>> opaque = new HashSet<>();

    LibraryShapes(Hints hints) {
        for (Class<?> holder : sources()) {
            LibraryShape.Source source = (LibraryShape.Source) holder.getEnumConstants()[0];
            machinery.addAll(source.machinery());
            opaque.addAll(source.opaque());
            for (Shape shape : source.shapes(hints)) {
                byClass.put(shape.type, shape);
                byName.put(shape.name, shape);
            }
        }
    }

    /**
     * Each is an enum of one constant. Those of higher rows are found by name. A shrinker follows a literal in
     * {@code forName}, and so keeps them just when it keeps this.
     */
    private static List<Class<?>> sources() {
        try {
            return Arrays.asList(
                    CommandShapes.class,
                    Class.forName("io.github.retick.input.InputShapes"),
                    Class.forName("io.github.retick.queue.QueueShapes"),
                    Class.forName("io.github.retick.sim.SimShapes"));
        } catch (ClassNotFoundException removed) {
            throw new IllegalStateException("a shrinker has removed a class that a capture needs. Keep it.", removed);
        }
    }

    /** Null if the table does not have the class. Throws a {@link Refusal} if that is no state. */
    @Nullable
    Shape of(Class<?> type) {
        Shape shape = byClass.get(type);
        if (shape == null && !type.isEnum() && (machinery.contains(type) || isWithinMachinery(type))) {
            throw new Refusal("Retick's own machinery is no state");
        }
        return shape;
    }

    @Nullable
    Shape named(String name) {
        return byName.get(name);
    }

    boolean isOpaque(Class<?> type) {
        return opaque.contains(type);
    }

    private boolean isWithinMachinery(Class<?> type) {
        return machinery.stream().anyMatch(outer -> type.getName().startsWith(outer.getName() + "$"));
    }
}
