package io.github.retick.playtest;

import io.github.retick.command.ICommand;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of a {@link Playtest}. */
final class Plan<T, S extends Simulation<T>> {
    final Supplier<S> worlds;

    @Nullable
    BiFunction<? super S, SeededRandom, ? extends @Nullable ICommand<? super T>> moves;

    @Nullable
    Function<? super S, ?> cell;

    Predicate<? super S> avoid = world -> false;

    @Nullable
    Predicate<? super S> goal;

    @Nullable
    Predicate<? super RuntimeException> wanted;

    long memoryBudget = 256L << 20;
    Consumer<? super Playtest.Progress> listener = progress -> {};

    Plan(Supplier<S> worlds) {
        this.worlds = worlds;
    }

    boolean isGoal(S world) {
        return goal != null && goal.test(world);
    }

    /** Whether {@link #wanted} would have to judge an exception that has neither a trace nor a message. */
    boolean cannotJudge(Crash crash) {
        return wanted != null && crash.thrown() instanceof RuntimeException && crash.isAnonymous();
    }

    boolean wants(Crash crash) {
        return wanted == null
                || !(crash.thrown() instanceof RuntimeException exception)
                || (!cannotJudge(crash) && wanted.test(exception));
    }
}
