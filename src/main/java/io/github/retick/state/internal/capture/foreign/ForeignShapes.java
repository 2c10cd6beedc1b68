package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Knows which classes outside the JDK are collections whose fields are an accident. */
public final class ForeignShapes {
    private ForeignShapes() {}

    /** The shape of a class that extends nothing of the JDK's which holds state. */
    public static Shape of(ClassLayout subject, AllowedClasses allowed) {
        Shape linked = LinkedShape.of(subject.type);
        if (linked != null) {
            return linked;
        }
        LibraryFields fields = new LibraryFields(subject);
        Table table = tableOf(subject.type, fields);
        return table == null
                ? new PlainShape(subject, new Fields(fields.slots), fields.caches)
                : shapeOf(table, subject, fields, allowed);
    }

    /** Null unless the class keeps its entries itself. One that only wraps a collection needs no more than its fields. */
    private static @Nullable Table tableOf(Class<?> type, LibraryFields fields) {
        switch (type.getName()) {
            case LibraryFields.GUAVA + "HashMultiset" -> {
                return new MultisetTable(type, false);
            }
            case LibraryFields.GUAVA + "LinkedHashMultiset", LibraryFields.GUAVA + "TreeMultiset" -> {
                return new MultisetTable(type, true);
            }
            default -> {}
        }
        boolean list = List.class.isAssignableFrom(type);
        if (!list && !Set.class.isAssignableFrom(type) && !Map.class.isAssignableFrom(type)) {
            return GdxTable.of(type, fields);
        }
        // A list of numbers is walked, since boxing each would make its save many times as slow.
        boolean hasArray = fields.slots.stream()
                .anyMatch(slot -> slot.type().isArray()
                        && !(list && slot.type().getComponentType().isPrimitive()));
        return hasArray ? new StandardTable(type, fields) : null;
    }

    private static Shape shapeOf(Table table, ClassLayout subject, LibraryFields fields, AllowedClasses allowed) {
        // If a library's class has the entries, what a subclass adds is content.
        boolean known = fields.slots.stream().anyMatch(slot -> LibraryFields.isKnown(owner(slot)));
        boolean allOwn = !known && fields.slots.stream().allMatch(slot -> allowed.isOfGame(owner(slot)));
        List<Slot> slots = new ArrayList<>();
        List<Field> added = new ArrayList<>();
        for (Slot slot : fields.slots) {
            Field field = Objects.requireNonNull(slot.field());
            boolean isAdded = known ? !LibraryFields.isKnown(owner(slot)) : !allOwn && allowed.isOfGame(owner(slot));
            boolean content = isAdded
                    || LibraryFields.isSetting(field)
                    || (allOwn && !slot.type().isArray());
            slots.add(content ? slot : slot.accidental());
            if (isAdded) {
                added.add(field);
            }
        }
        // A subclass behaves in its own way, so its name is content.
        boolean plain = known ? LibraryFields.isKnown(subject.type) : !allowed.isOfGame(subject.type);
        return new TableShape(subject, new Fields(slots), added, table)
                .as(plain ? table.kind() : subject.name, table.order() == Shape.Order.KEPT ? 0 : TypeLayout.UNORDERED);
    }

    private static Class<?> owner(Slot slot) {
        return Objects.requireNonNull(slot.field()).getDeclaringClass();
    }
}
