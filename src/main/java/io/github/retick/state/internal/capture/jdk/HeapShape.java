package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Entries;
import java.util.Iterator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A {@code PriorityQueue}, whose array decides the order of equal priorities. Adding its elements again gives that array
 * back, unless the game has changed a priority in the queue, as many a search for a path does.
 */
final class HeapShape extends ContainerShape {
    HeapShape(ClassLayout subject, Setting comparator) {
        super(subject, Placing.BY_PRIORITY, comparator);
    }

    @Override
    public void fill(Object container, BodyReader in) {
        long start = in.mark();
        super.fill(container, in);
        in.seek(start);
        in.skipReferences(settings());
        Object[] elements = entries(in);
        if (!Entries.update(container, elements)) {
            place((PriorityQueue<?>) container, elements);
        }
    }

    /**
     * The queue's {@code readObject} fills an array of the queue's size, and only then orders it. So it is given one place
     * too many, and stopped there. Removing the last place moves nothing.
     */
    private void place(PriorityQueue<?> queue, @Nullable Object[] elements) {
        SerialHooks hooks = new SerialHooks(PriorityQueue.class, "Remove an element before changing its priority");
        adder.add(queue, elements, elements.length - 1);
        hooks.feedUntilExhausted(queue, elements);
        Iterator<?> places = queue.iterator();
        while (places.hasNext()) {
            places.next();
        }
        places.remove();
    }
}
