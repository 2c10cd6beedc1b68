package io.github.retick.examples.skirmish;

import io.github.retick.command.ICommand;
import io.github.retick.sim.SeededRandom;
import java.util.List;
import java.util.function.Consumer;

/** A player. It lives outside the simulation, and looks at the world as a person would, predictions and all. */
final class Bot {
    private static final int THINKS_EVERY = 10;

    private final Skirmish world;
    private final int player;
    private final SeededRandom whim;

    Bot(Skirmish world, int player) {
        this.world = world;
        this.player = player;
        whim = new SeededRandom(player, "bot");
    }

    void play(long tick, Consumer<ICommand<Skirmish.Side>> issue) {
        if (tick % THINKS_EVERY != 0) {
            return;
        }
        Skirmish.Recruit recruit = new Skirmish.Recruit();
        if (recruit.canExecute(world.target(player))) {
            issue.accept(recruit);
        }
        List<Unit> enemies =
                world.units.stream().filter(unit -> unit.owner != player).toList();
        for (Unit unit : world.units) {
            if (unit.owner == player && unit.orders.isIdle()) {
                issue.accept(new Skirmish.Give(unit.id, new Task.Move(whim.nextInt(23, 38), whim.nextInt(23, 38))));
                if (!enemies.isEmpty() && whim.nextInt(4) == 0) {
                    issue.accept(
                            new Skirmish.Give(unit.id, new Task.Attack(enemies.get(whim.nextInt(enemies.size())).id)));
                }
            }
        }
    }
}
