package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sublist of a list that is captured too. The JDK lets a sublist die when its list changes size by any other way. So
 * a restore that does that must put a new sublist in its place, and one that is dead already comes back dead.
 */
final class SubListShape extends Shape {
    static final String NAME = "subList";

    /** Where a sublist lies. */
    record Place(List<?> list, int from) {}

    SubListShape() {
        super(
                Form.VIEW,
                List.class,
                NAME,
                Fields.NONE,
                Arrays.asList(
                        Slot.of(".list", List.class, true),
                        Slot.of(".from", int.class, true),
                        Slot.of(".size", int.class, true)),
                null);
        as(NAME, 0);
    }

    /** -1 if it is dead. */
    static int sizeOf(List<?> view) {
        try {
            return view.size();
        } catch (ConcurrentModificationException dead) {
            return -1;
        }
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        if (in.get() instanceof List<?> list) {
            int from = in.getAsInt();
            return list.subList(from, from + in.getAsInt());
        }
        List<Object> list = new ArrayList<>();
        List<Object> dead = list.subList(0, 0);
        list.add(0);
        return dead;
    }

    @Override
    public void writeContents(Object view, BodyWriter out) {
        Place place = (Place) out.context.ownerOf(view);
        out.putReference(place == null ? null : place.list);
        out.accept(place == null ? 0 : place.from);
        out.accept(sizeOf((List<?>) view));
    }

    @Override
    public void restore(Object view, BodyReader in) {
        in.skipReferences(1);
        in.take(1);
        if (in.getAsInt() != sizeOf((List<?>) view)) {
            in.discard(view);
        }
    }

    /** A sublist whose list is not captured. Nothing else in the state can see it change, so it is written as any list is. */
    static final class Detached extends Shape {
        Detached() {
            super(
                    Form.MUTABLE,
                    ArrayList.class,
                    ArrayList.class.getName(),
                    Fields.NONE,
                    Collections.emptyList(),
                    ElementLayout.ELEMENTS);
            as(ContentNames.LIST, 0);
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return new ArrayList<>();
        }

        @Override
        public void writeContents(Object view, BodyWriter out) {
            out.putEntries(Entries.of(view), 1);
        }

        @Override
        public void fill(Object view, BodyReader in) {
            if (sizeOf((List<?>) view) < 0) {
                skip(in);
                in.discard(view);
            } else {
                ArrayListShape.refill((List<?>) view, in);
            }
        }
    }
}
