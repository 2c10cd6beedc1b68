package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.jdk.ContainerShape.Placing;
import io.github.retick.state.internal.capture.jdk.ContainerShape.Setting;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The shapes of the JDK's mutable collections and maps. */
public final class JdkContainers {
    private static final List<Class<?>> AS_ADDED = Arrays.asList(
            ArrayList.class,
            LinkedList.class,
            Vector.class,
            Stack.class,
            CopyOnWriteArrayList.class,
            ArrayDeque.class,
            ConcurrentLinkedQueue.class,
            ConcurrentLinkedDeque.class,
            LinkedTransferQueue.class,
            SynchronousQueue.class);
    private static final List<Class<?>> BOUNDED =
            Arrays.asList(ArrayBlockingQueue.class, LinkedBlockingQueue.class, LinkedBlockingDeque.class);

    /** Such a queue takes its memory at once, however few words ask for it. */
    private static final int MAX_ARRAY_QUEUE = 1 << 20;

    private static final List<Class<?>> SORTED =
            Arrays.asList(TreeMap.class, TreeSet.class, ConcurrentSkipListMap.class, ConcurrentSkipListSet.class);

    private JdkContainers() {}

    public static @Nullable Shape shapeOf(ClassLayout subject) {
        Class<?> base = subject.base;
        if (subject.type == ArrayList.class) {
            return new ArrayListShape(subject);
        } else if (AS_ADDED.contains(base)) {
            return new ContainerShape(subject, Placing.AS_ADDED, null);
        } else if (base == HashMap.class || base == HashSet.class) {
            return new BucketShape(subject);
        } else if (subject.type == KeptOrder.HashedSet.class || subject.type == KeptOrder.HashedMap.class) {
            return new ContainerShape(subject, Placing.AS_IF_HASHED, null);
        } else if (base == LinkedHashSet.class) {
            return new ContainerShape(subject, Placing.LINKED, null);
        } else if (base == LinkedHashMap.class) {
            return new ContainerShape(subject, Placing.LINKED, accessOrder(subject));
        } else if (base == ConcurrentHashMap.class) {
            return new ContainerShape(subject, Placing.SCATTERED, null);
        } else if (base == IdentityHashMap.class) {
            return new ContainerShape(subject, Placing.BY_IDENTITY, null);
        } else if (SORTED.contains(base)) {
            return new ContainerShape(subject, Placing.SORTED, comparator(subject));
        } else if (base == PriorityQueue.class) {
            return new HeapShape(subject, comparator(subject));
        } else if (base == EnumMap.class) {
            Maker maker = subject.maker(base, Class.class);
            return enumKeyed(subject, (map, context) -> context.remember(map, JdkContainers::keyType), maker::make);
        } else if (EnumSet.class.isAssignableFrom(base)) {
            return enumKeyed(subject, (set, context) -> elementType((EnumSet<?>) set), JdkContainers::enumSet);
        }
        return lessCommon(subject);
    }

    private static @Nullable Shape lessCommon(ClassLayout subject) {
        Class<?> base = subject.base;
        if (base == Hashtable.class) {
            return new ContainerShape(subject, Placing.CHAINED, null);
        } else if (base == Properties.class) {
            return new ContainerShape(subject, Placing.CHAINED, defaults(subject));
        } else if (base == CopyOnWriteArraySet.class) {
            return new ContainerShape(subject, Placing.SEARCHED, null);
        } else if (BOUNDED.contains(base)) {
            return bounded(subject);
        } else if (base == PriorityBlockingQueue.class) {
            Maker maker = subject.maker(base, int.class, Comparator.class);
            return new HeapShape(subject, comparator(order -> maker.make(1, order)));
        }
        return base == DelayQueue.class ? new ContainerShape(subject, Placing.BY_PRIORITY, null) : null;
    }

    /** Null for the natural order. */
    static @Nullable Comparator<?> comparatorOf(Object container) {
        if (container instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        } else if (container instanceof PriorityBlockingQueue<?> queue) {
            return queue.comparator();
        }
        return container instanceof SortedMap<?, ?> map ? map.comparator() : ((SortedSet<?>) container).comparator();
    }

    private static Setting comparator(ClassLayout subject) {
        Maker maker = subject.maker(subject.base, Comparator.class);
        return comparator(maker::make);
    }

    private static Setting comparator(Function<@Nullable Object, Object> maker) {
        return new Setting(
                Slot.of(".comparator", Comparator.class, true), (container, context) -> comparatorOf(container), maker);
    }

    private static Setting defaults(ClassLayout subject) {
        Maker maker = subject.maker(subject.base, Properties.class);
        return new Setting(
                Slot.of(".defaults", Properties.class, true),
                (properties, context) -> ((Optional<?>) context.remember(properties, full -> {
                            Properties empty = (Properties) ((Properties) full).clone();
                            empty.clear();
                            return Optional.ofNullable(new SerialForm(empty).field("defaults"));
                        }))
                        .orElse(null),
                maker::make);
    }

    private static Shape bounded(ClassLayout subject) {
        Maker maker = subject.maker(subject.base, int.class);
        UnaryOperator<Object> checked = capacity -> {
            if (subject.base == ArrayBlockingQueue.class && (Integer) capacity > MAX_ARRAY_QUEUE) {
                throw new Refusal("its capacity is over " + MAX_ARRAY_QUEUE + ". Use a LinkedBlockingQueue");
            }
            return capacity;
        };
        return new ContainerShape(
                subject,
                Placing.AS_ADDED,
                new Setting(
                        Slot.of(".capacity", Integer.class, true),
                        (queue, context) -> checked.apply(
                                ((BlockingQueue<?>) queue).size() + ((BlockingQueue<?>) queue).remainingCapacity()),
                        capacity -> maker.make(checked.apply(Objects.requireNonNull(capacity)))));
    }

    private static Object keyType(Object enumMap) {
        Object type = new SerialForm(enumMap).field("keyType");
        if (type == null) {
            throw new Refusal("its key type is hidden");
        }
        return type;
    }

    private static Setting accessOrder(ClassLayout subject) {
        Maker maker = subject.maker(subject.base, int.class, float.class, boolean.class);
        return new Setting(
                Slot.of(".accessOrder", Boolean.class, true).accidental(),
                (map, context) -> context.remember(map, linked -> new SerialForm(linked).isSet("accessOrder")),
                access -> maker.make(16, 0.75f, Boolean.TRUE.equals(access)));
    }

    private static Shape enumKeyed(
            ClassLayout subject,
            BiFunction<Object, SaveContext, @Nullable Object> reader,
            Function<@Nullable Object, Object> maker) {
        if (subject.today) {
            return new ContainerShape(
                    subject,
                    Placing.BY_ORDINAL,
                    new Setting(
                            Slot.of(".enum", Class.class, true).accidental(),
                            reader,
                            type -> maker.apply(((Class<?>) Objects.requireNonNull(type)).asSubclass(Enum.class))));
        }
        Setting setting = new Setting(
                Slot.of(".firstConstant", Enum.class, true).accidental(),
                (container, context) ->
                        firstConstant((Class<?>) Objects.requireNonNull(reader.apply(container, context))),
                constant -> maker.apply(((Enum<?>) Objects.requireNonNull(constant)).getDeclaringClass()));
        return new ContainerShape(subject, Placing.BY_ORDINAL, setting);
    }

    private static Object firstConstant(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        if (constants.length == 0) {
            throw new Refusal("its enum has no constants. Add one");
        }
        return constants[0];
    }

    private static <E extends Enum<E>> Class<?> elementType(EnumSet<E> set) {
        Iterator<E> any = (set.isEmpty() ? EnumSet.complementOf(set) : set).iterator();
        if (!any.hasNext()) {
            throw new Refusal("its enum has no constants. Add one");
        }
        return any.next().getDeclaringClass();
    }

    @SuppressWarnings("unchecked") // It is the class of a constant.
    private static <E extends Enum<E>> Object enumSet(@Nullable Object type) {
        return EnumSet.noneOf((Class<E>) type);
    }
}
