package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.SimpleShape;
import io.github.retick.state.internal.capture.shapes.SimpleShape.Layout;
import io.github.retick.state.internal.content.Kind;
import java.util.BitSet;
import java.util.Date;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The shapes of the JDK's mutable classes that are not collections. */
public final class JdkMutables {
    private JdkMutables() {}

    public static @Nullable Shape shapeOf(ClassLayout subject) {
        Class<?> base = subject.base;
        if (base == Random.class) {
            return new RandomShape(subject);
        } else if (base == Date.class) {
            return date(subject);
        } else if (base == StringBuffer.class) {
            return SimpleShape.mutable(
                    subject,
                    StringBuffer.class,
                    Layout.array(char.class),
                    (text, out) -> out.putText(text),
                    (text, in) -> text.replace(0, text.length(), in.text()));
        } else if (base == StringBuilder.class) {
            return SimpleShape.mutable(
                    subject,
                    StringBuilder.class,
                    Layout.array(char.class),
                    (text, out) -> out.putText(text),
                    (text, in) -> text.replace(0, text.length(), in.text()));
        } else if (base == BitSet.class) {
            return SimpleShape.mutable(
                    subject,
                    BitSet.class,
                    Layout.array(long.class),
                    (bits, out) -> {
                        long[] words = bits.toLongArray();
                        out.putArray(words, words.length, Kind.LONG);
                    },
                    (bits, in) -> {
                        bits.clear();
                        bits.or(BitSet.valueOf((long[]) in.array(long.class)));
                    });
        }
        return atomic(subject);
    }

    @SuppressWarnings("unchecked") // A reference gets back what it held.
    private static @Nullable Shape atomic(ClassLayout subject) {
        Class<?> base = subject.base;
        if (base == AtomicInteger.class) {
            return SimpleShape.mutable(
                    subject,
                    AtomicInteger.class,
                    holding(int.class),
                    (atomic, out) -> out.accept(atomic.get()),
                    (atomic, in) -> atomic.set(in.getAsInt()));
        } else if (base == AtomicLong.class) {
            return SimpleShape.mutable(
                    subject,
                    AtomicLong.class,
                    holding(long.class),
                    (atomic, out) -> out.accept(atomic.get()),
                    (atomic, in) -> atomic.set(in.getAsLong()));
        } else if (base == AtomicBoolean.class) {
            return SimpleShape.mutable(
                    subject,
                    AtomicBoolean.class,
                    holding(boolean.class),
                    (atomic, out) -> out.accept(atomic.get() ? 1 : 0),
                    (atomic, in) -> atomic.set(in.getAsInt() != 0));
        } else if (base == AtomicReference.class) {
            return SimpleShape.mutable(
                    subject,
                    AtomicReference.class,
                    holding(Object.class),
                    (atomic, out) -> out.putReference(atomic.get()),
                    (atomic, in) -> ((AtomicReference<Object>) atomic).set(in.get()));
        }
        return AtomicArrayShape.of(subject);
    }

    @SuppressWarnings("JavaUtilDate") // Games have them.
    private static Shape date(ClassLayout subject) {
        return SimpleShape.mutable(
                subject,
                Date.class,
                holding(long.class),
                (date, out) -> out.accept(date.getTime()),
                (date, in) -> date.setTime(in.getAsLong()));
    }

    private static Layout holding(Class<?> type) {
        return Layout.slots(Slot.of("", type, false));
    }
}
