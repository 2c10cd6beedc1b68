package io.github.retick.format.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;

/** Replaces a file all at once: a reader, or the disk after a crash, has the old bytes or the new. */
public final class AtomicFile {
    /** Writes the contents, and leaves the stream open. */
    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** If this fails, the file is as it was and no other is left behind. A symbolic link is followed. */
    public static void save(Path path, Contents contents) throws IOException {
        boolean exists = Files.exists(Objects.requireNonNull(path, "path"));
        Path target = exists ? path.toRealPath() : path.toAbsolutePath();
        Path folder = target.getParent();
        if (folder == null || (exists && !Files.isRegularFile(target))) {
            throw new FileSystemException(path.toString(), null, "it is not a plain file, so it cannot be replaced");
        }
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(path.toString(), null, "its folder does not exist; create that first");
        }
        Path draft = createDraft(folder);
        try {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (exists && old != null) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                contents.writeTo(Channels.newOutputStream(channel));
                channel.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            syncFolderOf(target);
        } catch (IOException | RuntimeException | Error failure) {
            try {
                Files.deleteIfExists(draft);
            } catch (IOException second) {
                failure.addSuppressed(second);
            }
            throw failure;
        }
    }

    /** Makes a new name survive a loss of power, and says whether it could: Windows cannot open a folder. */
    public static boolean syncFolderOf(Path file) {
        try (FileChannel folder = FileChannel.open(file.toAbsolutePath().resolveSibling("."))) {
            folder.force(true);
            return true;
        } catch (IOException unsupported) {
            return false;
        }
    }

    // Files.createTempFile would make the saved file private to its owner.
    private static Path createDraft(Path folder) throws IOException {
        int number = 0;
        while (true) {
            try {
                return Files.createFile(folder.resolve(".saving-" + number + ".tmp"));
            } catch (FileAlreadyExistsException taken) {
                number++;
            }
        }
    }
}
