package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.state.internal.capture.jdk.KeptOrder;
import io.github.retick.state.internal.words.StateLayout;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What decides the order of a set, a map or a queue. The JSON names it, so that it is read as the same. */
enum CollectionKind {
    /** Nothing that is the same in every process. */
    HASH(HashSet::new, HashMap::new),
    /** When each element was put in. */
    LINKED(LinkedHashSet::new, LinkedHashMap::new),
    /** When each was last used. */
    ACCESSED(null, () -> new LinkedHashMap<>(16, 0.75f, true)),
    SORTED(TreeSet::new, TreeMap::new),
    REVERSED(() -> new TreeSet<>(Collections.reverseOrder()), () -> new TreeMap<>(Collections.reverseOrder())),
    /** An {@link EnumSet}, or in a command an {@link EnumMap} too. It is made once its constants are known. */
    ENUM(LinkedHashSet::new, null),
    /** A set of the keys of an {@link EnumMap}, as which a state loads hashed constants. Only a command names it. */
    ENUM_KEYS(LinkedHashSet::new, null),
    HEAP(PriorityQueue::new, null),
    REVERSED_HEAP(() -> new PriorityQueue<>(Collections.reverseOrder()), null),
    /** This and the next are named only in a command. */
    DEQUE(ArrayDeque::new, null),
    @SuppressWarnings("JdkObsolete") // The game chose it.
    LINKED_LIST(LinkedList::new, null);

    final String word = name().toLowerCase(Locale.ROOT);

    @SuppressWarnings("ImmutableEnumChecker") // They hold nothing.
    private final @Nullable Supplier<Object> collections;

    @SuppressWarnings("ImmutableEnumChecker")
    private final @Nullable Supplier<Object> maps;

    CollectionKind(@Nullable Supplier<Object> collections, @Nullable Supplier<Object> maps) {
        this.collections = collections;
        this.maps = maps;
    }

    /**
     * The kind that a state names, or null. In a new state it is the one as which a command's collection comes back, so
     * that a world which keeps that is saved alike.
     */
    static @Nullable CollectionKind inState(Object value, StateLayout layout) {
        if (value instanceof List) {
            return null;
        }
        if (!layout.isByContent()) {
            return asItSays(value);
        }
        Object inner = Views.backing(value);
        // Hashed constants are loaded into one, and must then be saved as they were.
        CollectionKind kind = inner instanceof EnumMap ? HASH : inCommand(value, inner);
        return isRow(kind) ? null : kind;
    }

    /**
     * Asks the collection alone, and not what it views. The checksums of state layout 2 depend on the answer. Null for a
     * list, or any other collection that just keeps its elements in a row. A comparator cannot be saved, so a collection
     * with one counts as keeping the order that it has.
     */
    private static @Nullable CollectionKind asItSays(Object value) {
        Comparator<?> order = orderOf(value);
        boolean reversed = Collections.reverseOrder().equals(order);
        if (order != null && !isCustom(order)) {
            return isHeap(value) ? reversed ? REVERSED_HEAP : HEAP : reversed ? REVERSED : SORTED;
        }
        if (value.getClass() == LinkedHashMap.class && CollectionTraits.isInAccessOrder(value)) {
            return ACCESSED;
        }
        if (value instanceof EnumSet) {
            return ENUM;
        }
        if (!(keysOf(value) instanceof Set)) {
            return null;
        }
        // These have an order, and their spliterators do not say so.
        boolean known = order != null
                || value instanceof CopyOnWriteArraySet
                || value.getClass().getName().startsWith("kotlin.collections.builders.");
        return known || isOrdered(keysOf(value)) ? LINKED : HASH;
    }

    /** The kind as which a command's collection must come back; null for a list. {@code inner} is its {@link Views#backing}. */
    static @Nullable CollectionKind inCommand(Object value, Object inner) {
        if (inner instanceof List || value instanceof List) {
            return inner instanceof LinkedList ? LINKED_LIST : null;
        }
        if (CollectionTraits.isKeptOrder(inner.getClass())) {
            return HASH;
        }
        if (inner instanceof EnumMap) {
            return value instanceof Map ? ENUM : ENUM_KEYS;
        }
        if (value instanceof Map && CollectionTraits.isInAccessOrder(inner)) {
            return ACCESSED;
        }
        CollectionKind kind = inner instanceof LinkedHashMap ? LINKED : asItSays(inner);
        if (kind != null) {
            return kind;
        }
        // Views cannot see a Set.of behind a view that is no set, but its spliterator shows.
        if (Views.isWrapper(inner) && keysOf(inner).spliterator().hasCharacteristics(Spliterator.DISTINCT)) {
            return isOrdered(keysOf(inner)) ? LINKED : HASH;
        }
        return inner instanceof Queue ? DEQUE : null;
    }

    /** Whether it just keeps its elements as they are put in, equal ones too. */
    static boolean isRow(@Nullable CollectionKind kind) {
        return kind == null || kind == DEQUE || kind == LINKED_LIST;
    }

    /** Whether what is read as this kind can stand in a field that is declared so. */
    boolean fits(Class<?> declared, boolean map) {
        if (this == ENUM_KEYS) {
            return declared.isAssignableFrom(Set.class);
        }
        return this == ENUM
                ? declared.isAssignableFrom(map ? EnumMap.class : EnumSet.class)
                : declared.isInstance(create(map));
    }

    /** Whether the order may differ between processes: of a hashed one, or of a view such as its {@code values()}. */
    static boolean isUnordered(Object value, @Nullable CollectionKind kind) {
        return kind == null
                ? ClassUtil.isJDKClass(value.getClass())
                        && !(value instanceof List || value instanceof Queue)
                        && !isOrdered(keysOf(value))
                : kind == HASH;
    }

    /** A view, such as an unmodifiable one, passes on what its spliterator says. Of {@code Set.of(x)}, JDKs disagree. */
    private static boolean isOrdered(Collection<?> items) {
        Spliterator<?> walk = items.spliterator();
        return walk.hasCharacteristics(Spliterator.ORDERED)
                && !(walk.hasCharacteristics(Spliterator.IMMUTABLE) && items.size() <= 1);
    }

    /** A new, empty one; or null if there is no such map, or no such collection. */
    @Nullable
    Object create(boolean map) {
        Supplier<Object> maker = map ? maps : collections;
        return maker == null ? null : maker.get();
    }

    /**
     * The same for a command, whose hashed collection must have the order in which the live game went through it. A real
     * hash table is never used, even where it would give that order. Files of versions 1 and 2 spell linked ones the same
     * way, and their games may add to them.
     */
    @Nullable
    Object createInCommand(boolean map) {
        if (this != HASH) {
            return create(map);
        }
        return map ? new KeptOrder.HashedMap<>() : new KeptOrder.HashedSet<>();
    }

    private static Collection<?> keysOf(Object value) {
        return value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
    }

    static boolean isHeap(Object value) {
        return value instanceof PriorityQueue || value instanceof PriorityBlockingQueue;
    }

    /** Null unless it sorts. */
    static @Nullable Comparator<?> orderOf(Object value) {
        Comparator<?> order;
        if (value instanceof SortedMap<?, ?> map) {
            order = map.comparator();
        } else if (value instanceof SortedSet<?> set) {
            order = set.comparator();
        } else if (value instanceof PriorityQueue<?> queue) {
            order = queue.comparator();
        } else if (value instanceof PriorityBlockingQueue<?> queue) {
            order = queue.comparator();
        } else {
            Spliterator<?> walk = keysOf(value).spliterator();
            if (!walk.hasCharacteristics(Spliterator.SORTED)) {
                return null;
            }
            order = walk.getComparator();
        }
        return order == null ? Comparator.naturalOrder() : order;
    }

    static boolean isCustom(@Nullable Comparator<?> order) {
        return order != null && !order.equals(Comparator.naturalOrder()) && !order.equals(Collections.reverseOrder());
    }
}
