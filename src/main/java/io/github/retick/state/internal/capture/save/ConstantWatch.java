package io.github.retick.state.internal.capture.save;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Notices when an enum's constant, or an object that a static final field makes a constant, turns out to be state. */
final class ConstantWatch {
    private final Hints hints;
    private final Map<Class<?>, List<Field>> changeable = new HashMap<>();
    private final IdentityHashMap<Object, Object[]> firstSeen = new IdentityHashMap<>();

    ConstantWatch(Hints hints) {
        this.hints = hints;
    }

    /** Throws if a primitive field has changed since the first call. References are left out, as they are often caches. */
    void check(Object constant) {
        List<Field> fields = changeable.computeIfAbsent(constant.getClass(), this::findChangeable);
        if (fields.isEmpty()) {
            return;
        }
        Object[] first = firstSeen.computeIfAbsent(
                constant,
                key -> fields.stream().map(field -> Fields.read(field, key)).toArray());
        for (int i = 0; i < first.length; i++) {
            Field field = fields.get(i);
            if (!first[i].equals(Fields.read(field, constant))) {
                throw new Refusal("it counts as a constant, but its field " + field.getName()
                        + " has changed. If that is state, "
                        + (constant instanceof Enum ? "move it into the world" : "name the static field with statics")
                        + "; if not, add ignore(" + field.getDeclaringClass().getSimpleName() + ".class, \""
                        + field.getName() + "\")");
            }
        }
    }

    private List<Field> findChangeable(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !AllowedClasses.isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : Fields.declaredBy(owner)) {
                boolean plain = (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL | Modifier.TRANSIENT)) == 0;
                if (plain && field.getType().isPrimitive() && !hints.ignores(type, field)) {
                    fields.add(Fields.open(field));
                }
            }
        }
        return fields;
    }
}
