package io.github.retick.state;

import io.github.retick.state.internal.words.StateBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of a state, in order. Names are not stored: they serve only to report which field differs, as in
 * {@code units[3].hp}. Pass constants as names, and writing allocates nothing.
 *
 * <p>Every NaN is written as the same one. Use a writer only on the thread, and during the call, that it was given to.
 */
public sealed interface StateWriter permits StateBuffer {
    /**
     * The rules version of the recording that this state is for, so that a patched game can still write the states of
     * old ones. It is empty where there is no recording, as in a {@link Snapshot}; treat that as today's.
     *
     * <p>An upgrade of the commands does not change it.
     */
    String rulesVersion();

    /** Writes four bytes. */
    void writeBoolean(String name, boolean value);

    /** Writes four bytes. */
    void writeInt(String name, int value);

    /** Writes eight bytes. */
    void writeLong(String name, long value);

    /** Writes four bytes. */
    void writeFloat(String name, float value);

    /** Writes eight bytes. */
    void writeDouble(String name, double value);

    /** Writes the length and every {@code char}. */
    void writeString(String name, String value);

    /** Writes how many items follow, for {@link StateReader#readCount}. Each item must write at least one value. */
    void writeCount(String name, int count);

    /** Writes the length and the elements. */
    void writeBytes(String name, byte[] values);

    /** Writes the length and the elements. */
    void writeInts(String name, int[] values);

    /** Writes the length and the elements. */
    void writeLongs(String name, long[] values);

    /** Writes the length and the elements. */
    void writeFloats(String name, float[] values);

    /** Writes the length and the elements. */
    void writeDoubles(String name, double[] values);

    /** Saves a part, whose fields are reported as {@code name.field}. */
    void write(String name, Restorable part);

    /** Saves one of several parts, whose fields are reported as {@code name[index].field}. */
    void write(String name, int index, Restorable part);

    /** Writes a value through its codec. */
    <V extends @Nullable Object> void write(String name, V value, StateCodec<V> codec);

    /** Writes one of several values, reported as {@code name[index]}. */
    <V extends @Nullable Object> void write(String name, int index, V value, StateCodec<V> codec);
}
