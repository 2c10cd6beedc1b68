/** The clock and the command-only world, which playback and networking share. Not API. */
@NullMarked
package io.github.retick.sim.internal;

import org.jspecify.annotations.NullMarked;
