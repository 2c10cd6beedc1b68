package io.github.retick.sim.internal;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A world whose step does nothing, so that inverses are enough to take it back. */
public final class CommandWorld<T> implements Simulation<T> {
    private final T target;

    public CommandWorld(T target) {
        this.target = Objects.requireNonNull(target, "target");
        if (target instanceof Simulation) {
            throw new IllegalArgumentException(target.getClass().getName()
                    + " is a Simulation, and would never be stepped. Pass it as it is, without Simulation.of.");
        }
    }

    @Override
    public T target(int player) {
        return target;
    }

    @Override
    public void step(long tick) {}

    @Override
    public @Nullable Restorable state() {
        return target instanceof Restorable restorable ? restorable : null;
    }
}
