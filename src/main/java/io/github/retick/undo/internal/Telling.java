package io.github.retick.undo.internal;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Says which invoker is telling one thread's listeners of a command. A game joins an invoker to a recorder with
 * {@code invoker.onApplied(recorder::record)}, which shows neither to the other, so they meet here.
 *
 * <p>Storing a reference costs the collector's barrier, which is more than the rest of a command. So the last invoker stays, weakly, and a flag is all that changes.
 */
public final class Telling {
    private static final ThreadLocal<@Nullable Telling> OF_THREAD = new ThreadLocal<>();

    private final Thread thread = Thread.currentThread();
    private @Nullable WeakReference<CommandFeed> last;
    private boolean active;

    private Telling() {}

    /** That of this thread, which is most often the one that the caller has had before. */
    @SuppressWarnings("ReferenceEquality")
    public static Telling ofThisThread(@Nullable Telling before) {
        if (before != null && before.thread == Thread.currentThread()) {
            return before;
        }
        Telling own = OF_THREAD.get();
        if (own == null) {
            own = new Telling();
            OF_THREAD.set(own);
        }
        return own;
    }

    /** The invoker that is telling, or null. */
    public @Nullable CommandFeed feed() {
        return active && last != null ? last.get() : null;
    }

    /** Returns what {@link #end} needs: the invoker whose listener has called this one, or null. */
    @SuppressWarnings("ReferenceEquality")
    public @Nullable WeakReference<CommandFeed> begin(WeakReference<CommandFeed> feed) {
        WeakReference<CommandFeed> outer = active ? last : null;
        if (last != feed) {
            last = feed;
        }
        active = true;
        return outer;
    }

    public void end(@Nullable WeakReference<CommandFeed> outer) {
        if (outer == null) {
            active = false;
        } else {
            last = outer;
        }
    }
}
