package io.github.retick.benchmarks;

import io.github.retick.command.ICommand;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A game that does almost nothing, so that what is measured is the library. */
final class Tally implements Simulation<Tally>, Restorable {
    static final RecordingInfo INFO = RecordingInfo.of("tally", "1", 60, 0);

    record Add(int amount) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.value += amount;
        }
    }

    record Subtract(int amount) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.value -= amount;
        }
    }

    record Flip(int bits) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.value ^= bits;
        }
    }

    record Rotate(int distance) implements ICommand<Tally> {
        @Override
        public void execute(Tally tally) {
            tally.value = Long.rotateLeft(tally.value, distance);
        }
    }

    private final boolean restorable;
    long value;

    Tally(boolean restorable) {
        this.restorable = restorable;
    }

    /** Commands of 1 to 4 classes, which take turns. */
    @SuppressWarnings("unchecked") // An array of a generic type cannot be made in another way.
    static ICommand<Tally>[] commands(int count, int types) {
        ICommand<Tally>[] commands = (ICommand<Tally>[]) new ICommand<?>[count];
        Arrays.setAll(commands, i -> switch (i % types) {
            case 0 -> new Add(i);
            case 1 -> new Subtract(i);
            case 2 -> new Flip(i);
            default -> new Rotate(i);
        });
        return commands;
    }

    @Override
    public Tally target(int player) {
        return this;
    }

    @Override
    public void step(long tick) {
        value += tick;
    }

    @Override
    public @Nullable Restorable state() {
        return restorable ? this : null;
    }

    @Override
    public void save(StateWriter out) {
        out.writeLong("value", value);
    }

    @Override
    public void load(StateReader in) {
        value = in.readLong();
    }
}
