package io.github.retick.format.internal.disk;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Says to this process and to others that a journal is writing to a file.
 *
 * <p>On POSIX, a process loses its lock on a file when it closes any stream of that file, as a copy or a read does. So the lock is on a
 * file of its own, beside the journal. A backup of the whole folder opens that too, so it also names the process that holds it.
 */
final class JournalLock implements Closeable {
    /** Those of this process, which it must never open a second time. */
    private static final List<JournalLock> HELD = new ArrayList<>();

    private final Path journal;
    private final Path own;
    private final RandomAccessFile file;

    /** The journal's file, whatever it is called by now; null until it exists. */
    private @Nullable Object identity;

    private JournalLock(Path journal, Path own, RandomAccessFile file) {
        this.journal = journal;
        this.own = own;
        this.file = file;
    }

    /** Takes the lock of a resolved path, which the game gave as {@code shown}. */
    static JournalLock take(Path shown, Path journal) throws IOException {
        synchronized (HELD) {
            checkNotHeldHere(shown, journal);
            Path own = lockOf(journal);
            RandomAccessFile file = new RandomAccessFile(own.toFile(), "rw");
            try {
                // The last holder deletes the file before it lets go, so the one that was opened may no longer be the
                // lock.
                Object opened = identityOf(own);
                if (!tryLock(file)
                        || opened == null
                        || !opened.equals(identityOf(own))
                        || JournalOwner.isAnotherThatLives(file.readLine(), journal)) {
                    throw inUse(shown);
                }
                file.setLength(0);
                file.writeBytes(JournalOwner.ofThisProcess(journal));
            } catch (IOException | RuntimeException failure) {
                file.close();
                throw failure;
            }
            JournalLock lock = new JournalLock(journal, own, file);
            HELD.add(lock);
            lock.onFileMade();
            return lock;
        }
    }

    /** Moves a draft over a file, unless that is the file of a live journal other than that of {@code own}. */
    static void replace(Path shown, Path draft, Path target, @Nullable JournalLock own) throws IOException {
        synchronized (HELD) {
            if (own == null) {
                checkNotHeldHere(shown, target);
                if (Files.exists(lockOf(target))) {
                    take(shown, target).close();
                }
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
            if (own != null) {
                own.onFileMade();
            }
        }
    }

    /** Hears that the journal's path now has its file. */
    void onFileMade() throws IOException {
        synchronized (HELD) {
            identity = identityOf(journal);
        }
    }

    /** Whether the path still leads to the journal's file. */
    boolean isInPlace() throws IOException {
        return Objects.equals(identity, identityOf(journal));
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            if (HELD.remove(this)) {
                try (file) {
                    file.setLength(0);
                    own.toFile().delete();
                }
                // Windows deletes no file that is open.
                if (File.separatorChar == '\\') {
                    own.toFile().delete();
                }
            }
        }
    }

    private static void checkNotHeldHere(Path shown, Path journal) throws IOException {
        Object identity = identityOf(journal);
        for (JournalLock held : new ArrayList<>(HELD)) {
            if (held.identity == null ? held.journal.equals(journal) : held.identity.equals(identity)) {
                throw inUse(shown);
            }
            if (held.journal.equals(journal)) {
                // The game has moved or deleted that journal's file, so the name is free.
                held.close();
            }
        }
    }

    private static Path lockOf(Path journal) {
        return journal.resolveSibling("." + journal.getFileName() + ".lock");
    }

    /** Null if there is no such file. Windows has no keys, but lets nobody move a file that is open. */
    private static @Nullable Object identityOf(Path path) throws IOException {
        try {
            Object key = Files.readAttributes(path, BasicFileAttributes.class).fileKey();
            return key == null ? path : key;
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    /** Locks a byte beyond any end, which hinders no reader, until the file is closed. A file system may have no locks. */
    private static boolean tryLock(RandomAccessFile file) {
        try {
            return file.getChannel().tryLock(Long.MAX_VALUE - 1, 1, false) != null;
        } catch (OverlappingFileLockException byAnotherCopyOfTheLibrary) {
            return false;
        } catch (IOException unsupported) {
            return true;
        }
    }

    private static FileSystemException inUse(Path shown) {
        return new FileSystemException(
                shown.toString(),
                null,
                "a live journal is writing to it, in this program or in another editor or game."
                        + " Close that journal first, or use another name");
    }
}
