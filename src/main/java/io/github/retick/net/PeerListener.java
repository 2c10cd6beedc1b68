package io.github.retick.net;

import io.github.retick.replay.TickCause;
import io.github.retick.replay.TickListener;

/**
 * Hears what happens in a match, from within {@link PeerSession#update} and on its thread. It may issue commands and
 * read the session. An exception from it ends the session.
 *
 * <p>{@code onJump} follows each rollback, once the present has been reached again; {@code onFinished} comes when the
 * session is over, for whatever reason.
 */
public interface PeerListener extends TickListener {
    /**
     * Called once for each tick, just before the local player's commands for it are sent. Issue held input here. The
     * tick lies up to the input delay ahead of the world. When the delay changes, it is called for several ticks at once, or pauses for one.
     */
    default void onInput(long tick) {}

    /**
     * The cause is {@code LIVE} the first time that a tick runs, and {@code RESIMULATION} when it is corrected. A
     * correction that predicts an earlier end takes back the ticks after it; if they come again, they are {@code LIVE}.
     */
    @Override
    default void onTick(long tick, TickCause cause) {}

    /** Called when the first tick without {@code player} is confirmed. Every remaining peer hears the same tick. */
    default void onPlayerLeft(int player, long tick) {}

    /** Called when a player's first tick back is confirmed. Every peer hears the same tick, the one who returns too. */
    default void onPlayerRejoined(int player, long tick) {}

    /**
     * Tells of a state on its way, both to the peer that sends it and to the one that gets it. It starts again from 0 if another
     * sender takes over. Once the state is loaded, its receiver hears {@code onJump}.
     *
     * @param player who gets it, or -1 for a spectator
     * @param bytes how much of it has arrived, before compression
     * @param totalBytes its size
     */
    default void onTransfer(int player, long bytes, long totalBytes) {}

    /**
     * Called when this peer's state has differed from another's. Those in a strict majority hear it once the rest have gone, and play
     * on. Any other peer ends as {@code DESYNCED}, or is repaired. A repair starts the recording again, so save it here to keep it.
     *
     * @param tick of the first checksum that differs
     * @param description with the first field that differs, and both its values
     */
    default void onDesync(long tick, String description) {}
}
