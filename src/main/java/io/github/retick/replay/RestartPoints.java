package io.github.retick.replay;

import io.github.retick.internal.Warnings;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordingLayout;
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

    /**
     * Opens the lease, and puts the world in the recording's starting state; if the recording has none, the world's present state becomes it.
     *
     * @param trusted whether states may be loaded from the recording. If not, the world must be in the first already
     */
    RestartPoints(
            MutableRecording<?> contents,
            RecordingInfo info,
            Restorable state,
            Verifier verifier,
            WorldLease lease,
            boolean trusted) {
        world = new WorldState(state, new RecordingLayout(contents, info));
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
    }

    /**
     * The tick from which a move to {@code target} would begin to run.
     *
     * @param present the world's tick if it could just run on from there, or else -1
     * @param skipping whether a seek point may be used
     */
    long bestStart(long target, long present, boolean skipping) {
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
