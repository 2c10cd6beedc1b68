package io.github.retick.replay;

import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.replay.internal.TickRunner;
import io.github.retick.sim.Simulation;
import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.report.StateOutline;
import io.github.retick.state.internal.report.StatePath;
import io.github.retick.state.internal.report.StateTrace;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.StateBuffer;
import io.github.retick.state.internal.words.WordBytes;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One of the worlds in which {@link Determinism#check} runs a recording. */
final class TrialWorld<T> {
    final Simulation<T> simulation;
    final Restorable state;
    private final TickRunner<T> runner;
    private final FrozenRecording<T> frozen;
    private final RecordingLayout saver;
    private final StateBuffer buffer;

    /** Its last state, with the objects of a capture. */
    private final LoadableState own = new LoadableState();

    TrialWorld(Simulation<T> simulation, FrozenRecording<T> frozen, RecordingLayout saver, StateBuffer buffer) {
        Restorable offered = simulation.state();
        if (offered == null) {
            throw new IllegalArgumentException("there is nothing to compare, because "
                    + simulation.getClass().getName() + " has no state. Make it implement Restorable.");
        }
        this.simulation = simulation;
        this.frozen = frozen;
        this.saver = saver;
        this.buffer = buffer;
        state = offered;
        runner = new TickRunner<>(simulation, frozen.contents().answers());
    }

    /** Takes the world from whatever is playing in it or in its static fields, which gets its own state back later. */
    WorldLease openLease() {
        saveIfAble();
        WorldLease lease = new WorldLease(simulation, state, intact -> {});
        lease.open(own.objects());
        return lease;
    }

    /** Takes the starting state, and returns it. A world that is in it already is spared the load, which may be at fault. */
    byte[] start() {
        byte[] recorded = frozen.contents().state();
        if (recorded != null && (frozen.contents().origin() > 0 || saveIfAble() == null || !holds(recorded))) {
            load(recorded, frozen.contents().schema());
        }
        return save();
    }

    byte[] save() {
        return own.set(saver.save(state, buffer)).toByteArray();
    }

    int checksum() {
        return saver.checksum(state, buffer);
    }

    /** Whether the recording's checksums can be worked out with today's classes. */
    boolean isComparable() {
        return saver.changesIn(saver.save(state, buffer)).areComparable();
    }

    /** A sentence on the classes that have changed since the recording was made; or nothing. */
    String changedClasses() {
        return saver.changesIn(saver.save(state, buffer)).sentence();
    }

    boolean isCaptured() {
        return !own.objects().isEmpty();
    }

    /** Static fields are shared, so another world has changed them since this one was saved. */
    void resume() {
        if (own.objects().hasStatics()) {
            restore();
        }
    }

    /** Goes back to its last save; a capture does so in place. */
    void restore() {
        own.load(state);
    }

    /** Loads what a world of this check has saved. That is of today's classes, whatever the recording's were. */
    TrialWorld<T> load(byte[] bytes) {
        return load(bytes, StateSchema.NONE);
    }

    private TrialWorld<T> load(byte[] bytes, StateSchema schema) {
        saver.describe(
                        new LoadableState(bytes),
                        LoadableState.Purpose.ofStart(frozen.contents().origin()))
                .describedBy(schema)
                .load(state);
        return this;
    }

    /** Runs a tick; of the last, that is only the tail. */
    void play(long tick) {
        Ticks.run(frozen, runner, tick);
    }

    /** The first field in which it differs, with both values; or null. */
    @Nullable
    String differenceFrom(byte[] expected) {
        own.set(saver.save(state, buffer));
        StateTrace.Difference found = holds(expected)
                ? null
                : saver.trace(state).firstDifference(StatePath.ROOT, WordBytes.toWords(expected));
        return found == null ? null : found.field() + " " + found.other() + ", then " + found.traced();
    }

    /** The paths of the sets and maps whose order its capture may not bring back. */
    List<String> unordered() {
        return isCaptured() ? new StateOutline(saver.trace(state).parts()).unordered() : Collections.emptyList();
    }

    /** A new world may be an empty shell that only a load can fill. */
    private byte @Nullable [] saveIfAble() {
        try {
            return save();
        } catch (RuntimeException shell) {
            return null;
        }
    }

    /** Whether its last save, which is the buffer's, is of a world equal to that of these bytes. */
    private boolean holds(byte[] expected) {
        return buffer.holds(WordBytes.toWords(expected), expected.length / 4);
    }

    /** Its state as it is now. Unlike {@link #save}, this does not change what {@link #restore} goes back to. */
    byte[] peek() {
        return new LoadableState().set(saver.save(state, buffer)).toByteArray();
    }

    /** Returns what restores, in place, the state that {@link #restore} now goes back to. */
    Runnable keep() {
        LoadableState kept = new LoadableState()
                .set(own.words(), 0, own.end(), own.objects())
                .under(saver.rulesVersion());
        return () -> kept.load(state);
    }
}
