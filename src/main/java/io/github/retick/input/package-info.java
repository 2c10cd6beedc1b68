/**
 * From buttons to commands. Start at {@link io.github.retick.input.Bindings}, which turn key events into each tick's commands. An
 * {@link io.github.retick.input.InputHistoryBuffer} keeps the latest, and a {@link io.github.retick.input.ComboMatcher}
 * finds each {@link io.github.retick.input.Combo} in it. Each works without those that follow it.
 */
@NullMarked
package io.github.retick.input;

import org.jspecify.annotations.NullMarked;
