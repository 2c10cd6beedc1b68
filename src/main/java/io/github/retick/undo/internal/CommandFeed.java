package io.github.retick.undo.internal;

import io.github.retick.command.ICommand;

/** An invoker, as a recorder that hears its commands sees it. The recorder finds it through {@link Telling}. */
public interface CommandFeed {
    /** The recorder's side. */
    interface Follower extends CommandGuard {
        /** The tick on which a command now falls. */
        long tick();

        /** The earliest tick that a rewind can reach. */
        long startTick();
    }

    /** Hears that {@code follower} records the command that is being told, as {@code recorded}. It takes the place of any other. */
    void onRecorded(Follower follower, ICommand<?> recorded);

    /** Has the command that is being told taken back, and the refusal thrown. Returns false if it has no inverse. */
    boolean refuse(RuntimeException refusal);

    /** Whether the command that is being told is the inverse of one that was refused. */
    boolean isTakingBack();

    /** Throws {@link IllegalStateException} if the history could not follow a rewind now. */
    void checkRewind(Follower follower);

    /** Makes the history what it was before the commands of {@code tick}, to which the target has gone back. It runs no command. */
    void onRewind(Follower follower, long tick);

    /** Hears that the recording has ended. */
    void release(Follower follower);
}
