package io.github.retick.replay;

import io.github.retick.command.ICommand;
import io.github.retick.internal.Text;
import io.github.retick.replay.internal.CommandCursor;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordedFailure;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A stretch of play: each command with its tick and player and, of a game that has a state, the starting state and
 * periodic checksums. It plays into any number of worlds at once. Two recordings are equal when all they hold is.
 *
 * <p>Ticks keep the numbers that they had in the game, so a clip starts above 0.
 *
 * <p>Immutable, and may be shared by any threads.
 *
 * @param <T> what the commands act on
 */
public sealed interface Recording<T> permits FrozenRecording {
    /** What this is a recording of. */
    RecordingInfo info();

    /** The first tick: 0, unless this is a clip or was held to a maximum length. */
    long startTick();

    /** The tick at which it stops. Commands stamped with it are the tail, which playback runs last, with no step. */
    long endTick();

    /** The number of ticks. */
    long length();

    /** The number of commands. */
    long commandCount();

    /** One more than the highest player that issued a command in the game, and at least 1. */
    int playerCount();

    /** False if play ended in an exception or a crash, and the recording holds only the ticks completed. */
    boolean isComplete();

    /** The exception that ended play, if a command or a step threw one. {@link Replayer#playToFailure} repeats it. */
    Optional<Failure> failure();

    /** The first desync of the match that this is a recording of, if it had one. Whether this peer was at fault, the description says. */
    Optional<Desync> desync();

    /** The markers, in order of tick. The list cannot be changed. */
    List<Marker> markers();

    /** Returns a cursor that stands before the first command. */
    Cursor<T> cursor();

    /** Returns a cursor that stands before the first command stamped {@code tick} or later. */
    Cursor<T> cursor(long tick);

    /** Returns a copy with one more entry of metadata, such as a score that is known only at the end. */
    Recording<T> withMetadata(String key, String value);

    /** Returns a copy that also has all these entries. */
    Recording<T> withMetadata(Map<String, String> entries);

    /**
     * A named tick, such as the start of a lap.
     *
     * @param name not empty; several markers may share one
     * @param tick where it stands
     */
    record Marker(String name, long tick) {
        /** Checks the name. */
        public Marker {
            if (Objects.requireNonNull(name, "name").isEmpty()) {
                throw new IllegalArgumentException("a marker's name must not be empty");
            }
        }

        /** Returns the name, cut and escaped so that it is safe to log, and the tick. */
        @Override
        public String toString() {
            return "Marker[name=" + Text.show(name) + ", tick=" + tick + "]";
        }
    }

    /**
     * A place at which the peers of a match were not in the same state.
     *
     * @param tick the first at which their states were seen to differ
     * @param description who differed, and in what. From a file, it is a stranger's text
     */
    record Desync(long tick, String description) {
        /** Checks the tick. */
        public Desync {
            MutableRecording.checkTick(tick, 0, "a desync");
            Objects.requireNonNull(description, "description");
        }

        /** Returns the tick and the description, cut and escaped so that it is safe to log. */
        @Override
        public String toString() {
            return "tick " + tick + ": " + Text.show(description);
        }
    }

    /** A tick that did not complete, because a command or the step threw. Immutable, and may be shared by any threads. */
    sealed interface Failure permits RecordedFailure {
        /**
         * The tick that threw. That is the recording's end, except in a match with rollback, where it may be a later tick
         * that was only predicted.
         */
        long tick();

        /** The {@code toString} of the exception and of its causes, cut after 4,000 characters. From a file, it is a stranger's text. */
        String description();

        /** The commands that ran after the recording's end. If one of them threw, it is the last. */
        Cursor<?> commands();
    }

    /**
     * Reads commands in order, allocating nothing. Each cursor is for one thread. Its accessors throw
     * {@link IllegalStateException} unless the last call of {@link #next} returned true.
     *
     * @param <T> what the commands act on
     */
    sealed interface Cursor<T> permits CommandCursor {
        /** Moves to the next command, or returns false if there is none. */
        boolean next();

        /** The command's tick. */
        long tick();

        /** The player that issued it. */
        int player();

        /** The command. */
        ICommand<? super T> command();
    }
}
