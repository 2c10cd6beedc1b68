package io.github.retick.format.internal;

import io.github.retick.format.ReadLimits;
import io.github.retick.format.RecordingFormatException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file or stream, unpacked if they are gzipped and held to the limits. They can be read from the start
 * several times, which is how a reader finds keys that come in any order without holding the document.
 */
public final class RewindableInput implements Closeable {

    private final String name;
    private final Budget budget;
    private final InputStream origin;
    /** Null unless it can seek. */
    private final @Nullable SeekableByteChannel file;

    private final boolean owned;

    /** What earlier passes took from a stream that cannot seek. */
    private final List<byte[]> kept = new ArrayList<>();

    private @Nullable InputStream gzip;
    private boolean atEnd;

    private RewindableInput(
            String name, ReadLimits limits, InputStream origin, @Nullable SeekableByteChannel file, boolean owned) {
        this.name = name;
        this.budget = new Budget(limits);
        this.origin = origin;
        this.file = file;
        this.owned = owned;
    }

    public static RewindableInput of(Path path, ReadLimits limits) throws IOException {
        if (Files.isDirectory(Objects.requireNonNull(path, "path"))) {
            throw new FileSystemException(path.toString(), null, "it is a folder, not a file");
        }
        SeekableByteChannel file = Files.newByteChannel(path);
        return new RewindableInput(
                path.toString(), limits, Channels.newInputStream(file), Files.isRegularFile(path) ? file : null, true);
    }

    /** Closing the source leaves the stream open. */
    public static RewindableInput of(InputStream in, ReadLimits limits) {
        return new RewindableInput("the stream", limits, Objects.requireNonNull(in, "in"), null, false);
    }

    /** Closing the source closes the stream. */
    public static RewindableInput owning(String name, InputStream in, ReadLimits limits) {
        return new RewindableInput(name, limits, in, null, true);
    }

    public String name() {
        return name;
    }

    public Budget budget() {
        return budget;
    }

    /** Whether the current pass has asked for more than there is. */
    public boolean atEnd() {
        return atEnd;
    }

    /**
     * Starts a pass, and ends the one before. The stream needs no closing, and throws {@link BadInput}.
     *
     * @param last whether no other pass will follow, so that nothing need be kept
     */
    public InputStream open(boolean last) throws IOException {
        closeGzip();
        atEnd = false;
        if (file != null) {
            file.position(0);
        }
        PushbackInputStream raw = new PushbackInputStream(new Raw(last || file != null), 2);
        int first;
        int second;
        try {
            first = raw.read();
            second = first < 0 ? -1 : raw.read();
        } catch (BadInput overLimit) {
            throw error(String.valueOf(overLimit.getMessage()), overLimit);
        }
        for (int value : new int[] {second, first}) {
            if (value >= 0) {
                raw.unread(value);
            }
        }
        return new Decoded(raw, (first | (second << 8)) == GZIPInputStream.GZIP_MAGIC);
    }

    /** An error that concerns the whole file. */
    public RecordingFormatException error(String problem, @Nullable Throwable cause) {
        return new RecordingFormatException(name, 0, 0, problem, cause);
    }

    @Override
    public void close() throws IOException {
        closeGzip();
        if (owned) {
            origin.close();
        }
    }

    private void closeGzip() throws IOException {
        if (gzip != null) {
            gzip.close();
            gzip = null;
        }
    }

    private abstract static class Bulk extends InputStream {
        @Override
        public abstract int read(byte[] into, int offset, int length) throws IOException;

        @Override
        public final int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }

    /** Gives what was kept, and then the rest. */
    private final class Raw extends Bulk {
        private final boolean forgetting;
        private int piece;
        private int position;

        Raw(boolean forgetting) {
            this.forgetting = forgetting;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (piece == kept.size()) {
                int count = origin.read(into, offset, length);
                if (count > 0 && !forgetting) {
                    budget.take(count + 24L);
                    kept.add(Arrays.copyOfRange(into, offset, offset + count));
                    piece++;
                }
                return count;
            }
            byte[] bytes = kept.get(piece);
            int count = Math.min(length, bytes.length - position);
            System.arraycopy(bytes, position, into, offset, count);
            position += count;
            if (position == bytes.length) {
                if (forgetting) {
                    budget.take(-bytes.length);
                    kept.set(piece, new byte[0]);
                }
                piece++;
                position = 0;
            }
            return count;
        }
    }

    private final class Decoded extends Bulk {
        private final InputStream raw;
        private final boolean packed;
        private long total;

        Decoded(InputStream raw, boolean packed) {
            this.raw = raw;
            this.packed = packed;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = packed ? unpack(into, offset, length) : raw.read(into, offset, length);
            atEnd = count < 0;
            total += Math.max(count, 0);
            budget.checkBytes(total);
            return count;
        }

        private int unpack(byte[] into, int offset, int length) throws IOException {
            try {
                if (gzip == null) {
                    gzip = new WholeGzipInput(raw);
                }
                return gzip.read(into, offset, length);
            } catch (EOFException cut) {
                atEnd = true;
                throw new BadInput("the gzip data is cut short", cut);
            } catch (ZipException damaged) {
                throw new BadInput("the gzip data is damaged: " + damaged.getMessage(), damaged);
            }
        }
    }
}
