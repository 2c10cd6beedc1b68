package io.github.retick.state.internal.capture.save;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the objects of one save from 1, and finds them again by identity. Its memory serves every save. */
final class ObjectNumbers {
    /** A store into an array that has survived a collection costs G1 a memory fence, a quarter of a save. So the array is replaced now and then. */
    private static final int SAVES_PER_ARRAY = 32;

    /** G1 may take a longer array for old from the start. */
    private static final int LONGEST_YOUNG = 1 << 16;

    private @Nullable Object[] objects = new Object[32];
    private int[] shapeIds = new int[32];
    /** Open addressing, at most half full. It holds numbers, which the collector need not hear of. */
    private int[] index = new int[64];

    private int shift = Integer.numberOfLeadingZeros(index.length) + 1;
    private int count;
    private int countBefore;
    private int saves;

    void begin() {
        Arrays.fill(index, 0);
        if (++saves % SAVES_PER_ARRAY == 0 && objects.length <= LONGEST_YOUNG) {
            objects = new Object[objects.length];
        }
        countBefore = Math.max(countBefore, count);
        count = 0;
    }

    /** Lets go of the objects that only an earlier save had. */
    void end() {
        if (countBefore > count) {
            Arrays.fill(objects, count + 1, countBefore + 1, null);
        }
        countBefore = count;
    }

    int count() {
        return count;
    }

    Object object(int number) {
        return Objects.requireNonNull(objects[number]);
    }

    int shapeId(int number) {
        return shapeIds[number];
    }

    /** The first number after this one that has another shape, or that no object has yet. */
    int endOfRun(int number) {
        int end = number + 1;
        while (end <= count && shapeIds[end] == shapeIds[number]) {
            end++;
        }
        return end;
    }

    /** By number. It lacks those that are added later. */
    @Nullable
    Object[] objects() {
        return objects;
    }

    /** The number of an object; or else a negative place, to pass to {@link #add}. */
    int find(Object object) {
        int[] numbers = index;
        int at = (System.identityHashCode(object) * 0x9e3779b9) >>> shift;
        for (int number = numbers[at]; number != 0; number = numbers[at]) {
            if (objects[number] == object) {
                return number;
            }
            at = (at + 1) & (numbers.length - 1);
        }
        return ~at;
    }

    void add(Object object, int shapeId, int place) {
        int number = ++count;
        index[~place] = number;
        shapeIds[number] = shapeId;
        // A store costs the collector's barrier.
        if (objects[number] != object) {
            objects[number] = object;
        }
        if (number == objects.length - 1) {
            grow();
        }
    }

    void copyTo(@Nullable Object[] slots, int base) {
        System.arraycopy(objects, 1, slots, base + 1, count);
    }

    private void grow() {
        objects = Arrays.copyOf(objects, 2 * objects.length);
        shapeIds = Arrays.copyOf(shapeIds, objects.length);
        index = new int[2 * index.length];
        shift--;
        for (int number = 1; number <= count; number++) {
            index[~find(object(number))] = number;
        }
    }
}
