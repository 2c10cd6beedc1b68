package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.words.LoadableState;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads words that are known to be well formed, and looks their references up in a table of objects. Like {@link BodyWriter},
 * it is the JDK's interfaces for the sake of method handles: as a supplier it reads a value, and as a consumer it
 * compares one, for a final field.
 */
public final class BodyReader
        implements IntSupplier,
                LongSupplier,
                Supplier<@Nullable Object>,
                Predicate<@Nullable Object>,
                IntConsumer,
                LongConsumer,
                Consumer<@Nullable Object> {
    private static final Object[] NO_OBJECTS = {};

    /** Set when a comparison has failed. */
    boolean differs;

    /** The state that is being loaded, for the parts that load themselves. */
    public @Nullable LoadableState whole;

    /** Says which heaps must be put in order, as a patch may have changed that. */
    public Predicate<Object> hasNewOrder = heap -> false;

    private final List<Object> discarded = new ArrayList<>();
    private int[] words = {};
    private @Nullable Object[] objects = NO_OBJECTS;
    private UnwrittenObjects asides = UnwrittenObjects.NONE;
    private int start;
    private int base;
    private int position;
    /** The number of the last object that has been referred to. */
    private int last;

    /** Stands at the first word of a capture, whose object N is {@code objects[base + N]}. */
    public void open(int[] words, int start, @Nullable Object[] objects, int base, UnwrittenObjects asides) {
        this.words = words;
        this.start = start;
        this.objects = objects;
        this.base = base;
        this.asides = asides;
        position = start;
        last = 1;
        discarded.clear();
    }

    /** Lets go of the table. */
    public void close() {
        objects = NO_OBJECTS;
        asides = UnwrittenObjects.NONE;
        whole = null;
    }

    public int[] words() {
        return words;
    }

    public int position() {
        return position;
    }

    public int last() {
        return last;
    }

    public Object object(int number) {
        return Objects.requireNonNull(objects[base + number]);
    }

    public static long mark(int position, int last) {
        return (long) position << 32 | last;
    }

    public long mark() {
        return mark(position, last);
    }

    public void seek(long mark) {
        position = (int) (mark >>> 32);
        last = (int) mark;
    }

    /** Skips words, and returns where they start. */
    public int take(int length) {
        position += length;
        return position - length;
    }

    /** What was put aside for the next word. */
    public @Nullable Object aside() {
        return asides.at(position - start);
    }

    @Override
    public int getAsInt() {
        return words[position++];
    }

    @Override
    public long getAsLong() {
        return Packing.pair(words, take(2));
    }

    @Override
    public @Nullable Object get() {
        int word = words[position++];
        if (word == Marks.NULL) {
            return asides.at(position - 1 - start);
        }
        return objects[base + (word == Marks.NEW ? ++last : word)];
    }

    /** Says whether the next reference is to another object than {@code held}. If it is not, it is skipped. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean test(@Nullable Object held) {
        int oldLast = last;
        if (get() == held) {
            return false;
        }
        position--;
        last = oldLast;
        return true;
    }

    @Override
    public void accept(int word) {
        if (getAsInt() != word) {
            differs = true;
        }
    }

    @Override
    public void accept(long pair) {
        if (getAsLong() != pair) {
            differs = true;
        }
    }

    @Override
    public void accept(@Nullable Object held) {
        if (get() != held) {
            differs = true;
        }
    }

    /** Reads a tail of references, in the order that they had where they were saved, if that is known. */
    public @Nullable Object[] entries(int stride) {
        Object asTheyWere = aside();
        int length = getAsInt() * stride;
        if (asTheyWere != null) {
            skipReferences(length);
            return (Object[]) asTheyWere;
        }
        Object[] entries = new Object[length];
        for (int i = 0; i < length; i++) {
            entries[i] = get();
        }
        return entries;
    }

    /** Reads a tail of primitives into a new array. */
    public Object array(Class<?> element) {
        Object array = Array.newInstance(element, words[position]);
        fill(array, Objects.requireNonNull(ElementLayout.of(element).kind()));
        return array;
    }

    public void fill(Object array, Kind kind) {
        int length = getAsInt();
        Packing.unpack(words, take((int) kind.words(length)), array, length);
    }

    public String text() {
        return new String((char[]) array(char.class));
    }

    public void skip(List<Slot> slots) {
        for (int i = 0; i < slots.size(); i++) {
            if (slots.get(i).kind() == null) {
                skipReferences(1);
            } else {
                position += slots.get(i).words();
            }
        }
    }

    public void skipReferences(int length) {
        for (int end = position + length; position < end; position++) {
            last += words[position] == Marks.NEW ? 1 : 0;
        }
    }

    /** Hears of an object that cannot be brought into the saved state, so that a new one must take its place. */
    public void discard(Object object) {
        discarded.add(object);
    }

    /** Those since {@link #open}. */
    public List<Object> discarded() {
        return discarded;
    }
}
