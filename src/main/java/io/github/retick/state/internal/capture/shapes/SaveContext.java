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
        public final Object value;
        public int save;

        Memory(Object value) {
            this.value = value;
        }
    }

    private final IdentityHashMap<Object, Memory> memories = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Object> views = new IdentityHashMap<>();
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

    /** A stand-in's view. One that is made for an outline is kept, so that the save writes the objects that were sorted. */
    public @Nullable Object view(Object object, UnaryOperator<Object> maker, boolean keep) {
        Object view = views.get(object);
        if (view == null) {
            view = maker.apply(object);
            if (keep) {
                views.put(object, view);
            }
        }
        return view;
    }

    /** Saves a part in the layout of the whole, into a buffer that the next part overwrites. */
    public StateBuffer save(Restorable part) {
        StateBuffer whole = Objects.requireNonNull(outer);
        if (inner == null) {
            inner = new StateBuffer();
        }
        return inner.save(part, whole.layout(), whole.rulesVersion());
    }
}
