/**
 * Exact replays of a deterministic game. Start at {@link io.github.retick.replay.Recorder}, which makes a
 * {@link io.github.retick.replay.Recording}. A {@link io.github.retick.replay.Replayer} plays it, and {@link
 * io.github.retick.replay.Determinism} finds why one does not match.
 */
@NullMarked
package io.github.retick.replay;

import org.jspecify.annotations.NullMarked;
