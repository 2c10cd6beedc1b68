package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Collections;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One of the JDK's three arrays of atomics. */
final class AtomicArrayShape extends Shape {
    private final Maker maker;

    private AtomicArrayShape(Class<?> type, Class<?> element, Maker maker) {
        super(Form.MUTABLE, type, type.getName(), Fields.NONE, Collections.emptyList(), ElementLayout.of(element));
        this.maker = maker;
    }

    static @Nullable Shape of(ClassLayout subject) {
        Class<?> type = subject.type;
        Class<?> element = type == AtomicIntegerArray.class
                ? int.class
                : type == AtomicLongArray.class ? long.class : type == AtomicReferenceArray.class ? Object.class : null;
        return element == null ? null : new AtomicArrayShape(type, element, subject.maker(type, int.class));
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.blank(in.getAsInt());
    }

    @Override
    public boolean hasFixedLength() {
        return true;
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        if (object instanceof AtomicIntegerArray array) {
            out.accept(array.length());
            IntStream.range(0, array.length()).map(array::get).forEach(out);
        } else if (object instanceof AtomicLongArray array) {
            out.accept(array.length());
            IntStream.range(0, array.length()).mapToLong(array::get).forEach(out);
        } else {
            AtomicReferenceArray<?> array = (AtomicReferenceArray<?>) object;
            out.putEntries(
                    IntStream.range(0, array.length()).mapToObj(array::get).toArray(), 1);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // An array gets back what it held.
    public void fill(Object object, BodyReader in) {
        int length = in.getAsInt();
        for (int i = 0; i < length; i++) {
            if (object instanceof AtomicIntegerArray array) {
                array.set(i, in.getAsInt());
            } else if (object instanceof AtomicLongArray array) {
                array.set(i, in.getAsLong());
            } else {
                ((AtomicReferenceArray<Object>) object).set(i, in.get());
            }
        }
    }
}
