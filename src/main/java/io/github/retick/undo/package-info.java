/**
 * Undo and redo for editors, puzzles and turn-based games. Start at {@link io.github.retick.undo.Invoker}; commands
 * that join into one step, such as typing or dragging, are {@link io.github.retick.undo.Mergeable}.
 */
@NullMarked
package io.github.retick.undo;

import org.jspecify.annotations.NullMarked;
