/** The clock, the command-only world and the lease on a world, which playback and networking share. Not API. */
@NullMarked
package io.github.retick.sim.internal;

import org.jspecify.annotations.NullMarked;
