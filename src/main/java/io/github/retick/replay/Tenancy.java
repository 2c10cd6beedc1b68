package io.github.retick.replay;

import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.Restorable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a timeline's state while another has its world, and brings it back when the timeline next moves. */
final class Tenancy implements WorldLease.Holder {
    /** The recorder or the replayer that steers the timeline. */
    interface Driver {
        /** Whether a command, a step or a load is running for it. */
        boolean isMidTick();

        /** Runs an action from which nothing may move the game, such as running ticks again. */
        void rerun(Runnable action);

        default boolean isLive() {
            return false;
        }
    }

    private record Parked(Runnable putBack, int checksum) {}

    final WorldLease lease;
    private final Timeline<?> timeline;

    /** Null only while the timeline is being opened. */
    private @Nullable Driver driver;

    private boolean displaced;

    /** Null if the state is in the world, or has to be rebuilt from a checkpoint. */
    private @Nullable Parked parked;

    private boolean retired;

    Tenancy(Timeline<?> timeline, @Nullable Restorable state) {
        this.timeline = timeline;
        lease = new WorldLease(timeline.simulation, state, this);
    }

    void setDriver(Driver driver) {
        this.driver = driver;
    }

    /** Hears that the timeline will never move again, and so needs no state kept. */
    void retire() {
        retired = true;
        parked = null;
    }

    /**
     * Makes sure that the world is in this timeline's state.
     *
     * @throws IllegalStateException if another has had a world that has no state
     */
    void hold() {
        if (displaced) {
            comeBack();
        }
    }

    /** Takes the world, for a caller that will load a state. */
    void holdAsItIs() {
        if (displaced) {
            lease.take();
            displaced = false;
            parked = null;
        }
    }

    /** Takes the world, and makes it again what the recording says, after something else has changed it. It must have a state. */
    void rebuild() {
        holdAsItIs();
        rerun(() -> {
            Objects.requireNonNull(timeline.detours).rebuild();
            timeline.tellOfLanding();
        });
    }

    /** The checksum of the state that is being kept, or null. */
    @Nullable
    Integer parkedChecksum() {
        return parked == null ? null : parked.checksum;
    }

    boolean isHeldByLiveGame() {
        return displaced && lease.others().stream().anyMatch(WorldLease.Holder::isLive);
    }

    /**
     * Hears of a command that the game has run on the world, whoever has that. Two recorders may follow one invoker, and the one
     * that is displaced runs the command when it comes back.
     *
     * @throws IllegalStateException if it has run on the state of a replay
     */
    void onRunElsewhere() {
        if (displaced && !isHeldByLiveGame()) {
            throw new IllegalStateException("the command has run while a replay had the recorder's world, and so on"
                    + " another state. Give it to execute, or call step first, which takes the world back.");
        }
        parked = null;
    }

    void checkBetweenTicks() {
        if (isMidTick()) {
            throw new IllegalStateException("a command or a step asked for a clip of its own game. Ask between ticks.");
        }
    }

    void rerun(Runnable action) {
        timeline.forbidQuickSteps();
        Objects.requireNonNull(driver).rerun(action);
    }

    @Override
    public boolean isMidTick() {
        return driver != null && driver.isMidTick();
    }

    @Override
    public boolean isLive() {
        return driver != null && driver.isLive();
    }

    @Override
    public void onDisplaced(boolean intact) {
        displaced = true;
        timeline.forbidQuickSteps();
        RestartPoints states = timeline.states;
        if (intact && states != null && !states.isGivenUp() && !retired && !timeline.isLost()) {
            try {
                states.world.onChange();
                parked = new Parked(states.world.keep(true), states.world.checksum());
            } catch (RuntimeException unsavable) {
                // A world that the game has finished with may have been taken apart. A checkpoint will do.
                parked = null;
            }
        }
    }

    @Override
    public void onDetour() {
        Detours<?> detours = timeline.detours;
        if (detours != null) {
            timeline.listeners.afterTelling(() -> rerun(() -> {
                if (retired) {
                    timeline.tellOfLanding();
                } else {
                    hold();
                    detours.retell();
                }
            }));
        }
    }

    private void comeBack() {
        if (timeline.states == null) {
            throw new IllegalStateException("another recorder, replay or match has been opened in this world, which has"
                    + " no state to bring back. Give each a world of its own, or make it implement Restorable.");
        }
        boolean jumps = lease.haveObjectsMoved() || parked == null;
        restore();
        if (jumps && !timeline.isLost()) {
            rerun(() -> timeline.listeners.onJump(timeline.tick()));
        }
        if (displaced) {
            // A listener has moved the other again.
            restore();
        }
    }

    /** A world that is lost stays so, as the next move loads a checkpoint anyway. */
    private void restore() {
        Parked kept = parked;
        holdAsItIs();
        if (kept != null) {
            rerun(() -> {
                timeline.setLost(true);
                kept.putBack.run();
                timeline.setLost(false);
            });
        } else if (!timeline.isLost()) {
            rebuild();
        }
    }
}
