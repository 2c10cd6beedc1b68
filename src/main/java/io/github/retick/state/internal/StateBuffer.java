package io.github.retick.state.internal;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A reusable buffer that holds one saved state. Values are untagged, of fixed width and little-endian. Files hold these
 * bytes and their checksums, so the layout can never change.
 */
@SuppressWarnings("ByteBufferBackingArray") // The buffer always wraps a whole array.
public sealed class StateBuffer implements StateWriter permits StateTrace {
    private static final int MAX_SIZE = 1 << 30;

    private final CRC32 crc = new CRC32();
    private ByteBuffer data = wrap(new byte[256]);
    private int size;

    static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Replaces the contents with {@code state}. */
    public final StateBuffer save(Restorable state) {
        size = 0;
        state.save(this);
        return this;
    }

    /** The CRC-32 of the contents. */
    public final int checksum() {
        crc.reset();
        crc.update(data.array(), 0, size);
        return (int) crc.getValue();
    }

    public final int size() {
        return size;
    }

    /** The backing array, whose first {@link #size} bytes are valid until the next save. */
    public final byte[] array() {
        return data.array();
    }

    public final byte[] toByteArray() {
        return Arrays.copyOf(data.array(), size);
    }

    @Override
    public final void writeBoolean(String name, boolean value) {
        int at = claim(name, Kind.BOOLEAN, 1);
        data.put(at, value ? (byte) 1 : 0);
    }

    @Override
    public final void writeByte(String name, byte value) {
        int at = claim(name, Kind.BYTE, 1);
        data.put(at, value);
    }

    @Override
    public final void writeInt(String name, int value) {
        int at = claim(name, Kind.INT, 4);
        data.putInt(at, value);
    }

    @Override
    public final void writeLong(String name, long value) {
        int at = claim(name, Kind.LONG, 8);
        data.putLong(at, value);
    }

    @Override
    public final void writeFloat(String name, float value) {
        int at = claim(name, Kind.FLOAT, 4);
        data.putInt(at, Float.floatToIntBits(value));
    }

    @Override
    public final void writeDouble(String name, double value) {
        int at = claim(name, Kind.DOUBLE, 8);
        data.putLong(at, Double.doubleToLongBits(value));
    }

    @Override
    public final void writeCount(String name, int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the count \"" + name + "\" is negative: " + count);
        }
        writeInt(name, count);
    }

    @Override
    public final void writeString(String name, String value) {
        int at = claimArray(name, Kind.CHAR, value.length());
        for (int i = 0; i < value.length(); i++) {
            data.putChar(at + 2 * i, value.charAt(i));
        }
    }

    @Override
    public final void writeBytes(String name, byte[] values) {
        int at = claimArray(name, Kind.BYTE, values.length);
        System.arraycopy(values, 0, data.array(), at, values.length);
    }

    @Override
    public final void writeInts(String name, int[] values) {
        int at = claimArray(name, Kind.INT, values.length);
        ByteBuffer out = data;
        for (int i = 0; i < values.length; i++) {
            out.putInt(at + 4 * i, values[i]);
        }
    }

    @Override
    public final void writeLongs(String name, long[] values) {
        int at = claimArray(name, Kind.LONG, values.length);
        ByteBuffer out = data;
        for (int i = 0; i < values.length; i++) {
            out.putLong(at + 8 * i, values[i]);
        }
    }

    @Override
    public final void writeFloats(String name, float[] values) {
        int at = claimArray(name, Kind.FLOAT, values.length);
        ByteBuffer out = data;
        for (int i = 0; i < values.length; i++) {
            out.putInt(at + 4 * i, Float.floatToIntBits(values[i]));
        }
    }

    @Override
    public final void writeDoubles(String name, double[] values) {
        int at = claimArray(name, Kind.DOUBLE, values.length);
        ByteBuffer out = data;
        for (int i = 0; i < values.length; i++) {
            out.putLong(at + 8 * i, Double.doubleToLongBits(values[i]));
        }
    }

    @Override
    public final void write(String name, Restorable part) {
        write(name, -1, part);
    }

    @Override
    public final void write(String name, int index, Restorable part) {
        enter(name, index);
        part.save(this);
        leave();
    }

    @Override
    public final <V extends @Nullable Object> void write(String name, V value, StateCodec<V> codec) {
        write(name, -1, value, codec);
    }

    @Override
    public final <V extends @Nullable Object> void write(String name, int index, V value, StateCodec<V> codec) {
        enter(name, index);
        codec.write(this, value);
        leave();
    }

    // Hooks for StateTrace. Here they are empty, and compile to nothing.

    void enter(String name, int index) {}

    void leave() {}

    /** Hears of a value that starts at {@code offset}; of an array, {@code offset} is where its length stands. */
    void note(String name, Kind kind, boolean array, int offset) {}

    /** Hears that the value just written stands for a constant of an enum. */
    void noteEnum(EnumCodec<?> codec) {}

    private int claim(String name, Kind kind, int bytes) {
        int at = size;
        note(name, kind, false, at);
        if (bytes > data.limit() - at) {
            grow(at + (long) bytes);
        }
        size = at + bytes;
        return at;
    }

    private int claimArray(String name, Kind kind, int length) {
        int at = size;
        note(name, kind, true, at);
        long end = at + 4 + (long) length * kind.width;
        if (end > data.limit()) {
            grow(end);
        }
        data.putInt(at, length);
        size = (int) end;
        return at + 4;
    }

    private void grow(long needed) {
        if (needed > MAX_SIZE) {
            throw new IllegalStateException("the state is larger than 1 GiB; does a part save itself?");
        }
        data = wrap(Arrays.copyOf(data.array(), (int) Math.min(MAX_SIZE, Math.max(needed, 2L * data.limit()))));
    }
}
