package io.github.retick.net.internal.rollback;

import io.github.retick.net.EffectListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;

/** Drains one collection of effects after each tick, and keeps the predicted ones until they are settled. */
public final class Effects<E> {
    private record Entry<E>(long tick, E effect) {}

    private final Collection<? extends E> source;
    private final EffectListener<? super E> listener;
    private final Deque<Entry<E>> predicted = new ArrayDeque<>();
    /** Those of ticks that are being run again, which have been heard but have not yet come back. */
    private final Deque<Entry<E>> recalled = new ArrayDeque<>();

    public Effects(Collection<? extends E> source, EffectListener<? super E> listener) {
        this.source = source;
        this.listener = listener;
    }

    public void collect(long tick, boolean confirmed) {
        if (source.isEmpty()) {
            return;
        }
        List<E> raised = new ArrayList<>(source);
        source.clear();
        for (E effect : raised) {
            Entry<E> entry = new Entry<>(tick, effect);
            predicted.add(entry);
            if (!recalled.remove(entry) && !hasMoved(effect)) {
                listener.onEffect(tick, effect, confirmed);
            }
        }
    }

    /** Drops what ticks that are not this match's have raised. */
    void discardRaised() {
        source.clear();
    }

    public void confirm(long tick) {
        while (!predicted.isEmpty() && predicted.getFirst().tick == tick) {
            listener.onConfirmed(tick, predicted.removeFirst().effect);
        }
    }

    /** Called on going back to {@code tick}. */
    public void recall(long tick) {
        while (!predicted.isEmpty() && predicted.getLast().tick >= tick) {
            recalled.addFirst(predicted.removeLast());
        }
    }

    /** Called on reaching the present again. */
    public void cancelRest() {
        while (!recalled.isEmpty()) {
            Entry<E> entry = recalled.removeFirst();
            listener.onCancelled(entry.tick, entry.effect);
        }
    }

    private boolean hasMoved(E effect) {
        for (Iterator<Entry<E>> entries = recalled.iterator(); entries.hasNext(); ) {
            if (Objects.equals(entries.next().effect, effect)) {
                entries.remove();
                return true;
            }
        }
        return false;
    }
}
