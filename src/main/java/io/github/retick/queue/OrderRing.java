package io.github.retick.queue;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A growing ring that, unlike an {@code ArrayDeque}, is edited by index. As a {@code List} it is read-only. */
final class OrderRing<E> extends AbstractList<E> implements RandomAccess {
    private @Nullable Object[] slots = new Object[4];
    private int head;
    private int size;

    @Override
    public int size() {
        return size;
    }

    @Override
    @SuppressWarnings("unchecked") // Only an E is ever stored.
    public E get(int index) {
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException("no waiting order " + index + ": there are " + size);
        }
        return (E) Objects.requireNonNull(slots[slot(index)]);
    }

    /** Adds an element at an index from 0 to {@code size()}. */
    void put(int index, E element) {
        if (size == slots.length) {
            slots = toArray(new Object[2 * size]);
            head = 0;
        }
        if (index == 0) {
            head = slot(-1);
        } else {
            for (int i = size; i > index; i--) {
                slots[slot(i)] = slots[slot(i - 1)];
            }
        }
        slots[slot(index)] = element;
        size++;
        modCount++;
    }

    /** Replaces the element at an index below {@code size()}. */
    void overwrite(int index, E element) {
        slots[slot(index)] = element;
    }

    E take(int index) {
        E element = get(index);
        for (int i = index; i > 0; i--) {
            slots[slot(i)] = slots[slot(i - 1)];
        }
        slots[head] = null;
        head = slot(1);
        size--;
        modCount++;
        return element;
    }

    void dropAll() {
        while (size > 0) {
            take(0);
        }
    }

    private int slot(int index) {
        return (head + index) & (slots.length - 1);
    }
}
