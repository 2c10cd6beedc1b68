package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.net.internal.link.Hello;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import java.time.Duration;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a builder has checked and collected.
 *
 * @param local the local player, or {@link Hello#SPECTATOR}
 * @param players how many there are; 0 for a spectator, who learns it from the host
 * @param late whether this peer starts from a state that it is sent
 * @param inputDelay in ticks, or {@link InputDelay#ADAPTIVE}
 * @param window the ticks that may be predicted; 0 in lockstep
 */
public record Settings<T>(
        Simulation<T> simulation,
        RecordingInfo info,
        int local,
        int players,
        boolean late,
        int inputDelay,
        int window,
        int checksumInterval,
        long timeoutNanos,
        long connectNanos,
        Predicate<? super ICommand<? super T>> held,
        @Nullable ICommand<? super T> farewell,
        @Nullable ICommand<? super T> welcome,
        LongPredicate end,
        List<Effects<?>> effects) {

    public static final long MAX_TIMEOUT_NANOS = 86_400_000_000_000L;

    public static long timeoutNanos(Duration time) {
        if (time.compareTo(Duration.ZERO) <= 0 || time.compareTo(Duration.ofNanos(MAX_TIMEOUT_NANOS)) > 0) {
            throw new IllegalArgumentException("a timeout must be positive and at most a day, but is " + time);
        }
        return time.toNanos();
    }

    public boolean isSpectator() {
        return local == Hello.SPECTATOR;
    }
}
