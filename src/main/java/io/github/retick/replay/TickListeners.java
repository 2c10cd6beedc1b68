package io.github.retick.replay;

import io.github.retick.command.Subscription;
import io.github.retick.command.internal.ListenerList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The listeners of one game. One of them may cut a clip, whose detour raises effects that nobody must take for those of
 * the tick that is being told. So the others hear of that tick first, and all hear of the detour afterwards.
 */
final class TickListeners implements TickListener {
    private static final class Entry {
        final TickListener listener;

        /** The number of the last tick's telling that has reached it. */
        long heard;

        Entry(TickListener listener, long heard) {
            this.listener = listener;
            this.heard = heard;
        }
    }

    private final ListenerList<Entry> all = new ListenerList<>();
    private boolean justJumped;
    private int depth;
    private @Nullable Runnable owed;

    // The outermost telling of a tick. The cause is null unless one is under way.
    private long tellings;
    private long toldTick;
    private @Nullable TickCause toldCause;

    boolean isEmpty() {
        return all.isEmpty();
    }

    Subscription add(TickListener listener) {
        return all.add(new Entry(Objects.requireNonNull(listener, "listener"), tellings));
    }

    /** Whether the last thing that they heard of was a jump. */
    boolean hasJustJumped() {
        return justJumped;
    }

    /** Hears that they have been told the same state twice, which to them is as a jump. */
    void markAsJumped() {
        justJumped = true;
    }

    /** If a tick is being told, has those who are yet to hear of it do so now. */
    void finishTelling() {
        if (toldCause != null) {
            all.tell((entry, tick, self) -> self.tellOnce(entry), toldTick, this);
        }
    }

    /** Has them told more: now, or else when the present telling is over. What that itself causes is not told. */
    void afterTelling(Runnable telling) {
        if (owed == null && !all.isEmpty()) {
            owed = telling;
            settle();
        }
    }

    @Override
    public void onTick(long tick, TickCause cause) {
        if (all.isEmpty()) {
            return;
        }
        justJumped = false;
        if (depth > 0) {
            tell((entry, told, why) -> entry.listener.onTick(told, why), tick, cause);
            return;
        }
        tellings++;
        toldTick = tick;
        toldCause = cause;
        tell((entry, told, self) -> self.tellOnce(entry), tick, this);
    }

    @Override
    public void onJump(long tick) {
        justJumped = true;
        tell((entry, to, none) -> entry.listener.onJump(to), tick, this);
    }

    @Override
    public void onFinished() {
        tell((entry, tick, none) -> entry.listener.onFinished(), 0, this);
    }

    private void tellOnce(Entry entry) {
        if (entry.heard < tellings) {
            entry.heard = tellings;
            entry.listener.onTick(toldTick, Objects.requireNonNull(toldCause));
        }
    }

    private <A> void tell(ListenerList.Event<Entry, A> event, long tick, A detail) {
        depth++;
        try {
            all.tell(event, tick, detail);
        } finally {
            if (--depth == 0) {
                toldCause = null;
                settle();
            }
        }
    }

    private void settle() {
        if (depth == 0 && owed != null) {
            depth++;
            try {
                owed.run();
            } finally {
                depth--;
                owed = null;
            }
        }
    }
}
