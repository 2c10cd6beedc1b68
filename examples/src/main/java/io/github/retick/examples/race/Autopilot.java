package io.github.retick.examples.race;

import io.github.retick.replay.Recorder;
import io.github.retick.sim.Fixed;

/** A rider that swerves late. It lives outside the simulation, so it issues commands as any player does. */
final class Autopilot {
    private static final long SIGHT = Fixed.of(5);

    private Autopilot() {}

    static void drive(Race race, int player, Recorder<Bike> recorder) {
        Bike bike = race.target(player);
        long stretch = Course.stretchAt(bike.distance);
        long rock = race.course.rock(stretch);
        if (Math.abs(bike.x - rock) > Course.ROCK_REACH) {
            recorder.execute(player, Controls.TURBO);
        } else if ((stretch + 1) * Course.STRETCH - bike.distance < SIGHT) {
            recorder.execute(player, new Controls.Steer(rock > 0 ? -100 : 100));
        }
    }
}
