package io.github.retick.state.internal.capture.foreign;

import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Fields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The fields that the known libraries declare in one class, and what they are for. */
final class LibraryFields {
    static final String GUAVA = "com.google.common.collect.";
    static final String FASTUTIL = "it.unimi.dsi.fastutil.";
    static final String KOTLIN = "kotlin.collections.";
    static final String GDX = "com.badlogic.gdx.utils.";

    /** Where Guava and fastutil keep a view once it has been asked for. Annotations would not outlast a shrinker. */
    private static final List<String> VIEWS = Arrays.asList(
            "asList",
            "asMap",
            "cellSet",
            "columnKeySet",
            "columnMap",
            "descendingMultiset",
            "descendingSet",
            "elementSet",
            "entries",
            "entrySet",
            "keySet",
            "keys",
            "multimapView",
            "rowMap",
            "valueSet",
            "values");

    /** What Guava keeps of a collection's history, outside its tables. */
    private static final List<String> HISTORY =
            Arrays.asList("modCount", "expectedSize", "expectedValuesPerKey", "backingRowMap");

    /** The fields of a table that decide how it behaves. */
    private static final List<String> SETTINGS =
            Arrays.asList("defRetValue", "storedComparator", "strategy", "ordered");

    /** The captured fields, without the caches. */
    final List<Slot> slots = new ArrayList<>();

    /** Those that a mere read fills, and would fill again. */
    final List<Field> caches = new ArrayList<>();

    private final Map<String, Field> byName = new HashMap<>();

    LibraryFields(ClassLayout subject) {
        for (Class<?> type = subject.type; type != null; type = type.getSuperclass()) {
            // Ashley's lists have libGDX's iterators too.
            if (isKnown(type) || type.getName().startsWith("com.badlogic.")) {
                Fields.declaredBy(type).stream()
                        .filter(LibraryFields::isCache)
                        .forEach(field -> caches.add(Fields.open(field)));
            }
        }
        for (Slot slot : subject.fields.slots) {
            Field field = Objects.requireNonNull(slot.field());
            if (!caches.contains(field)) {
                slots.add(isOf(field, GUAVA) && HISTORY.contains(field.getName()) ? slot.accidental() : slot);
            }
            if (isKnown(field.getDeclaringClass())) {
                byName.put(field.getName(), field);
            }
        }
        for (Field field : subject.transients) {
            // Some of Guava's views keep what they show in such a field.
            if (isOf(field, GUAVA) && Modifier.isFinal(field.getModifiers())) {
                slots.add(Slot.of("." + field.getName(), Fields.open(field)));
            }
        }
    }

    static boolean isKnown(Class<?> type) {
        String name = type.getName();
        return name.startsWith(GUAVA) || name.startsWith(FASTUTIL) || name.startsWith(KOTLIN) || name.startsWith(GDX);
    }

    static boolean isSetting(Field field) {
        return isKnown(field.getDeclaringClass()) && SETTINGS.contains(field.getName());
    }

    boolean has(String name) {
        return byName.containsKey(name);
    }

    @Nullable
    Object readOrNull(Object object, String name) {
        return Fields.read(field(name), object);
    }

    Object read(Object object, String name) {
        return Objects.requireNonNull(readOrNull(object, name), name);
    }

    long number(Object object, String name) {
        return ((Number) read(object, name)).longValue();
    }

    void write(Object object, String name, Object value) {
        Fields.write(field(name), object, value);
    }

    private Field field(String name) {
        return Objects.requireNonNull(byName.get(name), name);
    }

    private static boolean isCache(Field field) {
        int modifiers = field.getModifiers();
        if (Modifier.isStatic(modifiers) || Modifier.isFinal(modifiers)) {
            return false;
        } else if (isOf(field, GUAVA) || isOf(field, FASTUTIL)) {
            // Only that kind of bimap is made together with its inverse.
            boolean inverse = field.getName().equals("inverse") && !isOf(field, GUAVA + "AbstractBiMap");
            return inverse
                    || (Modifier.isTransient(modifiers)
                            && field.getType() != Object.class
                            && !field.getType().isArray()
                            && VIEWS.contains(field.getName()));
        }
        return field.getType().getName().equals(GDX + "Array$ArrayIterable") && !Modifier.isTransient(modifiers);
    }

    private static boolean isOf(Field field, String prefix) {
        return field.getDeclaringClass().getName().startsWith(prefix);
    }
}
