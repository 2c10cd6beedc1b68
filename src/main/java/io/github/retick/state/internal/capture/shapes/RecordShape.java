package io.github.retick.state.internal.capture.shapes;

import io.github.retick.internal.NotOnAndroid;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.content.Kind;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record. The JVM lets nothing but its canonical constructor set its fields. */
public final class RecordShape extends Shape {
    private final Constructor<?> constructor;
    private final List<Field> components = new ArrayList<>();

    public RecordShape(Class<?> type, Fields fields) {
        super(Form.IMMUTABLE, type, type.getName(), fields, Collections.emptyList(), null);
        try {
            for (String component : componentsOf(type)) {
                components.add(Fields.open(type.getDeclaredField(component)));
            }
            constructor = type.getDeclaredConstructor(
                    components.stream().map(Field::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
        } catch (NoSuchMethodException | NoSuchFieldException failure) {
            throw new Refusal("its canonical constructor is missing; keep it from the shrinker", failure);
        }
    }

    public static boolean isRecord(Class<?> type) {
        return type.getSuperclass() != null && type.getSuperclass().getName().equals("java.lang.Record");
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return make(in, present, Collections.emptyMap());
    }

    /** The same, with other values for some fields than the words have. */
    public Object make(BodyReader in, @Nullable Object present, Map<Field, @Nullable Object> supplied) {
        Object[] values = new Object[head.size()];
        for (int i = 0; i < values.length; i++) {
            Kind kind = head.get(i).kind();
            values[i] = kind == null ? in.get() : Primitives.read(kind, in);
            values[i] = supplied.getOrDefault(fields.field(i), values[i]);
        }
        return construct(values, present);
    }

    /** An ignored component is taken from {@code present}, or else is null or zero. */
    public Object construct(@Nullable Object[] values, @Nullable Object present) {
        Object[] arguments = new Object[components.size()];
        for (int i = 0; i < arguments.length; i++) {
            Field component = components.get(i);
            arguments[i] = present != null ? Fields.read(component, present) : Primitives.zero(component.getType());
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

    /** In the order of the header, which the fields need not have. Android's build tools leave no record for this. */
    @NotOnAndroid
    private static List<String> componentsOf(Class<?> type) {
        List<String> names = new ArrayList<>();
        if (type.isRecord()) {
            for (RecordComponent component : type.getRecordComponents()) {
                names.add(component.getName());
            }
        } else {
            // A shrinker has dropped the header. The fields are all that is left to go by.
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    names.add(field.getName());
                }
            }
        }
        return names;
    }
}
