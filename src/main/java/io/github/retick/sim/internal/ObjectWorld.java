package io.github.retick.sim.internal;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What {@code Simulation.of} makes of one object. If it has no state it has no step either, so inverses are enough to take it back. */
public final class ObjectWorld<T> implements Simulation<T> {
    private final T world;
    private final @Nullable Consumer<? super T> step;
    private final @Nullable Restorable state;

    /** A world that only commands change. */
    public ObjectWorld(T target) {
        world = Objects.requireNonNull(target, "target");
        if (target instanceof Simulation) {
            throw new IllegalArgumentException(target.getClass().getName()
                    + " is a Simulation, and would never be stepped. Pass it as it is, without Simulation.of.");
        }
        step = null;
        state = target instanceof Restorable restorable ? restorable : null;
    }

    public ObjectWorld(T world, Consumer<? super T> step, Restorable state) {
        this.world = Objects.requireNonNull(world, "world");
        this.step = Objects.requireNonNull(step, "step");
        this.state = Objects.requireNonNull(state, "state");
    }

    @Override
    public T target(int player) {
        return world;
    }

    @Override
    public void step(long tick) {
        if (step != null) {
            step.accept(world);
        }
    }

    @Override
    public @Nullable Restorable state() {
        return state;
    }

    /** The class in which the step is written, or with no step the world's. TeaVM compiles this, so it cannot ask a capture's {@code Lambdas}. */
    public Class<?> classOfStep() {
        Class<?> type = step == null ? world.getClass() : step.getClass();
        int end = type.getName().indexOf("$$Lambda");
        try {
            return end < 0 ? type : Class.forName(type.getName().substring(0, end), false, type.getClassLoader());
        } catch (ClassNotFoundException renamed) {
            return type;
        }
    }
}
