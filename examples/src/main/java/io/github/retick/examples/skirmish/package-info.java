/**
 * A small real-time strategy game, played by two bots in two processes. The rules, in {@code Skirmish}, {@code Unit}
 * and {@code Task}, know nothing of the network; {@code SkirmishPeer} puts them online.
 */
@NullMarked
package io.github.retick.examples.skirmish;

import org.jspecify.annotations.NullMarked;
