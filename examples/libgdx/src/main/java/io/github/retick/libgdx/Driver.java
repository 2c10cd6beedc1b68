package io.github.retick.libgdx;

import com.badlogic.gdx.ApplicationListener;
import org.jspecify.annotations.Nullable;

/** Runs a hosted game in the frames of the real application: live, or from a recording. */
interface Driver extends ApplicationListener {
    /** Throws {@link IllegalStateException} before {@link #create}. */
    HostedGame hosted();

    /** Whether the game must leave no trace outside. */
    boolean isWatching();

    /** Hears, on any thread, of an event that the outside has for the game. */
    void post(Event event);

    static <V> V created(@Nullable V value) {
        if (value == null) {
            throw new IllegalStateException("the session's create() has not run yet");
        }
        return value;
    }
}
