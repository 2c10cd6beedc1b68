package io.github.retick.format.internal.recording;

import io.github.retick.command.ICommand;
import io.github.retick.format.Journal;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.disk.JournalFile;
import io.github.retick.format.internal.disk.LiveJournal;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.internal.Warnings;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.Answers;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.LiveRecording;
import io.github.retick.replay.internal.MutableRecording;
import io.github.retick.replay.internal.RecordingObserver;
import io.github.retick.replay.internal.TickLog;
import io.github.retick.state.internal.delta.ChainedState;
import io.github.retick.state.internal.types.StateSchema;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a live recording to a binary file, bit by bit. It holds what it has been told of until that is flushed. */
final class RecordingJournal extends LiveJournal implements RecordingObserver {
    private final Mapping mapping;
    private MutableRecording<Object> pending = new MutableRecording<>();
    private TickLog<Answers> answers = new TickLog<>();
    private @Nullable BinaryRecordingWriter writer;
    private long interval = 1;
    private long start;

    /** The recorder's tick. */
    private long now;

    /** Whether the file has commands or answers of the tick that it has reached. */
    private boolean hasTail;

    RecordingJournal(LiveRecording recorder, Mapping mapping, OutputStream out) throws IOException {
        super(out);
        this.mapping = mapping;
        begin(() -> {
            try {
                follow(recorder.observe(this));
            } catch (UncheckedIOException unwritable) {
                throw unwritable.getCause();
            }
        });
    }

    @Override
    public void setFlushInterval(long ticks) {
        interval = ticks;
    }

    @Override
    @SuppressWarnings("unchecked") // The commands are only saved, never run.
    public void onAttach(FrozenRecording<?> soFar) {
        pending = (MutableRecording<Object>) soFar.contents().copy();
        answers = soFar.contents().answers().normalized();
        start = soFar.startTick();
        now = soFar.endTick();
        JournalFile.Contents first = () -> {
            writer = new BinaryRecordingWriter(out, mapping, soFar, Budget.ofJournal(mapping.limits()));
            writer.begin(soFar, true);
            flush();
        };
        if (writer != null) {
            attempt(() -> {
                free();
                hasTail = false;
                Objects.requireNonNull(file).replace(first);
            });
            return;
        }
        try {
            if (file == null) {
                first.write();
            } else {
                file.replace(first);
            }
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    @Override
    public void check(ICommand<?> command, @Nullable Object target) {
        mapping.check(command, target);
    }

    @Override
    @SuppressWarnings("unchecked") // The command is only saved, never run.
    public void onCommand(int player, ICommand<?> command) {
        pending.addCommand(now, player, (ICommand<Object>) command);
        flushIfEager();
    }

    @Override
    public void onAnswers(Answers changed) {
        answers.add(now, 0, changed);
    }

    @Override
    public void onMarker(long tick, String name) {
        pending.addMarker(tick, name);
        flushIfEager();
    }

    @Override
    public void onDesync(Recording.Desync desync) {
        pending.setDesync(desync.tick(), desync.description());
        attempt(this::flush);
    }

    @Override
    public void onChecksum(long tick, int checksum, StateSchema schema) {
        pending.setSchema(schema);
        pending.addChecksum(tick, checksum);
    }

    @Override
    public void onSeekPoint(ChainedState point) {
        pending.addSeekPoint(point);
    }

    @Override
    public void onStep(long tick) {
        now = tick;
        if (now - writer().reached() >= interval) {
            attempt(this::flush);
        }
    }

    @Override
    public void onRewind(long tick) {
        pending.rewindTo(tick);
        answers.dropFrom(answers.indexOf(tick));
        now = tick;
        if (tick < writer().reached() || (tick == writer().reached() && hasTail)) {
            hasTail = false;
            attempt(() -> {
                writer().rewind(tick);
                out.flush();
            });
        }
    }

    @Override
    public void onEnd(FrozenRecording<?> whole) {
        // The final checksum may be of types that no other has had.
        pending.setSchema(whole.contents().schema());
        attempt(() -> {
            flush();
            writer().finish(whole);
            force();
            // A recorder with a maximum length may have no room for all that the file has.
            if (file != null && whole.startTick() == start) {
                compact(file);
            }
            release();
        });
    }

    /**
     * Each write has been compressed by itself, so the same recording written at once is many times smaller. It is taken from the file,
     * because the world may have changed what a command in memory holds.
     */
    private void compact(JournalFile own) {
        try {
            FrozenRecording<?> whole;
            try (RewindableInput source = own.read(mapping.limits())) {
                whole = RecordingReader.read(source, mapping::reader, Rules.ANY, false, CommandTap.NONE);
            }
            own.replace(() -> BinaryRecordingWriter.write(whole, true, mapping, out, Budget.ofSave(mapping.limits())));
        } catch (IOException | IllegalArgumentException noRoom) {
            Warnings.log(Journal.class, "The journal is whole, but could not be made smaller: " + noRoom.getMessage());
        }
    }

    @Override
    protected String place() {
        return "tick " + now;
    }

    @Override
    protected void flush() throws IOException {
        long end = pending.commands().end();
        hasTail = (hasTail && now == writer().reached())
                || pending.commands().indexOf(now) < end
                || answers.lastTick() == now;
        writer().append(pending, answers, end, now);
        answers.dropBefore(answers.end());
        pending.commands().dropBefore(end);
        pending.checksums().dropBefore(pending.checksums().end());
        pending.markers().dropBefore(pending.markers().end());
        pending.dropSeekPoints(now);
        out.flush();
    }

    @Override
    protected void finishEarly() throws IOException {
        flush();
        writer().finish(false, null);
    }

    @Override
    protected void dropUnsaved(JournalFile own) throws IOException {
        own.delete();
    }

    @Override
    protected void free() {
        if (writer != null) {
            writer.close();
        }
    }

    private void flushIfEager() {
        if (interval == 1) {
            attempt(this::flush);
        }
    }

    private BinaryRecordingWriter writer() {
        return Objects.requireNonNull(writer);
    }
}
