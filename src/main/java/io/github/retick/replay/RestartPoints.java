package io.github.retick.replay;

import io.github.retick.internal.Warnings;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordingLayout;
import io.github.retick.replay.internal.TickRunner;
import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.delta.SharedTable;
import io.github.retick.state.internal.words.ObjectTable;
import io.github.retick.state.internal.words.WordBytes;
import org.jspecify.annotations.Nullable;

/** All that a world with a state can start from: its checkpoints, and the recording's seek points. */
final class RestartPoints {
    final WorldState world;
    final Checkpoints checkpoints;
    final SeekPoints seekPoints;
    private final MutableRecording<?> contents;
    private final TickRunner<?> runner;

    /** Whether this world has done what no load takes back. */
    private boolean irreversible;

    /** Whether the last step did, and whether that has left no checkpoint to go back to. */
    private boolean markedLastStep;

    private boolean owesCheckpoint;

    /** Whether the state is no longer saved, since a save has failed. */
    private boolean givenUp;

    private RestartPoints(
            MutableRecording<?> contents,
            WorldState world,
            TickRunner<?> runner,
            Verifier verifier,
            WorldLease lease,
            boolean trusted) {
        this.contents = contents;
        this.world = world;
        this.runner = runner;
        // What the world has done so far lies before every state.
        runner.takeIrreversible();
        seekPoints = new SeekPoints(contents, world, verifier, trusted);
        byte[] bytes = contents.state();
        ChainedState recorded = bytes == null ? null : new ChainedState(contents.origin(), WordBytes.toWords(bytes));
        Checkpoint origin;
        if (recorded != null && trusted) {
            origin = world.adopt(recorded, lease::open);
        } else {
            origin = world.wholeCheckpoint(contents.origin(), SharedTable.EMPTY);
            ObjectTable objects = world.save().objects();
            if (recorded == null) {
                contents.setOrigin(contents.origin(), origin.state.toByteArray());
            } else {
                requireState(recorded);
            }
            lease.open(objects);
        }
        checkpoints = new Checkpoints(world, origin);
        if (contents.answers().isIrreversible()) {
            seekPoints.giveUp();
        }
    }

    /**
     * Opens the lease, and puts the world in the recording's starting state; if the recording has none, the world's present state becomes it.
     *
     * @param trusted whether states may be loaded from the recording. If not, the world must be in the first already
     * @return null if the world cannot be saved, and plays without a state
     */
    static @Nullable RestartPoints open(
            MutableRecording<?> contents,
            RecordingInfo info,
            Restorable state,
            TickRunner<?> runner,
            Verifier verifier,
            WorldLease lease,
            boolean trusted) {
        WorldState world = new WorldState(state, new RecordingLayout(contents, info));
        try {
            return new RestartPoints(contents, world, runner, verifier, lease, trusted);
        } catch (RuntimeException failure) {
            if (!world.hasFailedToSave(failure)) {
                throw failure;
            }
            runner.simulation.onSaveFailure(failure);
            contents.setStateLayout(1);
            return null;
        }
    }

    boolean isGivenUp() {
        return givenUp;
    }

    /** Goes on without a state if the exception is that of a save, and the game allows it. */
    void giveUpOrThrow(RuntimeException failure) {
        if (!world.hasFailedToSave(failure)) {
            throw failure;
        }
        runner.simulation.onSaveFailure(failure);
        givenUp = true;
    }

    /** Whether the game does, at any tick, what no load takes back. Then no state is of use to another world. */
    boolean isIrreversible() {
        return irreversible
                || runner.isMarkedIrreversible()
                || contents.answers().isIrreversible();
    }

    /** The tick of the first state that can be loaded, or {@code Long.MAX_VALUE} if none can. */
    long earliestLoadable() {
        return givenUp || owesCheckpoint || runner.isMarkedIrreversible()
                ? Long.MAX_VALUE
                : checkpoints.origin().tick();
    }

    void checkLoadable(long tick) {
        long earliest = earliestLoadable();
        if (tick < earliest) {
            throw new IllegalStateException("cannot go back to tick " + tick + ", because "
                    + (givenUp
                            ? "the state could not be saved"
                            : "the game has done what no load takes back, such as a change of screen, "
                                    + (earliest == Long.MAX_VALUE ? "just now" : "in tick " + (earliest - 1))));
        }
    }

    /**
     * Hears that a step of a game with calls has made state {@code tick}. If it was irreversible, this state becomes the
     * first. Of a run of such steps, only the first and the one after the last are saved.
     */
    void onStep(long tick) {
        boolean marked = runner.takeIrreversible();
        if (marked) {
            irreversible = true;
            owesCheckpoint = true;
            seekPoints.giveUp();
        }
        if (owesCheckpoint && !(marked && markedLastStep) && !givenUp) {
            world.onChange();
            try {
                checkpoints.restartAt(tick);
                owesCheckpoint = false;
            } catch (RuntimeException failure) {
                giveUpOrThrow(failure);
            }
        }
        markedLastStep = marked;
    }

    /** Keeps the present state as a checkpoint, if there is room. */
    void keep(long tick) {
        world.onChange();
        try {
            if (tick > earliestLoadable()) {
                checkpoints.keep(tick);
            }
        } catch (RuntimeException failure) {
            giveUpOrThrow(failure);
        }
    }

    /**
     * The tick from which a move to {@code target} would begin to run.
     *
     * @param present the world's tick if it could just run on from there, or else -1
     * @param skipping whether a seek point may be used
     */
    long bestStart(long target, long present, boolean skipping) {
        if (target < earliestLoadable()) {
            return present;
        }
        long otherwise = Math.max(checkpoints.floor(target).tick(), present);
        ChainedState point = skipping ? seekPoints.before(target, otherwise) : null;
        return point == null ? otherwise : point.tick();
    }

    /** The seek point of a tick that {@link #bestStart} gave, or null if a checkpoint is to be loaded. */
    @Nullable
    ChainedState soundSeekPoint(long tick) {
        ChainedState point = checkpoints.floor(tick).tick() == tick ? null : seekPoints.from(tick);
        return point != null && seekPoints.isSound(point) ? point : null;
    }

    /** A capture may refuse bytes that it could have reached by playing. Then it uses no seek point again. */
    boolean tryLoadSeekPoint(ChainedState point) {
        try {
            loadSeekPoint(point);
            return true;
        } catch (IllegalStateException refused) {
            if (!world.isCaptured()) {
                throw refused;
            }
            seekPoints.giveUp();
            Warnings.log(
                    Replayer.class, "Seeking by playing, because a seek point was refused: " + refused.getMessage());
            return false;
        }
    }

    private void loadSeekPoint(ChainedState point) {
        world.load(point, SharedTable.EMPTY);
        if (world.isCaptured()) {
            // A second load from bytes would be as slow, and would make other objects.
            checkpoints.keep(point.tick());
        }
    }

    private void requireState(ChainedState recorded) {
        if (world.matches(recorded)) {
            return;
        }
        throw new IllegalArgumentException(
                "the recording does not start in the world's state: it has " + world.describeDifference(recorded));
    }
}
