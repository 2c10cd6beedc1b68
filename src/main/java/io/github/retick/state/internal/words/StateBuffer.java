package io.github.retick.state.internal.words;

import io.github.retick.state.Restorable;
import io.github.retick.state.StateCodec;
import io.github.retick.state.StateWriter;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.content.StateContent;
import io.github.retick.state.internal.types.StateSchema;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A reusable buffer that holds one saved state, as untagged 32-bit words. Files hold these words and their checksums,
 * so the layout can never change.
 *
 * <p>A value that does not fit fails the array's own bounds check, and the save is then run again in a larger buffer.
 * With no branch or call between two writes, the JIT compiles a game's save to little more than its stores.
 */
public non-sealed class StateBuffer implements StateWriter {
    public static final int MAX_WORDS = 1 << 28;

    /** The least that a save is given when it is run again. Only what it has used is kept. */
    private static final int SECOND_TRY = 1 << 18;

    private final WordBytes converter = new WordBytes();
    private final ObjectTable objects = new ObjectTable();
    private @Nullable StateContent content;
    private int[] words = new int[256];
    private int count;
    /** Set when the game has caught an overflow, and an array has then grown the buffer past it. */
    private boolean overflowed;

    private StateLayout layout = StateLayout.TODAY;
    private String rulesVersion = "";
    private boolean askedForRules;

    /** The schema of the recording that a save is for, and whether captures are written as its checksums have them. */
    private StateSchema recorded = StateSchema.NONE;

    private boolean projecting;
    private boolean patched;

    /** Replaces the contents with {@code state}. */
    public final StateBuffer save(Restorable state) {
        return save(state, StateLayout.TODAY);
    }

    /** Does the same in a given layout. */
    public final StateBuffer save(Restorable state, StateLayout layout) {
        return save(state, layout, "");
    }

    /** Does the same for a recording of given rules. */
    public final StateBuffer save(Restorable state, StateLayout layout, String rulesVersion) {
        return save(state, layout, rulesVersion, StateSchema.NONE, false);
    }

    /** Saves a part of what another buffer is taking. */
    public final StateBuffer saveWithin(Restorable part, StateBuffer whole) {
        save(part, whole.layout, whole.rulesVersion, whole.recorded, whole.projecting);
        whole.patched |= patched;
        return this;
    }

    /**
     * Does the same for a recording with a schema, and finds out whether the world {@link #isPatched}.
     *
     * @param projecting whether to write the words that the recording's classes would have. Those serve only to compare
     */
    public final StateBuffer save(
            Restorable state, StateLayout layout, String rulesVersion, StateSchema recorded, boolean projecting) {
        this.recorded = recorded;
        this.projecting = projecting;
        patched = false;
        this.rulesVersion = rulesVersion;
        this.layout = layout;
        for (int tries = 0; ; tries++) {
            count = 0;
            overflowed = false;
            if (!objects.isEmpty()) {
                objects.clear();
            }
            begin();
            try {
                state.save(this);
            } catch (RuntimeException failure) {
                if (count <= words.length) {
                    throw failure;
                }
            }
            if (count <= words.length && !overflowed) {
                objects.trim();
                if (tries > 0) {
                    words = Arrays.copyOf(words, Math.min(words.length, count + count / 2));
                }
                return this;
            }
            checkSize(words.length + 1L);
            // A large state that has grown has most likely grown by little.
            long larger = (tries == 0 ? 2L : 8L) * words.length;
            words = new int[(int) Math.min(MAX_WORDS, Math.max(larger, SECOND_TRY))];
        }
    }

    /** Makes room for a state of about this many words, so that its first save need not be run again. */
    public final void expect(int length) {
        if (length > words.length) {
            words = new int[length + length / 8];
        }
    }

    /** Hands over the array that holds the contents, and goes on, empty, in {@code spare}. */
    public final int[] exchange(int[] spare) {
        int[] held = words;
        words = spare;
        expect(count);
        count = 0;
        return held;
    }

    @Override
    public final String rulesVersion() {
        askedForRules = true;
        return rulesVersion;
    }

    /** Whether any save so far has called {@link #rulesVersion}. */
    public final boolean wasAskedForRules() {
        return askedForRules;
    }

    /** The layout of the save that is running, or of the last. */
    public final StateLayout layout() {
        return layout;
    }

    public final StateSchema recorded() {
        return recorded;
    }

    public final boolean isProjecting() {
        return projecting;
    }

    /** Whether the last save has met a class that is not as the recording's schema has it. */
    public final boolean isPatched() {
        return patched;
    }

    public final void notePatched() {
        patched = true;
    }

    /** The CRC-32 of the contents as bytes; or, if they hold a capture, 32 bits of the digest of their content. */
    public final int checksum() {
        return objects.isEmpty() ? converter.checksum(words, count) : checksumOf(words, count);
    }

    /** The checksum that a buffer would have that held these words, of a world that is captured. */
    public final int checksumOf(int[] other, int length) {
        return StateContent.hasCapture(other, length)
                ? (int) content().digest(other, 0, length)
                : converter.checksum(other, length);
    }

    /** Whether these words are the state of a world that is equal to the one that was saved. */
    public final boolean holds(int[] other, int length) {
        return objects.isEmpty()
                ? count == length && WordBytes.same(words, other, length)
                : content().same(words, count, other, length);
    }

    /** In bytes. */
    public final int size() {
        return 4 * count;
    }

    public final byte[] toByteArray() {
        return WordBytes.toBytes(words, count);
    }

    /** Valid until the next write. Nobody may change them. */
    public final int[] words() {
        return words;
    }

    /** The objects of the captures among the contents. */
    public final ObjectTable objects() {
        return objects;
    }

    /** Appends words as they are, and returns where they start. */
    public final int append(int[] more, int length) {
        int at = claim(length);
        System.arraycopy(more, 0, words, at, length);
        return at;
    }

    @Override
    public final void writeBoolean(String name, boolean value) {
        putWord(name, Kind.BOOLEAN, value ? 1 : 0);
    }

    @Override
    public final void writeInt(String name, int value) {
        putWord(name, Kind.INT, value);
    }

    @Override
    public final void writeLong(String name, long value) {
        putPair(name, Kind.LONG, value);
    }

    @Override
    public final void writeFloat(String name, float value) {
        putWord(name, Kind.FLOAT, Float.floatToIntBits(value));
    }

    @Override
    public final void writeDouble(String name, double value) {
        putPair(name, Kind.DOUBLE, Double.doubleToLongBits(value));
    }

    @Override
    public final void writeCount(String name, int count) {
        if (count < 0) {
            throw new IllegalArgumentException("the count \"" + name + "\" is negative: " + count);
        }
        writeInt(name, count);
        noteCount();
    }

    @Override
    public final void writeString(String name, String value) {
        int at = claimArray(name, Kind.CHAR, present(name, value).length());
        Packing.pack(value, words, at);
    }

    @Override
    public final void writeBytes(String name, byte[] values) {
        int at = claimArray(name, Kind.BYTE, present(name, values).length);
        converter.pack(values, words, at);
    }

    @Override
    public final void writeInts(String name, int[] values) {
        putArray(name, Kind.INT, values, present(name, values).length);
    }

    @Override
    public final void writeLongs(String name, long[] values) {
        putArray(name, Kind.LONG, values, present(name, values).length);
    }

    @Override
    public final void writeFloats(String name, float[] values) {
        putArray(name, Kind.FLOAT, values, present(name, values).length);
    }

    @Override
    public final void writeDoubles(String name, double[] values) {
        putArray(name, Kind.DOUBLE, values, present(name, values).length);
    }

    @Override
    public final void write(String name, Restorable part) {
        write(name, -1, part);
    }

    @Override
    public final void write(String name, int index, Restorable part) {
        enter(name, index);
        present(name, part).save(this);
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

    protected void begin() {}

    protected void enter(String name, int index) {}

    protected void leave() {}

    /** Hears of a value that starts at the word {@code at}; of an array, that is where its length stands. */
    protected void note(String name, Kind kind, boolean array, int at) {}

    /** Hears that the value just written is a count. */
    protected void noteCount() {}

    /** Hears that the value just written stands for a constant of an enum. */
    protected void noteEnum(EnumCodec<?> codec) {}

    private void putWord(String name, Kind kind, int value) {
        int at = count;
        note(name, kind, false, at);
        count = at + 1;
        words[at] = value;
    }

    private StateContent content() {
        if (content == null) {
            content = new StateContent();
        }
        return content;
    }

    private void putPair(String name, Kind kind, long value) {
        int at = count;
        note(name, kind, false, at);
        count = at + 2;
        Packing.setPair(words, at, value);
    }

    private void putArray(String name, Kind kind, Object array, int length) {
        int at = claimArray(name, kind, length);
        Packing.pack(array, length, kind, words, at);
    }

    /** Writes the length, makes room for the elements, and returns where they start. */
    private int claimArray(String name, Kind kind, int length) {
        note(name, kind, true, count);
        int at = claim(1 + kind.words(length));
        words[at] = length;
        return at + 1;
    }

    private int claim(long length) {
        int at = count;
        long end = at + length;
        if (end > words.length) {
            checkSize(end);
            overflowed |= at > words.length;
            words = Arrays.copyOf(words, (int) (end + end / 2));
        }
        count = (int) end;
        return at;
    }

    public static <V> V present(String name, @Nullable V value) {
        if (value == null) {
            throw new NullPointerException((name.isEmpty() ? "a value" : '"' + name + '"')
                    + " of the state is null. Write what may be null with a StateCodec's nullable().");
        }
        return value;
    }

    public static void checkSize(long words) {
        if (words > MAX_WORDS) {
            throw new IllegalStateException("the state is larger than 1 GiB");
        }
    }
}
