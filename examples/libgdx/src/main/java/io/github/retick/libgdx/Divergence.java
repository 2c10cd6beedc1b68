package io.github.retick.libgdx;

import io.github.retick.replay.DesyncException;
import io.github.retick.replay.Replayer;
import io.github.retick.state.Snapshot;
import java.util.List;
import java.util.function.Supplier;

/** Looks for the cause of a desync, by playing to it once more in a new game. */
final class Divergence {
    private static final int MAX_FIELDS = 3;

    private Divergence() {}

    /** The replay ends up where it was. */
    static String explain(DesyncException desync, Replayer<HostedGame> replay, Supplier<HostedGame> game) {
        long tick = desync.firstBadTick();
        if (replay.tick() != tick) {
            return String.valueOf(desync.getMessage());
        }
        String start = "The replay left the recording between frames " + desync.lastGoodTick() + " and " + tick + ". ";
        replay.setVerifying(false);
        try {
            Snapshot first = Snapshot.of(game.get());
            replay.seek(0);
            replay.seek(tick);
            List<String> lines = first.diff(Snapshot.of(game.get()));
            return start
                    + (lines.isEmpty()
                            ? "Two replays agree, so the game's code, assets or hints have changed, or it has used something that is not recorded."
                            : "Two replays differ too, in "
                                    + String.join("; ", lines.subList(0, Math.min(MAX_FIELDS, lines.size())))
                                    + ". Look for Math.random(), new Random(), a clock, or the order of a hash table.");
        } catch (RuntimeException strayed) {
            return start + "Playing it again threw " + strayed;
        } finally {
            replay.setVerifying(true);
        }
    }
}
