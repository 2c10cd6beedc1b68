package io.github.retick.format;

import io.github.retick.command.ICommand;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.format.internal.recording.JournalWriter;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.RecordingObserver;
import io.github.retick.state.internal.delta.StoredState;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes what a recorder does into its journal. */
final class RecorderFollower implements RecordingObserver {
    private interface Step {
        void run(JournalWriter open) throws IOException;
    }

    private final Journal journal;
    private final Mapping mapping;
    private final OutputStream out;
    private @Nullable JournalWriter writer;

    RecorderFollower(Journal journal, Mapping mapping, OutputStream out) {
        this.journal = journal;
        this.out = out;
        this.mapping = mapping;
    }

    @Override
    public void onAttach(FrozenRecording<?> soFar) {
        try {
            writer = new JournalWriter(out, mapping, soFar);
            journal.open(writer);
            journal.flush();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The command is only saved, never run.
    public void onCommand(long tick, int player, ICommand<?> command) {
        attempt(open -> open.pending().addCommand(tick, player, (ICommand<Object>) command));
    }

    @Override
    public void check(ICommand<?> command, @Nullable Object target) {
        mapping.check(command);
    }

    @Override
    public void onMarker(long tick, String name) {
        attempt(open -> open.pending().addMarker(tick, name));
    }

    @Override
    public void onChecksum(long tick, int checksum, int stateLayout) {
        attempt(open -> {
            open.pending().addChecksum(tick, checksum);
            open.pending().setStateLayout(stateLayout);
        });
    }

    @Override
    public void onSeekPoint(StoredState point) {
        attempt(open -> open.pending().addSeekPoint(point));
    }

    @Override
    public void onStep(long tick) {
        attempt(open -> {
            open.moveTo(tick);
            if (open.unwritten() >= journal.interval()) {
                journal.flush();
            }
        });
    }

    @Override
    public void onRewind(long tick) {
        attempt(open -> {
            open.moveTo(tick);
            out.flush();
        });
    }

    @Override
    public void onEnd(FrozenRecording<?> whole) {
        attempt(open -> {
            open.finish(whole);
            journal.force();
            journal.release();
        });
    }

    private void attempt(Step step) {
        journal.attempt(() -> step.run(Objects.requireNonNull(writer)));
    }
}
