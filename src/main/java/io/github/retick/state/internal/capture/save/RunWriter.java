package io.github.retick.state.internal.capture.save;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.invoke.MethodHandle;
import java.util.Objects;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the objects that follow the current one and have its plain shape, with none of a save's choices made again. It returns the last one's
 * number. {@link RunWriters} copies this class, so it has no state, and is called through an interface of the JDK, which no shrinker changes.
 */
final class RunWriter implements ToIntBiFunction<GraphWriter, Shape> {
    /** Null, except in a copy. The JIT inlines a handle only if it is such a constant. */
    private static final @Nullable MethodHandle OWN = RunWriters.FOR_COPY.get();

    @Override
    public int applyAsInt(GraphWriter out, Shape shape) {
        MethodHandle writer = OWN != null ? OWN : Objects.requireNonNull(shape.fields.writer());
        int first = out.current + 1;
        int end = out.numbers.endOfRun(first);
        int type = out.typeOfShape[shape.id];
        int length = 1 + shape.headWords();
        int at = out.claim((long) length * (end - first));
        int[] words = out.words;
        @Nullable Object[] objects = out.numbers.objects();
        try {
            for (int next = first; next < end; next++, at += length) {
                words[at] = type;
                writer.invokeExact((Object) out, objects[next], words, at + 1);
            }
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
        return end - 1;
    }
}
