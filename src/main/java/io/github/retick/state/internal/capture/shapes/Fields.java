package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.content.Kind;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The captured fields of one class. They are reached by reflection, and by method handles once the class proves common. */
public final class Fields {
    public static final Fields NONE = new Fields(Collections.emptyList());

    /** Joining the handles takes a millisecond or so, which a short-lived capture would never win back. */
    private static final int USES_BEFORE_HANDLES = 1000;

    public final List<Slot> slots;
    private final int words;
    /** How many more uses are by reflection. Static fields are never anything else. */
    private int untilHandles;

    private @Nullable MethodHandle writer;
    private @Nullable MethodHandle restorer;

    /** The fields must be accessible. */
    public Fields(List<Slot> slots) {
        this.slots = slots;
        words = slots.stream().mapToInt(Slot::words).sum();
        boolean slow = slots.isEmpty() || Modifier.isStatic(field(0).getModifiers());
        untilHandles = slow ? -1 : USES_BEFORE_HANDLES;
    }

    /** By name, since reflection promises no order. */
    public static List<Field> declaredBy(Class<?> type) {
        List<Field> fields = new ArrayList<>(Arrays.asList(type.getDeclaredFields()));
        fields.sort(Comparator.comparing(Field::getName));
        return fields;
    }

    public static Field open(Field field) {
        try {
            field.setAccessible(true);
            return field;
        } catch (RuntimeException closed) {
            String name = AllowedClasses.packageOf(field.getDeclaringClass().getName());
            throw new Refusal(
                    "the fields of " + field.getDeclaringClass().getName() + " cannot be reached. Add \"opens " + name
                            + " to io.github.retick;\" to its module",
                    closed);
        }
    }

    public static @Nullable Object read(Field field, @Nullable Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    public static void write(Field field, Object object, @Nullable Object value) {
        try {
            field.set(object, value);
        } catch (IllegalAccessException failure) {
            throw Refusal.unwrap(failure);
        }
    }

    public Field field(int slot) {
        return Objects.requireNonNull(slots.get(slot).field());
    }

    /** See {@link FieldHandles#writer}. Null until the class has proved common. */
    public @Nullable MethodHandle writer() {
        return writer;
    }

    @Nullable
    MethodHandle restorer() {
        return restorer;
    }

    public void write(Object object, BodyWriter out) {
        try {
            if (writer != null && out.isHot()) {
                int at = out.claim(words);
                writer.invokeExact((Object) out, object, out.words, at);
                return;
            }
            if (out.isHot() && untilHandles >= 0 && untilHandles-- == 0) {
                writer = FieldHandles.writer(slots, out.getClass());
                restorer = FieldHandles.restorer(slots);
            }
            for (int i = 0; i < slots.size(); i++) {
                Kind kind = slots.get(i).kind();
                if (kind == null) {
                    out.putReference(field(i).get(object));
                } else {
                    Primitives.write(kind, field(i).get(object), out);
                }
            }
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
    }

    /** Writes a final field only if it differs, which takes a load from bytes. */
    public void restore(Object object, BodyReader in) {
        try {
            if (restorer != null) {
                long start = in.mark();
                restorer.invokeExact((Object) in, object);
                if (!in.differs) {
                    return;
                }
                in.differs = false;
                in.seek(start);
            } else if (untilHandles > 0 && --untilHandles == 0) {
                // The next save joins the writer.
                restorer = FieldHandles.restorer(slots);
            }
            for (int i = 0; i < slots.size(); i++) {
                Kind kind = slots.get(i).kind();
                Object value = kind == null ? in.get() : Primitives.read(kind, in);
                Object held = field(i).get(object);
                if (kind == null ? held != value : !Objects.equals(held, value)) {
                    field(i).set(object, value);
                }
            }
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
