/**
 * Exact replays of a deterministic game. A {@code Recorder} makes a
 * {@link io.github.retick.replay.Recording}, and a {@code Replayer} plays it.
 */
@NullMarked
package io.github.retick.replay;

import org.jspecify.annotations.NullMarked;
