package io.github.retick.playtest;

import io.github.retick.command.internal.Undo;
import io.github.retick.internal.Text;
import io.github.retick.internal.Warnings;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.sim.Simulation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@link Playtest#shrink}. It takes out ever smaller ranges of commands, from the back to the front. So a try resumes from
 * a checkpoint before its range, and runs only what is left behind that.
 */
final class Shrinker<T, S extends Simulation<T>> {
    /** A state at the start of a tick, and the index of the first command from there on. */
    private record Resume(Sandbox.Saved saved, int index) {}

    /** If the time has mattered in so many ranges in a row, it is left in until the commands are done. */
    private static final int MAX_TIMED_RANGES = 3;

    private final Plan<T, S> plan;
    private final Script<T> script;
    private final Sandbox<T, S> sandbox;
    private final long maxSteps;
    private final Deque<Resume> resumes = new ArrayDeque<>();
    private final SavedStates states = new SavedStates();

    /** What the recording itself ends in, once that is known. */
    private @Nullable Crash original;

    /** Whether the goal counts after commands that no step has followed, as it does if the recording needs that. */
    private boolean tailCounts = true;

    /** With a goal, it does only if the recording has a failure, and gets no further. */
    private boolean crashCounts;

    private final boolean hasUndos;
    private int strayUndos = Integer.MAX_VALUE;
    private int timedRanges;
    private boolean changed;
    private boolean exhausted;

    /** Whether a try may have been the same bug, but had no trace to prove it. */
    private boolean unproven;

    Shrinker(Plan<T, S> plan, FrozenRecording<T> recording, long maxSteps) {
        this.plan = plan;
        this.maxSteps = maxSteps;
        script = Script.of(recording);
        hasUndos = script.entries.stream().anyMatch(entry -> entry.command() instanceof Undo);
        crashCounts = plan.goal == null || recording.failure().isPresent();
        sandbox = new Sandbox<>(plan, recording, this::report);
    }

    Recording<T> run() {
        boolean reached = play(0, 0, 0);
        Crash crash = sandbox.crash();
        if (crash != null && crashCounts && crash.isAnonymous()) {
            throw new IllegalStateException(
                    "the recording throws " + Text.show(crash.thrown())
                            + ", but the JVM has left out its stack trace, so another bug could be taken for it. "
                            + JitTraces.WAY_OUT + ", or shrink in a JVM where the game has not crashed yet",
                    crash.thrown());
        }
        if (!reached) {
            throw new IllegalArgumentException(
                    "the recording does not reach the goal: "
                            + (crash != null
                                    ? "it throws " + Text.show(crash.thrown())
                                    : plan.goal == null ? "nothing is thrown" : "the condition never holds")
                            + ", and play ends at tick " + sandbox.tick(),
                    crash == null ? null : crash.thrown());
        }
        original = crash;
        crashCounts = original != null;
        tailCounts = script.size() > 0 && script.tick(script.size() - 1) == script.end;
        do {
            changed = false;
            reduce(0, script.size(), true);
            for (int index = script.size(); index >= 0 && !exhausted; index--) {
                shortenWait(index);
            }
        } while (changed && !exhausted);
        Recording<T> result = sandbox.record(script, original);
        if (unproven) {
            Warnings.log(
                    Playtest.class,
                    "shrink passed over tries whose stack traces the JVM left out. Its result is the same bug, but"
                            + " may be longer than it need be. " + JitTraces.WAY_OUT);
        }
        report();
        return result;
    }

    /** Removes what it can of a range of commands, and says whether that was all of it. */
    private boolean reduce(int from, int upTo, boolean mayAllGo) {
        int to = Math.min(upTo, script.size());
        if (from >= to || exhausted) {
            return false;
        }
        if (mayAllGo && remove(from, to)) {
            return true;
        }
        if (to - from > 1) {
            int middle = (from + to) >>> 1;
            reduce(from, middle, !reduce(middle, to, true));
        }
        return false;
    }

    private boolean remove(int from, int to) {
        long span = script.tick(to) - script.tick(from);
        if (span > 0 && timedRanges < MAX_TIMED_RANGES && attempt(from, to, span)) {
            timedRanges = 0;
            return true;
        }
        boolean removed = attempt(from, to, 0);
        timedRanges += removed && span > 0 ? 1 : 0;
        return removed;
    }

    /** Cuts the ticks before a command, or before the end. */
    private void shortenWait(int index) {
        for (long cut = waitBefore(index); cut > 0; cut = Math.min(cut, waitBefore(index))) {
            cut = attempt(index, index, cut) ? cut : cut / 2;
        }
    }

    private long waitBefore(int index) {
        return index > script.size()
                ? 0
                : script.tick(index) - (index == 0 ? sandbox.origin() : script.tick(index - 1));
    }

    private boolean attempt(int from, int to, long shift) {
        long firstChange = Math.min(script.tick(from), script.tick(to) - shift);
        while (!resumes.isEmpty() && resumes.getLast().saved.tick() > firstChange) {
            states.remove(resumes.removeLast().saved);
        }
        long start =
                resumes.isEmpty() ? sandbox.origin() : resumes.getLast().saved.tick();
        exhausted |=
                sandbox.steps() + Math.max(1, script.end - shift - start) + script.end - sandbox.origin() > maxSteps;
        if (exhausted) {
            return false;
        }
        long before = sandbox.steps();
        boolean reached = play(from, to, shift);
        if (sandbox.steps() == before) {
            sandbox.countStep();
        }
        changed |= reached;
        return reached;
    }

    /**
     * Plays the script without a range of commands, and with those behind it {@code shift} ticks earlier. If that reaches
     * the goal, what has run becomes the script.
     */
    private boolean play(int from, int to, long shift) {
        Resume resume = resumes.peekLast();
        int first = sandbox.restore(resume == null ? null : resume.saved) && resume != null ? resume.index : 0;
        long firstChange = Math.min(script.tick(from), script.tick(to) - shift);
        List<Script.Entry<T>> ran = new ArrayList<>();
        boolean stepped = true;
        for (int next = first; sandbox.crash() == null; ) {
            if (stepped && (plan.isGoal(sandbox.world()) || plan.avoid.test(sandbox.world()))) {
                break;
            }
            if (stepped && sandbox.tick() == firstChange) {
                keepResume(first + ran.size());
            }
            next = next == from ? to : next;
            stepped = sandbox.tick() < script.tick(next) - (next >= to ? shift : 0);
            if (stepped) {
                sandbox.step();
            } else if (next < script.size()) {
                Script.Entry<T> entry = script.entries.get(next++);
                if (sandbox.execute(entry.player(), entry.command())) {
                    ran.add(new Script.Entry<>(sandbox.tick(), entry.player(), entry.command()));
                }
            } else {
                break;
            }
        }
        if (!hasArrived(tailCounts || ran.isEmpty() || ran.get(ran.size() - 1).tick() < sandbox.tick())) {
            return false;
        }
        // No player could take back what they have not done.
        if (hasUndos) {
            int stray = Script.strayUndos(script.entries.subList(0, first), ran);
            if (stray > strayUndos) {
                return false;
            }
            strayUndos = stray;
        }
        script.entries.subList(first, script.size()).clear();
        script.entries.addAll(ran);
        script.end = sandbox.tick();
        return true;
    }

    private boolean hasArrived(boolean goalCounts) {
        Crash crash = sandbox.crash();
        if (crash == null) {
            return goalCounts && original == null && plan.isGoal(sandbox.world());
        }
        unproven |= original != null
                && crash.isAnonymous()
                && crash.thrown().getClass() == original.thrown().getClass();
        return crashCounts && plan.wants(crash) && (original == null || crash.isSameAs(original));
    }

    private void keepResume(int index) {
        if (sandbox.tick()
                > (resumes.isEmpty()
                        ? sandbox.origin()
                        : resumes.getLast().saved.tick())) {
            Sandbox.Saved saved = sandbox.save();
            if (saved != null && states.bytes() + saved.bytes() <= plan.memoryBudget) {
                // Only with this state does it show what the one before keeps alive.
                states.add(saved);
                resumes.add(new Resume(saved, index));
                while (states.bytes() > plan.memoryBudget) {
                    states.remove(resumes.remove().saved);
                }
            }
        }
    }

    private void report() {
        plan.listener.accept(new Playtest.Progress(sandbox.steps(), script.size(), states.bytes(), exhausted));
    }
}
