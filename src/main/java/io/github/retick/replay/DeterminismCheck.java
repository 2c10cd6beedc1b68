package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** {@link Determinism#check}. Every other run of a tick is compared with the first, which is never disturbed. */
final class DeterminismCheck<T> {
    /** So many ticks are played once more at the end. */
    private static final int FAR_RESTORES = 32;

    /** A tick to come back to, with the states around it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Sample(long tick, Runnable restore, byte[] before, byte[] after) {}

    private final List<Sample> samples = new ArrayList<>();
    private final FrozenRecording<T> frozen;
    private final Supplier<TrialWorld<T>> worlds;
    private final DesyncCause<T> cause;
    private long lastMatchedChecksum;

    // The tick that is being checked, and the first world's states around it.
    private long tick;
    private byte[] before = {};
    private byte[] after = {};

    DeterminismCheck(FrozenRecording<T> frozen, Supplier<? extends Simulation<T>> simulations) {
        this.frozen = frozen;
        RecordingLayout saver = new RecordingLayout(frozen.contents().copy(), frozen.info());
        StateBuffer buffer = new StateBuffer();
        worlds = () -> new TrialWorld<>(simulations.get(), frozen, saver, buffer);
        cause = new DesyncCause<>(frozen, worlds);
        tick = frozen.contents().origin();
        lastMatchedChecksum = tick;
    }

    void run() {
        if (frozen.endTick() == tick && frozen.contents().commands().size() == 0) {
            throw new IllegalArgumentException("there is nothing to compare, because the recording is empty");
        }
        TrialWorld<T> first = worlds.get();
        TrialWorld<T> second = worlds.get();
        TrialWorld<T> used = worlds.get();
        WorldLease lease = first.openLease();
        second.openLease();
        if (lease.haveObjectsMoved()) {
            throw new IllegalArgumentException(
                    "the supplier gave the same world twice; it must make a new one each time");
        }
        before = first.start();
        if (before.length == 0) {
            throw new IllegalArgumentException("there is nothing to compare, because save writes nothing");
        }
        second.start();
        expectBefore(second, cause::ofStart);
        // Such a game gets to a tick only by playing.
        boolean loads = !frozen.contents().answers().isIrreversible();
        TrialWorld<T> restored = loads && first.isCaptured() ? worlds.get() : null;
        if (restored != null) {
            restored.start();
        }
        for (; tick <= frozen.endTick(); tick++) {
            cause.watchCommands(tick);
            first.resume();
            first.play(tick);
            after = first.save();
            second.resume();
            expectAfter(second, () -> cause.ofTick(null, tick, before, after));
            if (restored != null) {
                restored.resume();
                if (tick % (1 + (frozen.endTick() - frozen.contents().origin()) / FAR_RESTORES) == 0) {
                    samples.add(new Sample(tick, restored.keep(), before, after));
                }
                restored.play(tick);
                restored.restore();
                rerun(restored, Rerun.IN_PLACE);
            }
            if (loads) {
                rerun(worlds.get().load(before), Rerun.NEW_WORLD);
                rerun(used.load(before), Rerun.USED_WORLD);
                rerun(used.load(before), Rerun.USED_AGAIN);
            }
            compareWithRecording(first);
            before = after;
        }
        if (restored != null) {
            restoreFromAfar(restored);
        }
    }

    /** A cache that the state leaves out is mostly still right one tick earlier, and shows only after a longer way back. */
    private void restoreFromAfar(TrialWorld<T> world) {
        for (int i = samples.size() - 1; i > 0; i--) {
            Sample later = samples.get(i);
            Sample sample = samples.get(i - 1);
            tick = sample.tick;
            before = sample.before;
            after = sample.after;
            sample.restore.run();
            expectAfter(
                    world,
                    () -> isStale(world, sample, later)
                            ? "A tick gave another result after the world was restored in place from a much later one. Look for a transient or ignored cache, and clear it with afterLoad."
                            : cause.ofTick(Rerun.IN_PLACE, tick, before, after));
        }
    }

    /** Chance would not go wrong in the same way every time. */
    private boolean isStale(TrialWorld<T> world, Sample sample, Sample later) {
        byte[] wrong = world.save();
        boolean again = true;
        for (int run = 0; again && run < 8; run++) {
            later.restore.run();
            world.play(later.tick);
            sample.restore.run();
            world.play(sample.tick);
            again = world.differenceFrom(wrong) == null;
        }
        return again;
    }

    private long reached() {
        return Math.min(tick + 1, frozen.endTick());
    }

    private void rerun(TrialWorld<T> loaded, Rerun rerun) {
        expectBefore(loaded, () -> cause.ofLoad(rerun, tick, before, after));
        expectAfter(loaded, () -> cause.ofTick(rerun, tick, before, after));
    }

    private void expectBefore(TrialWorld<T> world, Supplier<String> why) {
        String difference = world.differenceFrom(before);
        if (difference != null) {
            throw report(difference, world.unordered(), why, tick - 1, tick);
        }
    }

    private void expectAfter(TrialWorld<T> world, Supplier<String> why) {
        try {
            world.play(tick);
        } catch (RuntimeException thrown) {
            DesyncException desync =
                    report("one run threw " + Text.show(thrown), Collections.emptyList(), why, tick, reached());
            desync.initCause(thrown);
            throw desync;
        }
        String difference = world.differenceFrom(after);
        if (difference != null) {
            throw report(difference, world.unordered(), why, tick, reached());
        }
    }

    private static DesyncException report(
            String difference, List<String> unordered, Supplier<String> why, long lastGood, long bad) {
        String cause;
        try {
            cause = why.get();
        } catch (RuntimeException thrown) {
            cause = "The cause cannot be told, as playing it again threw " + Text.show(thrown) + ".";
        }
        String hint = StateOutline.orderAdvice(unordered);
        return new DesyncException("tick " + bad + ": " + difference + ". " + cause + hint, lastGood, bad);
    }

    private void compareWithRecording(TrialWorld<T> world) {
        long reached = reached();
        Integer recorded = tick == reached
                ? frozen.finalChecksum()
                : frozen.contents().checksums().at(reached);
        if (recorded == null) {
            return;
        }
        world.resume();
        if (recorded != world.checksum() && world.isComparable()) {
            ChainedState point =
                    tick == reached ? null : frozen.contents().seekPoints().at(reached);
            String field = point == null ? null : world.differenceFrom(point.toByteArray());
            throw new DesyncException(
                    "tick " + reached + ": " + (field == null ? "" : field + ": ")
                            + "the replays agree with each other, but not with the recorded game, which they"
                            + " matched at tick " + lastMatchedChecksum + ". " + causeInRecordedGame()
                            + world.changedClasses() + StateOutline.orderAdvice(world.unordered()),
                    lastMatchedChecksum,
                    reached);
        }
        lastMatchedChecksum = reached;
    }

    private String causeInRecordedGame() {
        String found;
        try {
            found = cause.ofRecording(lastMatchedChecksum, tick, before, after);
        } catch (RuntimeException thrown) {
            found = null;
        }
        return found != null
                ? found
                : "The cause cannot be told: look for a change to the world that was not a recorded command, for changed"
                        + " rules, for a clock or a very rare event of chance, or for something that only the recorded game"
                        + " began with, such as a static field that it then changed for good." + changeableCommand();
    }

    private String changeableCommand() {
        TickLog<ICommand<? super T>> commands = frozen.contents().commands();
        for (long i = commands.indexOf(lastMatchedChecksum); i < commands.indexOf(tick + 1); i++) {
            String field = Mutability.changeableField(commands.get(i));
            if (field != null) {
                return " The command of tick " + commands.tick(i) + " may have changed after it was recorded: " + field
                        + ".";
            }
        }
        return "";
    }
}
