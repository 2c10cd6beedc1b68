package io.github.retick.format.internal.disk;

import io.github.retick.internal.NotOnAndroid;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The line by which a lock names its process and its journal. Android has no {@link ProcessHandle}, and there the line is empty. */
@NotOnAndroid
final class JournalOwner {
    private JournalOwner() {}

    static String ofThisProcess(Path journal) {
        try {
            return line(ProcessHandle.current(), journal);
        } catch (LinkageError onAndroid) {
            return "";
        }
    }

    /** False also for a lock that has been copied to another folder. */
    static boolean isAnotherThatLives(@Nullable String line, Path journal) {
        if (line == null || !line.matches("\\d{1,18} .*")) {
            return false;
        }
        try {
            ProcessHandle owner = ProcessHandle.of(Long.parseLong(line.substring(0, line.indexOf(' '))))
                    .orElse(null);
            // One that has died, and that its parent has not waited for, has no command.
            return owner != null
                    && !owner.equals(ProcessHandle.current())
                    && owner.info().command().isPresent()
                    && line(owner, journal).equals(line);
        } catch (LinkageError onAndroid) {
            return false;
        }
    }

    /** A number is used again, but not with the same start. */
    private static String line(ProcessHandle process, Path journal) {
        return process.pid() + " " + process.info().startInstant().orElse(null) + " "
                + journal.toString().hashCode();
    }
}
