/**
 * What the members of a match tell each other. Start at {@code FrameExchange}. {@code LinkWatch} and {@code DesyncDetector} decide who
 * must go, and {@code Membership} agrees on the tick.
 */
@NullMarked
package io.github.retick.net.internal.membership;

import org.jspecify.annotations.NullMarked;
