package io.github.retick.state.internal.capture.shapes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * The objects of a load that look into their elements, and so must wait for them. A hash code or a comparator may read
 * another such object, in any order, so each is filled again until all are sound. Views are looked at last.
 */
public final class KeyedObjects {
    /** Each round mends at least one more level of containers that depend on each other. */
    private static final int MAX_ROUNDS = 8;

    private final List<Shape> shapes = new ArrayList<>();
    private final Map<Integer, RuntimeException> failures = new HashMap<>();
    private int[] numbers = new int[8];
    private long[] marks = new long[8];

    /** Adds an object whose words start at {@code mark}. */
    public void add(Shape shape, int number, long mark) {
        int at = shapes.size();
        if (at == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * at);
            marks = Arrays.copyOf(marks, 2 * at);
        }
        shapes.add(shape);
        numbers[at] = number;
        marks[at] = mark;
    }

    public void fillLast(BodyReader in) {
        fill(shapes.size() - 1, in);
    }

    /** Last first, since an object is mostly found before what it holds. */
    public void fillAll(BodyReader in) {
        for (int i = shapes.size() - 1; i >= 0; i--) {
            if (shapes.get(i).form == Shape.Form.KEYED) {
                fill(i, in);
            }
        }
    }

    /**
     * Fills again each container that was filled before its keys were whole.
     *
     * @param beforeHashing hears the number of each object whose keys are about to be looked up
     */
    public void settle(BodyReader in, IntConsumer beforeHashing) {
        boolean changed = true;
        for (int round = 0; changed && round < MAX_ROUNDS; round++) {
            changed = false;
            for (int i = shapes.size() - 1; i >= 0; i--) {
                beforeHashing.accept(numbers[i]);
                if (!isSound(i, in)) {
                    fill(i, in);
                    changed = true;
                }
            }
        }
        for (int i = 0; i < shapes.size(); i++) {
            if (shapes.get(i).form == Shape.Form.VIEW) {
                fill(i, in);
            }
        }
        if (!failures.isEmpty()) {
            int index = Collections.min(failures.keySet());
            beforeHashing.accept(numbers[index]);
            throw Objects.requireNonNull(failures.get(index));
        }
    }

    public void clear() {
        shapes.clear();
        failures.clear();
    }

    private boolean isSound(int index, BodyReader in) {
        Shape shape = shapes.get(index);
        Object object = in.object(numbers[index]);
        in.seek(marks[index]);
        try {
            return (failures.isEmpty() || !failures.containsKey(index))
                    && (shape.tail == null
                            || shape instanceof LibraryShape
                            || shape.count(object) == in.words()[in.position() + shape.headWords()])
                    && shape.isSound(object);
        } catch (RuntimeException tooSoon) {
            return false;
        }
    }

    private void fill(int index, BodyReader in) {
        in.seek(marks[index]);
        try {
            shapes.get(index).restore(in.object(numbers[index]), in);
            if (!failures.isEmpty()) {
                failures.remove(index);
            }
        } catch (RuntimeException perhapsTooSoon) {
            failures.put(index, perhapsTooSoon);
        }
    }
}
