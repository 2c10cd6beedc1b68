/** What a player has pressed, and when. Start at {@link io.github.retick.input.InputHistoryBuffer}. */
@NullMarked
package io.github.retick.input;

import org.jspecify.annotations.NullMarked;
