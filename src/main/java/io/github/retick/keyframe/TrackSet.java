package io.github.retick.keyframe;

import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A whole race: every entity of a range of ticks by its id, with when each existed, and named events such as sounds.
 *
 * <pre>{@code
 * TrackSet race = history.tracks(from, to, car -> "car " + car.number);
 * for (String id : race.ids()) {
 *     if (race.sample(id, tick, pose)) draw(id, pose);
 * }
 * }</pre>
 *
 * <p>Immutable, and may be shared by any threads.
 */
public final class TrackSet {
    private final KeyframeLayout layout;
    private final long start;
    private final long end;
    private final Map<String, List<Life>> lives;
    private final List<String> ids;
    private final List<Event> events;
    private final Map<String, String> metadata;

    private TrackSet(
            KeyframeLayout layout,
            long start,
            long end,
            Map<String, List<Life>> lives,
            List<Event> events,
            Map<String, String> metadata) {
        this.layout = layout;
        this.start = start;
        this.end = end;
        this.lives = lives;
        this.events = events;
        this.metadata = metadata;
        ids = Collections.unmodifiableList(new ArrayList<>(lives.keySet()));
    }

    /**
     * Starts an empty set, of the ticks from one to another, both included.
     *
     * @throws IllegalArgumentException unless they are in that order, from 0 to 2<sup>53</sup>
     */
    public static Builder builder(KeyframeLayout layout, long startTick, long endTick) {
        Checks.nextTick(startTick, -1);
        Checks.nextTick(endTick, -1);
        if (startTick > endTick) {
            throw new IllegalArgumentException("a set cannot run from tick " + startTick + " back to " + endTick);
        }
        return new Builder(Objects.requireNonNull(layout, "layout"), startTick, endTick);
    }

    /** Returns what the values of a pose are. */
    public KeyframeLayout layout() {
        return layout;
    }

    /** Returns the first tick. */
    public long startTick() {
        return start;
    }

    /** Returns the last tick. */
    public long endTick() {
        return end;
    }

    /** Returns the ids, sorted. The list cannot be changed. */
    public List<String> ids() {
        return ids;
    }

    /** Returns when an id existed and how it moved, in order; nothing for an unknown one. The list cannot be changed. */
    public List<Life> lives(String id) {
        return lives.getOrDefault(Objects.requireNonNull(id, "id"), Collections.emptyList());
    }

    /**
     * Writes an entity's pose at any tick, clamped to the set.
     *
     * @return false, with {@code out} untouched, if no entity of that id existed then
     * @throws IllegalArgumentException if the tick is not finite, or {@code out} is not of the layout's width
     */
    public boolean sample(String id, double tick, float[] out) {
        Checks.time(tick, "tick");
        Checks.width(layout, out, "out");
        double clamped = Math.max((double) start, Math.min((double) end, tick));
        List<Life> own = lives(id);
        int begun = countUpTo(own, Life::fromTick, clamped);
        boolean exists = begun > 0 && (long) clamped < own.get(begun - 1).untilTick;
        if (exists) {
            own.get(begun - 1).track.sample(clamped, out);
        }
        return exists;
    }

    /** Returns all events, in order. The list cannot be changed. */
    public List<Event> events() {
        return events;
    }

    /**
     * Returns the events after one time, up to and with another. A viewer passes the tick of its last frame and that of this
     * one, and so hears each once; going backwards, it hears none.
     *
     * <p>A viewer that starts at {@link #startTick} asks from one tick before it. The events of an entity that was
     * left out stay, with no id.
     *
     * @throws IllegalArgumentException if a tick is not finite
     */
    public List<Event> events(double afterTick, double upToTick) {
        Checks.time(afterTick, "afterTick");
        Checks.time(upToTick, "upToTick");
        int from = countUpTo(events, Event::tick, afterTick);
        return events.subList(from, Math.max(from, countUpTo(events, Event::tick, upToTick)));
    }

    /** Returns a set in which each track is {@linkplain Track#compress compressed}. */
    public TrackSet compress(Map<String, ? extends Number> tolerances) {
        Tolerances checked = new Tolerances(layout, tolerances);
        Map<String, List<Life>> smaller = new LinkedHashMap<>();
        lives.forEach((id, own) -> {
            List<Life> compressed = new ArrayList<>(own);
            compressed.replaceAll(life -> new Life(life.track.compress(checked), life.fromTick, life.untilTick));
            smaller.put(id, Collections.unmodifiableList(compressed));
        });
        return new TrackSet(layout, start, end, smaller, events, metadata);
    }

    /** Returns the game's notes, in order of name. */
    public Map<String, String> metadata() {
        return metadata;
    }

    /** Returns a set with this note added or replaced. */
    public TrackSet withMetadata(String name, String value) {
        return withMetadata(Collections.singletonMap(name, value));
    }

    /** Returns a set with these notes added or replaced. */
    public TrackSet withMetadata(Map<String, String> entries) {
        return new TrackSet(layout, start, end, lives, events, Track.merged(metadata, entries));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TrackSet set
                && layout.equals(set.layout)
                && start == set.start
                && end == set.end
                && lives.equals(set.lives)
                && events.equals(set.events)
                && metadata.equals(set.metadata);
    }

    @Override
    public int hashCode() {
        return Objects.hash(layout, start, end, ids, events, metadata);
    }

    @Override
    public String toString() {
        return "TrackSet of " + ids.size() + " ids and " + events.size() + " events, ticks " + start + " to " + end
                + ", " + layout;
    }

    private static <V> int countUpTo(List<V> sorted, ToLongFunction<V> tickOf, double tick) {
        int low = 0;
        for (int high = sorted.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if ((double) tickOf.applyAsLong(sorted.get(middle)) <= tick) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * A time in which an entity existed.
     *
     * @param track how it moved; its keys may reach beyond that time
     * @param fromTick the first tick of the set at which it existed
     * @param untilTick the first after that at which it did not; one after the set's end, if it stayed
     */
    public record Life(Track track, long fromTick, long untilTick) {}

    /**
     * Something that happened on a tick, such as a sound.
     *
     * @param tick when
     * @param name what the game calls it
     * @param id the entity that it belongs to, or null
     */
    public record Event(long tick, String name, @Nullable String id) {
        /** Returns one line, cut and escaped so that it is safe to log. */
        @Override
        public String toString() {
            return Text.quote(name) + (id == null ? "" : " of " + Text.quote(id)) + " at tick " + tick;
        }
    }

    /** Collects lives and events, in any order. A bad argument throws {@link IllegalArgumentException}, and changes nothing. For one thread. */
    public static final class Builder {
        private final KeyframeLayout layout;
        private final long start;
        private final long end;
        private final Map<String, NavigableMap<Long, Life>> lives = new TreeMap<>();
        private final List<Event> events = new ArrayList<>();

        private Builder(KeyframeLayout layout, long start, long end) {
            this.layout = layout;
            this.start = start;
            this.end = end;
        }

        /** Adds a {@link Life}, which lies within the set, and overlaps no other of that id. The track's metadata is left out. */
        public Builder add(String id, Track track, long fromTick, long untilTick) {
            Checks.name(id, "an id");
            if (!track.layout().equals(layout)) {
                throw new IllegalArgumentException(
                        "the layout of " + Text.quote(id) + " is " + track.layout() + ", but the set's is " + layout);
            }
            if (fromTick < start || untilTick <= fromTick || untilTick > end + 1) {
                throw new IllegalArgumentException(Text.quote(id) + " cannot exist from tick " + fromTick + " until "
                        + untilTick + " in a set of the ticks " + start + " to " + end);
            }
            NavigableMap<Long, Life> own = lives.computeIfAbsent(id, key -> new TreeMap<>());
            Map.Entry<Long, Life> before = own.lowerEntry(untilTick);
            if (before != null && before.getValue().untilTick > fromTick) {
                throw new IllegalArgumentException("two entities have the id " + Text.quote(id) + " at tick "
                        + Math.max(fromTick, before.getKey()));
            }
            own.put(fromTick, new Life(track.withoutMetadata(), fromTick, untilTick));
            return this;
        }

        /** Adds an event within the set. Those of one tick keep their order. The id need have no track. */
        public Builder addEvent(long tick, String name, @Nullable String id) {
            if (tick < start || tick > end) {
                throw new IllegalArgumentException(
                        "an event at tick " + tick + " lies outside the set, which runs from " + start + " to " + end);
            }
            events.add(new Event(
                    tick, Checks.name(name, "an event's name"), id == null ? null : Checks.name(id, "an id")));
            return this;
        }

        /** Makes a set of what has been added so far. */
        public TrackSet build() {
            Map<String, List<Life>> copy = new LinkedHashMap<>();
            lives.forEach((id, own) -> copy.put(id, Collections.unmodifiableList(new ArrayList<>(own.values()))));
            List<Event> sorted = new ArrayList<>(events);
            sorted.sort((one, other) -> Long.compare(one.tick, other.tick));
            return new TrackSet(layout, start, end, copy, Collections.unmodifiableList(sorted), Collections.emptyMap());
        }
    }
}
