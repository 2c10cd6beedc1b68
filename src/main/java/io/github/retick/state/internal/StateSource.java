package io.github.retick.state.internal;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Holds a copy of one saved state, and loads it any number of times. Its array is reused for the next. */
@SuppressWarnings("ByteBufferBackingArray") // The buffer always wraps a whole array.
public final class StateSource implements StateReader {
    private static final String ADVICE = "; load must read what save writes, in the same order";

    private ByteBuffer data;
    private int size;
    private int position;

    /** Holds nothing yet. */
    public StateSource() {
        this(new byte[0]);
    }

    /** Holds {@code bytes} itself, not a copy. */
    public StateSource(byte[] bytes) {
        data = StateBuffer.wrap(bytes);
        size = bytes.length;
    }

    /** Replaces what is held with a copy of the buffer's contents. */
    public void set(StateBuffer saved) {
        size = saved.size();
        if (size > data.limit()) {
            // A state that has grown once tends to grow again.
            data = StateBuffer.wrap(new byte[data.limit() == 0 ? size : size + size / 8]);
        }
        System.arraycopy(saved.array(), 0, data.array(), 0, size);
    }

    public int capacity() {
        return data.limit();
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(data.array(), size);
    }

    /** Loads what is held into {@code state}, which must read all of it. */
    public void load(Restorable state) {
        position = 0;
        state.load(this);
        if (position != size) {
            throw new IllegalStateException(state.getClass().getName() + ".load left " + (size - position) + " of "
                    + size + " bytes unread" + ADVICE);
        }
    }

    @Override
    public boolean readBoolean() {
        byte value = readByte();
        if (value != 0 && value != 1) {
            throw mismatch("a boolean", String.valueOf(value), 1);
        }
        return value == 1;
    }

    @Override
    public byte readByte() {
        return data.get(take(1));
    }

    @Override
    public int readInt() {
        return data.getInt(take(4));
    }

    @Override
    public long readLong() {
        return data.getLong(take(8));
    }

    @Override
    public float readFloat() {
        return data.getFloat(take(4));
    }

    @Override
    public double readDouble() {
        return data.getDouble(take(8));
    }

    @Override
    public String readString() {
        char[] chars = new char[peekLength(2)];
        int at = takeArray(chars.length, 2);
        for (int i = 0; i < chars.length; i++) {
            chars[i] = data.getChar(at + 2 * i);
        }
        return new String(chars);
    }

    @Override
    public int readCount() {
        int count = peekLength(1);
        position += 4;
        return count;
    }

    @Override
    public byte[] readBytes() {
        byte[] values = new byte[peekLength(1)];
        readBytes(values);
        return values;
    }

    @Override
    public void readBytes(byte[] into) {
        System.arraycopy(data.array(), takeArray(into.length, 1), into, 0, into.length);
    }

    @Override
    public int[] readInts() {
        int[] values = new int[peekLength(4)];
        readInts(values);
        return values;
    }

    @Override
    public void readInts(int[] into) {
        int at = takeArray(into.length, 4);
        for (int i = 0; i < into.length; i++) {
            into[i] = data.getInt(at + 4 * i);
        }
    }

    @Override
    public long[] readLongs() {
        long[] values = new long[peekLength(8)];
        readLongs(values);
        return values;
    }

    @Override
    public void readLongs(long[] into) {
        int at = takeArray(into.length, 8);
        for (int i = 0; i < into.length; i++) {
            into[i] = data.getLong(at + 8 * i);
        }
    }

    @Override
    public float[] readFloats() {
        float[] values = new float[peekLength(4)];
        readFloats(values);
        return values;
    }

    @Override
    public void readFloats(float[] into) {
        int at = takeArray(into.length, 4);
        for (int i = 0; i < into.length; i++) {
            into[i] = data.getFloat(at + 4 * i);
        }
    }

    @Override
    public double[] readDoubles() {
        double[] values = new double[peekLength(8)];
        readDoubles(values);
        return values;
    }

    @Override
    public void readDoubles(double[] into) {
        int at = takeArray(into.length, 8);
        for (int i = 0; i < into.length; i++) {
            into[i] = data.getDouble(at + 8 * i);
        }
    }

    @Override
    public void read(Restorable part) {
        part.load(this);
    }

    @Override
    public <V extends @Nullable Object> V read(StateCodec<V> codec) {
        return codec.read(this);
    }

    /** The error for a value of {@code width} bytes, just read, that is not what was asked for. */
    IllegalStateException mismatch(String wanted, String found, int width) {
        return new IllegalStateException(
                "expected " + wanted + " at byte " + (position - width) + " of the state, but found " + found + ADVICE);
    }

    private int take(int bytes) {
        int at = position;
        if (bytes > size - at) {
            throw new IllegalStateException("load read past the end of a state of " + size + " bytes" + ADVICE);
        }
        position = at + bytes;
        return at;
    }

    private int peekLength(int width) {
        int length = readInt();
        if (length < 0 || length > (size - position) / width) {
            throw mismatch("a length of at most " + (size - position) / width, String.valueOf(length), 4);
        }
        position -= 4;
        return length;
    }

    private int takeArray(int length, int width) {
        int found = peekLength(width);
        position += 4;
        if (found != length) {
            throw mismatch("an array of length " + length, "one of length " + found, 4);
        }
        return take(length * width);
    }
}
