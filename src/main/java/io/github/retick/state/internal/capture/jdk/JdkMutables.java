package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.SimpleShape;
import io.github.retick.state.internal.capture.shapes.SimpleShape.Layout;
import io.github.retick.state.internal.words.Kind;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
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
            return random(subject);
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

    private static Layout holding(Class<?> type) {
        return Layout.slots(Slot.of("", type, false));
    }

    private static Shape random(ClassLayout subject) {
        SerialHooks hooks = new SerialHooks(Random.class, "Use a SeededRandom");
        return SimpleShape.mutable(
                subject,
                Random.class,
                Layout.slots(
                        Slot.of(".seed", long.class, false),
                        Slot.of(".hasGaussian", boolean.class, false),
                        Slot.of(".gaussian", double.class, false)),
                (random, out) -> {
                    Map<String, Object> state = hooks.read(random).fields();
                    boolean pending = Boolean.TRUE.equals(state.get("haveNextNextGaussian"));
                    Primitives.write(Kind.LONG, Objects.requireNonNull(state.get("seed")), out);
                    Primitives.write(Kind.BOOLEAN, pending, out);
                    Primitives.write(Kind.DOUBLE, pending ? state.getOrDefault("nextNextGaussian", 0.0) : 0.0, out);
                },
                (random, in) -> {
                    Map<String, Object> state = new HashMap<>();
                    state.put("seed", in.getAsLong());
                    state.put("haveNextNextGaussian", Primitives.read(Kind.BOOLEAN, in));
                    state.put("nextNextGaussian", Primitives.read(Kind.DOUBLE, in));
                    hooks.write(random, new SerialHooks.State(state, Collections.emptyList()));
                });
    }
}
