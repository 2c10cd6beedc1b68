package io.github.retick.keyframe;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One entity's motion, such as a ghost's lap: at least one key, in order of tick.
 *
 * <p>Immutable. Sampling keeps no position, so any number of ghosts and threads may share a track.
 */
public final class Track {
    private final Keys keys;
    private final BitSet teleports;
    private final Map<String, String> metadata;

    private Track(Keys keys, BitSet teleports, Map<String, String> metadata) {
        this.keys = keys;
        this.teleports = teleports;
        this.metadata = metadata;
    }

    /** Starts a track with no keys. */
    public static Builder builder(KeyframeLayout layout) {
        return new Builder(Objects.requireNonNull(layout, "layout"));
    }

    /** Returns what the values of a key are. */
    public KeyframeLayout layout() {
        return keys.layout;
    }

    /** Returns the number of keys, which is at least 1. */
    public int keyCount() {
        return keys.ticks.length;
    }

    /** Returns the tick of the first key. */
    public long startTick() {
        return keys.ticks[0];
    }

    /** Returns the tick of the last key. */
    public long endTick() {
        return keys.ticks[keyCount() - 1];
    }

    /** Returns the tick of a key; 0 is the first. */
    public long tickAt(int key) {
        return keys.ticks[checked(key)];
    }

    /** Returns whether a key is jumped to, and not blended to. The first never is. */
    public boolean isTeleport(int key) {
        return teleports.get(checked(key));
    }

    /** Writes a key's values, exactly as stored, to an array of the layout's width. */
    public void valuesAt(int key, float[] out) {
        Checks.width(layout(), out, "out");
        keys.copy(checked(key), out);
    }

    /**
     * Writes the pose at any tick, clamped to the track. It takes O(log n), and allocates only for a custom channel.
     *
     * @throws IllegalArgumentException if the tick is not finite, or {@code out} is not of the layout's width
     */
    public void sample(double tick, float[] out) {
        Checks.time(tick, "tick");
        Checks.width(layout(), out, "out");
        int from = keyAt(tick);
        int to = from + 1;
        if (tick <= (double) keys.ticks[from] || !joins(to)) {
            keys.copy(from, out);
        } else {
            keys.blend(joins(from) ? from - 1 : from, from, to, joins(to + 1) ? to + 1 : to, tick, out, null);
        }
    }

    /**
     * Returns a track with fewer keys which, sampled at the tick of each of these keys, is within a tolerance of it.
     * The ends, the teleports and the metadata are kept. It takes O(n log n).
     *
     * <p>A channel that is kept exact is so at the original keys. Between them, a smooth curve may change.
     *
     * @param tolerances by channel name: a distance between values, an angle in the channel's own unit, or radians for
     *     a quaternion. A channel that is left out is kept exact.
     * @throws IllegalArgumentException if a channel is unknown, or a tolerance is negative or NaN
     */
    public Track simplify(Map<String, ? extends Number> tolerances) {
        return simplify(keys, new Tolerances(layout(), tolerances));
    }

    /**
     * Does what {@link #simplify} does, and also rounds the values, within the same tolerances, so that a binary file takes a byte
     * or so for each. Stepped channels are not rounded.
     *
     * @throws IllegalArgumentException if a channel is unknown, or a tolerance is negative or NaN
     */
    public Track compress(Map<String, ? extends Number> tolerances) {
        return compress(new Tolerances(layout(), tolerances));
    }

    /** Returns the game's notes, such as a player and a lap time, in order of name. */
    public Map<String, String> metadata() {
        return metadata;
    }

    /** Returns a track with this note added or replaced. The keys are shared, not copied. */
    public Track withMetadata(String name, String value) {
        return withMetadata(Collections.singletonMap(name, value));
    }

    /** Returns a track with these notes added or replaced. */
    public Track withMetadata(Map<String, String> entries) {
        return new Track(keys, teleports, merged(metadata, entries));
    }

    /** Tracks are equal if their layouts, their metadata and every bit of their keys are. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Track track
                && layout().equals(track.layout())
                && Arrays.equals(keys.ticks, track.keys.ticks)
                && Arrays.equals(keys.values, track.keys.values)
                && teleports.equals(track.teleports)
                && metadata.equals(track.metadata);
    }

    @Override
    public int hashCode() {
        return Objects.hash(layout(), Arrays.hashCode(keys.ticks), Arrays.hashCode(keys.values), teleports, metadata);
    }

    @Override
    public String toString() {
        return "Track of " + keyCount() + " keys, ticks " + startTick() + " to " + endTick() + ", " + layout();
    }

    static Map<String, String> merged(Map<String, String> metadata, Map<String, String> entries) {
        Map<String, String> copy = new TreeMap<>(metadata);
        entries.forEach((name, value) ->
                copy.put(Objects.requireNonNull(name, "a name"), Objects.requireNonNull(value, "a value")));
        return Collections.unmodifiableMap(copy);
    }

    Track withoutMetadata() {
        return metadata.isEmpty() ? this : new Track(keys, teleports, Collections.emptyMap());
    }

    Track compress(Tolerances tolerances) {
        return simplify(Rounding.round(keys, tolerances), tolerances);
    }

    private Track simplify(Keys source, Tolerances tolerances) {
        BitSet kept = new Simplifier(source, keys, teleports, tolerances).keysToKeep();
        Builder builder = new Builder(layout());
        float[] values = new float[layout().width()];
        for (int key = 0; key >= 0; key = kept.nextSetBit(key + 1)) {
            source.copy(key, values);
            builder.append(keys.ticks[key], values, teleports.get(key));
        }
        return builder.build().withMetadata(metadata);
    }

    boolean teleportsBetween(double one, double other) {
        int next = teleports.nextSetBit(keyAt(Math.min(one, other)) + 1);
        return next >= 0 && next <= keyAt(Math.max(one, other));
    }

    /** The last key at or before a tick, or else the first. */
    private int keyAt(double tick) {
        int found = Arrays.binarySearch(keys.ticks, (long) tick);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** Whether a key exists and is blended to from the one before. */
    private boolean joins(int key) {
        return key > 0 && key < keyCount() && !teleports.get(key);
    }

    private int checked(int key) {
        if (key < 0 || key >= keyCount()) {
            throw new IndexOutOfBoundsException("there is no key " + key + "; the keys are 0 to " + (keyCount() - 1));
        }
        return key;
    }

    /**
     * Collects keys, at ticks that rise, from 0 to 2<sup>53</sup>. A tick out of order, a wrong width, a value that is
     * not finite or a zero quaternion throws {@link IllegalArgumentException}, and changes nothing. For one thread.
     */
    public static final class Builder {
        private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

        private final KeyframeLayout layout;
        private final BitSet teleports = new BitSet();
        private long[] ticks = {};
        private float[] values = {};
        private int count;

        private Builder(KeyframeLayout layout) {
            this.layout = layout;
        }

        /** Adds a key. The values are copied, and the copy's quaternions brought to unit length. */
        public Builder add(long tick, float... values) {
            return append(tick, values, false);
        }

        /** Adds a key that is jumped to: the key before it holds until this tick. */
        public Builder teleport(long tick, float... values) {
            return append(tick, values, true);
        }

        /**
         * Makes a track of the keys so far. More may be added afterwards, for another track.
         *
         * @throws IllegalStateException if there is no key
         */
        public Track build() {
            if (count == 0) {
                throw new IllegalStateException("a track needs at least one key");
            }
            Keys keys = new Keys(layout, Arrays.copyOf(ticks, count), Arrays.copyOf(values, count * layout.width()));
            return new Track(keys, teleports.get(0, count), Collections.emptyMap());
        }

        Builder append(long tick, float[] key, boolean teleport) {
            Checks.nextTick(tick, count == 0 ? -1 : ticks[count - 1]);
            Checks.width(layout, key, "values");
            if (count == ticks.length) {
                grow();
            }
            System.arraycopy(key, 0, values, count * key.length, key.length);
            String problem = Checks.normalize(layout, values, count * key.length);
            if (problem != null) {
                throw new IllegalArgumentException("at tick " + tick + ", " + problem);
            }
            teleports.set(count, teleport && count > 0);
            ticks[count++] = tick;
            return this;
        }

        private void grow() {
            int capacity = (int) Math.min(count * 3L / 2 + 1, MAX_ARRAY / layout.width());
            if (capacity == count) {
                throw new IllegalArgumentException("a track of this layout holds at most " + count + " keys");
            }
            values = Arrays.copyOf(values, capacity * layout.width());
            ticks = Arrays.copyOf(ticks, capacity);
        }
    }
}
