package io.github.retick.format;

import io.github.retick.format.internal.disk.JournalFile;
import io.github.retick.format.internal.disk.LiveJournal;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A binary file that grows while a game or an editor runs, so that a crash loses nothing. Each change is handed to the operating system,
 * where it survives the death of the process; {@link #sync} also guards against a loss of power.
 *
 * <p>One from {@link RecordingCodec#journal(Recorder, Path)} follows a recorder, rewinds included, and {@link RecordingCodec#recover(Path)}
 * reads it after a crash. When the recorder stops, the journal finishes the file and closes it, and it is then an ordinary recording. The
 * file keeps all that it was given, even if the recorder has a maximum length.
 *
 * <p>One from {@link RecordingCodec#journalHistory(Invoker, Path)} follows an invoker. It writes after every call that leaves no group or gesture open.
 *
 * <p>While a journal is open, a command that it could not save is refused with {@link IllegalArgumentException}, and changes nothing. No
 * save and no other journal can replace its file, in this process or another: a hidden file beside it, whose name ends in {@code .lock}, says so.
 *
 * <p>A failure of the disk never reaches the game loop or harms what is in memory. The journal stops and logs a warning; {@link #failure}
 * gives the cause, and {@link #sync} and {@link #close} throw it.
 *
 * <p>Not thread-safe: use it from the thread of its recorder or invoker.
 *
 * <p>A lock file that a crash leaves behind blocks nothing, and goes when the name is next used.
 */
public final class Journal implements Closeable {
    private final LiveJournal live;

    Journal(LiveJournal live) {
        this.live = live;
    }

    /**
     * Sets how many ticks pass between the writes of a recorder's journal. With 1, the default, each command and each step is written at
     * once. With more, the journal takes less time and space, and a crash loses at most that many ticks.
     *
     * @throws IllegalArgumentException unless it is positive
     */
    public void setFlushInterval(long ticks) {
        if (ticks < 1) {
            throw new IllegalArgumentException("the flush interval must be at least 1 tick, but is " + ticks);
        }
        live.setFlushInterval(ticks);
    }

    /**
     * Writes all so far, and waits until the disk has it, which can take tens of milliseconds. A stream that the caller gave is only flushed.
     *
     * @throws IOException if the journal has failed, now or earlier
     */
    public void sync() throws IOException {
        live.sync();
    }

    /** Why the journal stopped early, or null if it has not. */
    public @Nullable IOException failure() {
        return live.failure();
    }

    /**
     * Stops, and keeps the file. That of a recorder which is still running is finished as incomplete. That of an invoker keeps its unsaved
     * edits, for the next time that it is opened. A stream that the caller gave is left open.
     *
     * @throws IOException if the journal has failed, now or earlier
     */
    @Override
    public void close() throws IOException {
        live.close();
    }

    /**
     * Stops, for "quit without saving". An invoker's journal keeps only the history as it was when the document was last saved. A
     * recorder's file is deleted. Nothing in memory changes.
     *
     * @throws IOException if the journal has failed, now or earlier
     * @throws IllegalStateException if it has been closed or finished
     */
    public void discard() throws IOException {
        live.discard();
    }

    /**
     * Frees a name for a new journal. A file that has it, such as the journal of a crash, gets the next free number: {@code last.retick}
     * becomes {@code last.1.retick}.
     *
     * @return the name to use. That is the given one; or, if a live journal has that, the free one with a number
     */
    public static Path makeRoom(Path path) throws IOException {
        return JournalFile.makeRoom(path);
    }
}
