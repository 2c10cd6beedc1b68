package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.words.StateBuffer;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the saves of one capture share. */
public final class SaveContext {
    private static final class Memory {
        final Object value;
        int save;

        Memory(Object value) {
            this.value = value;
        }
    }

    private final IdentityHashMap<Object, Memory> memories = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Object> views = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Object> owners = new IdentityHashMap<>();
    private @Nullable StateBuffer outer;
    private @Nullable StateBuffer inner;
    private int save;
    private int recalled;

    public void begin(StateBuffer into) {
        outer = into;
        save++;
        recalled = 0;
    }

    /** Forgets the objects that have left the world, once they are as many as the rest. */
    public void end() {
        outer = null;
        if (!views.isEmpty()) {
            views.clear();
        }
        if (!owners.isEmpty()) {
            owners.clear();
        }
        if (memories.size() > 2 * recalled) {
            memories.values().removeIf(memory -> memory.save != save);
        }
    }

    /** A fact about an object that is slow to find out and never changes. An object has one such fact at most. */
    public Object remember(Object object, UnaryOperator<Object> finder) {
        Memory memory = memories.get(object);
        if (memory == null) {
            memory = new Memory(finder.apply(object));
            memories.put(object, memory);
        }
        memory.save = save;
        recalled++;
        return memory.value;
    }

    /** Notes, for this save, what a view has been found to belong to. */
    public void setOwner(Object view, Object owner) {
        owners.put(view, owner);
    }

    public @Nullable Object ownerOf(Object view) {
        return owners.get(view);
    }

    /** A stand-in's view. It is made once in a save, however often that looks at it. */
    public @Nullable Object view(Object object, UnaryOperator<Object> maker) {
        return views.computeIfAbsent(object, maker);
    }

    /** Saves a part in the layout of the whole, into a buffer that the next part overwrites. */
    public StateBuffer save(Restorable part) {
        StateBuffer whole = Objects.requireNonNull(outer);
        if (inner == null) {
            inner = new StateBuffer();
        }
        return inner.saveWithin(part, whole);
    }
}
