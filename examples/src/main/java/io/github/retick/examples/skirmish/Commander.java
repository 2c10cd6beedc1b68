package io.github.retick.examples.skirmish;

import io.github.retick.command.ICommand;
import io.github.retick.sim.Fixed;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Turns a person's clicks into commands. The selection is this peer's own, and no part of the world. Places are in metres. */
final class Commander {
    private static final double REACH = 1.5;

    /** Ids, because a rollback replaces the units. */
    final Set<Integer> selected = new TreeSet<>();

    private final Skirmish.Side side;
    private final Consumer<ICommand<Skirmish.Side>> issue;

    Commander(Skirmish.Side side, Consumer<ICommand<Skirmish.Side>> issue) {
        this.side = side;
        this.issue = issue;
    }

    void recruit() {
        issue.accept(new Skirmish.Recruit());
    }

    void selectAll() {
        side.units().forEach(unit -> selected.add(unit.id));
    }

    void select(Rectangle2D area) {
        selected.clear();
        side.units().stream().filter(unit -> touches(unit, area)).forEach(unit -> selected.add(unit.id));
    }

    /** Sends the selected units after the enemy at a place, or else to stand around it. */
    void order(double x, double y, boolean queued) {
        Optional<Unit> enemy = side.world().units.stream()
                .filter(unit -> unit.owner != side.player() && touches(unit, new Rectangle2D.Double(x, y, 0.01, 0.01)))
                .findFirst();
        selected.removeIf(id -> !side.owns(id));
        int row = (int) Math.ceil(Math.sqrt(selected.size()));
        int place = 0;
        for (int id : selected) {
            if (!queued) {
                issue.accept(new Skirmish.Halt(id));
            }
            Task task = enemy.isPresent()
                    ? new Task.Attack(enemy.get().id)
                    : new Task.Move(onField(x + 2 * (place % row) - row + 1), onField(y + 2 * (place / row) - row + 1));
            issue.accept(new Skirmish.Give(id, task));
            place++;
        }
    }

    private static boolean touches(Unit unit, Rectangle2D area) {
        return area.intersects(Fixed.toDouble(unit.x) - REACH, Fixed.toDouble(unit.y) - REACH, 2 * REACH, 2 * REACH);
    }

    private static int onField(double metres) {
        return (int) Math.max(0, Math.min(Math.round(metres), Skirmish.SIZE));
    }
}
