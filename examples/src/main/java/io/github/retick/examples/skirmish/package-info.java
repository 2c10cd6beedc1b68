/**
 * A small real-time strategy game, played through a relay by people in windows, or by bots in processes. The rules, in {@code Skirmish}, {@code Unit}
 * and {@code Task}, know nothing of the network; {@code SkirmishPeer} puts them online.
 */
@NullMarked
package io.github.retick.examples.skirmish;

import org.jspecify.annotations.NullMarked;
