package io.github.retick.format.internal.disk;

import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.RewindableInput;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The locked file of a journal. It is a stream that appends, once it has been created or replaced. */
public final class JournalFile extends OutputStream {
    /** Writes the start of a file into the journal's stream. */
    public interface Contents {
        void write() throws IOException;
    }

    private final Path shown;
    private final Path path;
    private final JournalLock lock;

    /** Unlike a channel, this is not closed when the game's thread is interrupted. */
    private @Nullable FileOutputStream out;

    /** Takes the lock, and leaves the file as it is. Throws {@link FileSystemException} if another journal has it. */
    public JournalFile(Path path) throws IOException {
        shown = path;
        this.path = AtomicFile.resolve(path);
        lock = JournalLock.take(path, this.path);
    }

    /** The path as the game gave it. */
    public String name() {
        return shown.toString();
    }

    public boolean exists() {
        return Files.exists(path);
    }

    public long size() throws IOException {
        return Files.size(path);
    }

    /** Opens the file as it was before any {@link #replace} that is under way. */
    public RewindableInput read(ReadLimits limits) throws IOException {
        return RewindableInput.owning(shown.toString(), new FileInputStream(path.toFile()), limits);
    }

    /** Makes a new file all at once, and goes on at its end. If this fails, the file is as it was, and the stream is closed. */
    public void replace(Contents contents) throws IOException {
        checkInPlace();
        closeStream();
        AtomicFile.save(path, lock, draft -> {
            out = new FileOutputStream(draft.toFile());
            try {
                contents.write();
            } finally {
                closeStream();
            }
        });
        out = new FileOutputStream(path.toFile(), true);
    }

    /** Copies the file to a name that nothing has, and returns that. */
    public Path keepAsDamaged() throws IOException {
        for (int number = 1; ; number++) {
            Path copy = path.resolveSibling(path.getFileName() + (number == 1 ? "" : "." + number) + ".damaged");
            try {
                Files.copy(path, copy);
                AtomicFile.force(copy, StandardOpenOption.WRITE);
                return copy;
            } catch (FileAlreadyExistsException taken) {
                if (number == Integer.MAX_VALUE) {
                    throw taken;
                }
            }
        }
    }

    /** See {@code Journal.makeRoom}. */
    public static Path makeRoom(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return path;
        }
        String name = String.valueOf(path.getFileName());
        int dot = name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
        Path free;
        int number = 1;
        do {
            free = path.resolveSibling(name.substring(0, dot) + "." + number++ + name.substring(dot));
        } while (Files.exists(free, LinkOption.NOFOLLOW_LINKS));
        JournalFile locked;
        try {
            locked = new JournalFile(path);
        } catch (FileSystemException inUse) {
            return free;
        }
        try (locked) {
            Files.move(path, free);
        }
        return path;
    }

    /** Waits for the disk. */
    void force() throws IOException {
        checkInPlace();
        AtomicFile.force(path, StandardOpenOption.WRITE);
    }

    private void checkInPlace() throws IOException {
        if (!lock.isInPlace()) {
            throw new NoSuchFileException(shown.toString(), null, "its file has been moved, replaced or deleted");
        }
    }

    public void delete() throws IOException {
        closeStream();
        if (lock.isInPlace()) {
            Files.deleteIfExists(path);
        }
    }

    @Override
    public void write(int value) throws IOException {
        Objects.requireNonNull(out).write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.requireNonNull(out).write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            closeStream();
        }
    }

    private void closeStream() throws IOException {
        FileOutputStream open = out;
        out = null;
        if (open != null) {
            open.close();
        }
    }
}
