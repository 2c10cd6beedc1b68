package io.github.retick.playtest;

import io.github.retick.command.ICommand;
import io.github.retick.replay.Recorder;
import io.github.retick.replay.Recording;
import io.github.retick.replay.RecordingInfo;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.sim.SeededRandom;
import io.github.retick.sim.Simulation;
import java.util.Collections;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@link Playtest#explore}, by Go-Explore: go back to a cell that has seldom been visited, and play on from it at random. */
final class Explorer<T, S extends Simulation<T>> {

    /** An outing tries this many inputs, or up to 8 times as many. */
    private static final int LEAST_INPUTS = 4;

    private final Plan<T, S> plan;
    private final BiFunction<? super S, SeededRandom, ? extends @Nullable ICommand<? super T>> moves;
    private final Function<? super S, ?> cell;
    private final long maxSteps;
    private final SeededRandom random;
    private final Archive<T> archive;
    private final Habits habits = new Habits();
    private final Sandbox<T, S> sandbox;
    private Archive.@Nullable Trail<T> trail;
    private boolean found;

    /** A crash that was passed over, and may have been the goal. */
    private @Nullable Crash unjudged;

    private long newCells;

    Explorer(Plan<T, S> plan, RecordingInfo info, long maxSteps) {
        if (plan.moves == null || plan.cell == null) {
            throw new IllegalStateException("explore needs " + (plan.moves == null ? "moves" : "cell") + "(...)");
        }
        this.plan = plan;
        this.maxSteps = maxSteps;
        moves = plan.moves;
        cell = plan.cell;
        random = new SeededRandom(info.seed(), "playtest");
        archive = new Archive<>(plan.memoryBudget);
        sandbox = new Sandbox<>(
                plan, FrozenRecording.of(Recorder.start(plan.worlds.get(), info).stop()), () -> report(false));
    }

    @Nullable
    Recording<T> run() {
        if (!cell().equals(cell())) {
            throw new IllegalStateException("two cells of one state are not equal. Return a record or a list, and not "
                    + cell().getClass().getSimpleName());
        }
        found = plan.isGoal(sandbox.world());
        archive.visit(cell(), null, sandbox);
        while (!found && goTo(archive.draw(random))) {
            int habit = habits.next();
            long steps = sandbox.steps();
            newCells = 0;
            wander(1 << habit);
            habits.learn(habit, newCells, sandbox.steps() - steps);
        }

        Recording<T> result = found ? sandbox.record(script(trail, sandbox.tick()), sandbox.crash()) : null;
        report(!found);
        if (!found && unjudged != null) {
            throw new IllegalStateException(
                    "the search found nothing, but could not ask untilThrown about a "
                            + unjudged.thrown().getClass().getName() + " whose stack trace the JVM left out. "
                            + JitTraces.WAY_OUT,
                    unjudged.thrown());
        }
        return result;
    }

    /** Returns false if there are not the steps for it. With null, it goes to the start. */
    private boolean goTo(Archive.@Nullable Arrival<T> arrival) {
        long tick = arrival == null ? 0 : arrival.tick;
        Sandbox.Saved saved = arrival == null ? null : arrival.saved;
        if (!canStep(saved == null ? 2 * tick : tick)) {
            return false;
        }
        boolean loaded = sandbox.restore(saved) && saved != null;
        trail = arrival == null ? null : arrival.trail;
        if (arrival != null && !loaded) {
            Script<T> way = script(trail, tick);
            for (int next = 0; sandbox.tick() < tick; sandbox.step()) {
                if (way.tick(next) == sandbox.tick()) {
                    sandbox.execute(0, way.entries.get(next++).command());
                }
            }
            archive.keep(arrival, sandbox.save());
        }
        return true;
    }

    private void wander(int longestHold) {
        Object here = cell();
        for (int inputs = LEAST_INPUTS << random.nextInt(4); inputs > 0; inputs--) {
            long input = random.nextLong();
            for (int hold = 1 + random.nextInt(longestHold); hold > 0; hold--) {
                if (!canStep(sandbox.tick()) || !play(moves.apply(sandbox.world(), new SeededRandom(input)))) {
                    return;
                }
                Object next = cell();
                if (!next.equals(here) && archive.visit(next, trail, sandbox)) {
                    newCells++;
                }
                here = next;
            }
        }
    }

    /** Plays a tick, and says whether to go on. */
    private boolean play(@Nullable ICommand<? super T> command) {
        if (command != null && sandbox.execute(0, command)) {
            trail = new Archive.Trail<>(trail, sandbox.tick(), command);
        }
        if (sandbox.crash() == null) {
            sandbox.step();
        } else {
            sandbox.countStep();
        }
        Crash crash = sandbox.crash();
        if (crash != null && plan.cannotJudge(crash)) {
            unjudged = crash;
        }
        found = crash == null ? plan.isGoal(sandbox.world()) : plan.wants(crash);
        return !found && crash == null && !plan.avoid.test(sandbox.world());
    }

    /** Whether one more step can be run and recorded, on top of those that are owed. */
    private boolean canStep(long owed) {
        return sandbox.steps() + owed + 2 <= maxSteps;
    }

    private Object cell() {
        return Objects.requireNonNull(cell.apply(sandbox.world()), "a cell must not be null");
    }

    private void report(boolean outOfSteps) {
        plan.listener.accept(new Playtest.Progress(sandbox.steps(), archive.size(), archive.bytes(), outOfSteps));
    }

    private static <T> Script<T> script(Archive.@Nullable Trail<T> last, long end) {
        Script<T> script = new Script<>();
        for (Archive.Trail<T> trail = last; trail != null; trail = trail.before) {
            script.entries.add(new Script.Entry<>(trail.tick, 0, trail.command));
        }
        Collections.reverse(script.entries);
        script.end = end;
        return script;
    }
}
