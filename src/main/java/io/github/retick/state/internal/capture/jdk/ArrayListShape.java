package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code ArrayList}, which games use so much that it is written and restored with no copy. */
final class ArrayListShape extends ContainerShape {
    ArrayListShape(ClassLayout subject) {
        super(subject, Placing.AS_ADDED, null);
    }

    @Override
    public void write(Object object, BodyWriter out) {
        ArrayList<?> list = (ArrayList<?>) object;
        int size = list.size();
        out.accept(size);
        for (int i = 0; i < size; i++) {
            out.putReference(list.get(i));
        }
    }

    @Override
    public void restore(Object object, BodyReader in) {
        refill((ArrayList<?>) object, in);
    }

    /** Changes no more than it must, so the sublists of a list that keeps its size stay alive. */
    @SuppressWarnings("unchecked") // It gets back what it held, or what has been checked against its field.
    static void refill(List<?> target, BodyReader in) {
        List<@Nullable Object> list = (List<@Nullable Object>) target;
        int size = in.getAsInt();
        while (list.size() > size) {
            list.remove(list.size() - 1);
        }
        int kept = list.size();
        for (int i = 0; i < kept; i++) {
            Object element = in.get();
            if (list.get(i) != element) {
                list.set(i, element);
            }
        }
        for (int i = kept; i < size; i++) {
            list.add(in.get());
        }
    }
}
