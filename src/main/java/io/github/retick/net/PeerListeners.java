package io.github.retick.net;

import io.github.retick.replay.TickCause;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The listeners of one session. One may be added or removed while they are called. */
final class PeerListeners implements PeerListener {
    final List<PeerListener> all = new CopyOnWriteArrayList<>();

    @Override
    public void onInput(long tick) {
        all.forEach(listener -> listener.onInput(tick));
    }

    @Override
    public void onTick(long tick, TickCause cause) {
        all.forEach(listener -> listener.onTick(tick, cause));
    }

    @Override
    public void onJump(long tick) {
        all.forEach(listener -> listener.onJump(tick));
    }

    @Override
    public void onPlayerLeft(int player, long tick) {
        all.forEach(listener -> listener.onPlayerLeft(player, tick));
    }

    @Override
    public void onDesync(long tick, String description) {
        all.forEach(listener -> listener.onDesync(tick, description));
    }

    @Override
    public void onFinished() {
        all.forEach(PeerListener::onFinished);
    }
}
