package io.github.retick.format;

import io.github.retick.command.ICommand;
import io.github.retick.command.Subscription;
import io.github.retick.format.internal.AtomicFile;
import io.github.retick.format.internal.JournalContents;
import io.github.retick.format.internal.history.HistoryJournal;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.internal.Warnings;
import io.github.retick.replay.Recorder;
import io.github.retick.undo.Invoker;
import io.github.retick.undo.internal.StoredHistory;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Appends a recorder's play to a binary file as it goes, so that a crash loses only the last moments. After one,
 * {@link RecordingCodec#recover(Path)} gives every whole tick that was written.
 *
 * <p>Each {@linkplain #setFlushInterval interval} of ticks is handed to the operating system, where it survives the
 * death of the process; {@link #sync} also guards against a loss of power. Rewinds are journalled. When the recorder
 * stops, the journal finishes the file and closes it, and it is then an ordinary recording. The file keeps all that it
 * was given, even if the recorder has a maximum length.
 *
 * <p>One from {@link RecordingCodec#journalHistory} follows an invoker instead. It writes after every call that leaves no group or
 * gesture open, whatever the interval.
 *
 * <p>A failure, such as a full disk, never reaches the game loop or harms the recording in memory. The journal stops
 * and logs a warning; {@link #failure} gives the cause, and {@link #sync} and {@link #close} throw it.
 *
 * <p>Not thread-safe: use it from the recorder's thread.
 */
public final class Journal implements Closeable {
    interface Step {
        void run() throws IOException;
    }

    private final OutputStream out;
    /** The same stream, if the journal opened it. */
    private final @Nullable FileOutputStream file;

    private final List<Subscription> following = new ArrayList<>();
    /** Null once the journal has ended. */
    private @Nullable JournalContents contents;

    private @Nullable IOException failure;
    private long interval = 1;

    private Journal(OutputStream out, @Nullable FileOutputStream file) {
        this.out = out;
        this.file = file;
    }

    private Journal follow(Recorder<?> recorder, Mapping mapping) throws IOException {
        interval = Math.max(1, (long) recorder.info().tickRate().perSecond());
        try {
            following.add(recorder.observe(new RecorderFollower(this, mapping, out)));
        } catch (UncheckedIOException unwritable) {
            throw unwritable.getCause();
        }
        return this;
    }

    static Journal start(Invoker<?> invoker, HistoryJournal edits, Path path) throws IOException {
        FileOutputStream file = new FileOutputStream(path.toFile(), true);
        Journal journal = new Journal(file, file);
        edits.appendTo(file);
        journal.open(edits);
        journal.following.add(invoker.stored().follow(new StoredHistory.Follower() {
            @Override
            public void beforeRun(ICommand<?> command) {}

            @Override
            public void onApplied(ICommand<?> command) {
                journal.attempt(() -> edits.onApplied(command));
            }

            @Override
            public void onCallEnded() {
                journal.attempt(journal::flush);
            }

            @Override
            public void onSaved(StoredHistory.Save previous) {}

            @Override
            public void onWritten(String text) {}
        }));
        return journal;
    }

    static Journal start(Recorder<?> recorder, Mapping mapping, OutputStream out) throws IOException {
        return new Journal(Objects.requireNonNull(out, "out"), null).follow(recorder, mapping);
    }

    static Journal start(Recorder<?> recorder, Mapping mapping, Path path) throws IOException {

        if (Files.exists(path)) {
            throw new FileAlreadyExistsException(
                    path.toString(), null, "it may hold the last game's journal; recover it, then move or delete it");
        }
        Path target = Files.createFile(AtomicFile.followLinks(path));
        // Unlike a channel, this stream is not closed when the game's thread is interrupted.
        FileOutputStream file = new FileOutputStream(target.toFile());
        try {
            AtomicFile.syncFolderOf(target);
            return new Journal(file, file).follow(recorder, mapping);
        } catch (IOException | RuntimeException failure) {
            file.close();
            Files.deleteIfExists(target);
            throw failure;
        }
    }

    /**
     * Sets how many ticks pass between writes; a crash loses at most that many. The default is a second's worth. A
     * turn-based game wants 1.
     *
     * @throws IllegalArgumentException unless it is positive
     */
    public void setFlushInterval(long ticks) {
        if (ticks < 1) {
            throw new IllegalArgumentException("the flush interval must be at least 1 tick, but is " + ticks);
        }
        interval = ticks;
    }

    /**
     * Writes every whole tick, and waits until the disk has them, which can take tens of milliseconds. A stream that
     * the caller gave is only flushed.
     *
     * @throws IOException if the journal has failed, now or earlier
     */
    public void sync() throws IOException {
        attempt(() -> {
            flush();
            force();
        });
        throwFailure();
    }

    /** Why the journal stopped early, or null if it has not. */
    public @Nullable IOException failure() {
        return failure;
    }

    /**
     * If the recorder is still running, stops following it, and finishes the file with the whole ticks so far, marked
     * incomplete. A stream that the caller gave is left open.
     *
     * @throws IOException if the journal has failed, now or earlier
     */
    @Override
    public void close() throws IOException {
        attempt(() -> {
            Objects.requireNonNull(contents).abandon();
            force();
            release();
        });
        throwFailure();
    }

    void open(JournalContents opened) {
        contents = opened;
    }

    long interval() {
        return interval;
    }

    void flush() throws IOException {
        Objects.requireNonNull(contents).flush();
        out.flush();
    }

    void force() throws IOException {
        out.flush();
        if (file != null) {
            AtomicFile.force(file.getChannel());
        }
    }

    void release() throws IOException {
        following.forEach(Subscription::cancel);
        if (contents != null) {
            contents.close();
            contents = null;
        }
        if (file != null) {
            file.close();
        }
    }

    void attempt(Step step) {
        JournalContents open = contents;
        if (open != null) {
            try {
                step.run();
            } catch (IOException | RuntimeException cause) {
                fail(open.place(), cause);
            }
        }
    }

    private void fail(String place, Exception cause) {
        failure = new IOException(
                "the journal stopped at " + place + ": " + (cause.getMessage() == null ? cause : cause.getMessage()),
                cause);
        try {
            release();
        } catch (IOException second) {
            failure.addSuppressed(second);
        }
        Warnings.log(Journal.class, failure.getMessage() + "; the recording in memory goes on");
    }

    private void throwFailure() throws IOException {
        if (failure != null) {
            // A new one each time, as try-with-resources cannot add an exception to itself.
            throw new IOException(failure.getMessage(), failure.getCause());
        }
    }
}
