package io.github.retick.examples.skirmish;

import io.github.retick.command.ICommand;
import io.github.retick.format.RecordingCodec;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.sim.Fixed;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rules: each side recruits units and gives them orders, and scores while it has the most on the hill in the middle. */
final class Skirmish implements Simulation<Skirmish.Side>, Restorable {
    static final int SIZE = 60;
    static final int HILL = 10;
    static final int PRICE = 45;
    static final int MAX_UNITS = 20;
    static final RecordingInfo INFO = RecordingInfo.of("skirmish", "2.0", 60, 2026);
    static final RecordingCodec<Side> CODEC = RecordingCodec.<Side>builder()
            .game(INFO.game(), INFO.rulesVersion())
            .command("recruit", Recruit.class)
            .command("give", Give.class)
            .command("halt", Halt.class)
            .command("regroup", Regroup.class)
            .subtype("move", Task.Move.class)
            .subtype("attack", Task.Attack.class)
            .build();

    /** Where each player's recruits appear. */
    static final int[][] HOMES = {{4, 30}, {56, 30}, {30, 4}, {30, 56}, {12, 12}, {48, 48}, {48, 12}, {12, 48}};

    /** What a player's commands act on. It comes from the connection, so nobody can order another's units. */
    record Side(Skirmish world, int player) {
        List<Unit> units() {
            return world.units.stream().filter(unit -> unit.owner == player).toList();
        }

        boolean owns(int id) {
            Unit unit = world.unit(id);
            return unit != null && unit.owner == player;
        }
    }

    record Recruit() implements ICommand<Side> {
        @Override
        public boolean canExecute(Side side) {
            return side.world.gold[side.player] >= PRICE && side.units().size() < MAX_UNITS;
        }

        @Override
        public void execute(Side side) {
            Skirmish world = side.world;
            world.gold[side.player] -= PRICE;
            Unit unit = new Unit(world);
            unit.id = world.recruited++;
            unit.owner = side.player;
            unit.x = Fixed.of(HOMES[side.player][0] + world.random.nextInt(-3, 4));
            unit.y = Fixed.of(HOMES[side.player][1] + world.random.nextInt(-3, 4));
            world.units.add(unit);
        }
    }

    /** A player who comes back finds their units at rest, and not on the way to orders that they no longer remember. */
    record Regroup() implements ICommand<Side> {
        @Override
        public void execute(Side side) {
            side.units().forEach(unit -> unit.orders.clear());
        }
    }

    record Give(int unit, Task task) implements ICommand<Side> {
        @Override
        public boolean canExecute(Side side) {
            return side.owns(unit) && task != null;
        }

        @Override
        public void execute(Side side) {
            side.world.unit(unit).orders.append(task);
        }
    }

    record Halt(int unit) implements ICommand<Side> {
        @Override
        public boolean canExecute(Side side) {
            return side.owns(unit);
        }

        @Override
        public void execute(Side side) {
            side.world.unit(unit).orders.clear();
        }
    }

    final SeededRandom random;
    final int[] gold = new int[HOMES.length];

    /** The ticks for which each player has held the hill. */
    final int[] score = new int[HOMES.length];

    List<Unit> units = new ArrayList<>();
    int recruited;
    private final StateCodec<List<Unit>> army =
            StateCodec.<Unit>ofRestorable(() -> new Unit(this)).list();

    Skirmish(long seed) {
        random = new SeededRandom(seed);
    }

    @Nullable
    Unit unit(int id) {
        return units.stream().filter(unit -> unit.id == id).findFirst().orElse(null);
    }

    @Override
    public Side target(int player) {
        return new Side(this, player);
    }

    @Override
    public void step(long tick) {
        Arrays.setAll(gold, player -> gold[player] + 1);
        units.forEach(unit -> unit.act(tick));
        units.removeIf(unit -> unit.health <= 0);
        int holder = holder();
        if (holder >= 0) {
            score[holder]++;
        }
    }

    /** The player who has more units on the hill than any other, or -1. */
    int holder() {
        int[] present = new int[HOMES.length];
        for (Unit unit : units) {
            present[unit.owner] += unit.distanceTo(Fixed.of(SIZE / 2), Fixed.of(SIZE / 2)) <= Fixed.of(HILL) ? 1 : 0;
        }
        return leader(present);
    }

    /** The index of the one highest value, or -1 in a tie. */
    static int leader(int[] values) {
        int most = Arrays.stream(values).max().orElseThrow();
        int[] leaders =
                IntStream.range(0, values.length).filter(i -> values[i] == most).toArray();
        return leaders.length == 1 ? leaders[0] : -1;
    }

    @Override
    public void save(StateWriter out) {
        out.write("random", random);
        out.writeInts("gold", gold);
        out.writeInts("score", score);
        out.writeInt("recruited", recruited);
        out.write("units", units, army);
    }

    @Override
    public void load(StateReader in) {
        in.read(random);
        in.readInts(gold);
        in.readInts(score);
        recruited = in.readInt();
        units = in.read(army);
    }
}
