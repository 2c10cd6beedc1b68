package io.github.retick.state.internal.weight;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects that one saved state refers to, listed for a weighing. */
public final class Holdings {
    /** A saved state's table of objects. */
    public interface Source extends History {
        /** The number of its slots. */
        int size();

        void addTo(Holdings holdings);

        /** The table must not be empty. */
        Weigher newWeigher();
    }

    /** So many objects at the start of a table, the root and its neighbours, are in every sample. */
    public static final int FIRST = 16;

    private static final int SAMPLE = 64;

    /** How far ahead an object is looked for, when two tables are out of step. */
    private static final int WINDOW = 32;

    final List<Object> ignored = new ArrayList<>();
    public final List<Collection<?>> constants = new ArrayList<>();

    public @Nullable Object root;

    public @Nullable Object[] captured = {};

    public int size;

    Holdings() {}

    /** Adds objects that are in the state. What their arrays and collections hold must be added too. */
    public void addCaptured(@Nullable Object[] objects, int from, int to) {
        if (size + to - from > captured.length) {
            captured = Arrays.copyOf(captured, Math.max(2 * size, size + to - from));
        }
        System.arraycopy(objects, from, captured, size, to - from);
        size += to - from;
    }

    /** Adds an object that the state holds without looking into it. */
    public void addIgnored(Object object) {
        ignored.add(object);
    }

    /** Names the root of a capture. The first stands for the world. */
    public void addRoot(Object object) {
        root = root == null ? object : root;
    }

    /** Names objects that live as long as the process. */
    public void addConstants(Collection<?> objects) {
        constants.add(objects);
    }

    public Object get(int index) {
        return Objects.requireNonNull(captured[index]);
    }

    /** Whether the other has all of these in the same order, as it does while nothing is removed. It looks at no object. */
    boolean liesWithin(Holdings other) {
        int found = 0;
        for (int i = 0; i < other.size && found < size; i++) {
            found += captured[found] == other.captured[i] ? 1 : 0;
        }
        int ignoredFound = 0;
        for (int i = 0; i < other.ignored.size() && ignoredFound < ignored.size(); i++) {
            ignoredFound += ignored.get(ignoredFound) == other.ignored.get(i) ? 1 : 0;
        }
        return found == size && ignoredFound == ignored.size();
    }

    /**
     * Drops the captured objects that both have in about the same place, but for a sample that the other keeps. It looks at
     * no object. Returns false, and leaves both in disorder, if more than {@code most} are left in either.
     */
    boolean dropCommon(Holdings other, int most) {
        int stride = 1 + other.size / SAMPLE;
        int left = 0;
        int otherLeft = 0;
        int j = 0;
        for (int i = 0, sampled = 0; i < size; ) {
            if (j < other.size && captured[i] == other.captured[j]) {
                if (j >= sampled) {
                    other.captured[otherLeft++] = captured[i];
                    sampled = j < FIRST ? j : j + stride;
                }
                i++;
                j++;
                continue;
            }
            int inserted = other.distanceTo(captured[i], j);
            int removed = inserted > 0 ? 0 : j < other.size ? distanceTo(other.captured[j], i) : 1;
            if (inserted + removed == 0) {
                inserted = 1;
                removed = 1;
            }
            System.arraycopy(captured, i, captured, left, removed);
            System.arraycopy(other.captured, j, other.captured, otherLeft, inserted);
            i += removed;
            left += removed;
            j += inserted;
            otherLeft += inserted;
            if (Math.max(left, otherLeft) > most) {
                return false;
            }
        }
        System.arraycopy(other.captured, j, other.captured, otherLeft, other.size - j);
        other.cut(otherLeft + other.size - j);
        cut(left);
        return true;
    }

    public void clear() {
        cut(0);
        root = null;
        ignored.clear();
        constants.clear();
    }

    private void cut(int newSize) {
        Arrays.fill(captured, newSize, size, null);
        size = newSize;
    }

    /** Returns 0 if it is not soon after {@code from}. */
    private int distanceTo(@Nullable Object object, int from) {
        for (int i = from + 1; i < Math.min(size, from + WINDOW); i++) {
            if (captured[i] == object) {
                return i - from;
            }
        }
        return 0;
    }
}
