package io.github.retick.keyframe;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The game as it stands: which entities are in it, and every call to its accessor. */
final class LiveEntities<E> {
    /** How to read and write one reference of an entity. */
    record Reference<E>(
            Function<? super E, ? extends @Nullable Object> getter, BiConsumer<? super E, @Nullable Object> setter) {}

    /** The slots of those who are in the game now, also in the middle of a rewind. */
    final BitSet present = new BitSet();

    private final KeyframeAccessor<E> accessor;
    private final List<Reference<E>> references;
    private final float[] values;
    private final BitSet changing = new BitSet();
    private @Nullable Stay[] shown = {};
    private @Nullable Object[] entities = {};
    private boolean busy;

    LiveEntities(KeyframeAccessor<E> accessor, List<Reference<E>> references, int width) {
        this.accessor = accessor;
        this.references = references;
        values = new float[width];
    }

    int referenceCount() {
        return references.size();
    }

    long bytes() {
        return 8L * shown.length;
    }

    void checkIdle() {
        if (busy) {
            throw new IllegalStateException("the accessor called back into its KeyframeRecorder or Rewind."
                    + " It should only read and change the entity that it is given");
        }
    }

    @SuppressWarnings("unchecked") // Only the recorder's own type is added.
    E entityOf(Member member) {
        return (E) member.entity;
    }

    @Nullable
    Stay shownAt(int slot) {
        return slot < shown.length ? shown[slot] : null;
    }

    /** Notes that an entity has come into the game. */
    void enter(Stay stay) {
        if (stay.slot >= shown.length) {
            shown = Arrays.copyOf(shown, 2 * stay.slot + 16);
            entities = Arrays.copyOf(entities, shown.length);
        }
        shown[stay.slot] = stay;
        entities[stay.slot] = stay.member.entity;
        present.set(stay.slot);
        stay.member.present = true;
    }

    /** Notes that one has left it. */
    void leave(Stay stay) {
        vacate(stay.slot);
        stay.member.present = false;
    }

    /** Reads all who are present. Their references go by slot, into {@code refs} or a longer array, which is returned. */
    @Nullable
    Object[] read(Columns into, @Nullable Object[] refs) {
        into.reserve(present.length());
        int length = present.length() * references.size();
        @Nullable Object[] room = length <= refs.length ? refs : new Object[length + length / 8];
        Arrays.fill(room, null);
        Arrays.fill(values, Transfer.UNSET);
        busy = true;
        try {
            for (int from = present.nextSetBit(0); from >= 0; ) {
                int to = present.nextClearBit(from);
                Transfer.read(accessor, entities(), from, to, values, into.values);
                for (int slot = from; slot < to && length > 0; slot++) {
                    readReferences(entities()[slot], room, slot * references.size());
                }
                from = present.nextSetBit(to);
            }
        } finally {
            busy = false;
        }
        return room;
    }

    /** Brings those into the game who are in {@code wanted}, by slot, and takes the others out. If the accessor throws, this is still true to the game. */
    void cast(@Nullable Stay[] wanted, int slotCount) {
        changing.clear();
        for (int slot = 0; slot < slotCount; slot++) {
            if (wanted[slot] != shownAt(slot)) {
                changing.set(slot);
            }
        }
        busy = true;
        try {
            // Those who go first, so that those who come find their places free.
            markWanted(wanted, true);
            for (int slot = changing.nextSetBit(0); slot >= 0; slot = changing.nextSetBit(slot + 1)) {
                Stay stay = shownAt(slot);
                if (stay != null && !stay.member.wanted) {
                    accessor.setPresent(entityOf(stay.member), false);
                    leave(stay);
                }
            }
            for (int slot = changing.nextSetBit(0); slot >= 0; slot = changing.nextSetBit(slot + 1)) {
                Stay stay = wanted[slot];
                if (stay != null && stay.member.present) {
                    enter(stay);
                } else {
                    vacate(slot);
                }
            }
            for (int slot = changing.nextSetBit(0); slot >= 0; slot = changing.nextSetBit(slot + 1)) {
                Stay stay = wanted[slot];
                if (stay != null && !stay.member.present) {
                    accessor.setPresent(entityOf(stay.member), true);
                    enter(stay);
                }
            }
        } finally {
            markWanted(wanted, false);
            busy = false;
        }
    }

    /** Writes all who are present. */
    void write(Columns poses, @Nullable Object[] refs) {
        busy = true;
        try {
            for (int from = present.nextSetBit(0); from >= 0; ) {
                int to = present.nextClearBit(from);
                Transfer.write(accessor, entities(), from, to, values, poses.values);
                for (int slot = from; slot < to && !references.isEmpty(); slot++) {
                    writeReferences(entities()[slot], refs, slot * references.size());
                }
                from = present.nextSetBit(to);
            }
        } finally {
            busy = false;
        }
    }

    void readOne(Member member, float[] pose, @Nullable Object[] refs) {
        Arrays.fill(pose, Transfer.UNSET);
        busy = true;
        try {
            accessor.read(entityOf(member), pose);
            readReferences(entityOf(member), refs, 0);
        } finally {
            busy = false;
        }
    }

    void writeOne(Member member, float[] pose, @Nullable Object[] refs) {
        System.arraycopy(pose, 0, values, 0, values.length);
        busy = true;
        try {
            accessor.write(entityOf(member), values);
            writeReferences(entityOf(member), refs, 0);
        } finally {
            busy = false;
        }
    }

    void release(Member member) {
        busy = true;
        try {
            accessor.release(entityOf(member));
        } finally {
            busy = false;
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Only the slots that are present are read.
    private E[] entities() {
        return (E[]) entities;
    }

    private void vacate(int slot) {
        shown[slot] = null;
        entities[slot] = null;
        present.clear(slot);
    }

    /** One who is wanted in another slot only changes places. */
    private void markWanted(@Nullable Stay[] wanted, boolean mark) {
        for (int slot = changing.nextSetBit(0); slot >= 0; slot = changing.nextSetBit(slot + 1)) {
            Stay stay = wanted[slot];
            if (stay != null) {
                stay.member.wanted = mark;
            }
        }
    }

    private void readReferences(E entity, @Nullable Object[] refs, int at) {
        for (int i = 0; i < references.size(); i++) {
            refs[at + i] = references.get(i).getter.apply(entity);
        }
    }

    private void writeReferences(E entity, @Nullable Object[] refs, int at) {
        for (int i = 0; i < references.size(); i++) {
            references.get(i).setter.accept(entity, refs[at + i]);
        }
    }
}
