package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.words.LoadableState;
import java.util.Comparator;
import java.util.Iterator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A {@code PriorityQueue}, whose array decides the order of equal priorities. Adding its elements again gives that array
 * back, unless the game has changed a priority in the queue, as many a search for a path does.
 */
final class HeapShape extends ContainerShape {
    /** Null where the array cannot be set. */
    private final @Nullable SerialHooks hooks;

    HeapShape(ClassLayout subject, Setting comparator) {
        super(subject, Placing.BY_PRIORITY, comparator);
        hooks = subject.base == PriorityQueue.class ? SerialHooks.of(PriorityQueue.class) : null;
    }

    @Override
    @SuppressWarnings("unchecked") // It compares what the queue does.
    public void check(Object queue, SaveContext context) {
        Object[] heap = hooks == null ? Entries.of(queue) : new Object[0];
        Comparator<Object> order = (Comparator<Object>) JdkContainers.comparatorOf(queue);
        for (int i = 1; i < heap.length; i++) {
            Object parent = heap[(i - 1) / 2];
            if ((order != null ? order.compare(heap[i], parent) : ((Comparable<Object>) heap[i]).compareTo(parent))
                    < 0) {
                throw new Refusal(
                        "the priority of an element has changed since it was added, and no load could put it back where it is. Remove an element before changing its priority");
            }
        }
    }

    @Override
    public void fill(Object container, BodyReader in) {
        long start = in.mark();
        super.fill(container, in);
        in.seek(start);
        in.skipReferences(settings());
        Object[] elements = entries(in);
        boolean edited = in.whole != null && in.whole.purpose() == LoadableState.Purpose.EDITED;
        if (hooks != null && !edited && !in.hasNewOrder.test(container) && !Entries.update(container, elements)) {
            place((PriorityQueue<?>) container, elements, hooks);
        }
    }

    /**
     * Gives the queue this very array, which need be no heap. Its {@code readObject} fills an array of the queue's size, and
     * only then orders it. So it is given one place too many, and stopped there. Removing the last place moves nothing.
     */
    private void place(PriorityQueue<?> queue, @Nullable Object[] elements, SerialHooks hooks) {
        adder.add(queue, elements, elements.length - 1);
        hooks.feedUntilExhausted(queue, elements);
        Iterator<?> places = queue.iterator();
        while (places.hasNext()) {
            places.next();
        }
        places.remove();
    }
}
