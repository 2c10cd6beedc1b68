package io.github.retick.state.internal.graph;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.StateBuffer;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the saves of one capture share. */
final class SaveContext {
    private static final class Memory {
        final Object value;
        int save;

        Memory(Object value) {
            this.value = value;
        }
    }

    final Shapes shapes;
    final KeyHashes hashes;
    final ConstantWatch constants;

    private final IdentityHashMap<Object, Memory> memories = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Object> views = new IdentityHashMap<>();
    private @Nullable StateBuffer outer;
    private @Nullable StateBuffer inner;
    private int save;
    private int recalled;

    SaveContext(Shapes shapes) {
        this.shapes = shapes;
        hashes = new KeyHashes(shapes);
        constants = new ConstantWatch(shapes.hints);
    }

    void begin(StateBuffer into) {
        outer = into;
        save++;
        recalled = 0;
    }

    /** Forgets the objects that have left the world, once they are as many as the rest. */
    void end() {
        outer = null;
        if (!views.isEmpty()) {
            views.clear();
        }
        if (memories.size() > 2 * recalled) {
            memories.values().removeIf(memory -> memory.save != save);
        }
    }

    /** A fact about an object that is slow to find out and never changes. An object has one such fact at most. */
    Object remember(Object object, UnaryOperator<Object> finder) {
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
    @Nullable
    Object view(Object object, UnaryOperator<Object> maker, boolean keep) {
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
    StateBuffer save(Restorable part) {
        StateBuffer whole = Objects.requireNonNull(outer);
        if (inner == null) {
            inner = new StateBuffer();
        }
        return inner.save(part, whole.layout(), whole.rulesVersion());
    }
}
