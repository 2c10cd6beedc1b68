package io.github.retick.command;

import io.github.retick.command.internal.ListenerList;

/**
 * What every method that adds a listener returns. Ignore it if the listener is to stay for good. Use it on the thread
 * of the object that gave it.
 */
public sealed interface Subscription permits ListenerList.Entry {
    /**
     * Removes the listener, which may itself do so. An event that is being told still reaches it. Repeating this does
     * nothing.
     */
    void cancel();
}
