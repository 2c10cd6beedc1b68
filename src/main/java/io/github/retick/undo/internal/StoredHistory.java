package io.github.retick.undo.internal;

import io.github.retick.command.ICommand;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.Subscription;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An invoker's history as plain data, for files. Positions count from the first step ever. */
public interface StoredHistory {
    /**
     * One command of a step.
     *
     * @param inverse what the next undo or redo performs; null for an {@code UndoableCommand}, which does both itself
     */
    record Part(ICommand<?> command, @Nullable ReversibleCommand<?> inverse) {}

    record Step(@Nullable String label, List<Part> parts) {}

    /**
     * What is known of the document as it was last saved.
     *
     * @param marked false while it is only the target that the invoker began with
     * @param failed whether the game has said since that it is not saved after all
     * @param text what the game has called it, or null
     * @param fingerprint that of its content, or null
     */
    record Save(
            boolean marked,
            boolean failed,
            @Nullable String text,
            @Nullable Integer fingerprint) {}

    /** What follows every change, before the game's listeners do. */
    interface Follower extends CommandGuard {
        void onApplied(ICommand<?> command);

        /** A call has ended, which may have changed nothing. */
        void onCallEnded();

        /** The game has saved the document as it is now. */
        void onSaved(Save previous);

        /** The history has been written to a file, as that of the document with this text. */
        void onWritten(String text);
    }

    Object target();

    /** The position of the oldest step that is kept. */
    long first();

    int partCount(int index);

    /** A step without its first {@code skipped} parts. Throws {@link IllegalArgumentException} if it is undone by state. */
    Step step(int index, int skipped);

    boolean isGrouping();

    boolean undoesByState();

    /** Whether nothing has changed since {@link #install}. */
    boolean isAsInstalled();

    /** Whether it has no step, and its target is as it was saved. */
    boolean isUnused();

    Save lastSave();

    /** Notes what a file calls the target, which is as it was last saved. */
    void describeSave(String text, @Nullable Integer fingerprint);

    /** Tells the followers. */
    void onWritten(String text);

    /** Throws {@link IllegalStateException} if the invoker is busy, in a group, or is to be {@code empty} and is not {@link #isUnused}. */
    void checkAtRest(String method, boolean empty);

    /** Runs {@code edits} on the target, all or none where they are reversible, and then takes these steps. {@code installed} runs next, before any listener of changes. */
    void install(List<ICommand<?>> edits, List<Step> steps, int position, int saved, Runnable installed);

    Subscription follow(Follower follower);
}
