package io.github.retick.examples.skirmish;

import io.github.retick.queue.Order;
import io.github.retick.sim.Fixed;
import io.github.retick.state.StateCodec;

/** What a unit can be ordered to do. Orders hold ids, because a rollback replaces the units. */
sealed interface Task extends Order<Unit> {
    StateCodec<Task> CODEC = StateCodec.of(
            (out, task) -> {
                out.writeBoolean("move", task instanceof Move);
                if (task instanceof Move move) {
                    out.writeInt("x", move.x);
                    out.writeInt("y", move.y);
                } else {
                    out.writeInt("enemy", ((Attack) task).enemy);
                }
            },
            in -> in.readBoolean() ? new Move(in.readInt(), in.readInt()) : new Attack(in.readInt()));

    record Move(int x, int y) implements Task {
        @Override
        public boolean canStart(Unit unit) {
            return x >= 0 && x <= Skirmish.SIZE && y >= 0 && y <= Skirmish.SIZE;
        }

        @Override
        public Status advance(Unit unit, long elapsed) {
            return unit.approach(Fixed.of(x), Fixed.of(y), 0) ? Status.SUCCEEDED : Status.RUNNING;
        }
    }

    record Attack(int enemy) implements Task {

        @Override
        public Status advance(Unit unit, long elapsed) {
            Unit victim = unit.world.unit(enemy);
            if (victim == null) {
                return Status.SUCCEEDED;
            }
            unit.approach(victim.x, victim.y, Unit.RANGE);
            return Status.RUNNING;
        }
    }
}
