package io.github.retick.state.internal.capture.save;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** The {@link RunWriter} of each shape. A shape with many objects gets a copy of that class, which the JIT compiles together with its fields. */
final class RunWriters {
    /** Hands a copy its handle, while that is being initialized. */
    static final ThreadLocal<@Nullable MethodHandle> FOR_COPY = new ThreadLocal<>();

    /** A copy must be compiled anew, which only a capture that is saved again and again wins back. */
    private static final int OBJECTS_BEFORE_COPY = 20_000;

    private static final RunWriter SHARED = new RunWriter();

    // By the shapes' ids.
    private final List<ToIntBiFunction<GraphWriter, Shape>> writers = new ArrayList<>();
    private int[] written = {};

    /** Does what a {@link RunWriter} does, if the shape's fields have their handle. */
    int write(GraphWriter out, Shape shape) {
        MethodHandle handle = shape.fields.writer();
        if (handle == null) {
            return out.current;
        }
        while (writers.size() <= shape.id) {
            writers.add(SHARED);
        }
        written = shape.id < written.length ? written : Arrays.copyOf(written, 2 * writers.size());
        int last = writers.get(shape.id).applyAsInt(out, shape);
        if (written[shape.id] < OBJECTS_BEFORE_COPY) {
            written[shape.id] += last - out.current;
            if (written[shape.id] >= OBJECTS_BEFORE_COPY) {
                writers.set(shape.id, copyFor(handle));
            }
        }
        return last;
    }

    /** Gives the shared one where there are no class files, as on Android, or a shrinker has changed that class too much. */
    @NotOnAndroid
    @SuppressWarnings("unchecked") // It is a copy of a class that implements that.
    static ToIntBiFunction<GraphWriter, Shape> copyFor(MethodHandle handle) {
        FOR_COPY.set(handle);
        try (InputStream file = RunWriter.class.getResourceAsStream(
                "/" + RunWriter.class.getName().replace('.', '/') + ".class")) {
            return file == null
                    ? SHARED
                    : (ToIntBiFunction<GraphWriter, Shape>) MethodHandles.lookup()
                            .defineHiddenClass(file.readAllBytes(), true)
                            .lookupClass()
                            .getDeclaredConstructor()
                            .newInstance();
        } catch (IOException | ReflectiveOperationException | LinkageError | IllegalArgumentException notCopied) {
            return SHARED;
        } finally {
            FOR_COPY.remove();
        }
    }
}
