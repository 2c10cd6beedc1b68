package io.github.retick.examples.skirmish;

import io.github.retick.queue.OrderQueue;
import io.github.retick.sim.Fixed;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;

/** A soldier. Its position is in {@link Fixed} metres. */
final class Unit implements Restorable {
    private static final long PACE = Fixed.fromDouble(0.25);

    final Skirmish world;
    final OrderQueue<Unit, Task> orders = new OrderQueue<>(this);
    int id;
    int owner;
    int health = 100;
    long x;
    long y;

    Unit(Skirmish world) {
        this.world = world;
    }

    /** Takes one step towards a point, unless that is within reach. Says whether it is. */
    boolean approach(long toX, long toY, long reach) {
        long dx = toX - x;
        long dy = toY - y;
        long distance = Fixed.sqrt(Fixed.multiply(dx, dx) + Fixed.multiply(dy, dy));
        if (distance <= Math.max(reach, PACE)) {
            return true;
        }
        x += Fixed.multiply(PACE, Fixed.divide(dx, distance));
        y += Fixed.multiply(PACE, Fixed.divide(dy, distance));
        return false;
    }

    @Override
    public void save(StateWriter out) {
        out.writeInt("id", id);
        out.writeInt("owner", owner);
        out.writeInt("health", health);
        out.writeLong("x", x);
        out.writeLong("y", y);
        orders.save(out, Task.CODEC);
    }

    @Override
    public void load(StateReader in) {
        id = in.readInt();
        owner = in.readInt();
        health = in.readInt();
        x = in.readLong();
        y = in.readLong();
        orders.load(in, Task.CODEC);
    }
}
