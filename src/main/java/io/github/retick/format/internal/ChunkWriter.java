package io.github.retick.format.internal;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Writes the container of every binary file: magic, kind and version, and then compressed chunks with their CRCs. */
public final class ChunkWriter implements AutoCloseable {
    /** As in PNG, these show up a transfer that has stripped the top bit or changed the line ends. */
    static final String MAGIC = "\u0089RTK\r\n\u001A\n";

    /** A type of four letters, and a length. */
    static final int FRAME = 8;

    /** Higher levels take twice as long on real input, to save 3%. */
    private static final int LEVEL = 4;

    /** A smaller chunk, such as a journal's of one command, would save a few bytes at many times the cost of storing it. */
    private static final int LEAST_COMPRESSED = 32;

    private static final int MAX_STORED = 0xFFFF;

    private final OutputStream out;
    private final Budget budget;
    private final Deflater deflater;
    private final CRC32 crc = new CRC32();
    private final ByteSink contents = new ByteSink();
    private final ByteSink chunk = new ByteSink();
    private final byte[] buffer = new byte[8192];

    /** Writes the preamble. Closing this frees the compressor, and leaves the stream open. */
    @SuppressWarnings("UnnecessaryStringBuilder") // The first + of strings in a process takes milliseconds to link.
    public ChunkWriter(OutputStream out, FileKind kind, Budget budget) throws IOException {
        this.budget = budget;
        this.out = Objects.requireNonNull(out, "out");
        byte[] preamble = new StringBuilder(MAGIC)
                .append((char) kind.name().length())
                .append(kind.name())
                .append((char) kind.version())
                .toString()
                .getBytes(StandardCharsets.ISO_8859_1);
        crc.update(preamble, 0, preamble.length);
        out.write(preamble);
        deflater = new Deflater(LEVEL, true);
    }

    /** Returns the empty contents of the next chunk, to be filled before {@link #finish}. */
    public ByteSink begin() {
        return contents.clear();
    }

    /**
     * Hands the chunk to the stream in one write.
     *
     * @param type four ASCII letters, of which the first is a capital unless a reader may skip the chunk
     */
    public void finish(String type) throws IOException {
        budget.checkString(contents.longestString());
        budget.decode(contents.size());
        if (contents.size() >= ChunkReader.MAX_SIZE - (ChunkReader.MAX_SIZE >> 10)) {
            throw Budget.unreadable(new BadInput("a state, or another chunk, comes to 1 GiB"));
        }
        chunk.clear().raw(type.getBytes(StandardCharsets.US_ASCII), 0, 4).fixed(0);
        if (contents.size() < LEAST_COMPRESSED) {
            chunk.unsigned(1)
                    .fixed(contents.size() | (~contents.size() << 16))
                    .raw(contents.array(), 0, contents.size());
        } else {
            compress();
        }
        ByteBuffer.wrap(chunk.array()).order(ByteOrder.LITTLE_ENDIAN).putInt(4, chunk.size() - FRAME);
        crc.update(chunk.array(), 0, chunk.size());
        chunk.fixed((int) crc.getValue());
        out.write(chunk.array(), 0, chunk.size());
    }

    @Override
    public void close() {
        deflater.end();
    }

    /** A full flush ends on a byte and forgets what came before, so that a stored block can be put in after it. */
    private void compress() {
        deflater.reset();
        int start = 0;
        for (ByteSink.Section section : contents.sections()) {
            if (section.noise()) {
                store(start, section.end());
            } else {
                deflater.setInput(contents.array(), start, section.end() - start);
                int count;
                do {
                    count = deflater.deflate(buffer, 0, buffer.length, Deflater.FULL_FLUSH);
                    chunk.raw(buffer, 0, count);
                } while (count == buffer.length);
            }
            start = section.end();
        }
        deflater.setInput(contents.array(), start, contents.size() - start);
        deflater.finish();
        while (!deflater.finished()) {
            chunk.raw(buffer, 0, deflater.deflate(buffer));
        }
    }

    private void store(int start, int end) {
        for (int at = start; at < end; at += MAX_STORED) {
            int length = Math.min(MAX_STORED, end - at);
            chunk.unsigned(0).fixed(length | (~length << 16)).raw(contents.array(), at, length);
        }
    }
}
