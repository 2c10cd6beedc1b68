package io.github.retick.state;

import io.github.retick.state.internal.words.LoadableState;
import org.jspecify.annotations.Nullable;

/**
 * Gives back the values that a {@link StateWriter} took, in the same order. Every method throws
 * {@link IllegalStateException} if the data runs out or cannot be what was asked for.
 *
 * <p>Use a reader only on the thread, and during the call, that it was given to.
 */
public sealed interface StateReader permits LoadableState {
    /** The {@link StateWriter#rulesVersion} that the state was written for. */
    String rulesVersion();

    /** Reads what {@code writeBoolean} wrote. */
    boolean readBoolean();

    /** Reads what {@code writeInt} wrote. */
    int readInt();

    /** Reads what {@code writeLong} wrote. */
    long readLong();

    /** Reads what {@code writeFloat} wrote. */
    float readFloat();

    /** Reads what {@code writeDouble} wrote. */
    double readDouble();

    /** Reads what {@code writeString} wrote. */
    String readString();

    /**
     * Reads what {@code writeCount} wrote. It is never more than the values that remain, so a damaged state cannot ask
     * for a huge list.
     */
    int readCount();

    /** Reads into a new array. */
    byte[] readBytes();

    /** Fills an array, which must have the length that was written. */
    void readBytes(byte[] into);

    /** Reads into a new array. */
    int[] readInts();

    /** Fills an array, which must have the length that was written. */
    void readInts(int[] into);

    /** Reads into a new array. */
    long[] readLongs();

    /** Fills an array, which must have the length that was written. */
    void readLongs(long[] into);

    /** Reads into a new array. */
    float[] readFloats();

    /** Fills an array, which must have the length that was written. */
    void readFloats(float[] into);

    /** Reads into a new array. */
    double[] readDoubles();

    /** Fills an array, which must have the length that was written. */
    void readDoubles(double[] into);

    /** Loads a part in place. */
    void read(Restorable part);

    /** Reads a value through its codec. */
    <V extends @Nullable Object> V read(StateCodec<V> codec);
}
