package io.github.retick.net.internal.membership;

import io.github.retick.net.PeerListener;
import io.github.retick.net.internal.link.PacketRouter;
import io.github.retick.net.internal.rollback.InputFrameCodec;
import io.github.retick.net.internal.rollback.Inputs;
import io.github.retick.net.internal.rollback.RollbackLoop;
import io.github.retick.net.internal.rollback.Settings;

/**
 * What a peer has in every role. The frames and the comparison of checksums are those of one time in the match, and the rest lasts
 * as long as the session.
 */
public final class MatchParts<T> {
    public final Settings<T> settings;
    public final InputFrameCodec<T> frames;
    public final PacketRouter<?> router;
    public final PeerListener listener;
    public final RollbackLoop<T> loop;
    public final DesyncNotes notes;

    /** Whether this peer starts from a state that it is sent. */
    public final boolean late;

    public final Inputs<T> inputs;
    public final DesyncDetector audit;

    /** What lasts as long as the session. */
    public record Lasting<T>(
            Settings<T> settings,
            InputFrameCodec<T> frames,
            PacketRouter<?> router,
            PeerListener listener,
            RollbackLoop<T> loop,
            DesyncNotes notes) {}

    public MatchParts(Lasting<T> session, boolean late, RollbackLoop.Witness witness) {
        settings = session.settings;
        frames = session.frames;
        router = session.router;
        listener = session.listener;
        loop = session.loop;
        notes = session.notes;
        this.late = late;
        inputs = loop.begin(witness);
        audit = new DesyncDetector(settings, notes);
    }
}
