package io.github.retick.examples.race;

import io.github.retick.sim.Fixed;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;

/** One rider. Lengths are in metres and speeds in metres a tick, as {@link Fixed} numbers. */
final class Bike implements Restorable {
    static final int FULL_TANK = 300;
    static final int TURBO_FUEL = 100;
    static final int TURBO_TICKS = 45;
    private static final long CRUISE = Fixed.fromDouble(0.5);
    private static final long FULL_LOCK = Fixed.fromDouble(0.35);

    /** Across the road, from its middle. */
    long x;

    long distance;
    long speed;
    /** From -100 to 100. It is held input, so it lasts for one tick. */
    int steering;

    int fuel = FULL_TANK;
    int turbo;
    int crashes;
    /** Follows the steering. It is only drawn, so it is not saved. */
    int lean;

    void ride() {
        long wanted = turbo > 0 ? 2 * CRUISE : CRUISE;
        speed += (wanted - speed) / 24;
        long heading = FULL_LOCK * steering / 100;
        x = Math.max(-Course.HALF_WIDTH, Math.min(x + Fixed.multiply(speed, Fixed.sin(heading)), Course.HALF_WIDTH));
        distance += Fixed.multiply(speed, Fixed.cos(heading));
        lean += (steering - lean) / 4;
        steering = 0;
        turbo = Math.max(0, turbo - 1);
        fuel = Math.min(FULL_TANK, fuel + (turbo > 0 ? 0 : 1));
    }

    void crash(long knock) {
        crashes++;
        speed /= 5;
        turbo = 0;
        x += knock;
    }

    @Override
    public void save(StateWriter out) {
        out.writeLong("x", x);
        out.writeLong("distance", distance);
        out.writeLong("speed", speed);
        out.writeInt("steering", steering);
        out.writeInt("fuel", fuel);
        out.writeInt("turbo", turbo);
        out.writeInt("crashes", crashes);
    }

    @Override
    public void load(StateReader in) {
        x = in.readLong();
        distance = in.readLong();
        speed = in.readLong();
        steering = in.readInt();
        fuel = in.readInt();
        turbo = in.readInt();
        crashes = in.readInt();
    }
}
