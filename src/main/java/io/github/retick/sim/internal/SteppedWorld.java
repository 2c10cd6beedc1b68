package io.github.retick.sim.internal;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import java.util.Objects;
import java.util.function.Consumer;

/** A game that is one object and a step. */
public final class SteppedWorld<T> implements Simulation<T> {
    private final T world;
    private final Consumer<? super T> step;
    private final Restorable state;

    public SteppedWorld(T world, Consumer<? super T> step, Restorable state) {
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
        step.accept(world);
    }

    @Override
    public Restorable state() {
        return state;
    }

    /** The class in which the step is written. That of a lambda is named for it. */
    public Class<?> classOfStep() {
        Class<?> type = step.getClass();
        int end = type.getName().indexOf("$$Lambda");
        try {
            return end < 0 ? type : Class.forName(type.getName().substring(0, end), false, type.getClassLoader());
        } catch (ClassNotFoundException renamed) {
            return type;
        }
    }
}
