package io.github.retick.state.internal.weight;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Objects by identity, in the order in which they were added, so that it is the queue of a walk too. */
final class ObjectSet {
    private static final int LEAST = 64;

    private @Nullable Object[] objects = new Object[LEAST];

    /** Open addressing, at most half full, in its first {@code mask + 1} places. Each holds an index plus one. */
    private int[] places = new int[2 * LEAST];

    private int mask = 2 * LEAST - 1;
    private int size;

    int size() {
        return size;
    }

    Object get(int index) {
        return Objects.requireNonNull(objects[index]);
    }

    /** Returns -1 if it is absent. */
    int indexOf(Object object) {
        return places[placeOf(object)] - 1;
    }

    void add(Object object) {
        int place = placeOf(object);
        if (places[place] == 0) {
            objects[size] = object;
            places[place] = ++size;
            if (2 * size > mask) {
                rebuild();
            }
        }
    }

    /** Fills an empty set. The objects keep their indexes, even if one comes twice. */
    void fill(@Nullable Object[] source, int count) {
        if (count > objects.length) {
            objects = new Object[2 * Integer.highestOneBit(count)];
        }
        System.arraycopy(source, 0, objects, 0, count);
        size = count;
        rebuild();
    }

    void clear() {
        Arrays.fill(objects, 0, size, null);
        size = 0;
        rebuild();
    }

    private void rebuild() {
        int capacity = Math.max(LEAST, 2 * Integer.highestOneBit(size));
        if (capacity > objects.length) {
            objects = Arrays.copyOf(objects, capacity);
        }
        if (2 * capacity > places.length) {
            places = new int[2 * capacity];
        } else {
            Arrays.fill(places, 0, 2 * capacity, 0);
        }
        mask = 2 * capacity - 1;
        for (int i = 0; i < size; i++) {
            int place = firstPlace(get(i));
            while (places[place] != 0) {
                place = (place + 1) & mask;
            }
            places[place] = i + 1;
        }
    }

    private int placeOf(Object object) {
        int place = firstPlace(object);
        while (places[place] != 0 && objects[places[place] - 1] != object) {
            place = (place + 1) & mask;
        }
        return place;
    }

    private int firstPlace(Object object) {
        return (System.identityHashCode(object) * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(mask);
    }
}
