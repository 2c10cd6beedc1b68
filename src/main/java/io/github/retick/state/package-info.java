/**
 * One description of a game's state, from which come checkpoints, checksums, desync reports and rollback. Start at
 * {@link io.github.retick.state.Restorable}.
 */
@NullMarked
package io.github.retick.state;

import org.jspecify.annotations.NullMarked;
