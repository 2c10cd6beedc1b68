package io.github.retick.net.internal.rollback;

import io.github.retick.net.internal.link.Hello;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import java.util.List;

/**
 * The ticks by which the local player's frames run ahead of the world. Unless the game has fixed it, it follows the slowest link. It
 * rises at once, since the others wait meanwhile, and falls a tick at a time, so that nobody feels it, unless it is far too high.
 */
public final class InputDelay {
    /** In place of a number of ticks. */
    public static final int ADAPTIVE = -1;

    /** Until a link has been measured. */
    private static final int FIRST = 3;

    /** Rollback does not lower it beyond this, as so short a delay is not felt, and spares most corrections. */
    private static final int UNFELT = 2;

    /** Peers are level only to within a tick. */
    private static final double MARGIN = 0.75;

    private static final long LOOK_EVERY = 50_000_000;
    private static final long FALL_AFTER = 1_000_000_000;
    private static final long FALL_EVERY = 200_000_000;

    private final boolean fixed;
    private final int window;
    private final double ticksPerNano;
    private int ticks;
    private long lookAt;
    private long fallAt;

    public InputDelay(Settings<?> settings) {
        fixed = settings.inputDelay() != ADAPTIVE;
        ticks = fixed ? settings.inputDelay() : FIRST;
        window = settings.window();
        ticksPerNano = settings.info().tickRate().perSecond() / 1e9;
    }

    public int ticks() {
        return ticks;
    }

    /** Looks at the links to the other members. */
    public void follow(List<Link> links, long now) {
        if (fixed || now < lookAt) {
            return;
        }
        lookAt = now + LOOK_EVERY;
        int needed = links.isEmpty() ? 0 : -1;
        for (Link link : links) {
            needed = Math.max(needed, neededBy(link));
        }
        if (needed >= ticks) {
            ticks = needed;
            fallAt = now + FALL_AFTER;
        } else if (needed >= 0 && now >= fallAt) {
            ticks -= Math.max(1, (ticks - needed) / 4);
            fallAt = now + FALL_EVERY;
        }
    }

    /** Half of a window hides the way, and the other half is left for mishaps. Returns -1 if the link is not known yet. */
    private int neededBy(Link link) {
        long trip = link.stream.ackTimes.slowTripNanos();
        Hello greeting = link.greeting();
        if (trip < 0 || greeting == null) {
            return -1;
        }
        int lockstep = (int) Math.min(trip * ticksPerNano + MARGIN + 0.5, Limits.MAX_LEAD);
        // Both sides count the smaller window, so that they come to the same delay, and neither runs ahead.
        return Math.max(Math.min(lockstep, UNFELT), lockstep - Math.min(window, greeting.window()) / 2);
    }
}
