package io.github.retick.state.internal.weight;

import io.github.retick.state.Capture;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How large the objects of one class are, with references of four bytes, and what they refer to. It changes no object. */
final class ClassWeight {
    private static final int HEADER = 12;
    private static final int ARRAY_HEADER = 16;

    final Class<?> type;

    /** Whether its objects weigh nothing and lead nowhere: they outlive any world, or are not the game's. */
    final boolean isOpaque;

    private final List<Field> statics = new ArrayList<>();
    private final Field[] references;
    private final int size;

    /** Zero unless it is an array. */
    private final int elementSize;

    private final @Nullable JdkContents contents;

    ClassWeight(Class<?> type) {
        this.type = type;
        isOpaque = Stream.of(History.class, Capture.class, Class.class, ClassLoader.class, Thread.class)
                .anyMatch(opaque -> opaque.isAssignableFrom(type));
        elementSize = type.isArray() ? sizeOf(type.getComponentType()) : 0;
        contents = isOpaque ? null : JdkContents.of(type);
        List<Field> found = new ArrayList<>();
        int bytes = HEADER;
        for (Class<?> owner = type; owner != null && !isOpaque; owner = owner.getSuperclass()) {
            for (Field field : fieldsOf(owner)) {
                boolean isStatic = Modifier.isStatic(field.getModifiers());
                bytes += isStatic ? 0 : sizeOf(field.getType());
                if (!field.getType().isPrimitive() && !JdkContents.isJdk(owner) && open(field)) {
                    (isStatic ? statics : found).add(field);
                }
            }
        }
        size = bytes;
        references = found.toArray(new Field[0]);
    }

    /** The bytes of the object itself, and of the parts that the JDK hides in it. */
    long bytes(Object object) {
        long bytes = elementSize > 0 ? ARRAY_HEADER + (long) elementSize * Array.getLength(object) : size;
        return ((bytes + 7) & -8) + (contents == null ? 0 : contents.bytes(object));
    }

    boolean hasStatics() {
        return !statics.isEmpty();
    }

    /** The class is initialized, since it has had an object. */
    void forEachStatic(Consumer<@Nullable Object> action) {
        statics.forEach(field -> action.accept(read(field, null)));
    }

    boolean anyField(Object object, Predicate<Object> test) {
        for (Field field : references) {
            Object value = read(field, object);
            if (value != null && test.test(value)) {
                return true;
            }
        }
        return false;
    }

    void forEachField(Object object, Consumer<@Nullable Object> action) {
        for (Field field : references) {
            action.accept(read(field, object));
        }
    }

    /** Gives up to {@code most} elements of an array or of one of the JDK's containers, and returns how many. */
    int forEachElement(Object object, int most, Consumer<@Nullable Object> action) {
        if (object instanceof Object[] array) {
            int count = Math.min(most, array.length);
            for (int i = 0; i < count; i++) {
                action.accept(array[i]);
            }
            return count;
        }
        return contents == null ? 0 : contents.forEach(object, most, action);
    }

    private static Field[] fieldsOf(Class<?> owner) {
        try {
            return owner.getDeclaredFields();
        } catch (LinkageError | SecurityException unreadable) {
            // As when the class of a field is missing.
            return new Field[0];
        }
    }

    private static boolean open(Field field) {
        try {
            field.setAccessible(true);
            return true;
        } catch (RuntimeException closed) {
            return false;
        }
    }

    private static @Nullable Object read(Field field, @Nullable Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException | LinkageError unreadable) {
            return null;
        }
    }

    private static int sizeOf(Class<?> type) {
        if (type == long.class || type == double.class) {
            return 8;
        }
        if (type == short.class || type == char.class) {
            return 2;
        }
        return type == byte.class || type == boolean.class ? 1 : 4;
    }
}
