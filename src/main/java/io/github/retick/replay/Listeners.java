package io.github.retick.replay;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The listeners of one game. The array is replaced on a change, so one may be added or removed while they are called. */
final class Listeners implements TickListener {
    private TickListener[] all = {};

    boolean isEmpty() {
        return all.length == 0;
    }

    void add(TickListener listener) {
        Objects.requireNonNull(listener, "listener");
        all = Arrays.copyOf(all, all.length + 1);
        all[all.length - 1] = listener;
    }

    void remove(TickListener listener) {
        List<TickListener> kept = new ArrayList<>(Arrays.asList(all));
        kept.remove(listener);
        all = kept.toArray(new TickListener[0]);
    }

    @Override
    public void onTick(long tick, TickCause cause) {
        for (TickListener listener : all) {
            listener.onTick(tick, cause);
        }
    }

    @Override
    public void onJump(long tick) {
        for (TickListener listener : all) {
            listener.onJump(tick);
        }
    }

    @Override
    public void onFinished() {
        for (TickListener listener : all) {
            listener.onFinished();
        }
    }
}
