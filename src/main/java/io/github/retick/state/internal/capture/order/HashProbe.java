package io.github.retick.state.internal.capture.order;

import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.order.KeyHashes.Reach;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which fields a game's own {@code hashCode} reads, by calling it on made-up objects. The answer depends on
 * the classes alone, so every process gets the same, and no file can sway it. In doubt, a field counts as read.
 */
final class HashProbe {
    private static final int DEPTH = 2;

    private final Shapes shapes;

    HashProbe(Shapes shapes) {
        this.shapes = shapes;
    }

    boolean differsBetweenTwins(Class<?> type) {
        Shape shape = shapes.usualShape(type);
        if (shape == null) {
            return false;
        }
        Object[] values = samples(shape, DEPTH, 0);
        return !Objects.equals(hash(shape, values), hash(shape, values));
    }

    Reach reach(Shape owner, int slot, Class<?> child, boolean byIdentity) {
        Object[] values = samples(owner, DEPTH, 0);
        values[slot] = null;
        Integer without = hash(owner, values);
        values[slot] = sample(child, DEPTH);
        if (values[slot] == null) {
            // Any other value shows at least whether the field is read.
            values[slot] = sample(owner.head.get(slot).type(), DEPTH);
            boolean unread = values[slot] != null && without != null && without.equals(hash(owner, values));
            return unread ? Reach.NONE : Reach.HASH;
        }
        Integer with = hash(owner, values);
        values[slot] = sample(child, DEPTH);
        if (with == null || !with.equals(hash(owner, values))) {
            return child.isArray() && with == null ? Reach.CONTENTS : Reach.HASH;
        } else if (with.equals(without)) {
            return Reach.NONE;
        }
        return byIdentity && !Enum.class.isAssignableFrom(child) && child != Class.class ? Reach.CONTENTS : Reach.HASH;
    }

    /** Whether the hash code of an owner has been seen to depend on the child in a slot. */
    boolean reads(Shape owner, int slot, Class<?> child) {
        Object[] values = samples(owner, DEPTH, 0);
        values[slot] = null;
        Integer without = hash(owner, values);
        values[slot] = sample(child, DEPTH);
        values[slot] = values[slot] != null
                ? values[slot]
                : sample(owner.head.get(slot).type(), DEPTH);
        Integer with = hash(owner, values);
        return with != null && !with.equals(without) && with.equals(hash(owner, values));
    }

    /** Null if the game's code throws. */
    private static @Nullable Integer hash(Shape shape, @Nullable Object[] values) {
        try {
            Object object = instantiate(shape, values);
            return object == null ? null : object.hashCode();
        } catch (RuntimeException | AssertionError unfit) {
            return null;
        }
    }

    private @Nullable Object[] samples(Shape shape, int depth, int number) {
        Object[] values = new Object[shape.fields.slots.size()];
        for (int i = 0; i < values.length; i++) {
            Slot slot = shape.head.get(i);
            if (slot.kind() != null) {
                values[i] = Primitives.box(slot.kind(), number);
            } else if (depth > 0) {
                values[i] = sample(slot.type(), depth - 1);
            }
        }
        return values;
    }

    /** A small object that fits the type, and whose hash code is not that of null; or null. */
    private @Nullable Object sample(Class<?> type, int depth) {
        if (type.isArray()) {
            return Array.newInstance(type.getComponentType(), 1);
        } else if (type != Enum.class && Enum.class.isAssignableFrom(type)) {
            Shape shape = shapes.usualShape(type);
            Object[] constants = shape instanceof NamedShape ? shape.type.getEnumConstants() : new Object[0];
            return constants.length == 0 ? null : constants[0];
        } else if (!AllowedClasses.isJdk(type)) {
            Shape shape = shapes.usualShape(type);
            try {
                return shape == null ? null : instantiate(shape, samples(shape, depth, 1));
            } catch (RuntimeException | AssertionError unfit) {
                return null;
            }
        }
        return jdkSample(type);
    }

    @SuppressWarnings("JdkObsolete") // Games have them.
    private static @Nullable Object jdkSample(Class<?> type) {
        List<Object> one = Collections.singletonList("a");
        Map<Object, Object> pair = Collections.singletonMap("a", "b");
        return Stream.<Object>of(
                        "a",
                        true,
                        'a',
                        (byte) 1,
                        (short) 1,
                        1,
                        1L,
                        1f,
                        1d,
                        new UUID(0, 1),
                        new ArrayList<>(one),
                        new LinkedHashSet<>(one),
                        new TreeSet<>(one),
                        new LinkedHashMap<>(pair),
                        new TreeMap<>(pair),
                        new LinkedList<>(one),
                        new ArrayDeque<>(one),
                        new PriorityQueue<>(one),
                        new ConcurrentHashMap<>(pair),
                        EnumSet.of(TimeUnit.DAYS),
                        new EnumMap<>(Collections.singletonMap(TimeUnit.DAYS, "b")),
                        Object.class,
                        new Random(1),
                        new AtomicInteger(1),
                        BitSet.valueOf(new long[] {1}),
                        Optional.of("a"))
                .filter(candidate -> type.isInstance(candidate) || standsFor(candidate, type))
                .findFirst()
                .orElse(null);
    }

    /** A private list, set or map of the JDK can only be in a field that would take any other. */
    private static boolean standsFor(Object candidate, Class<?> type) {
        return !Modifier.isPublic(type.getModifiers())
                && Stream.of(List.class, Set.class, Map.class)
                        .anyMatch(kind -> kind.isInstance(candidate) && kind.isAssignableFrom(type));
    }

    private static @Nullable Object instantiate(Shape shape, @Nullable Object[] values) {
        if (shape instanceof RecordShape record) {
            return record.construct(values, null);
        }
        if (!(shape instanceof PlainShape plain)) {
            return null;
        }
        Object object = plain.maker.blank();
        try {
            for (int i = 0; i < values.length; i++) {
                shape.fields.field(i).set(object, values[i]);
            }
        } catch (IllegalAccessException failure) {
            throw Refusal.unwrap(failure);
        }
        return object;
    }
}
