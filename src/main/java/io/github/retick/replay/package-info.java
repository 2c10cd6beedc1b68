/**
 * Exact replays of a deterministic game. A {@link io.github.retick.replay.Recorder} makes a
 * {@link io.github.retick.replay.Recording}, and a {@link io.github.retick.replay.Replayer} plays it.
 */
@NullMarked
package io.github.retick.replay;

import org.jspecify.annotations.NullMarked;
