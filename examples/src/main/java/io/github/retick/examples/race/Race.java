package io.github.retick.examples.race;

import io.github.retick.sim.Fixed;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.StateReader;
import io.github.retick.state.StateWriter;
import java.util.ArrayList;
import java.util.List;

/** The rules: one bike to each player, on a road with rocks. */
final class Race implements Simulation<Bike>, Restorable {
    static final String GAME = "race";
    static final String RULES = "1.0";

    final Course course;
    final List<Bike> bikes = new ArrayList<>();
    private final SeededRandom knocks;

    Race(long seed, int players) {
        course = new Course(seed);
        knocks = new SeededRandom(seed, "knocks");
        for (int player = 0; player < players; player++) {
            bikes.add(new Bike());
        }
    }

    @Override
    public Bike target(int player) {
        return bikes.get(player);
    }

    @Override
    public void step(long tick) {
        for (Bike bike : bikes) {
            long stretch = Course.stretchAt(bike.distance);
            bike.ride();
            if (Course.stretchAt(bike.distance) > stretch
                    && Math.abs(bike.x - course.rock(stretch)) < Course.ROCK_REACH) {
                bike.crash(Fixed.of(knocks.nextInt(-1, 2)));
            }
        }
    }

    @Override
    public void save(StateWriter out) {
        out.write("knocks", knocks);
        out.writeCount("bikes", bikes.size());
        for (int i = 0; i < bikes.size(); i++) {
            out.write("bikes", i, bikes.get(i));
        }
    }

    @Override
    public void load(StateReader in) {
        in.read(knocks);
        bikes.clear();
        for (int left = in.readCount(); left > 0; left--) {
            Bike bike = new Bike();
            in.read(bike);
            bikes.add(bike);
        }
    }
}
