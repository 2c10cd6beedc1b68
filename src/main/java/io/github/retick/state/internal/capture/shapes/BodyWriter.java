package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.Packing;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Takes the words and the references of objects. */
public abstract class BodyWriter implements IntConsumer, LongConsumer {
    public final SaveContext context;
    public int[] words = new int[64];
    public int count;

    public BodyWriter(SaveContext context) {
        this.context = context;
    }

    @Override
    public final void accept(int word) {
        int at = count;
        if (at == words.length) {
            grow(at + 1L);
        }
        words[at] = word;
        count = at + 1;
    }

    @Override
    public final void accept(long pair) {
        int at = claim(2);
        Packing.setPair(words, at, pair);
    }

    /** Takes a reference. It has a name of its own because a box would choose the wrong {@code accept}. */
    public abstract void putReference(@Nullable Object object);

    /** Takes the reference to the root, which has a shape of its own. */
    public void putRoot(Object root, Shape shape) {
        putReference(root);
    }

    /** Takes what follows the name of a constant: the hash of its value, and the fingerprint of what could change in it. */
    public void putFacts(Object constant, NamedShape shape) {
        accept(0L);
        accept(0);
    }

    /** Whether this is the one class of writer for which fields are worth joining into a method handle. */
    public boolean isHot() {
        return false;
    }

    /** Writes a tail of references. */
    public void putEntries(@Nullable Object[] entries, int stride) {
        accept(entries.length / stride);
        for (Object entry : entries) {
            putReference(entry);
        }
    }

    /** Writes what a {@link Restorable} writes, as a tail. */
    public void putPart(Restorable part) {
        StateBuffer saved = context.save(part);
        putWords(saved.words(), saved.size() / 4);
    }

    public final void putWords(int[] values, int length) {
        putArray(values, length, Kind.INT);
    }

    public final void putText(CharSequence text) {
        accept(text.length());
        int at = claim(Kind.CHAR.words(text.length()));
        Packing.pack(text, words, at);
    }

    public final void putArray(Object array, int length, Kind kind) {
        accept(length);
        int at = claim(kind.words(length));
        Packing.pack(array, length, kind, words, at);
    }

    /** Makes room, which may replace {@link #words}, and returns where it starts. */
    public final int claim(long length) {
        int at = count;
        if (at + length > words.length) {
            grow(at + length);
        }
        count = at + (int) length;
        return at;
    }

    private void grow(long needed) {
        StateBuffer.checkSize(needed);
        words = Arrays.copyOf(words, (int) (needed + needed / 2));
    }
}
