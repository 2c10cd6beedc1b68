package io.github.retick.undo;

import io.github.retick.undo.internal.CommandFeed;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to the applied changes of a history, tick by tick, so that a rewind can take that back without running anything.
 * Those changes are a stack: a command or a redo adds to it, and an undo takes from it. A limit only cuts its bottom, which needs no note.
 */
final class HistoryTrail<T> {
    /** One note. */
    sealed interface Event<T> {}

    /** So many changes were put on top. */
    static final class Added<T> implements Event<T> {
        int count;
    }

    /** These were taken off, and were then as they are here. They were a step of their own, or else the end of the one below. */
    record Removed<T>(StepRecord<T> changes, boolean wholeStep) implements Event<T> {}

    /** The top one took in another, and was then as it is here. */
    record Merged<T>(Change<T> before) implements Event<T> {}

    /** The history was emptied or replaced, and what it holds since does not fit any earlier tick. */
    record Replaced<T>() implements Event<T> {}

    private record Note<T>(long tick, Event<T> event) {}

    private final CommandFeed.Follower recorder;
    private final Deque<Note<T>> notes = new ArrayDeque<>();

    HistoryTrail(CommandFeed.Follower recorder) {
        this.recorder = recorder;
    }

    void added(int count) {
        Note<T> last = notes.peekLast();
        if (last != null && last.tick == recorder.tick() && last.event instanceof Added<T> more) {
            more.count += count;
        } else {
            Added<T> added = new Added<>();
            added.count = count;
            note(added);
        }
    }

    void note(Event<T> event) {
        while (!notes.isEmpty() && notes.getFirst().tick < recorder.startTick()) {
            notes.removeFirst();
        }
        notes.addLast(new Note<>(recorder.tick(), event));
    }

    /** Removes and returns the newest note of {@code tick} or later, or null if there is none. */
    @Nullable
    Event<T> takeSince(long tick) {
        return notes.isEmpty() || notes.getLast().tick < tick ? null : notes.removeLast().event;
    }
}
