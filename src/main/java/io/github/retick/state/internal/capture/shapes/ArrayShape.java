package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.content.Kind;
import java.lang.reflect.Array;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** An array. */
public final class ArrayShape extends Shape {
    private final @Nullable Kind kind;

    public ArrayShape(Class<?> type) {
        super(
                Form.MUTABLE,
                type,
                type.getName(),
                Fields.NONE,
                Collections.emptyList(),
                ElementLayout.of(type.getComponentType()));
        kind = ElementLayout.of(type.getComponentType()).kind();
        // So that Arrays.asList gives a list like any other.
        as(kind == null ? ContentNames.LIST : name, 0);
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return Array.newInstance(type.getComponentType(), in.getAsInt());
    }

    @Override
    public boolean hasFixedLength() {
        return true;
    }

    @Override
    public void write(Object array, BodyWriter out) {
        if (kind == null) {
            out.putEntries((Object[]) array, 1);
        } else {
            out.putArray(array, Array.getLength(array), kind);
        }
    }

    @Override
    public void restore(Object array, BodyReader in) {
        if (kind != null) {
            in.fill(array, kind);
            return;
        }
        Object[] elements = (Object[]) array;
        in.take(1);
        for (int i = 0; i < elements.length; i++) {
            Object element = in.get();
            if (elements[i] != element) {
                elements[i] = element;
            }
        }
    }
}
