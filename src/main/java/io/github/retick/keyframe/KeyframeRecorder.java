package io.github.retick.keyframe;

import io.github.retick.internal.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the recent past of many entities, and writes it back into them. On each tick:
 *
 * <pre>{@code
 * if (!(rewindHeld && history.rewind().back(1))) {
 *     history.rewind().commit();
 *     world.step();
 *     history.record(history.tick() + 1);
 * }
 * }</pre>
 *
 * <p>{@link #add}, {@link #remove}, {@link #teleport} and {@link #forceKey} take effect at the next {@link #record}.
 * Entities are told apart by identity, except that numbers, characters and strings are
 * ids, and are told apart by value.
 *
 * <p>A call that throws {@link IllegalArgumentException} has changed nothing. Changing the recorder from its accessor,
 * or while the world rewinds, throws {@link IllegalStateException}. Once the window is full, recording and rewinding
 * the same moving entities allocate nothing.
 *
 * <p>For one thread at a time.
 *
 * @param <E> the game's entity, or its id
 */
public final class KeyframeRecorder<E> {
    private final KeyframeStore<E> history;
    private final Rewind rewind;

    private KeyframeRecorder(Builder<E> builder) {
        LiveEntities<E> live =
                new LiveEntities<>(builder.accessor, new ArrayList<>(builder.references), builder.layout.width());
        history = new KeyframeStore<>(builder.layout, live, builder.interval, builder.window, builder.budget);
        rewind = new Rewind(new WorldRewindable(history), live);
    }

    /** Starts a recorder that makes a key on every tick, and has no window. */
    public static <E> Builder<E> builder(KeyframeLayout layout, KeyframeAccessor<E> accessor) {
        return new Builder<>(Objects.requireNonNull(layout, "layout"), Objects.requireNonNull(accessor, "accessor"));
    }

    /**
     * Notes that an entity has come into the game. One that was removed may be added again, as from a pool.
     *
     * @throws IllegalArgumentException if it is in the game already
     */
    public void add(E entity) {
        checkPlaying("add");
        Member member = history.stays.find(entity);
        if (member != null && member.present) {
            throw new IllegalArgumentException("entity " + Text.show(entity) + " has been added already");
        }
        Stay stay = member == null ? null : member.last;
        if (stay != null && stay.end == Stay.OPEN) {
            // No tick has been recorded without it.
            history.writer.leaving.clear(stay.slot);
            history.writer.teleported.set(stay.slot);
        } else {
            stay = history.stays.begin(entity);
            history.writer.arriving.set(stay.slot);
        }
        history.live.enter(stay);
    }

    /**
     * Notes that an entity has left the game. A rewind can bring it back, so the game hides it, and keeps it until the
     * accessor is told to {@link KeyframeAccessor#release release} it.
     *
     * <p>One that is added and then removed within a tick is released at once. One that is removed and then added
     * within a tick has teleported. With no window and no budget, none is released after that, as a rewind can always
     * reach it.
     *
     * @throws IllegalArgumentException if it is not in the game
     */
    public void remove(E entity) {
        checkPlaying("remove");
        Stay stay = presentStay(entity);
        history.live.leave(stay);
        history.writer.leaving.set(stay.slot);
        if (stay.member.recall != null) {
            stay.member.recall.commit();
        }
    }

    /** Returns whether an entity is in the game: it was added, and neither removed nor rewound to before then. */
    public boolean contains(E entity) {
        Member member = history.stays.find(entity);
        return member != null && member.present;
    }

    /**
     * Notes that an entity has jumped since the last recorded tick, so that no blend shows it on the way.
     *
     * @throws IllegalArgumentException if it is not in the game
     */
    public void teleport(E entity) {
        checkPlaying("teleport");
        history.writer.teleported.set(presentStay(entity).slot);
    }

    /**
     * Makes the next recorded tick a key of all who move, as for a bounce. It may be called at any time.
     */
    public void forceKey() {
        history.writer.frameWanted |= !history.rewinding;
    }

    /** Notes an event of the next recorded tick, such as a sound, for {@link #tracks}. A commit forgets the later ones. */
    public void addEvent(String name) {
        checkPlaying("addEvent");
        history.events.add(Checks.name(name, "an event's name"), null);
    }

    /**
     * Notes an event that belongs to an entity.
     *
     * @throws IllegalArgumentException if the entity is neither in the game nor in the history
     */
    public void addEvent(String name, E entity) {
        checkPlaying("addEvent");
        history.events.add(Checks.name(name, "an event's name"), known(entity));
    }

    /**
     * Reads every entity in the game, as it is at {@code tick}. Call it on every tick: poses between keys are kept only
     * until the next, but they are where a rewind starts, and where an entity stands before it jumps or leaves.
     *
     * <p>If the physics blows up and this throws, the game can still rewind to before that, and commit.
     *
     * @throws IllegalArgumentException if the tick is negative or not after {@link #tick()}, a value is unset or not finite, or
     *     a quaternion is zero
     */
    public void record(long tick) {
        checkPlaying("record");
        if (tick >= 0 && tick <= tick()) {
            throw new IllegalArgumentException("tick " + tick + " is not after the last one, " + tick()
                    + "; the next is " + (tick() + 1) + " or later. If the game has gone back, take this history"
                    + " back too, with rewind().seek(tick) and commit(), or clear() it");
        }
        Checks.nextTick(tick, tick());
        history.record(tick);
        history.releaseUnseen();
    }

    /** Returns the last recorded tick, or the one that a rewind was since committed at; -1 if there is none. */
    public long tick() {
        return history.frames.newest();
    }

    /** Returns the first tick that can be sampled or rewound to; -1 if there is none. */
    public long startTick() {
        return history.frames.oldest();
    }

    /**
     * Returns an estimate of the memory of the history. The game's own entities and a rewind's working space are not counted.
     *
     * <p>For each entity that moves, a key costs 4 bytes a value. One that is absent or rests costs nothing as time
     * passes; it rests once its values are exactly the same in three keys in a row. A spawn, a removal, a teleport or
     * a stepped change makes a key for that entity alone.
     */
    public long bytes() {
        return history.bytes();
    }

    /**
     * Writes an entity's pose at any tick, clamped to the history. Neither the history nor the game changes.
     *
     * @return false, with {@code out} untouched, if the entity was not in the game then
     * @throws IllegalArgumentException if the tick is not finite, or {@code out} is not of the layout's width
     */
    public boolean sample(E entity, double tick, float[] out) {
        Checks.time(tick, "tick");
        Checks.width(history.layout, out, "out");
        Member member = history.stays.find(entity);
        double clamped = Math.max((double) startTick(), Math.min((double) tick(), tick));
        Stay stay = member == null ? null : member.stayAt((long) clamped);
        if (stay != null) {
            history.sampler.sample(stay, clamped, out);
        }
        return stay != null;
    }

    /**
     * Copies an entity's keys, and its last recorded pose, with their ticks. The first may be from just before the
     * window. Where the entity left and came back, the track holds still and then teleports.
     *
     * @throws IllegalArgumentException if the history does not hold the entity
     */
    public Track track(E entity) {
        Member member = history.stays.find(entity);
        Stay stay = member == null ? null : member.last;
        while (stay != null && stay.earlier != null) {
            stay = stay.earlier;
        }
        if (stay == null || stay.start == Stay.OPEN) {
            throw new IllegalArgumentException(
                    "entity " + Text.show(entity) + " is in no key; add it, and then record a tick");
        }
        Track.Builder track = Track.builder(history.layout);
        for (; stay != null && stay.start != Stay.OPEN; stay = stay.later) {
            history.sampler.copyAll(stay, startTick(), track);
        }
        return track.build();
    }

    /**
     * Copies every entity and event from one tick to another, both included and clamped to the history. References are left out.
     * A range that lies wholly outside the history gives an empty set.
     *
     * @param ids names an entity, or gives null to leave it out. Entities that never exist at the same time may share a name
     * @throws IllegalArgumentException if {@code fromTick} is after {@code toTick}, or two entities have one name at once
     * @throws IllegalStateException if nothing has been recorded
     */
    public TrackSet tracks(long fromTick, long toTick, Function<? super E, @Nullable String> ids) {
        Objects.requireNonNull(ids, "ids");
        if (fromTick > toTick) {
            throw new IllegalArgumentException("a range cannot run from tick " + fromTick + " back to " + toTick);
        }
        if (tick() < 0) {
            throw new IllegalStateException("nothing has been recorded");
        }
        if (fromTick > tick() || toTick < startTick()) {
            return TrackSet.builder(history.layout, clamp(fromTick), clamp(toTick))
                    .build();
        }
        return Excerpts.cut(history, clamp(fromTick), clamp(toTick), ids);
    }

    /** Returns the control that rewinds the whole world. It is always the same object. */
    public Rewind rewind() {
        return rewind;
    }

    /**
     * Returns the control that rewinds one entity, as far as when it was last added, while the others go on. It is the
     * same object until the entity is released.
     *
     * <p>The game keeps recording, so the entity's way back becomes history like any other motion. Such a rewind is
     * committed when the entity is removed, on {@link #clear}, and when the world starts to rewind. Starting it copies the entity's keys.
     *
     * @throws IllegalArgumentException if the entity is neither in the game nor in the history
     */
    public Rewind rewind(E entity) {
        Member member = known(entity);
        if (member.recall == null) {
            member.recall = new Rewind(new EntityRewindable(history, member), history.live);
        }
        return member.recall;
    }

    /**
     * Forgets the past, as for a new lap; any tick may come next. Those in the game stay, and the rest are released.
     */
    public void clear() {
        checkPlaying("clear");
        history.endRecalls();
        history.writer.clear();
        history.events.dropBefore(Stay.OPEN);
        history.releaseUnseen();
    }

    private void checkPlaying(String method) {
        history.live.checkIdle();
        if (history.rewinding) {
            throw new IllegalStateException(method
                    + " was called in the middle of a rewind; call rewind().commit() or rewind().cancel() first");
        }
    }

    private long clamp(long tick) {
        return Math.max(startTick(), Math.min(tick(), tick));
    }

    private Member known(E entity) {
        Member member = history.stays.find(entity);
        if (member == null) {
            throw absent(entity);
        }
        return member;
    }

    private Stay presentStay(E entity) {
        Member member = known(entity);
        if (!member.present) {
            throw absent(entity);
        }
        return Objects.requireNonNull(member.last);
    }

    private static IllegalArgumentException absent(Object entity) {
        return new IllegalArgumentException("entity " + Text.show(entity)
                + " is not in the game: it was never added, or was removed or rewound away");
    }

    /**
     * Collects options, in any order. For one thread.
     *
     * @param <E> the game's entity, or its id
     */
    public static final class Builder<E> {
        private final KeyframeLayout layout;
        private final KeyframeAccessor<E> accessor;
        private final List<LiveEntities.Reference<E>> references = new ArrayList<>();
        private int interval = 1;
        private long budget = Long.MAX_VALUE;
        private long window = Long.MAX_VALUE;

        private Builder(KeyframeLayout layout, KeyframeAccessor<E> accessor) {
            this.layout = layout;
            this.accessor = accessor;
        }

        /**
         * Makes a key at the first recorded tick, and at each multiple of this many ticks or the next recorded after.
         *
         * @throws IllegalArgumentException if it is under 1
         */
        public Builder<E> interval(int ticks) {
            checkPositive(ticks, "interval");
            interval = ticks;
            return this;
        }

        /**
         * Keeps only this many ticks of the past. Without a window, everything is kept.
         *
         * @throws IllegalArgumentException if it is under 1
         */
        public Builder<E> window(long ticks) {
            checkPositive(ticks, "window");
            window = ticks;
            return this;
        }

        /**
         * Drops the oldest history whenever {@link KeyframeRecorder#bytes} is above this many, but never the last key.
         *
         * @throws IllegalArgumentException if it is negative
         */
        public Builder<E> memoryBudget(long bytes) {
            if (bytes < 0) {
                throw new IllegalArgumentException("the budget must not be negative, but is " + bytes);
            }
            budget = bytes;
            return this;
        }

        /**
         * Also records a reference, such as a sprite or a target. It is keyed on the tick that it becomes another object, and a
         * rewind sets it after the accessor's {@code write}. Tracks and files do not hold it.
         */
        @SuppressWarnings("unchecked") // The setter gets only what the getter gave.
        public <V extends @Nullable Object> Builder<E> reference(
                Function<? super E, ? extends V> getter, BiConsumer<? super E, ? super V> setter) {
            references.add(new LiveEntities.Reference<>(
                    Objects.requireNonNull(getter, "getter"),
                    (BiConsumer<? super E, @Nullable Object>) Objects.requireNonNull(setter, "setter")));
            return this;
        }

        /** Makes a recorder, with no entities. */
        public KeyframeRecorder<E> build() {
            return new KeyframeRecorder<>(this);
        }

        private static void checkPositive(long ticks, String name) {
            if (ticks < 1) {
                throw new IllegalArgumentException("the " + name + " must be at least 1 tick, but is " + ticks);
            }
        }
    }
}
