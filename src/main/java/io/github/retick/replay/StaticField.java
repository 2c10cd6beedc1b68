package io.github.retick.replay;

import io.github.retick.state.Capture;
import io.github.retick.state.Snapshot;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A static field of the game, which an experiment can watch, save and put back. */
final class StaticField {
    private static final int WATCHED_VALUES = 300;

    /** Saves what a field leads to, and gives what puts it back. It is found by name, as TeaVM cannot compile it. */
    public static final class Saver implements BiFunction<Field, Set<Class<?>>, Runnable> {
        @Override
        public Runnable apply(Field field, Set<Class<?>> classes) {
            Capture.Builder builder = Capture.builder(this).statics(field.getDeclaringClass(), field.getName());
            for (Class<?> type : classes) {
                builder.allow(
                        type.getName().substring(0, Math.max(0, type.getName().lastIndexOf('.'))));
            }
            Capture capture = builder.build();
            Snapshot snapshot = Snapshot.of(capture);
            return () -> snapshot.restore(capture);
        }
    }

    final Field field;
    private final @Nullable Object first;
    private final FieldValues firstValues;
    private boolean changed;
    private boolean large;

    /** Starts to watch it. */
    StaticField(Field field) {
        this.field = field;
        first = value();
        firstValues = values();
    }

    /** Compares it with what it was at first. */
    void look() {
        Object now = value();
        FieldValues values = values();
        boolean replaced = now != first && (now == null || !FieldValues.isPlain(now));
        changed |= replaced || !firstValues.differences(values).isEmpty();
        large |= values.size() > firstValues.size() || values.size() >= WATCHED_VALUES;
    }

    boolean hasChanged() {
        return changed;
    }

    /** Whether it is large or has grown, like a log, so that saving it after many runs would be slow. */
    boolean isLarge() {
        return large;
    }

    boolean isGenerator() {
        return FieldValues.isGenerator(value());
    }

    /** Returns what gives it back the value that it has now, with all that this leads to; or null if nothing can. */
    @SuppressWarnings("unchecked") // It is a Saver.
    @Nullable
    Runnable save() {
        Object value = value();
        if (!Modifier.isFinal(field.getModifiers()) && (value == null || FieldValues.isPlain(value))) {
            return () -> FieldValues.write(field, null, value);
        }
        try {
            return ((BiFunction<Field, Set<Class<?>>, Runnable>)
                            FieldValues.make(StaticField.class.getName() + "$Saver"))
                    .apply(field, values().classes());
        } catch (RuntimeException refused) {
            return null;
        }
    }

    private @Nullable Object value() {
        return FieldValues.read(field, null);
    }

    private FieldValues values() {
        return new FieldValues(field.getName(), value(), WATCHED_VALUES);
    }
}
