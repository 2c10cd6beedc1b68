package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.classfile.FieldOrigins;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Slot;
import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The captured fields of a class, and the class of the JDK that it extends. */
public final class ClassLayout {
    public final Class<?> type;

    /** What a state calls it. */
    public final String name;

    /** The nearest of the JDK's classes that holds anything, or {@code Object}. */
    public final Class<?> base;

    public final Fields fields;

    /** The fields that are left out only because they are transient. */
    public final List<Field> transients = new ArrayList<>();

    /** Whether it is for today's format. If not, all must stay as the checksums of old recordings have it. */
    public final boolean today;

    private final @Nullable Supplier<?> factory;
    private boolean leavesOutNumber;

    public ClassLayout(Class<?> type, Hints hints, boolean today) {
        this(type, type.getName(), hints.factories.get(type), hints, today);
    }

    public ClassLayout(Class<?> type, String name, @Nullable Supplier<?> factory, Hints hints, boolean today) {
        this.type = type;
        this.name = name;
        this.factory = factory;
        this.today = today;
        Deque<Class<?>> classes = new ArrayDeque<>();
        Class<?> owner = type;
        // Only the root can be of an ignored type and still be captured.
        while (owner != null && !(owner != type && hints.ignores(owner)) && isWalked(owner)) {
            classes.push(owner);
            owner = owner.getSuperclass();
        }
        base = owner == null || (owner != type && hints.ignores(owner)) ? Object.class : owner;
        boolean transientsAreState = classes.stream().anyMatch(ClassLayout::serializesItself);
        List<Slot> slots = new ArrayList<>();
        Set<String> labels = new HashSet<>();
        for (Class<?> declaring : classes) {
            for (Field field : Fields.declaredBy(declaring)) {
                int modifiers = field.getModifiers();
                boolean skipped = Modifier.isTransient(modifiers)
                        && (!transientsAreState || AllowedClasses.isJdk(declaring) || (today && isCache(field)));
                if (!Modifier.isStatic(modifiers)
                        && !skipped
                        && !(today && isReusedIterator(field))
                        && !hints.ignores(type, field)) {
                    String label = "." + field.getName();
                    label = labels.add(label) ? label : label + "(" + declaring.getSimpleName() + ")";
                    Slot slot = Slot.of(label, AllowedClasses.isJdk(declaring) ? field : Fields.open(field));
                    slots.add(today && FieldOrigins.isIdleOuter(field) ? slot.accidental() : slot);
                } else {
                    if (!Modifier.isStatic(modifiers) && !hints.ignores(type, field)) {
                        transients.add(field);
                    }
                    leavesOutNumber |=
                            !Modifier.isStatic(modifiers) && field.getType().isPrimitive();
                }
            }
        }
        fields = new Fields(slots);
    }

    public Maker maker(Class<?> constructed, Class<?>... parameters) {
        return new Maker(type, factory, constructed, parameters);
    }

    /** Whether nothing tells an object from an equal one. That holds for a record which Android's tools have rewritten. */
    boolean isValueLike() {
        return fields.slots.stream().allMatch(Slot::fixed) && hasOwnHashCode(type);
    }

    public boolean mayCacheHash() {
        return leavesOutNumber && hasOwnHashCode(type);
    }

    /** Whether its hash code is another than that of its identity. */
    public static boolean hasOwnHashCode(Class<?> type) {
        try {
            Class<?> declaring = type.getMethod("hashCode").getDeclaringClass();
            return declaring != Object.class && declaring != Enum.class;
        } catch (NoSuchMethodException ofAnInterface) {
            return false;
        }
    }

    /**
     * Of a class that serializes itself, a transient field may be state. But not one that it inherits from a class that
     * does not, or that is marked as filled on first use. Guava keeps its views in those.
     */
    private static boolean isCache(Field field) {
        return !Serializable.class.isAssignableFrom(field.getDeclaringClass())
                || Arrays.stream(field.getAnnotations())
                        .anyMatch(mark -> mark.annotationType().getSimpleName().equals("LazyInit"));
    }

    /** Of the JDK's classes, those that hold nothing, and AWT's points and rectangles, whose fields are public. */
    private static boolean isWalked(Class<?> type) {
        if (!AllowedClasses.isJdk(type)) {
            return true;
        }
        boolean isAbstract = Modifier.isAbstract(type.getModifiers());
        String within = AllowedClasses.packageOf(type.getName());
        boolean geometry = within.equals("java.awt") || within.equals("java.awt.geom");
        boolean open = false;
        for (Field field : type.getDeclaredFields()) {
            int modifiers = field.getModifiers();
            if (Modifier.isStatic(modifiers) || (isAbstract && Modifier.isTransient(modifiers))) {
                continue;
            }
            open = geometry
                    && Modifier.isPublic(modifiers)
                    && !Modifier.isFinal(modifiers)
                    && field.getType().isPrimitive();
            if (!open) {
                return false;
            }
        }
        return open || isAbstract || type == Object.class;
    }

    private static boolean serializesItself(Class<?> type) {
        if (AllowedClasses.isJdk(type) || !Serializable.class.isAssignableFrom(type)) {
            return false;
        }
        return Externalizable.class.isAssignableFrom(type)
                || Arrays.stream(type.getDeclaredMethods())
                        .anyMatch(method -> method.getName().equals("writeObject")
                                || method.getName().equals("writeReplace"));
    }

    /** libGDX's collections make their iterators at the first loop, and keep them. Ashley's do so in a plain field. */
    private static boolean isReusedIterator(Field field) {
        String type = field.getType().getName();
        return type.startsWith("com.badlogic.gdx.utils.")
                && type.endsWith("Iterable")
                && field.getDeclaringClass().getName().startsWith("com.badlogic.");
    }
}
