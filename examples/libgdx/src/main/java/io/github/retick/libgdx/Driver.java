package io.github.retick.libgdx;

import com.badlogic.gdx.ApplicationListener;
import com.badlogic.gdx.InputAdapter;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a hosted game in the frames of the real application: live, or from a recording. */
abstract class Driver extends InputAdapter implements ApplicationListener {
    private final Set<String> warnings = new HashSet<>();

    /** Throws {@link IllegalStateException} before {@link #create}. */
    abstract HostedGame hosted();

    /** Whether the game must leave no trace outside. */
    abstract boolean isWatching();

    /** Hears, on any thread, of an event that the outside has for the game. */
    abstract void post(Event event);

    /** Logs a message, unless one that starts in the same way has been logged. A replay makes many games. */
    final void warnOnce(String message) {
        if (warnings.add(message.substring(0, Math.min(message.length(), 16)))) {
            Outside.warn(message);
        }
    }

    static <V> V created(@Nullable V value) {
        if (value == null) {
            throw new IllegalStateException("the session's create() has not run yet");
        }
        return value;
    }
}
