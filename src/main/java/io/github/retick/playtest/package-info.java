/**
 * Plays a game by itself to find a goal or a crash, and cuts a recording down to what causes one. Start at {@link
 * io.github.retick.playtest.Playtest}.
 */
@NullMarked
package io.github.retick.playtest;

import org.jspecify.annotations.NullMarked;
