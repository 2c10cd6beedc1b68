package io.github.retick.net.internal.rollback;

import io.github.retick.sim.FixedTimestep;
import io.github.retick.sim.TickRate;

/** Decides how many ticks are owed. A peer that runs ahead is slowed, a little at a time, so that nobody sees it. */
public final class Pacer {
    private static final double FREE_LEAD = 1;
    private static final double SLOWING_PER_TICK = 0.05;
    private static final double MAX_SLOWING = 0.25;
    /** What is kept of the time spent waiting: enough to even out jitter, but not to rush on afterwards. */
    private static final int KEPT_WHEN_WAITING = 2;

    private static final int CATCH_UP = 16;
    private static final long MAX_PACE = 50_000_000;

    private final FixedTimestep timestep;
    private final TickRate rate;
    private int owed;
    private boolean waiting;

    public Pacer(TickRate rate) {
        this.rate = rate;
        timestep = new FixedTimestep(rate);
    }

    /** The time after which a packet is due although no tick has made one: a tick and a half, and at most 50 ms. */
    public long paceNanos() {
        return Math.min(MAX_PACE, Math.round(1.5e9 / rate.perSecond()));
    }

    public void advance(long elapsedNanos, double lead) {
        timestep.setSpeed(1 - Math.max(0, Math.min((lead - FREE_LEAD) * SLOWING_PER_TICK, MAX_SLOWING)));
        owed += timestep.update(elapsedNanos);
    }

    /** Hurries a spectator who is more than half a second behind. */
    public void catchUp(long ticksBehind) {
        if (ticksBehind > rate.perSecond() / 2 + KEPT_WHEN_WAITING) {
            owed += CATCH_UP;
        }
    }

    /** Hurries a player on the way back, who must not stay behind at all. */
    public void hurry(long ticksBehind) {
        owed = (int) Math.max(owed, Math.min(ticksBehind, CATCH_UP));
    }

    public boolean owesTick() {
        return owed > 0;
    }

    public void onTick() {
        owed--;
        waiting = false;
    }

    public void onWait() {
        owed = Math.min(owed, KEPT_WHEN_WAITING);
        waiting = true;
    }

    public boolean isWaiting() {
        return waiting;
    }

    /** While a tick is overdue this stays at the top, so that what is drawn does not swing back. */
    public double alpha() {
        return waiting ? Math.nextDown(1.0) : timestep.alpha();
    }
}
