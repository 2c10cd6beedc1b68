package io.github.retick.format.internal.mapping;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The objects that {@link Sameness} has met in one command, each with its copy. JSON is a tree, so an object that is
 * held twice comes back as two. That matters if it is mutable: a change to one no longer shows in the other.
 */
@SuppressWarnings("ReferenceEquality")
final class HeldObjects {
    /** Hears of each mutable object that comes back as a copy. */
    interface Judge {
        /** Says why that will not do, or returns null. {@code readOnly} if the command holds just a view of it. */
        @Nullable
        String objection(Object part, Object command, boolean readOnly);
    }

    private final Databind databind;
    private final @Nullable Judge judge;
    // Many commands hold one list and no more, and so need no table.
    private @Nullable Object first;
    private @Nullable Object firstCopy;
    private @Nullable IdentityHashMap<Object, Object> copies;
    /** What is behind the unmodifiable views. */
    private @Nullable Set<Object> viewed;
    /** In a macro, the child that is being compared. */
    private @Nullable Object command;

    HeldObjects(Databind databind, @Nullable Judge judge) {
        this.databind = databind;
        this.judge = judge;
    }

    void enter(Object next) {
        command = next;
    }

    /** Returns the copy that the value had when it was last met, or null. */
    @Nullable
    Object meet(Object value, Object copy) {
        if (first == null || first == value) {
            Object earlier = firstCopy;
            first = value;
            firstCopy = copy;
            return earlier;
        }
        if (copies == null) {
            copies = new IdentityHashMap<>(4);
        }
        return copies.put(value, copy);
    }

    /** Says why a value in a command's field must not come back as a copy, or returns null. */
    @Nullable
    String objection(Object value, boolean mutable, boolean metBefore) {
        Object inner = Views.backing(value);
        if (inner == value) {
            return mutable ? judged(value, metBefore || isViewed(value), false) : null;
        }
        if (!databind.traits(inner.getClass()).isMutable(inner)) {
            return null;
        }
        if (mutable) {
            String objection = judged(value, metBefore, false);
            return objection != null ? objection : judged(inner, meet(inner, value) != null || isViewed(inner), false);
        }
        if (viewed == null) {
            viewed = Collections.newSetFromMap(new IdentityHashMap<>(4));
        }
        viewed.add(inner);
        return judged(inner, inner == first || (copies != null && copies.containsKey(inner)), true);
    }

    /** Does the same for all that is inside a value which a module maps. */
    @Nullable
    String objectionInside(Object value, Object copy) {
        Set<Object> kept = databind.reachable().from(copy, false).keySet();
        for (Object part : databind.reachable().from(value, false).keySet()) {
            if (part != value
                    && !kept.contains(part)
                    && databind.traits(part.getClass()).isMutable(part)) {
                String objection = judged(part, meet(part, copy) != null, false);
                if (objection != null) {
                    return objection;
                }
            }
        }
        return null;
    }

    private boolean isViewed(Object part) {
        return viewed != null && viewed.contains(part);
    }

    private @Nullable String judged(Object part, boolean twice, boolean readOnly) {
        if (twice) {
            return "the same " + part.getClass().getTypeName() + " is held a second time, and would come back as two."
                    + " Hold it once, and refer to it by an id. If only its value matters, hold a copy or an"
                    + " immutable one";
        }
        return judge == null ? null : judge.objection(part, Objects.requireNonNull(command), readOnly);
    }
}
