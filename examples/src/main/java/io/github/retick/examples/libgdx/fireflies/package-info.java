/** A small libGDX game that imports nothing of Retick. {@code FirefliesDemo} records and replays it. */
package io.github.retick.examples.libgdx.fireflies;
