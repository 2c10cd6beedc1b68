package io.github.retick.format.internal.recording;

import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.RewindableInput;
import io.github.retick.format.internal.disk.JournalFile;
import io.github.retick.format.internal.disk.LiveJournal;
import io.github.retick.format.internal.disk.Save;
import io.github.retick.format.internal.mapping.Mapping;
import io.github.retick.replay.Recording;
import io.github.retick.replay.internal.FrozenRecording;
import io.github.retick.replay.internal.LiveRecording;
import io.github.retick.replay.internal.TickLog;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The recording files of one codec: JSON, binary and journals. Immutable, and may be shared by any threads. */
public final class RecordingFiles {
    /** Lets the commands go, while their memory stays counted. */
    private static final CommandTap FORGETTING = new CommandTap() {
        @Override
        public void drain(TickLog<?> log, Budget budget) {
            log.dropBefore(log.end());
        }
    };

    private final Mapping mapping;
    private final Rules rules;

    public RecordingFiles(Mapping mapping, Rules rules) {
        this.mapping = mapping;
        this.rules = rules;
    }

    public Save json(Recording<?> recording) {
        FrozenRecording<?> frozen = FrozenRecording.of(recording);
        return save(frozen, (out, budget) -> JsonRecordingWriter.write(frozen, mapping, out, budget));
    }

    public Save binary(Recording<?> recording) {
        FrozenRecording<?> frozen = FrozenRecording.of(recording);
        return save(frozen, (out, budget) -> BinaryRecordingWriter.write(frozen, false, mapping, out, budget));
    }

    public LiveJournal journal(LiveRecording recorder, OutputStream out) throws IOException {
        rules.checkWritable(recorder.info());
        return new RecordingJournal(recorder, mapping, out);
    }

    public LiveJournal journal(LiveRecording recorder, Path path) throws IOException {
        rules.checkWritable(recorder.info());
        checkAbsent(path);
        JournalFile file = new JournalFile(path);
        try {
            // Another process may have come and gone before the lock was taken.
            checkAbsent(path);
        } catch (IOException taken) {
            file.close();
            throw taken;
        }
        return new RecordingJournal(recorder, mapping, file);
    }

    /** Closes the source. With {@code recovering}, a file that breaks off gives what it has. */
    public <T> Recording<T> read(RewindableInput source, boolean recovering) throws IOException {
        try (source) {
            return RecordingReader.read(source, mapping::reader, rules, recovering, CommandTap.NONE);
        }
    }

    private Save save(FrozenRecording<?> frozen, Save.Writer writer) {
        rules.checkWritable(frozen.info());
        return new Save(
                mapping.limits(),
                writer,
                source -> RecordingReader.read(source, mapping::reader, rules, false, FORGETTING));
    }

    private static void checkAbsent(Path path) throws IOException {
        if (Files.exists(path)) {
            throw new FileAlreadyExistsException(
                    path.toString(), null, "it may hold the last game's journal; recover it, then move or delete it");
        }
    }
}
