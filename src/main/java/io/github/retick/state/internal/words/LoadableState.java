package io.github.retick.state.internal.words;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateReader;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.types.StateSchema;
import org.jspecify.annotations.Nullable;

/** Holds a copy of one saved state, and loads it any number of times. Its array is reused for the next. */
public final class LoadableState implements StateReader {
    /** Why a state is loaded. That matters only where its classes have changed since it was saved. */
    public enum Purpose {
        LOAD,
        /** It is of a file that a person may have edited, so a heap is put in order. */
        EDITED,
        /** It starts a game. A world that equals it in all the fields that both have is left as it is. */
        START,
        /** Playing would lead to it too. So it is refused if a new field would get a value that play might not give. */
        SHORTCUT;

        /** A clip's new fields have been played with, so a world that looks like its start is not yet in it. */
        public static Purpose ofStart(long tick) {
            return tick == 0 ? START : LOAD;
        }
    }

    private static final String ADVICE = "; load must read what save writes, in the same order";

    private int[] words;
    private int count;
    private int position;
    private ObjectTable objects = new ObjectTable();
    private String rulesVersion = "";
    private StateSchema schema = StateSchema.NONE;
    private Purpose purpose = Purpose.LOAD;

    /** Holds nothing yet. */
    public LoadableState() {
        words = new int[0];
    }

    /** Throws {@link IllegalStateException} if no save can have given these bytes. */
    public LoadableState(byte[] bytes) {

        words = WordBytes.toWords(bytes);
        count = words.length;
    }

    /** Replaces what is held with a copy of the buffer's contents. */
    public LoadableState set(StateBuffer saved) {
        rulesVersion = saved.rulesVersion();
        return set(saved.words(), 0, saved.size() / 4, saved.objects());
    }

    /** Replaces what is held with a copy of some words, and of the objects that go with them. */
    public LoadableState set(int[] source, int from, int length, ObjectTable table) {
        count = length;
        if (count > words.length) {
            // A state that has grown once tends to grow again.
            words = new int[words.length == 0 ? count : count + count / 8];
        }
        System.arraycopy(source, from, words, 0, count);
        if (!table.isEmpty() || !objects.isEmpty()) {
            objects.set(table);
        }
        return this;
    }

    /**
     * Holds the buffer's own array, with no copy, until its next save. A source that does so never calls {@link #set}.
     */
    public LoadableState view(StateBuffer saved) {
        rulesVersion = saved.rulesVersion();
        return view(saved.words(), saved.size() / 4, saved.objects());
    }

    /** Holds the array and the table themselves. */
    public LoadableState view(int[] source, int length, ObjectTable table) {
        words = source;
        count = length;
        objects = table;
        return this;
    }

    /** Says which rules the words are of, where they have not come from a buffer. */
    public LoadableState under(String rules) {
        rulesVersion = rules;
        return this;
    }

    /** Says what the classes of its captures were like, where the words have come without their objects. */
    public LoadableState describedBy(StateSchema types) {
        schema = types;
        return this;
    }

    public LoadableState withPurpose(Purpose why) {
        purpose = why;
        return this;
    }

    /** Takes on what is known of the state that these words are a part of. */
    public LoadableState within(LoadableState whole) {
        return under(whole.rulesVersion).describedBy(whole.schema).withPurpose(whole.purpose);
    }

    public StateSchema schema() {
        return schema;
    }

    public Purpose purpose() {
        return purpose;
    }

    @Override
    public String rulesVersion() {
        return rulesVersion;
    }

    /** In bytes. */
    public long capacity() {
        return 4L * words.length + objects.bytes();
    }

    public ObjectTable objects() {
        return objects;
    }

    /** For a capture, which reads the words from {@link #position} to {@link #end} itself, and then skips them. */
    public int[] words() {
        return words;
    }

    public int position() {
        return position;
    }

    public int end() {
        return count;
    }

    public void skip(int length) {
        take(length);
    }

    public byte[] toByteArray() {
        return WordBytes.toBytes(words, count);
    }

    /** Loads what is held into {@code state}, which must read all of it. */
    public void load(Restorable state) {
        position = 0;
        state.load(this);
        if (position != count) {
            throw new IllegalStateException(state.getClass().getName() + ".load left " + 4 * (count - position) + " of "
                    + 4 * count + " bytes unread" + ADVICE);
        }
    }

    /** Runs a load of {@code state}, and if that throws, loads what is held, which is how the state was before. */
    public void guard(Restorable state, Runnable load) {
        try {
            load.run();
        } catch (Throwable failure) {
            try {
                load(state);
            } catch (RuntimeException second) {
                failure.addSuppressed(second);
            }
            throw failure;
        }
    }

    @Override
    public boolean readBoolean() {
        int value = readInt();
        if (value != 0 && value != 1) {
            throw mismatch("a boolean", String.valueOf(value));
        }
        return value == 1;
    }

    @Override
    public int readInt() {
        return words[take(1)];
    }

    @Override
    public long readLong() {
        return Packing.pair(words, take(2));
    }

    @Override
    public float readFloat() {
        return Float.intBitsToFloat(readInt());
    }

    @Override
    public double readDouble() {
        return Double.longBitsToDouble(readLong());
    }

    @Override
    public String readString() {
        char[] chars = new char[peekLength(Kind.CHAR)];
        Packing.unpack(words, takeArray(chars.length, Kind.CHAR), chars, chars.length);
        return new String(chars);
    }

    @Override
    public int readCount() {
        peekLength(Kind.INT);
        return readInt();
    }

    @Override
    public byte[] readBytes() {
        byte[] values = new byte[peekLength(Kind.BYTE)];
        readBytes(values);
        return values;
    }

    @Override
    public void readBytes(byte[] into) {
        int at = takeArray(into.length, Kind.BYTE);
        int whole = into.length / 4;
        WordBytes.wrap(into).asIntBuffer().put(words, at, whole);
        for (int i = 4 * whole; i < into.length; i++) {
            into[i] = (byte) (words[at + whole] >> (8 * (i & 3)));
        }
    }

    @Override
    public int[] readInts() {
        int[] values = new int[peekLength(Kind.INT)];
        readInts(values);
        return values;
    }

    @Override
    public void readInts(int[] into) {
        Packing.unpack(words, takeArray(into.length, Kind.INT), into, into.length);
    }

    @Override
    public long[] readLongs() {
        long[] values = new long[peekLength(Kind.LONG)];
        readLongs(values);
        return values;
    }

    @Override
    public void readLongs(long[] into) {
        Packing.unpack(words, takeArray(into.length, Kind.LONG), into, into.length);
    }

    @Override
    public float[] readFloats() {
        float[] values = new float[peekLength(Kind.FLOAT)];
        readFloats(values);
        return values;
    }

    @Override
    public void readFloats(float[] into) {
        Packing.unpack(words, takeArray(into.length, Kind.FLOAT), into, into.length);
    }

    @Override
    public double[] readDoubles() {
        double[] values = new double[peekLength(Kind.DOUBLE)];
        readDoubles(values);
        return values;
    }

    @Override
    public void readDoubles(double[] into) {
        Packing.unpack(words, takeArray(into.length, Kind.DOUBLE), into, into.length);
    }

    @Override
    public void read(Restorable part) {
        part.load(this);
    }

    @Override
    public <V extends @Nullable Object> V read(StateCodec<V> codec) {
        return codec.read(this);
    }

    /** The error for the word just read, which is not what was asked for. */
    IllegalStateException mismatch(String wanted, String found) {
        return new IllegalStateException(
                "expected " + wanted + " at byte " + 4 * (position - 1) + " of the state, but found " + found + ADVICE);
    }

    private int take(int wanted) {
        int at = position;
        if (wanted > count - at) {
            throw new IllegalStateException("load read past the end of a state of " + 4 * count + " bytes" + ADVICE);
        }
        position = at + wanted;
        return at;
    }

    private int peekLength(Kind kind) {
        int length = readInt();
        if (length < 0 || kind.words(length) > count - position) {
            throw mismatch("a length of at most " + 4 * (count - position) / kind.width, String.valueOf(length));
        }
        position--;
        return length;
    }

    private int takeArray(int length, Kind kind) {
        int found = readInt();
        if (found != length) {
            throw mismatch("an array of length " + length, "one of length " + found);
        }
        return take((int) kind.words(length));
    }
}
