package io.github.retick.sim.internal;

import io.github.retick.sim.Simulation;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.words.ObjectTable;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The right to move one world. Nothing says when a game has finished with a recorder, a replay or a match, so a newcomer
 * is never kept out. It takes the lease, and the former holder keeps what it needs in order to take it back.
 *
 * <p>Two leases are for the same world if they have a simulation, a state, the target of {@code Simulation.of} or the root of
 * a capture in common. They also exclude each other if both capture static fields of one class.
 */
public final class WorldLease {
    /** What moves a world. Its methods are called by the newcomer. */
    public interface Holder {
        /** Whether the game's code is running for it. */
        default boolean isMidTick() {
            return false;
        }

        /**
         * Hears that another is about to move the world. It must not throw.
         *
         * @param intact false if the newcomer's world has just been built, which may have changed static fields
         */
        void onDisplaced(boolean intact);

        /** Hears that another has run ticks in the world, and has put it back. */
        default void onDetour() {}

        /** Whether it plays a game, and not a recording of one. */
        default boolean isLive() {
            return false;
        }
    }

    /** An object that is part of a world, or a class whose static fields are. It is compared by identity. */
    private static final class Part {
        final Object object;

        Part(Object object) {
            this.object = object;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Part part && object == part.object;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(object);
        }
    }

    /** The last lease on each part. Only that lease refers to the key, so the entry goes with its holder. */
    private static final Map<Part, WeakReference<WorldLease>> LAST = new WeakHashMap<>();

    private final Holder holder;
    private final List<Part> parts = new ArrayList<>();
    private boolean held;

    /** Whether, since it was last held, another has had its very objects, and not only static fields. */
    private boolean objectsMoved;

    /** Makes a lease that is not held until it is {@linkplain #open opened}. */
    public WorldLease(Simulation<?> simulation, @Nullable Restorable state, Holder holder) {
        this.holder = holder;
        parts.add(new Part(simulation instanceof ObjectWorld ? simulation.target(0) : simulation));
        if (state != null) {
            parts.add(new Part(state));
        }
    }

    /**
     * Takes the world for the first time, before anything is loaded into it.
     *
     * @param saved the objects of a save of it, which tell of its captures
     * @throws IllegalStateException if another is in the middle of a tick there
     */
    public void open(ObjectTable saved) {
        saved.forEachOwner(owner -> parts.add(new Part(owner)));
        take(true);
    }

    /** Takes the world back, as it has been left. It throws as {@link #open} does. */
    public void take() {
        take(false);
    }

    public boolean isHeld() {
        return held;
    }

    /** Whether its very objects, and not only static fields, have been another's since it was last held. */
    public boolean haveObjectsMoved() {
        return objectsMoved;
    }

    /**
     * Those that hold a part of the world in its place.
     *
     * @throws IllegalStateException if one is in the middle of a tick
     */
    public List<Holder> others() {
        List<Holder> holders = new ArrayList<>();
        rivals().forEach(rival -> holders.add(rival.holder));
        return holders;
    }

    private void take(boolean opening) {
        for (WorldLease rival : rivals()) {
            rival.held = false;
            rival.holder.onDisplaced(!opening || !rival.shares(this, true));
        }
        held = true;
        objectsMoved = false;
        WeakReference<WorldLease> self = new WeakReference<>(this);
        synchronized (LAST) {
            for (Part part : parts) {
                // A put alone would keep the former lease's key.
                WorldLease former = resolve(LAST.remove(part));
                if (former != null && !equals(former) && !(part.object instanceof Class)) {
                    former.objectsMoved = true;
                }
                LAST.put(part, self);
            }
        }
    }

    private List<WorldLease> rivals() {
        List<WorldLease> rivals = new ArrayList<>();
        synchronized (LAST) {
            for (Part part : parts) {
                WorldLease last = resolve(LAST.get(part));
                if (last != null && last.held && !equals(last) && !rivals.contains(last)) {
                    rivals.add(last);
                }
            }
        }
        for (WorldLease rival : rivals) {
            if (rival.holder.isMidTick()) {
                throw new IllegalStateException("a command or a step of another recorder, replay or match is running in"
                        + (shares(rival, false) ? " this world" : " a world that captures the same static fields")
                        + ". Make this call between ticks.");
            }
        }
        return rivals;
    }

    /** Whether the two have static fields in common, or else an object. */
    private boolean shares(WorldLease other, boolean statics) {
        for (Part part : parts) {
            if (part.object instanceof Class == statics && other.parts.contains(part)) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable WorldLease resolve(@Nullable WeakReference<WorldLease> reference) {
        return reference == null ? null : reference.get();
    }
}
