package io.github.retick.format.internal;

import io.github.retick.format.RecordingFormatException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Reads what a {@link ChunkWriter} wrote. Its buffers grow with the bytes that arrive, never with a stated length. */
public final class ChunkReader {
    /** Reads chunks. A {@link BadInput} or {@link IllegalArgumentException} from it gets the current chunk's place. */
    public interface Body<R> {
        R read(ChunkReader chunks) throws IOException;
    }

    static final int MAX_SIZE = 1 << 30;

    private final InputStream in;
    private final RewindableInput source;
    private final Budget budget;
    private final CRC32 crc = new CRC32();
    private final Inflater inflater = new Inflater(true);
    private byte[] packed = new byte[4096];
    private byte[] unpacked = new byte[4096];
    private int length;
    private long position;
    private long chunkStart;
    private boolean broken;
    private int version;

    private ChunkReader(RewindableInput source) throws IOException {
        this.source = source;
        in = new BufferedInputStream(source.open(true));
        budget = source.budget();
    }

    /** Tells a binary file from a text, in a pass of its own. */
    public static boolean isBinary(RewindableInput source) throws IOException {
        try {
            return source.open(false).read() == ChunkWriter.MAGIC.charAt(0);
        } catch (BadInput problem) {
            throw source.error(String.valueOf(problem.getMessage()), problem);
        }
    }

    /**
     * Checks the kind and version, runs {@code body}, and turns what is wrong into a {@link RecordingFormatException}.
     */
    public static <R> R read(RewindableInput source, FileKind kind, Body<R> body) throws IOException {
        ChunkReader chunks = new ChunkReader(source);
        try {
            if (!chunks.latin(ChunkWriter.MAGIC.length()).equals(ChunkWriter.MAGIC)) {
                throw new BadInput(
                        "this is not a " + kind.name() + " file, or it has been changed by a transfer as text");
            }
            kind.checkName(FileKind.PREFIX + chunks.latin(chunks.latin(1).charAt(0)));
            chunks.version = chunks.latin(1).charAt(0);
            kind.checkVersion(chunks.version);
            return body.read(chunks);
        } catch (BadInput | IllegalArgumentException problem) {
            String place = chunks.chunkStart == 0 ? "" : " (in the chunk at byte " + chunks.chunkStart + ")";
            throw source.error(problem.getMessage() + place, problem);
        } finally {
            chunks.inflater.end();
        }
    }

    public Budget budget() {
        return budget;
    }

    /** The file's format version. */
    public int version() {
        return version;
    }

    /** Where the current chunk starts in the file. */
    public long chunkStart() {
        return chunkStart;
    }

    /** Whether reading has failed because the file is cut short or damaged, and not for what an intact chunk says. */
    public boolean isBroken() {
        return broken || source.atEnd();
    }

    /** Moves to the next chunk that may not be skipped, which must be of one of these types, and returns its type. */
    public String next(String... expected) throws IOException {
        while (true) {
            chunkStart = position;
            String type = latin(4);
            length = fixed(true);
            if (length < 0 || length > MAX_SIZE || !type.chars().allMatch(c -> c < 128 && Character.isLetter(c))) {
                throw damaged();
            }
            fill(length);
            crc.update(packed, 0, length);
            int computed = (int) crc.getValue();
            if (fixed(false) != computed) {
                throw damaged();
            }
            if (Arrays.asList(expected).contains(type)) {
                return type;
            }
            if (Character.isUpperCase(type.charAt(0))) {
                throw new BadInput("expected a chunk of type " + String.join(" or ", expected) + ", but found " + type
                        + ". It may need a newer build");
            }
        }
    }

    /** Unpacks the current chunk. The result is valid until the next call. */
    public ByteReader contents() throws BadInput {
        inflater.reset();
        inflater.setInput(packed, 0, length);
        int size = 0;
        try {
            while (!inflater.finished()) {
                if (size == unpacked.length) {
                    unpacked = doubled(unpacked);
                }
                int count = inflater.inflate(unpacked, size, unpacked.length - size);
                if (count == 0 && !inflater.finished()) {
                    throw new DataFormatException("it ends too early");
                }
                size += count;
                budget.decode(count);
            }
            if (inflater.getRemaining() > 0) {
                throw new DataFormatException("there are bytes after its end");
            }
        } catch (DataFormatException malformed) {
            throw new BadInput("the compressed data is malformed: " + malformed.getMessage(), malformed);
        }
        return new ByteReader(unpacked, size, budget);
    }

    /** Checks that nothing follows the current chunk. */
    public void end() throws IOException {
        if (in.read() >= 0) {
            throw new BadInput("there is data after the last chunk");
        }
    }

    private String latin(int count) throws IOException {
        fill(count);
        crc.update(packed, 0, count);
        return new String(packed, 0, count, StandardCharsets.ISO_8859_1);
    }

    private int fixed(boolean checked) throws IOException {
        int value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 8, position++) {
            int next = in.read();
            if (next < 0) {
                throw cut();
            }
            if (checked) {
                crc.update(next);
            }
            value |= next << shift;
        }
        return value;
    }

    private void fill(int count) throws IOException {
        for (int size = 0; size < count; ) {
            if (size == packed.length) {
                packed = doubled(packed);
            }
            int read = in.read(packed, size, Math.min(count, packed.length) - size);
            if (read < 0) {
                throw cut();
            }
            size += read;
        }
        position += count;
    }

    private byte[] doubled(byte[] full) throws BadInput {
        if (full.length >= MAX_SIZE) {
            throw new BadInput("a chunk is larger than 1 GiB");
        }
        budget.take(2L * full.length);
        byte[] larger = Arrays.copyOf(full, 2 * full.length);
        budget.take(-full.length);
        return larger;
    }

    private static BadInput cut() {
        return new BadInput("the file is cut short");
    }

    private BadInput damaged() {
        broken = true;
        return new BadInput("the file is damaged: a chunk fails its check");
    }
}
