package io.github.retick.net.internal.rollback;

import io.github.retick.replay.internal.TickLog;
import org.jspecify.annotations.Nullable;

/**
 * One player's time in a match, from the start or a return until they are gone, and their frames. Frames are numbered within the
 * term, since a relay may bring them before this peer has learnt on which tick it starts.
 */
public final class Term<T> {
    public static final long UNKNOWN = Long.MAX_VALUE / 2;

    /** The start of a term that was over before this peer came. */
    public static final long GONE = -1;

    /** 0 for the player's first. */
    public final int number;

    /** The tick of its first frame. */
    public long from = UNKNOWN;

    /** Whether the frames known now are all that there will be. */
    public boolean closed;

    @Nullable
    InputFrame<T> last;

    @Nullable
    InputFrame<T> prediction;

    private final TickLog<InputFrame<T>> known = new TickLog<>();

    /** The frames that came before this peer did. */
    private long missed;

    Term(int number) {
        this.number = number;
    }

    void skipTo(long tick) {
        missed = Math.max(0, tick - from);
    }

    public long count() {
        return missed + known.end();
    }

    /** The tick of its next frame. Once it is closed, that is the first tick without the player. */
    public long end() {
        return from + count();
    }

    /** The first frame that is still kept and is not before a tick. */
    public long firstFrom(long tick) {
        return Math.max(missed + known.first(), tick - from);
    }

    public InputFrame<T> get(long index) {
        return known.get(index - missed);
    }

    public void add(InputFrame<T> frame) {
        known.add(known.end(), 0, frame);
        last = frame;
        prediction = null;
    }

    public void dropBefore(long tick) {
        known.dropBefore(Math.min(firstFrom(tick), count()) - missed);
    }
}
