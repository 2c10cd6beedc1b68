package io.github.retick.format.internal.recording;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The stream under a JSON parser, from which a caller can take lines that it understands, straight out of the buffer.
 * The parser then gets blanks in their place, so its lines and columns stay right. It never reads ahead of the parser
 * by itself: at the end of the buffer a match just fails.
 */
final class ByteScanner extends InputStream {
    /** What {@link #whole} gives for no match. */
    static final long NONE = Long.MIN_VALUE;

    private static final int MAX_DIGITS = 18;
    private static final int MAX_REAL = 32;

    private final InputStream in;
    /** A zero follows the contents, and matches nothing. */
    private final byte[] buffer = new byte[(1 << 15) + 1];

    private int limit;
    /** The next byte for the parser. */
    private int position;
    /** The bytes that the parser has had. */
    private long delivered;
    /** The next byte to match, and the start of the line that it is in. */
    private int at;

    private int lineStart;
    private int owedLines;
    private int owedColumns;

    ByteScanner(InputStream in) {
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count;
        if (owedLines > 0) {
            count = Math.min(length, owedLines);
            owedLines -= count;
            Arrays.fill(into, offset, offset + count, (byte) '\n');
        } else if (owedColumns > 0) {
            count = Math.min(length, owedColumns);
            owedColumns -= count;
            Arrays.fill(into, offset, offset + count, (byte) ' ');
        } else {
            if (position == limit) {
                int filled = in.read(buffer, 0, buffer.length - 1);
                if (filled < 0) {
                    return filled;
                }
                position = 0;
                limit = filled;
                buffer[limit] = 0;
            }
            count = Math.min(length, limit - position);
            System.arraycopy(buffer, position, into, offset, count);
            position += count;
        }
        delivered += count;
        return count;
    }

    /** Starts matching after the parser's current token. Returns false if the text is not in UTF-8. */
    boolean begin(JsonParser parser) {
        long consumed = parser.currentLocation().getByteOffset();
        at = (int) (position - (delivered - consumed));
        return consumed >= 0 && at >= 0;
    }

    /** Takes all that has been matched, which ends the line that the last {@link #newLine} began. */
    void commit(JsonParser parser) throws IOException {
        if (owedLines == 0) {
            parser.releaseBuffered(DISCARD);
        }
        owedLines++;
        owedColumns = at - lineStart;
        position = at;
    }

    /** Matches a comma, the end of a line, and any indentation. */
    boolean newLine() {
        if (!skip(',')) {
            return false;
        }
        skip('\r');
        if (!skip('\n')) {
            return false;
        }
        lineStart = at;
        while (buffer[at] == ' ') {
            at++;
        }
        return true;
    }

    /** Matches the text, or stays where it is. */
    boolean skip(byte[] text) {
        int start = at;
        for (int i = 0; i < text.length; i++) {
            if (buffer[start + i] != text[i]) {
                return false;
            }
        }
        at = start + text.length;
        return true;
    }

    boolean skip(char wanted) {
        boolean found = buffer[at] == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Matches a whole number from {@code min} to {@code max}. The caller's next match sees to what follows it. */
    long whole(long min, long max) {
        boolean negative = skip('-');
        int start = at;
        long value = digits();
        value = negative ? -value : value;
        int length = at - start;
        boolean valid = length == 1 || (length > 1 && length <= MAX_DIGITS && buffer[start] != '0');
        return valid && value >= min && value <= max ? value : NONE;
    }

    /** Matches a number as Java prints a float or a double, and returns its text, or null. */
    @Nullable
    String real() {
        int start = at;
        boolean valid = whole(NONE, Long.MAX_VALUE) != NONE && skip('.') && digitsFollow();
        if (valid && skip('E')) {
            skip('-');
            valid = digitsFollow();
        }
        return valid && at - start <= MAX_REAL
                ? new String(buffer, start, at - start, StandardCharsets.ISO_8859_1)
                : null;
    }

    private boolean digitsFollow() {
        int start = at;
        digits();
        return at > start;
    }

    private long digits() {
        long value = 0;
        int next = at;
        for (int digit = buffer[next] - '0'; digit >= 0 && digit <= 9; digit = buffer[++next] - '0') {
            value = 10 * value + digit;
        }
        at = next;
        return value;
    }

    private static final OutputStream DISCARD = new OutputStream() {
        @Override
        public void write(int value) {}

        @Override
        public void write(byte[] bytes, int offset, int length) {}
    };
}
