package io.github.retick.net.internal.transfer;

import io.github.retick.format.internal.ByteSink;
import io.github.retick.net.PeerListener;
import io.github.retick.net.internal.link.BlockSchedule;
import io.github.retick.net.internal.link.Limits;
import io.github.retick.net.internal.link.Link;
import io.github.retick.net.internal.link.Message;
import io.github.retick.net.internal.link.Outbox;
import io.github.retick.net.internal.rollback.Absences;
import java.util.ArrayDeque;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/** The sending side of one spectator, or of one player who would return: perhaps a state, and then each settled tick. */
final class Follower {
    /** One who is this far behind is not listening. */
    private static final int MAX_BACKLOG = 8 << 20;

    private static final int PIECE = 16 * 1024;

    /** Enough to keep the link busy. The rest is not compressed yet, which spreads the work over the frames. */
    private static final int AHEAD = 2 * BlockSchedule.WINDOW;

    private static final int PIECES_PER_UPDATE = 2;

    final Link link;

    /** The next tick to be sent, or -1 while none is. */
    long next = -1;

    /** The set of members that one who would return was last told of. */
    int offered;

    // What one who would return has last said of their progress, and the last tick whose frame was to admit them.
    int matched;
    long reached;
    long admittedAt = -1;

    /** Messages that wait for the handshake, or behind the state. */
    private @Nullable Outbox held;

    private final ByteSink body = new ByteSink();
    private @Nullable Deflater deflater;
    private int size;

    // For the listeners: where in the stream the state has got to, and how much of the state that is.
    private final ArrayDeque<long[]> milestones = new ArrayDeque<>();

    Follower(Link link) {
        this.link = link;
    }

    /** Keeps every tick from the first, for a spectator who may come. */
    void holdFromStart() {
        next = 0;
        held = new Outbox();
    }

    /** Gives that up. */
    void forget() {
        next = -1;
        held = null;
        if (deflater != null) {
            deflater.end();
            deflater = null;
        }
    }

    boolean isTooFarBehind() {
        return link.backlog() + (held == null ? 0 : held.backlog()) > MAX_BACKLOG;
    }

    /** Starts from a state. Of one that is too large, only the size is told. */
    void start(long tick, int checksum, byte[] state, Absences absences) {
        link.send(
                Message.Kind.SNAPSHOT,
                absences.write(body.clear().unsigned(tick).fixed(checksum).unsigned(state.length)));
        forget();
        if (state.length <= Limits.MAX_STATE) {
            next = tick;
            held = new Outbox();
            size = state.length;
            deflater = new Deflater(Deflater.BEST_SPEED);
            deflater.setInput(state);
            deflater.finish();
        }
    }

    /** Sends a message in its place among the ticks. */
    void send(Message.Kind kind, ByteSink message) {
        if (held == null) {
            link.send(kind, message);
        } else {
            held.add(kind, message);
        }
    }

    /** Hands the link what it can take. */
    void pump(PeerListener listener) {
        for (int i = 0; deflater != null && i < PIECES_PER_UPDATE && link.backlog() < AHEAD; i++) {
            byte[] piece = new byte[PIECE];
            link.send(Message.Kind.PIECE, body.clear().raw(piece, 0, deflater.deflate(piece)));
            milestones.add(new long[] {
                link.stream.outbox.end(), deflater.finished() ? size : Math.min(size - 1L, deflater.getBytesRead())
            });
            if (deflater.finished()) {
                deflater.end();
                deflater = null;
            }
        }
        if (deflater == null && held != null) {
            link.stream.outbox.addAll(held);
            held = null;
        }
        long done = -1;
        while (!milestones.isEmpty() && milestones.getFirst()[0] <= link.stream.outbox.acknowledged()) {
            done = milestones.removeFirst()[1];
        }
        if (done >= 0) {
            listener.onTransfer(link.player, done, size);
        }
    }
}
