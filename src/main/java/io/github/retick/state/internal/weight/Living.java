package io.github.retick.state.internal.weight;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The objects that stay alive without the state that is being weighed: all of the next state's, and what a walk from those
 * finds. The walk may lead to the whole heap, so it goes only as far as it is asked to. It is breadth first, and starts from
 * the root and an even sample of the others. So it first finds what many share.
 */
final class Living {
    private final ClassWeights classes;
    private final ObjectSet objects = new ObjectSet();
    private final Holdings origin = new Holdings();
    private final Set<ClassWeight> withStatics = new LinkedHashSet<>();
    private final Consumer<@Nullable Object> add = this::add;

    // The set has the captured objects, then the ignored ones and the constants, and then what the walk has found.
    private int captured;
    private int listed;

    Living(ClassWeights classes) {
        this.classes = classes;
    }

    /** Starts with what {@code next} holds, and with the constants of both. */
    void begin(Holdings next, Holdings weighed) {
        objects.fill(next.captured, next.size);
        captured = objects.size();
        next.ignored.forEach(add);
        for (Collection<?> constants : weighed.constants) {
            constants.forEach(add);
        }
        listed = objects.size();
    }

    void setOrigin(Holdings.Source table) {
        table.addTo(origin);
    }

    /** The place of an object, which for a captured one is that in its table; or -1. */
    int indexOf(Object object) {
        return objects.indexOf(object);
    }

    /** Whether only the walk has found the object at this place. */
    boolean isFound(int index) {
        return index >= listed;
    }

    /** The number of objects that the walk can start from. */
    int starts() {
        return Math.max(listed, origin.size + origin.ignored.size());
    }

    /** Lets later walks start from the static fields of a class too. Says whether that is new. */
    boolean addStatics(ClassWeight type) {
        return type.hasStatics() && withStatics.add(type);
    }

    /** Walks a few times {@code effort} objects, and says whether that was all. */
    boolean walk(int effort) {
        int stride = 1 + starts() / effort;
        for (int i = 0; i < captured; i += i < Holdings.FIRST ? 1 : stride) {
            // The elements of a captured container are in the table.
            Object object = objects.get(i);
            classes.of(object).forEachField(object, add);
        }
        withStatics.forEach(type -> type.forEachStatic(add));
        boolean whole = stride == 1;
        long left = 4L * effort;
        for (int i = captured; i < listed && left > 0; i += i < captured + Holdings.FIRST ? 1 : stride) {
            left -= expand(objects.get(i), effort);
        }
        whole &= left > 0;
        for (int i = 0; i < origin.size; i += stride) {
            objects.add(origin.get(i));
        }
        for (int i = 0; i < origin.ignored.size(); i += stride) {
            objects.add(origin.ignored.get(i));
        }
        left = 4L * effort;
        for (int i = listed; i < objects.size() && left > 0; i++) {
            int work = expand(objects.get(i), effort);
            whole &= work <= effort;
            left -= work;
        }
        return whole && left > 0;
    }

    void clear() {
        objects.clear();
        origin.clear();
    }

    private void add(@Nullable Object object) {
        if (object != null) {
            objects.add(object);
        }
    }

    private int expand(Object object, int most) {
        ClassWeight type = classes.of(object);
        type.forEachField(object, add);
        return 1 + type.forEachElement(object, most, add);
    }
}
