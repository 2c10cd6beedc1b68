package io.github.retick.format.internal.disk;

import io.github.retick.format.ReadLimits;
import io.github.retick.format.RecordingFormatException;
import io.github.retick.format.internal.BadInput;
import io.github.retick.format.internal.Budget;
import io.github.retick.format.internal.RewindableInput;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * One save of a whole file, which returns only if its own codec can read it. A writer holds what it writes to the limits, but it can count
 * only part of the memory that a reader takes. So a file that might be over that limit is read back.
 *
 * @param reader reads the file as the codec would, and need keep nothing
 */
public record Save(ReadLimits limits, Writer writer, Reader reader) {
    /** Writes the file, and leaves the stream open. It may be called twice. */
    public interface Writer {
        void write(OutputStream out, Budget budget) throws IOException;
    }

    public interface Reader {
        void read(RewindableInput source) throws IOException;
    }

    /** Saves atomically. The streams of {@link Files} are not closed by an interrupt, as channels are. */
    public void to(Path path) throws IOException {
        AtomicFile.save(path, null, draft -> {
            boolean fits;
            try (OutputStream out = Files.newOutputStream(draft)) {
                fits = write(out);
            }
            if (!fits) {
                readBack(Files.newInputStream(draft));
            }
        });
    }

    /** The stream cannot be read, so what has to be read back is written again, and kept packed. */
    public void to(OutputStream out) throws IOException {
        if (!write(Objects.requireNonNull(out, "out"))) {
            ByteArrayOutputStream copy = new ByteArrayOutputStream();
            try (OutputStream packer = new DeflaterOutputStream(copy)) {
                write(packer);
            }
            readBack(new InflaterInputStream(new ByteArrayInputStream(copy.toByteArray())));
        }
    }

    /** Says whether the file is certain to be within the limits. */
    private boolean write(OutputStream out) throws IOException {
        Budget budget = Budget.ofSave(limits);
        writer.write(out, budget);
        return budget.leavesRoomForAnyReader();
    }

    private void readBack(InputStream file) throws IOException {
        try (RewindableInput source = RewindableInput.owning("the new file", file, limits)) {
            reader.read(source);
        } catch (RecordingFormatException refused) {
            throw Budget.unreadable(refused.getCause() instanceof BadInput problem ? problem : refused);
        }
    }
}
