package io.github.retick.state.internal.capture.order;

import io.github.retick.state.internal.capture.shapes.Outline;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the entries of the containers whose own order may differ between processes, for one save. A null key comes
 * first, then keys that have a number by that, then values and constants by their digests, then the rest by their colours.
 */
public final class EntryOrder {
    private static final int NULL = 0;
    private static final int NUMBERED = 1;
    private static final int LEAF = 2;
    private static final int COLOURED = 3;

    private record Key(int at, int group, long value, Colouring.@Nullable Vertex vertex) {
        int rank() {
            return vertex == null ? 0 : vertex.rank;
        }
    }

    private static final Comparator<Key> BY_VALUE =
            Comparator.comparingInt(Key::group).thenComparingLong(Key::value);

    private final Numbering writer;
    private final KeyHashes hashes;
    private final Outline outline;
    private @Nullable Colouring colouring;

    public EntryOrder(Numbering writer, KeyHashes hashes, SaveContext context) {
        this.writer = writer;
        this.hashes = hashes;
        outline = new Outline(context);
    }

    public @Nullable Object[] sorted(@Nullable Object[] entries, int stride) {
        Key[] keys = new Key[entries.length / stride];
        Arrays.setAll(keys, i -> key(entries[i * stride], i * stride));
        Arrays.sort(keys, BY_VALUE);
        for (int from = 0, to; from < keys.length; from = to) {
            to = from + 1;
            while (to < keys.length && BY_VALUE.compare(keys[from], keys[to]) == 0) {
                to++;
            }
            if (to - from > 1) {
                breakTie(keys, from, to);
            }
        }
        Object[] sorted = new Object[entries.length];
        for (int i = 0; i < keys.length; i++) {
            System.arraycopy(entries, keys[i].at, sorted, i * stride, stride);
        }
        return sorted;
    }

    /** Keys of one colour are interchangeable, but a choice among them must hold for all that is linked to them. */
    private void breakTie(Key[] keys, int from, int to) {
        Map<Key, Long> surveys = new HashMap<>();
        for (int i = from; i < to; i++) {
            surveys.put(keys[i], keys[i].vertex == null ? 0 : Colouring.survey(keys[i].vertex));
        }
        Arrays.sort(keys, from, to, Comparator.comparingLong(key -> surveys.getOrDefault(key, 0L)));
        for (int i = from; i < to; i++) {
            if (keys[i].vertex != null && colouring != null) {
                colouring.rankFrom(keys[i].vertex);
            }
        }
        Arrays.sort(keys, from, to, Comparator.comparingInt(Key::rank));
    }

    private Key key(@Nullable Object key, int at) {
        Shape shape = key == null ? null : writer.shapeOf(key);
        if (key == null || shape == null) {
            return new Key(at, NULL, 0, null);
        } else if (shape.isLeaf()) {
            return new Key(at, LEAF, outline.of(key, shape).digest(shape), null);
        }
        int number = writer.numberOf(key);
        if (number > 0) {
            return new Key(at, NUMBERED, number, null);
        }
        colouring = colouring == null ? new Colouring(writer, hashes, outline.context) : colouring;
        Colouring.Vertex vertex = colouring.vertexOf(key);
        return new Key(at, COLOURED, vertex == null ? 0 : vertex.colour, vertex);
    }
}
