package io.github.retick.net.internal.membership;

import io.github.retick.net.PeerListener;
import io.github.retick.net.internal.link.PacketRouter;
import io.github.retick.net.internal.rollback.InputFrameCodec;
import io.github.retick.net.internal.rollback.Inputs;
import io.github.retick.net.internal.rollback.RollbackLoop;
import io.github.retick.net.internal.rollback.Settings;

/** What a peer has in every role: its links, the players' frames, the loop that runs them, and the comparison of checksums. */
public final class MatchParts<T> {
    public final Settings<T> settings;
    public final InputFrameCodec<T> frames;
    public final PacketRouter<?> router;
    public final PeerListener listener;
    public final Inputs<T> inputs;
    public final DesyncDetector audit;
    public final RollbackLoop<T> loop;

    public MatchParts(
            Settings<T> settings,
            InputFrameCodec<T> frames,
            PacketRouter<?> router,
            PeerListener listener,
            RollbackLoop.Witness witness) {
        this.settings = settings;
        this.frames = frames;
        this.router = router;
        this.listener = listener;
        inputs = new Inputs<>(frames, settings.held());
        audit = new DesyncDetector(settings);
        loop = new RollbackLoop<>(settings, inputs, listener, witness);
    }
}
