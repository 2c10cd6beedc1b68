package io.github.retick.net.internal.rollback;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.ByteSink;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One player's commands for one tick, and the bytes that they travel as. Neither ever changes. */
public final class InputFrame<T> {
    /** A frame takes no further command that would make it longer than this. */
    static final int USUAL_BYTES = 4000;

    enum Event {
        NONE,
        LEFT,
        RETURNED
    }

    /**
     * A member's word that a player is back. It travels in a frame, so that all agree on it as they do on commands.
     *
     * @param session of the link that the player has to each member
     * @param delay the ticks from the next until the player's first frame
     */
    public record Admission(int player, int session, int delay) {}

    final byte[] bytes;
    final List<ICommand<? super T>> commands;
    final Event event;
    public final @Nullable Admission admission;

    public InputFrame(byte[] bytes, List<ICommand<? super T>> commands, Event event, @Nullable Admission admission) {
        this.bytes = bytes;
        this.commands = commands;
        this.event = event;
        this.admission = admission;
    }

    /** Bytes are compared, so a command needs no {@code equals}, and a lenient one does no harm. */
    boolean sameAs(InputFrame<T> other) {
        return event == other.event && Arrays.equals(bytes, other.bytes);
    }

    public ByteSink writeTo(ByteSink out) {
        return out.raw(bytes, 0, bytes.length);
    }
}
