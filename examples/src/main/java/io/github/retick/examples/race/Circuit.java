package io.github.retick.examples.race;

import io.github.retick.sim.Fixed;

/** The tracks: a seed for the rocks, and a finish line. */
enum Circuit {
    CANYON("Canyon", 2026, 600),
    GLACIER("Glacier", 7, 900),
    MIDNIGHT("Midnight", 1984, 1200);

    final String title;
    final long seed;
    final int metres;

    Circuit(String title, long seed, int metres) {
        this.title = title;
        this.seed = seed;
        this.metres = metres;
    }

    Race newRace() {
        return new Race(seed, 1);
    }

    Circuit next() {
        return values()[(ordinal() + 1) % values().length];
    }

    boolean isFinished(Bike bike) {
        return bike.distance >= Fixed.of(metres);
    }
}
