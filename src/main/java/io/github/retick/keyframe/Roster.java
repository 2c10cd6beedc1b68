package io.github.retick.keyframe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Gives each entity a slot, for as long as it is in the game or in a frame. */
final class Roster<E> {
    final BitSet used = new BitSet();

    private final IdentityHashMap<E, Integer> byIdentity = new IdentityHashMap<>();
    private final Map<E, Integer> byValue = new HashMap<>();
    private final List<@Nullable E> entities = new ArrayList<>();

    /** Returns -1 for an entity that has no slot. */
    int slotOf(E entity) {
        Integer slot = slots(entity).get(entity);
        return slot == null ? -1 : slot;
    }

    E at(int slot) {
        return Objects.requireNonNull(entities.get(slot));
    }

    int add(E entity) {
        int slot = used.nextClearBit(0);
        slots(entity).put(entity, slot);
        used.set(slot);
        if (slot == entities.size()) {
            entities.add(entity);
        } else {
            entities.set(slot, entity);
        }
        return slot;
    }

    E remove(int slot) {
        E entity = at(slot);
        slots(entity).remove(entity);
        used.clear(slot);
        entities.set(slot, null);
        return entity;
    }

    // An entity's own hash code may change as it moves, and two entities may be equal; but an id is boxed anew each
    // time.
    private Map<E, Integer> slots(E entity) {
        Objects.requireNonNull(entity, "entity");
        return entity instanceof Number || entity instanceof String || entity instanceof Character
                ? byValue
                : byIdentity;
    }
}
