package io.github.retick.undo;

import io.github.retick.undo.internal.CommandFeed;
import java.util.ArrayDeque;
import java.util.Arrays;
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
    record Added<T>(int count) implements Event<T> {}

    /** These were taken off, and were then as they are here. They were a step of their own, or else the end of the one below. */
    record Removed<T>(StepRecord<T> changes, boolean wholeStep) implements Event<T> {}

    /** The top one took in another, and was then as it is here. */
    record Merged<T>(Change<T> before) implements Event<T> {}

    /** The history was emptied or replaced, and what it holds since does not fit any earlier tick. */
    record Replaced<T>() implements Event<T> {}

    private static final int COUNT_BITS = 16;
    private static final long MOST_ADDED = (1 << COUNT_BITS) - 1;

    private final CommandFeed.Follower recorder;

    /** Up to {@link #end}, oldest first: a tick, and the number of changes that were added, or 0 for the next of {@link #others}. */
    private long[] notes = new long[16];

    private int end;
    private final Deque<Event<T>> others = new ArrayDeque<>();

    HistoryTrail(CommandFeed.Follower recorder) {
        this.recorder = recorder;
    }

    void added(int count) {
        long stamp = recorder.tick() << COUNT_BITS;
        for (int i = 0; i < count; i++) {
            long soFar = end == 0 ? 0 : notes[end - 1] - stamp;
            if (soFar > 0 && soFar < MOST_ADDED) {
                notes[end - 1]++;
            } else {
                append(stamp + 1);
            }
        }
    }

    void note(Event<T> event) {
        append(recorder.tick() << COUNT_BITS);
        others.addLast(event);
    }

    /** Removes and returns the newest note of {@code tick} or later, or null if there is none. */
    @Nullable
    Event<T> takeSince(long tick) {
        if (end == 0 || notes[end - 1] >>> COUNT_BITS < tick) {
            return null;
        }
        int count = (int) (notes[--end] & MOST_ADDED);
        return count == 0 ? others.removeLast() : new Added<>(count);
    }

    private void append(long note) {
        if (end == notes.length) {
            makeRoom();
        }
        notes[end++] = note;
    }

    /** No rewind reaches the notes before the recorder's start. */
    private void makeRoom() {
        int first = 0;
        for (; first < end && notes[first] >>> COUNT_BITS < recorder.startTick(); first++) {
            if ((notes[first] & MOST_ADDED) == 0) {
                others.removeFirst();
            }
        }
        end -= first;
        notes = Arrays.copyOfRange(notes, first, first + 2 * end + 16);
    }
}
