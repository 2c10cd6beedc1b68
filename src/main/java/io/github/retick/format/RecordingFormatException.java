package io.github.retick.format;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A file of any kind is malformed, damaged, over a limit, or not meant for this game. The message names the file, the
 * place and the cause. A failure of the disk or the stream is a plain {@link IOException} instead.
 *
 * <p>May be shared by any threads.
 */
public final class RecordingFormatException extends IOException {
    private static final long serialVersionUID = 1;

    /** The file's path, or a word for a stream. */
    private final String source;
    /** From 1, or 0. */
    private final int line;
    /** From 1, or 0. */
    private final int column;

    /** Describes a problem; a line below 1 means that it has no place in a text. */
    public RecordingFormatException(String source, int line, int column, String problem, @Nullable Throwable cause) {
        super(source + (line > 0 ? ", line " + line + ", column " + column : "") + ": " + problem, cause);
        this.source = source;
        this.line = Math.max(line, 0);
        this.column = line > 0 ? column : 0;
    }

    /** The file's path as it was given, or "the stream". */
    public String source() {
        return source;
    }

    /** The line, from 1; or 0 if the file is binary or the problem concerns all of it. */
    public int line() {
        return line;
    }

    /** The column, from 1; or 0 if there is no line. */
    public int column() {
        return column;
    }
}
