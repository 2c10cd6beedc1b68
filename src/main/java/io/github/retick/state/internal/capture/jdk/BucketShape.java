package io.github.retick.state.internal.capture.jdk;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Entries;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.Spliterator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code HashMap} or a {@code HashSet}. Its order follows from the number of its buckets, and within a bucket from
 * the order of insertion, so a load brings back both. They are no content, though: a checksum sees only the entries.
 */
public final class BucketShape extends ContainerShape {
    /** The buckets of a map that has never held anything, which {@code putAll} can make fewer than the default. */
    private static final int UNUSED = 0;

    private static final int DEFAULT_BUCKETS = 16;
    /** A bucket of so many keys may be a tree, whose order depends on its history and on identity hashes. */
    private static final int CROWDED = 8;

    private static final int LEAST_WITH_TREES = 64;

    /** Null where the platform has none. A table can then only grow. */
    private final @Nullable SerialHooks hooks;

    BucketShape(ClassLayout subject) {
        super(
                subject,
                Placing.IN_BUCKETS,
                null,
                Slot.of(".buckets", int.class, false).accidental(),
                Slot.of(".loadFactor", float.class, true).accidental());
        hooks = SerialHooks.of(subject.base);
    }

    /** A new table has its size from the start, so that filling it needs no hooks. */
    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        if (!isReplaceable()) {
            return super.make(in, present);
        }
        int buckets = in.getAsInt();
        float loadFactor = Float.intBitsToFloat(in.getAsInt());
        requireValid(buckets, loadFactor);
        int capacity = buckets == UNUSED ? DEFAULT_BUCKETS : buckets;
        Object table =
                type == HashMap.class ? new HashMap<>(capacity, loadFactor) : new HashSet<>(capacity, loadFactor);
        if (buckets != UNUSED) {
            grow(table, 1);
        }
        return table;
    }

    /** Whether some bucket holds so many keys that it may be a tree. */
    public boolean isCrowded(Object container) {
        return hasBucketOf(CROWDED, container);
    }

    /** Whether a bucket may be a tree, or have been one. A tree stays one until it is down to three keys. */
    public boolean mayHaveTrees(Object container) {
        return buckets(container) >= LEAST_WITH_TREES && hasBucketOf(3, container);
    }

    private boolean hasBucketOf(int count, Object container) {
        Collection<?> keys = Entries.keys(container);
        if (keys.size() < count) {
            return false;
        }
        int buckets = buckets(container);
        int previous = -1;
        int run = 0;
        for (Object key : keys) {
            int bucket = bucket(key, buckets);
            run = bucket == previous ? run + 1 : 1;
            previous = bucket;
            if (run >= count) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void writeContents(Object container, BodyWriter out) {
        float loadFactor = (Float) out.context.remember(container, this::loadFactor);
        int buckets = buckets(container);
        // No smaller table can be asked for again.
        int least = loadFactor > 0.5f ? 2 : loadFactor > 0.25f ? 4 : 8;
        out.accept(buckets == UNUSED ? UNUSED : Math.max(buckets, least));
        out.accept(Float.floatToIntBits(loadFactor));
        int countAt = out.count;
        super.writeContents(container, out);
        for (int left = padding(out.words, countAt); left > 0; left--) {
            out.accept(0);
        }
    }

    @Override
    public void fill(Object container, BodyReader in) {
        int buckets = in.getAsInt();
        float loadFactor = Float.intBitsToFloat(in.getAsInt());
        int padding = padding(in.words(), in.position());
        Object[] entries = entries(in);
        in.take(padding);
        // An empty one may be new, with the default load factor.
        boolean sameBuckets = buckets(container) == buckets
                && (loadFactor == 0.75f || !Entries.keys(container).isEmpty());
        if (sameBuckets && isAsSaved(container, entries)) {
            return;
        }
        requireValid(buckets, loadFactor);
        if (sameBuckets) {
            Entries.keys(container).clear();
        } else {
            reset(container, buckets, loadFactor);
        }
        refill(container, entries, buckets * loadFactor);
        // A small table doubles whenever a key joins a crowded bucket. So it must have started smaller.
        for (int start = buckets / 2;
                start >= 2 && buckets < LEAST_WITH_TREES && buckets(container) != buckets;
                start /= 2) {
            reset(container, start, loadFactor);
            adder.add(container, crowdedFirst(entries, container instanceof Map ? 2 : 1, buckets), 0);
        }
        if (!sameBuckets && isReplaceable() && buckets(container) != buckets) {
            in.discard(container);
        }
    }

    private boolean isReplaceable() {
        return type == HashMap.class || type == HashSet.class;
    }

    private static void requireValid(int buckets, float loadFactor) {
        if (buckets < 0
                || buckets == 1
                || (buckets & (buckets - 1)) != 0
                || !(loadFactor >= 0.25f && loadFactor <= 4)) {
            throw new Refusal("no hash table has " + buckets + " buckets and a load factor of " + loadFactor);
        }
    }

    /** After {@code merge} and its like, a map may hold one entry more than {@code put} would let it, at a bucket's head. */
    @SuppressWarnings("unchecked") // It gets back what it held.
    private void refill(Object container, @Nullable Object[] entries, float threshold) {
        if (container instanceof Map<?, ?> map && entries.length > 0 && entries.length > 2 * (int) threshold) {
            adder.add(map, entries, 2);
            ((Map<Object, Object>) map).computeIfAbsent(entries[0], key -> entries[1] == null ? map : entries[1]);
            ((Map<Object, Object>) map).replace(entries[0], entries[1]);
        } else {
            adder.add(container, entries, 0);
        }
    }

    private static int bucket(@Nullable Object key, int buckets) {
        int hash = Objects.hashCode(key);
        return (hash ^ hash >>> 16) & (buckets - 1);
    }

    private static @Nullable Object[] crowdedFirst(@Nullable Object[] entries, int stride, int buckets) {
        int[] keysIn = new int[buckets];
        for (int i = 0; i < entries.length; i += stride) {
            keysIn[bucket(entries[i], buckets)]++;
        }
        return IntStream.range(0, entries.length)
                .boxed()
                .sorted(Comparator.comparing(i -> keysIn[bucket(entries[i - i % stride], buckets)] <= CROWDED))
                .map(i -> entries[i])
                .toArray();
    }

    private int buckets(Object container) {
        int buckets = 1;
        for (Spliterator<?> keys = Entries.keys(container).spliterator(); keys.trySplit() != null; ) {
            buckets *= 2;
        }
        if (buckets > 1) {
            return buckets;
        }
        int planned = Math.max(
                2,
                hooks != null
                        ? hooks.read(container).numbers().get(0).intValue()
                        : new SerialForm(container).numbers().getInt());
        return planned == DEFAULT_BUCKETS && container instanceof Map ? UNUSED : planned;
    }

    private Object loadFactor(Object container) {
        float factor;
        if (container instanceof Map) {
            factor = new SerialForm(container).field("loadFactor") instanceof Float given ? given : 0.75f;
        } else {
            factor = hooks != null
                    ? hooks.read(container).numbers().get(1).floatValue()
                    : new SerialForm(container).numbers().getFloat(4);
        }
        return Math.max(0.25f, Math.min(factor, 4));
    }

    /** Empties the table, and gives it that many buckets. Without hooks, it keeps any that it has beyond those. */
    private void reset(Object container, int buckets, float loadFactor) {
        Entries.keys(container).clear();
        Map<String, Object> named = Collections.singletonMap("loadFactor", loadFactor);
        if (container instanceof Map<?, ?> map) {
            if (hooks != null) {
                hooks.write(map, new SerialHooks.State(named, Arrays.asList(0, 0)));
            }
            // It is told to expect as many entries as need that many buckets, on any JDK.
            for (int size = 1; buckets != UNUSED && (size == 1 || buckets(map) < buckets); ) {
                adder.putAll(map, new Announcement(size));
                size = Math.max(size + 1, (int) (buckets(map) * loadFactor) + 1);
            }
        } else {
            int size = (int) Math.ceil(0.75 * buckets * loadFactor);
            if (hooks == null
                    || !hooks.write(container, new SerialHooks.State(named, Arrays.asList(0, loadFactor, size)))) {
                grow(container, buckets(container) < buckets ? size : 0);
            }
        }
        Entries.keys(container).clear();
    }

    /** Makes an empty table hold that many keys for a moment. */
    private void grow(Object container, int keys) {
        int stride = container instanceof Map ? 2 : 1;
        adder.add(
                container,
                IntStream.range(0, keys * stride).mapToObj(i -> i / stride).toArray(),
                0);
        Entries.keys(container).clear();
    }

    /** Claims a size, and holds one entry, which makes a map allocate its table. */
    private static final class Announcement extends AbstractMap<@Nullable Object, @Nullable Object> {
        private final int size;

        Announcement(int size) {
            this.size = size;
        }

        @Override
        public int size() {
            return size;
        }

        @Override
        public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
            return Collections.singleton(new SimpleEntry<>(null, null));
        }
    }
}
