package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.words.Kind;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record. The JVM lets nothing but its canonical constructor set its fields. */
public final class RecordShape extends Shape {
    private final Constructor<?> constructor;
    private final List<Field> components = new ArrayList<>();

    public RecordShape(Class<?> type, Fields fields) {
        super(Form.IMMUTABLE, type, type.getName(), fields, Collections.emptyList(), null);
        // The one order that compilers keep: a record's fields are those of its header.
        for (Field field : type.getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                components.add(Fields.open(field));
            }
        }
        try {
            constructor = type.getDeclaredConstructor(
                    components.stream().map(Field::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } catch (NoSuchMethodException failure) {
            throw new Refusal("its canonical constructor is missing; keep it from the shrinker", failure);
        }
    }

    public static boolean isRecord(Class<?> type) {
        return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        Object[] values = new Object[head.size()];
        for (int i = 0; i < values.length; i++) {
            Kind kind = head.get(i).kind();
            values[i] = kind == null ? in.get() : Primitives.read(kind, in);
        }
        return construct(values, present);
    }

    /** An ignored component is taken from {@code present}, or else is null or zero. */
    public Object construct(@Nullable Object[] values, @Nullable Object present) {
        Object[] arguments = new Object[components.size()];
        for (int i = 0; i < arguments.length; i++) {
            Field component = components.get(i);
            Kind kind = Slot.kindOf(component.getType());
            arguments[i] =
                    present != null ? Fields.read(component, present) : kind == null ? null : Primitives.box(kind, 0);
        }
        for (int i = 0; i < values.length; i++) {
            arguments[components.indexOf(fields.field(i))] = values[i];
        }
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException failure) {
            throw Refusal.unwrap(failure);
        }
    }
}
