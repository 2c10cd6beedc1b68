package io.github.retick.format.internal.disk;

import io.github.retick.command.Subscription;
import io.github.retick.format.Journal;
import io.github.retick.internal.Warnings;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What both kinds of journal share: a stream that grows, and the rule that its failure stops the journal and not the game. */
public abstract class LiveJournal {
    protected interface Step {
        void run() throws IOException;
    }

    protected final OutputStream out;

    /** The same stream, unless that is the caller's. */
    protected final @Nullable JournalFile file;

    private @Nullable Subscription following;
    private boolean ended;
    private @Nullable IOException failure;

    protected LiveJournal(OutputStream out) {
        this.out = Objects.requireNonNull(out, "out");
        file = out instanceof JournalFile own ? own : null;
    }

    /** Where it has got to, such as "tick 7". */
    protected abstract String place();

    /** Writes all that is whole. */
    protected abstract void flush() throws IOException;

    /** Ends the file, although its source goes on. */
    protected abstract void finishEarly() throws IOException;

    /** Takes all that the game has not saved out of the file. */
    protected abstract void dropUnsaved(JournalFile own) throws IOException;

    /** Frees the compressor. */
    protected abstract void free();

    public void setFlushInterval(long ticks) {}

    public final @Nullable IOException failure() {
        return failure;
    }

    public final void sync() throws IOException {
        attempt(() -> {
            flush();
            force();
        });
        throwFailure();
    }

    public final void close() throws IOException {
        attempt(() -> {
            finishEarly();
            force();
            release();
        });
        throwFailure();
    }

    public final void discard() throws IOException {
        throwFailure();
        if (ended) {
            throw new IllegalStateException("the journal has ended, and no longer owns its file");
        }
        attempt(() -> {
            if (file != null) {
                dropUnsaved(file);
            }
            release();
        });
        throwFailure();
    }

    /** Runs the steps that begin the journal. If they throw, so does this, and all is let go of. */
    protected final void begin(Step steps) throws IOException {
        try {
            steps.run();
        } catch (IOException | RuntimeException | Error cause) {
            releaseAfter(cause);
            throw cause;
        }
    }

    protected final void follow(Subscription subscription) {
        following = subscription;
    }

    protected final void attempt(Step step) {
        try {
            if (!ended) {
                step.run();
            }
        } catch (IOException | RuntimeException cause) {
            fail(cause);
        }
    }

    protected final void force() throws IOException {
        out.flush();
        if (file != null) {
            file.force();
        }
    }

    protected final void release() throws IOException {
        ended = true;
        if (following != null) {
            following.cancel();
        }
        free();
        if (file != null) {
            file.close();
        }
    }

    private void fail(Exception cause) {
        failure = new IOException(
                "the journal stopped at " + place() + ": " + (cause.getMessage() == null ? cause : cause.getMessage()),
                cause);
        releaseAfter(failure);
        Warnings.log(Journal.class, failure.getMessage() + ". A crash would lose all that follows");
    }

    private void releaseAfter(Throwable cause) {
        try {
            release();
        } catch (IOException second) {
            cause.addSuppressed(second);
        }
    }

    private void throwFailure() throws IOException {
        if (failure != null) {
            // A new one each time, as try-with-resources cannot add an exception to itself.
            throw new IOException(failure.getMessage(), failure.getCause());
        }
    }
}
