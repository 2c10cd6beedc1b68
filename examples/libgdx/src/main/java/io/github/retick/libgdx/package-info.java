/**
 * Replays, crash files and rewind for a libGDX game that knows nothing of them. Start at {@link io.github.retick.libgdx.GdxSession}.
 * A game that drives a recorder itself needs only {@link io.github.retick.libgdx.GdxCapture}.
 *
 * <p>Inside, a {@code HostedGame} is the simulation: an {@code Event} is a command, and a frame is the step. Meanwhile {@code Outside}
 * puts a {@code Facade} into each field of {@code Gdx}. A {@code LiveDriver} or a {@code ReplayDriver} runs it.
 */
@NullMarked
package io.github.retick.libgdx;

import org.jspecify.annotations.NullMarked;
