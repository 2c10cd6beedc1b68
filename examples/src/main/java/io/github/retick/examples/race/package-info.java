/**
 * A deterministic bike race. The rules are in {@code Race} and {@code Bike}. {@code RaceDemo} records and replays them
 * without a window. {@code RaceSession} is all that the window does with the library.
 */
@NullMarked
package io.github.retick.examples.race;

import org.jspecify.annotations.NullMarked;
