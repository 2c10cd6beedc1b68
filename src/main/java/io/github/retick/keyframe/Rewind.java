package io.github.retick.keyframe;

import io.github.retick.command.Subscription;
import io.github.retick.command.internal.ListenerList;

/**
 * The rewind button of a {@link KeyframeRecorder}, for all its entities or for one. The first {@link #back} or
 * {@link #seek} starts a rewind from the last recorded tick. Each writes the past into the game and destroys nothing,
 * until {@link #commit} or {@link #cancel} ends it.
 *
 * <p>Listeners run in the order added, and may use the control and the recorder. What one throws reaches the caller,
 * and later ones do not run. If the accessor throws while writing, the rewind stays open, to be moved or cancelled.
 *
 * <p>For the recorder's thread.
 */
public final class Rewind {
    /** The allowance that is never used up, with which a control starts. */
    public static final int UNLIMITED = Integer.MAX_VALUE;

    private static final double DRIFT = 1e-5;

    private final Rewindable subject;
    private final LiveEntities<?> stage;
    private final ListenerList<Runnable> started = new ListenerList<>();
    private final ListenerList<Runnable> ended = new ListenerList<>();
    private final ListenerList<Runnable> exhausted = new ListenerList<>();
    private int allowance = UNLIMITED;
    private boolean rewinding;
    private boolean atOldest;
    private double position;

    Rewind(Rewindable subject, LiveEntities<?> stage) {
        this.subject = subject;
        this.stage = stage;
    }

    /**
     * Goes back by any number of ticks, or forwards if it is negative; otherwise as {@link #seek}. To rewind at double
     * speed, call {@code back(2)} on each tick that the button is held.
     */
    public boolean back(double ticks) {
        Checks.time(ticks, "ticks");
        double target = tick() - ticks;
        // Ten steps of 0.3 must reach a whole tick, or a commit would go to the one before it.
        double whole = Math.rint(target);
        return seek(Math.abs(target - whole) < Math.min(DRIFT, Math.abs(ticks) / 2) ? whole : target);
    }

    /**
     * Shows any tick, clamped to the history. It starts a rewind if none is open.
     *
     * @return whether a rewind is now open. None can start if nothing is recorded or the allowance is 0; nor can one
     *     of an entity that is absent, or while the world rewinds.
     * @throws IllegalArgumentException if the tick is not finite, or the accessor leaves a value of the present unset
     */
    public boolean seek(double tick) {
        Checks.time(tick, "tick");
        stage.checkIdle();
        if (!rewinding && allowance > 0 && subject.canBegin()) {
            subject.begin();
            rewinding = true;
            atOldest = false;
            position = (double) subject.newest();
            settleAndTell(started);
        }
        if (rewinding) {
            double oldest = (double) subject.oldest();
            position = Math.max(oldest, Math.min((double) subject.newest(), tick));
            subject.show(position);
            boolean wasAtOldest = atOldest;
            atOldest = position == oldest;
            if (atOldest && !wasAtOldest) {
                exhausted.tell(Runnable::run);
            }
        }
        return rewinding;
    }

    /**
     * Plays on from here, if a rewind is open. The world goes to the whole tick at or before the one shown, which
     * becomes the recorder's {@link KeyframeRecorder#tick tick}, and what came after is forgotten. A single entity
     * stays as it is. If that is in the past, it takes one from the allowance.
     */
    public void commit() {
        stage.checkIdle();
        if (rewinding) {
            boolean wentBack = position < (double) subject.newest();
            subject.commit(position);
            if (wentBack && allowance != UNLIMITED && allowance > 0) {
                allowance--;
            }
            end();
        }
    }

    /** Puts everything back as it was when the rewind started, if one is open. It costs no allowance. */
    public void cancel() {
        stage.checkIdle();
        if (rewinding) {
            subject.cancel();
            end();
        }
    }

    /** Returns whether a rewind is open. */
    public boolean isRewinding() {
        return rewinding;
    }

    /** Returns the tick that is shown, or the recorder's if no rewind is open. */
    public double tick() {
        return rewinding ? position : (double) subject.newest();
    }

    /** Returns how many ticks of history lie before {@link #tick}: what a rewind meter shows. */
    public double remaining() {
        return rewinding || subject.canBegin() ? tick() - (double) subject.oldest() : 0;
    }

    /** Returns how many more rewinds may be committed, or {@link #UNLIMITED}. */
    public int allowance() {
        return allowance;
    }

    /**
     * Sets how many more rewinds may be committed with this control. One that is open goes on.
     *
     * @throws IllegalArgumentException if the number is negative
     */
    public void setAllowance(int rewinds) {
        if (rewinds < 0) {
            throw new IllegalArgumentException("an allowance must be 0 or more, or UNLIMITED, but is " + rewinds);
        }
        allowance = rewinds;
    }

    /** Adds a listener that runs when a rewind starts, before anything moves. */
    public Subscription onStart(Runnable listener) {
        return started.add(listener);
    }

    /** Adds a listener that runs when a rewind has been committed or cancelled. */
    public Subscription onEnd(Runnable listener) {
        return ended.add(listener);
    }

    /** Adds a listener that runs once each time a rewind arrives at the oldest tick. The rewind stays open. */
    public Subscription onExhausted(Runnable listener) {
        return exhausted.add(listener);
    }

    private void end() {
        rewinding = false;
        settleAndTell(ended);
    }

    private void settleAndTell(ListenerList<Runnable> listeners) {
        try {
            subject.settle();
        } finally {
            listeners.tell(Runnable::run);
        }
    }
}
