/**
 * A state as a run of 32-bit words. {@code StateBuffer} takes a save, {@code LoadableState} gives one back, and
 * {@code ObjectTable} holds the objects of the captures in it. Not API.
 */
@NullMarked
package io.github.retick.state.internal.words;

import org.jspecify.annotations.NullMarked;
