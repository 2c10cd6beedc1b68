package io.github.retick.state.internal.weight;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the {@link ClassWeight} of an object. */
final class ClassWeights {
    private final Map<Class<?>, ClassWeight> byClass = new HashMap<>();
    private @Nullable ClassWeight last;

    ClassWeight of(Object object) {
        if (last == null || last.type != object.getClass()) {
            last = byClass.computeIfAbsent(object.getClass(), ClassWeight::new);
        }
        return last;
    }
}
