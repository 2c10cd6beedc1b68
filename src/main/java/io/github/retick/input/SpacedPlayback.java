package io.github.retick.input;

import io.github.retick.command.ICommand;
import java.util.Objects;

/** Plays a copy of a buffer, so that a target which records its input cannot feed its own replay. */
final class SpacedPlayback<T> implements InputHistoryBuffer.Playback {
    final InputHistoryBuffer<? extends ICommand<? super T>> entries;
    final T target;
    int next;
    long tick;

    SpacedPlayback(InputHistoryBuffer<? extends ICommand<? super T>> buffer, T target) {
        this(buffer.copy(0, buffer.size()), target, buffer.isEmpty() ? 0 : buffer.tickAt(0));
    }

    /** Plays this very buffer. */
    SpacedPlayback(InputHistoryBuffer<? extends ICommand<? super T>> entries, T target, long tick) {
        this.entries = entries;
        this.target = Objects.requireNonNull(target, "target");
        this.tick = tick;
    }

    /** Leaves out the entries before a tick, and waits for the first of the rest. */
    SpacedPlayback<T> from(long startTick) {
        tick = startTick;
        next = entries.firstIndexFrom(startTick);
        return this;
    }

    @Override
    public int step() {
        int ran = runThrough(tick);
        tick++;
        return ran;
    }

    @Override
    public boolean isFinished() {
        return next >= entries.size();
    }

    int runThrough(long lastTick) {
        int ran = 0;
        while (!isFinished() && entries.tickAt(next) <= lastTick) {
            if (entries.get(next++).tryExecute(target)) {
                ran++;
            }
        }
        return ran;
    }
}
