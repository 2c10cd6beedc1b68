package io.github.retick.net.internal.session;

import io.github.retick.command.internal.ListenerList;
import io.github.retick.net.PeerListener;
import io.github.retick.replay.TickCause;

/** The listeners of one session. */
public final class PeerListeners implements PeerListener {
    public final ListenerList<PeerListener> all = new ListenerList<>();

    @Override
    public void onInput(long tick) {
        all.tell(listener -> listener.onInput(tick));
    }

    @Override
    public void onTick(long tick, TickCause cause) {
        all.tell(PeerListener::onTick, tick, cause);
    }

    @Override
    public void onJump(long tick) {
        all.tell(listener -> listener.onJump(tick));
    }

    @Override
    public void onPlayerLeft(int player, long tick) {
        all.tell(listener -> listener.onPlayerLeft(player, tick));
    }

    @Override
    public void onDesync(long tick, String description) {
        all.tell(listener -> listener.onDesync(tick, description));
    }

    @Override
    public void onFinished() {
        all.tell(PeerListener::onFinished);
    }

    @Override
    public void onPlayerRejoined(int player, long tick) {
        all.tell(listener -> listener.onPlayerRejoined(player, tick));
    }

    @Override
    public void onTransfer(int player, long bytes, long totalBytes) {
        all.tell(listener -> listener.onTransfer(player, bytes, totalBytes));
    }
}
