package io.github.retick.examples.race;

import io.github.retick.sim.Fixed;
import io.github.retick.sim.SeededRandom;

/** A straight road with a rock in every stretch. It follows from the seed and never changes, so it is not saved. */
final class Course {
    static final long HALF_WIDTH = Fixed.of(6);
    static final long STRETCH = Fixed.of(15);
    static final long ROCK_REACH = Fixed.fromDouble(1.3);

    private final long[] rocks = new long[64];

    Course(long seed) {
        SeededRandom random = new SeededRandom(seed, "course");
        for (int i = 0; i < rocks.length; i++) {
            rocks[i] = HALF_WIDTH * random.nextInt(-100, 101) / 100;
        }
    }

    /** The stretch that a distance lies in. */
    static long stretchAt(long distance) {
        return distance / STRETCH;
    }

    /** Where, across the road, the rock at the end of a stretch lies. */
    long rock(long stretch) {
        return rocks[Math.floorMod(stretch, rocks.length)];
    }
}
