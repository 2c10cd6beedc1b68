package io.github.retick.format.internal.disk;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Replaces a file all at once: a reader, or the disk after a crash, has the old bytes or the new. */
final class AtomicFile {
    /** Fills a new, empty file. */
    interface Contents {
        void writeTo(Path draft) throws IOException;
    }

    private static final int MAX_LINKS = 40;

    private AtomicFile() {}

    /**
     * If this fails, the file is as it was and no other is left behind. A symbolic link is followed.
     *
     * @param own the lock of the journal that is replacing its own file; any other live journal's file is refused
     */
    static void save(Path path, @Nullable JournalLock own, Contents contents) throws IOException {
        Path target = resolve(path);
        boolean exists = Files.exists(target);
        Path folder = target.getParent();
        if (folder == null || (exists && !Files.isRegularFile(target))) {
            throw new FileSystemException(path.toString(), null, "it is not a plain file, so it cannot be replaced");
        }
        if (exists && isReadOnly(target)) {
            throw new AccessDeniedException(
                    path.toString(), null, "it is read-only; make it writable, or save under another name");
        }
        Path draft = createDraft(folder);
        try {
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (exists && old != null) {
                Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
            }
            contents.writeTo(draft);
            force(draft, StandardOpenOption.WRITE);
            JournalLock.replace(path, draft, target, own);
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

    /** The one name of a file, at the end of any links, though it may not exist yet. */
    static Path resolve(Path path) throws IOException {
        if (Files.exists(Objects.requireNonNull(path, "path"))) {
            return path.toRealPath();
        }
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) {
                throw new FileSystemException(path.toString(), null, "it is a symbolic link that leads in a circle");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        Path folder = target.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new NoSuchFileException(path.toString(), null, "its folder does not exist; create that first");
        }
        return folder.toRealPath().resolve(target.getFileName());
    }

    /** Waits for the disk. An interrupt closes a channel, so this has one of its own, and tries again with the interrupt held back. */
    static void force(Path file, OpenOption mode) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try (FileChannel channel = FileChannel.open(file, mode)) {
                    channel.force(true);
                    return;
                } catch (ClosedByInterruptException meanwhile) {
                    interrupted |= Thread.interrupted();
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Makes a new name survive a loss of power, and says whether it could: Windows cannot open a folder. */
    static boolean syncFolderOf(Path file) {
        try {
            force(file.resolveSibling("."), StandardOpenOption.READ);
            return true;
        } catch (IOException unsupported) {
            return false;
        }
    }

    /** A rename asks only for the right to write the folder, and root may write anything, so the file is asked too. */
    private static boolean isReadOnly(Path file) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        return !Files.isWritable(file)
                || (posix != null
                        && !PosixFilePermissions.toString(posix.readAttributes().permissions())
                                .contains("w"));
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
