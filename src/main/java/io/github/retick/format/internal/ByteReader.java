package io.github.retick.format.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Reads what a {@link ByteSink} wrote, and trusts none of it. */
public final class ByteReader {
    private final byte[] bytes;
    private final int size;
    private final Budget budget;
    private int position;

    public ByteReader(byte[] bytes, int size, Budget budget) {
        this.bytes = bytes;
        this.size = size;
        this.budget = budget;
    }

    /** Reads all 64 bits, so the result may be negative. */
    public long unsigned() throws BadInput {
        if (position < size && bytes[position] >= 0) {
            return bytes[position++];
        }
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            value |= (next & 0x7FL) << shift;
            if (next >= 0 && (shift < 63 || next < 2)) {
                return value;
            }
        }
        throw new BadInput("a number has more than 64 bits");
    }

    /** Reads a number, which {@code what} names in the error if it is out of range. */
    public long unsigned(long min, long max, String what) throws BadInput {
        long value = unsigned();
        if (value < min || value > max) {
            throw new BadInput(what + " must be from " + min + " to " + max + ", but is "
                    + (value < 0 ? "above " + Long.MAX_VALUE : String.valueOf(value)));
        }
        return value;
    }

    public long signed() throws BadInput {
        return unzigzag(unsigned());
    }

    /** Reads many. Whether one has one byte or two is often a toss-up, so no branch asks that. */
    void signed(long[] into, int count) throws BadInput {
        int at = position;
        for (int i = 0; i < count; i++) {
            if (at + 1 < size && (bytes[at] & bytes[at + 1]) >= 0) {
                int more = bytes[at] >> 31;
                into[i] = unzigzag((bytes[at] & 0x7F) | (bytes[at + 1] << 7 & more));
                at += 1 - more;
            } else {
                position = at;
                into[i] = signed();
                at = position;
            }
        }
        position = at;
    }

    public boolean flag() throws BadInput {
        return unsigned(0, 1, "a flag") == 1;
    }

    public int fixed() throws BadInput {
        return ByteBuffer.wrap(bytes, take(4), 4).order(ByteOrder.LITTLE_ENDIAN).getInt();
    }

    /** Reads the number of things that follow, each of at least a byte, so that it is safe to allocate for. */
    public int count() throws BadInput {
        return (int) unsigned(0, size - position - 1L, "a count");
    }

    /** Reads a string, held to the limit on their length and counted against that on memory. */
    public String string() throws BadInput {
        int length = count();
        budget.takeString(length);
        return chars(length);
    }

    /** Reads a string of a length that the caller has had from {@link #count}, and accounted for. */
    public String chars(int length) throws BadInput {
        char[] chars = new char[length];
        for (int i = 0; i < length; i++) {
            chars[i] = (char) unsigned(0, Character.MAX_VALUE, "a character");
        }
        return new String(chars);
    }

    /** Reads what {@link ByteSink#strings} wrote. */
    public Map<String, String> strings() throws BadInput {
        Map<String, String> entries = new TreeMap<>();
        for (int left = count(); left > 0; left--) {
            String key = string();
            if (entries.put(key, string()) != null) {
                throw BadInput.repeatedField(key);
            }
        }
        return entries;
    }

    /** Reads all that is left. */
    public byte[] rest() throws BadInput {
        budget.take(size - (long) position);
        return Arrays.copyOfRange(bytes, take(size - position), size);
    }

    public boolean hasMore() {
        return position < size;
    }

    /** Checks that nothing is left. */
    public void end() throws BadInput {
        if (position != size) {
            throw new BadInput("there are " + (size - position) + " bytes too many");
        }
    }

    static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    byte[] array() {
        return bytes;
    }

    /** Passes over bytes, and returns where they start. */
    int take(int length) throws BadInput {
        if (length > size - position) {
            throw new BadInput("the contents end too early");
        }
        position += length;
        return position - length;
    }
}
