package io.github.retick.replay;

import io.github.retick.command.internal.ListenerList;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.internal.delta.ChainedState;
import java.util.List;

/**
 * Runs recorded ticks to learn or to check a state, and then puts the world back. A timeline has only its one world to
 * do that in. Its position, its checkpoints and its verdict do not change.
 */
final class Detours<T> {
    private final Timeline<T> timeline;
    private final RestartPoints states;
    private final WorldState world;
    private final TickLog<Integer> checksums;

    Detours(Timeline<T> timeline, RestartPoints states) {
        this.timeline = timeline;
        this.states = states;
        world = states.world;
        checksums = timeline.contents.checksums();
    }

    /**
     * Returns the bytes of state {@code tick}.
     *
     * @throws DesyncException if the game does not reach it as it was recorded
     */
    byte[] stateAt(long tick, Clips.End<T> end) {
        Checkpoint checkpoint = states.checkpoints.floor(tick);
        if (checkpoint.tick() == tick && timeline.verifier.vouchesFor(tick)) {
            return checkpoint.state.toByteArray();
        }
        ChainedState point = states.seekPoints.soundAt(tick);
        if (point != null) {
            return point.toByteArray();
        }
        byte[][] state = new byte[1][];
        take(() -> {
            play(loadBefore(tick), tick, true);
            state[0] = world.save().toByteArray();
            confirm(tick, end);
        });
        return state[0];
    }

    /** Throws {@link DesyncException} unless all play from state {@code from} to state {@code to} matches its checksums. */
    void verify(long from, long to) {
        states.checkLoadable(from);
        take(() -> play(loadCheckpoint(from), to, true));
    }

    /**
     * Moves a live game back, once it is sure that the game lands in the state that it had.
     *
     * <p>Few rewinds pass a checksum, and a field that the state leaves out does no harm until later. So it also plays on
     * from the target to the next state that is known. That changes such fields again, so it does so twice: the second
     * run starts as the game will. The caller tells listeners of the last tick. If anything throws, the world and the position are put back, or else the world is lost.
     */
    void rewind(long target) {
        long from = timeline.tick();
        long next = timeline.nextCommand();
        Clips.End<T> present = new Clips.End<>(from, timeline.checksum(), true, null);
        // That save may have been the first to fail.
        states.checkLoadable(target);
        Runnable putBack = world.keep(true);
        int mark = states.checkpoints.mark();
        try {
            timeline.moveAndWithholdLastTick(target);
            timeline.setLost(true);
            Runnable land = world.keep(true);
            for (int run = 0; run < 2; run++) {
                confirm(target, present);
                land.run();
            }
            timeline.setLost(false);
        } catch (RuntimeException refusal) {
            timeline.tenancy.holdAsItIs();
            timeline.standAt(from, next);
            timeline.verifier.forgetDesync();
            states.checkpoints.dropSince(mark);
            timeline.setLost(true);
            playToPresent(target);
            andThen(refusal, () -> {
                putBack.run();
                timeline.setLost(false);
                timeline.tenancy.onDetour();
            });
            throw refusal;
        }
    }

    /** Makes the world again what the recording says of the present position. If that throws, the world is lost. */
    void rebuild() {
        states.checkLoadable(timeline.tick());
        timeline.setLost(true);
        play(loadCheckpoint(timeline.tick()), timeline.tick(), timeline.verifier.isOn());
        timeline.runCommandsOfPresent();
        timeline.setLost(false);
    }

    /**
     * Has listeners hear the last two ticks as run again. They then drop what a detour's ticks have raised, and blend
     * between the same two states as before. After a jump those are one state, so they hear one tick.
     */
    void retell() {
        long tick = timeline.tick();
        TickListeners listeners = timeline.listeners;
        if (timeline.isLost() || listeners.hasJustJumped() || tick <= Math.max(1, states.earliestLoadable())) {
            timeline.tellOfLanding();
            listeners.markAsJumped();
            return;
        }
        world.onChange();
        Runnable putBack = world.keep(true);
        try {
            timeline.setLost(true);
            play(loadCheckpoint(tick - 1), tick - 1, false);
            timeline.setLost(false);
            listeners.onTick(tick - 2, TickCause.RESIMULATION);
            // What the state leaves out is then as play last left it.
            timeline.tenancy.holdAsItIs();
            timeline.setLost(true);
            play(tick - 1, tick, false);
            timeline.runCommandsOfPresent();
        } finally {
            timeline.tenancy.holdAsItIs();
            timeline.setLost(true);
            putBack.run();
            timeline.setLost(false);
        }
        listeners.onTick(tick - 1, TickCause.RESIMULATION);
    }

    /** Runs a detour in the world as it is, whoever holds it. */
    private void take(Runnable detour) {
        timeline.tenancy.checkBetweenTicks();
        timeline.listeners.finishTelling();
        List<WorldLease.Holder> others = timeline.tenancy.lease.others();
        boolean own = timeline.tenancy.lease.isHeld();
        boolean wasLost = timeline.isLost();
        world.onChange();
        Runnable putBack = world.keep(own);
        Runnable comeBack = () -> {
            putBack.run();
            timeline.setLost(wasLost);
            others.forEach(WorldLease.Holder::onDetour);
            if (own) {
                timeline.tenancy.onDetour();
            }
        };
        timeline.tenancy.rerun(() -> {
            timeline.setLost(true);
            try {
                detour.run();
            } catch (RuntimeException failure) {
                andThen(failure, comeBack);
                throw failure;
            }
            comeBack.run();
        });
    }

    /** Plays on from state {@code tick} to the next that is known, if there is one, and compares with that. */
    private void confirm(long tick, Clips.End<T> end) {
        long last = Math.min(end.tick(), timeline.verifier.nextDue(tick + 1));
        ChainedState kept = states.checkpoints.floor(Math.min(last, tick + Checkpoints.INTERVAL)).state;
        if (kept.tick() > tick && timeline.verifier.vouchesFor(kept.tick())) {
            play(tick, kept.tick(), true);
            if (!world.matches(kept)) {
                throw desync(kept.tick(), "the checkpoint has " + world.describeDifference(kept));
            }
        } else if (last > tick && last != Long.MAX_VALUE && checksums.at(last) != null) {
            play(tick, last, true);
        } else if (end.finalChecksum() != null) {
            play(tick, last, true);
            timeline.runCommandsOf(last);
            compare(last, end.finalChecksum());
        }
    }

    /** Runs the ticks from state {@code from}, which the world is in, to state {@code to}. */
    private void play(long from, long to, boolean comparing) {
        long due = comparing ? timeline.verifier.nextDue(from + 1) : Long.MAX_VALUE;
        for (long tick = from; tick < to; ) {
            timeline.runTick(tick++);
            if (tick == due) {
                compare(tick, checksums.get(checksums.indexOf(tick)));
                ChainedState point = timeline.contents.seekPoints().at(tick);
                if (point != null && !world.matches(point) && world.isComparable()) {
                    throw desync(tick, "the seek point has " + world.describeDifference(point));
                }
                due = timeline.verifier.nextDue(tick + 1);
            }
        }
        world.onChange();
    }

    /** No load puts back a field that the state leaves out. Playing to the present again sets it as play last did. */
    private void playToPresent(long from) {
        try {
            play(loadCheckpoint(from), timeline.tick(), false);
            timeline.runCommandsOfPresent();
        } catch (RuntimeException astray) {
            // The present state is loaded next, in any case.
        }
    }

    private void compare(long tick, int recorded) {
        world.onChange();
        int actual = world.checksum();
        if (actual != recorded && world.isComparable()) {
            throw desync(tick, Verifier.describe(actual, recorded));
        }
    }

    /** Loads the nearest state that leads to {@code tick}, and returns its tick. */
    private long loadBefore(long tick) {
        ChainedState point =
                states.seekPoints.before(tick, states.checkpoints.floor(tick).tick());
        return point != null && states.seekPoints.soundAt(point.tick()) != null && states.tryLoadSeekPoint(point)
                ? point.tick()
                : loadCheckpoint(tick);
    }

    private long loadCheckpoint(long tick) {
        Checkpoint checkpoint = states.checkpoints.floor(tick);
        world.load(checkpoint.state, checkpoint.objects);
        return checkpoint.tick();
    }

    private DesyncException desync(long bad, String difference) {
        long good = timeline.verifier.checksumBefore(bad);
        return new DesyncException(Verifier.describe(good, bad, difference + "." + world.advice()), good, bad);
    }

    /** Runs an action whose own exception must not hide {@code failure}. */
    private static void andThen(RuntimeException failure, Runnable action) {
        try {
            action.run();
        } catch (RuntimeException second) {
            ListenerList.join(failure, second);
        }
    }
}
