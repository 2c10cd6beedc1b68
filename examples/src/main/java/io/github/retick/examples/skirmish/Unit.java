package io.github.retick.examples.skirmish;

import io.github.retick.queue.OrderQueue;
import io.github.retick.sim.Fixed;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A soldier. Its position is in {@link Fixed} metres. */
final class Unit implements Restorable {
    static final long RANGE = Fixed.of(4);

    private static final int RELOAD_TICKS = 24;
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

    /** Follows its orders, and shoots at whoever comes too close. */
    void act(long tick) {
        orders.advance();
        Unit victim = victim();
        if (victim != null && (tick + id) % RELOAD_TICKS == 0) {
            victim.health -= world.random.nextInt(10, 25);
        }
    }

    /** The nearest enemy in range. */
    @Nullable
    Unit victim() {
        return world.units.stream()
                .filter(other -> other.owner != owner && distanceTo(other.x, other.y) <= RANGE)
                .min(Comparator.comparingLong(other -> distanceTo(other.x, other.y)))
                .orElse(null);
    }

    long distanceTo(long toX, long toY) {
        return Fixed.sqrt(Fixed.multiply(toX - x, toX - x) + Fixed.multiply(toY - y, toY - y));
    }

    /** Takes one step towards a point, unless that is within reach. Says whether it is. */
    boolean approach(long toX, long toY, long reach) {
        long dx = toX - x;
        long dy = toY - y;
        long distance = distanceTo(toX, toY);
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
