package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds where a field that one class has lost has turned up, under its name and with a like type. */
final class MovedFields {
    private final Patch patch;

    /** The fields that have no value in a state of the schema, and no hint, by their names. */
    private final Map<String, List<Field>> gained = new HashMap<>();

    MovedFields(Patch patch) {
        this.patch = patch;
        for (TypeSchema type : patch.schema.types()) {
            TypeMatch match = patch.match(type);
            for (int slot = 0; slot < match.sources.length; slot++) {
                if (match.needsDefault(slot)) {
                    add(Objects.requireNonNull(
                            Objects.requireNonNull(match.shape).head.get(slot).field()));
                }
            }
        }
    }

    /** Today's field for a slot that a node's type has dropped; null if it seems to have been removed. */
    @Nullable
    Field find(TypeMatch match, Node node, int member) {
        TypeSchema.Member old = match.old.members().get(member);
        Node value = node.children[member];
        Field found = among(gained.get(nameOf(old)), old);
        for (Class<?> type = Objects.requireNonNull(match.shape).type;
                found == null && type != null;
                type = type.getSuperclass()) {
            Field same = AllowedClasses.isJdk(type) ? null : among(Arrays.asList(type.getDeclaredFields()), old);
            int modifiers = same == null ? 0 : same.getModifiers();
            // What can never change has become a constant, and is no longer state.
            boolean constant = Modifier.isFinal(modifiers)
                    && (value == null || value.shape().has(TypeLayout.IMMUTABLE));
            found = Modifier.isStatic(modifiers) && !constant ? same : null;
        }
        if (value != null && patch.match(value.shape().schema()).shape == null) {
            // Its class is gone, and others may have taken over its fields.
            for (TypeSchema.Member inner : value.shape().schema().members()) {
                found = found != null ? found : among(gained.get(nameOf(inner)), inner);
            }
        }
        return found;
    }

    /** Adds a new field, and the fields of its class if that is new too. */
    private void add(Field field) {
        List<Field> namesakes = gained.computeIfAbsent(field.getName(), name -> new ArrayList<>());
        Class<?> type = field.getType();
        if (!namesakes.contains(field)) {
            namesakes.add(field);
            if (patch.shapes.hints.allowed.isOfGame(type)
                    && !type.isEnum()
                    && patch.schema.named(type.getName()).isEmpty()) {
                Arrays.stream(type.getDeclaredFields())
                        .filter(inner -> !Modifier.isStatic(inner.getModifiers()) && !inner.isSynthetic())
                        .forEach(this::add);
            }
        }
    }

    private static @Nullable Field among(@Nullable List<Field> fields, TypeSchema.Member old) {
        for (Field field : fields == null ? Collections.<Field>emptyList() : fields) {
            if (field.getName().equals(nameOf(old)) && field.getType().isPrimitive() == (old.kind() != null)) {
                return field;
            }
        }
        return null;
    }

    /** Without the class that a static field is named with. */
    static String nameOf(TypeSchema.Member member) {
        return member.name().substring(member.name().indexOf('.') + 1);
    }
}
