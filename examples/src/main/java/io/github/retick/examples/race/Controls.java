package io.github.retick.examples.race;

import io.github.retick.command.ICommand;
import io.github.retick.command.Macro;
import io.github.retick.format.RecordingCodec;

/** What a rider can do, and the names under which it is saved. */
final class Controls {
    /** Issued on every tick that the bars are turned: -100 is hard left, and 100 hard right. */
    record Steer(int percent) implements ICommand<Bike> {
        Steer {
            if (percent < -100 || percent > 100) {
                throw new IllegalArgumentException("steering must be from -100 to 100, but is " + percent);
            }
        }

        @Override
        public void execute(Bike bike) {
            bike.steering = percent;
        }
    }

    record BurnFuel(int amount) implements ICommand<Bike> {
        @Override
        public boolean canExecute(Bike bike) {
            return bike.fuel >= amount;
        }

        @Override
        public void execute(Bike bike) {
            bike.fuel -= amount;
        }
    }

    record Boost(int ticks) implements ICommand<Bike> {
        @Override
        public boolean canExecute(Bike bike) {
            return bike.turbo == 0;
        }

        @Override
        public void execute(Bike bike) {
            bike.turbo = ticks;
        }
    }

    /** All or nothing: without fuel there is no boost, and during a boost no fuel is burnt. */
    static final ICommand<Bike> TURBO = Macro.of(new BurnFuel(Bike.TURBO_FUEL), new Boost(Bike.TURBO_TICKS));

    static final RecordingCodec<Bike> CODEC = RecordingCodec.<Bike>builder()
            .command("steer", Steer.class)
            .command("burn", BurnFuel.class)
            .command("boost", Boost.class)
            .build();

    private Controls() {}
}
