package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import com.fasterxml.jackson.databind.JsonSerializable;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.command.ReversibleCommand;
import io.github.retick.command.UndoableCommand;
import io.github.retick.format.ReadLimits;
import io.github.retick.format.internal.cells.CellRow;
import io.github.retick.format.internal.direct.DirectType;
import io.github.retick.internal.NotOnAndroid;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link DirectType} of a class, if Databind would map it in just that way. Reflection can tell that, unless a
 * module or one of Jackson's annotations may have a say. Only then is Databind loaded, and asked. For one thread.
 */
final class DirectTypes {
    /** Databind does not map these by their fields. */
    private static final Class<?>[] SPECIAL = {
        Iterable.class, Iterator.class, Map.class, Map.Entry.class, CharSequence.class, JsonSerializable.class
    };

    /** Reading needs no more stack than these levels take, and a command stays far from the fixed limit on nesting. */
    private static final int MAX_DEPTH = 32;

    private final Mapping mapping;
    private final boolean hasModules;

    /** Null for one that is not direct, or that is being looked at and so would hold itself. */
    private final Map<Type, @Nullable DirectType> known = new HashMap<>();

    DirectTypes(Mapping mapping, boolean hasModules) {
        this.mapping = mapping;
        this.hasModules = hasModules;
    }

    /** Null if Databind must map the type. That then also says what is wrong with it, or which limit it is over. */
    @Nullable
    DirectType ofCommand(Class<?> type) {
        try {
            DirectType found = DirectType.ofAtom(type) == null ? find(type) : null;
            ReadLimits limits = mapping.limits();
            return found != null
                            && found.longestName() <= limits.maxStringLength()
                            && found.depth() + ValueWriter.AROUND_A_COMMAND <= limits.maxNesting()
                    ? found
                    : null;
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError unmapped) {
            return null;
        }
    }

    private @Nullable DirectType find(Type declared) throws IOException, ReflectiveOperationException {
        if (!known.containsKey(declared)) {
            known.put(declared, null);
            DirectType found = examine(declared);
            if (found != null && found.width() < CellRow.MAX_COLUMNS && found.depth() <= MAX_DEPTH) {
                known.put(declared, found);
            }
        }
        return known.get(declared);
    }

    private @Nullable DirectType examine(Type declared) throws IOException, ReflectiveOperationException {
        DirectType found;
        if (declared instanceof ParameterizedType list && list.getRawType() == List.class) {
            DirectType element = ofPart(list.getActualTypeArguments()[0]);
            found = element == null ? null : DirectType.ofList(declared, element);
        } else if (!(declared instanceof Class<?> type)) {
            return null;
        } else if ((found = DirectType.ofAtom(type)) == null) {
            for (Class<?> special : SPECIAL) {
                if (special.isAssignableFrom(type)) {
                    return null;
                }
            }
            return type.isEnum() ? ofEnum(type) : ofRecord(type);
        }
        return !hasModules || mapping.databind().asked().leavesAlone(declared) ? found : null;
    }

    /** Equal records are read as one object, so a nested one must be a value. It must also take a byte on the wire. */
    private @Nullable DirectType ofPart(Type declared) throws IOException, ReflectiveOperationException {
        if (declared instanceof Class<?> type && !type.isEnum() && DirectType.ofAtom(type) == null) {
            if (!Modifier.isFinal(type.getModifiers())
                    || ClassFields.of(type).isEmpty()
                    || !ClassFields.overrides(type, "equals", Object.class)) {
                return null;
            }
        }
        DirectType found = find(declared);
        return found != null
                        && declared instanceof Class<?> type
                        && needsAsking(type)
                        && mapping.databind().asked().isNamedInAField(type)
                ? null
                : found;
    }

    private @Nullable DirectType ofEnum(Class<?> type) throws IOException {
        List<String> names = new ArrayList<>();
        for (Object constant : type.getEnumConstants()) {
            names.add(((Enum<?>) constant).name());
        }
        if (needsAsking(type)) {
            names = mapping.databind().asked().constantsOf(type);
        }
        return names == null ? null : DirectType.ofEnum(type, names);
    }

    private @Nullable DirectType ofRecord(Class<?> type) throws IOException, ReflectiveOperationException {
        List<Field> all = ClassFields.of(type);
        List<String> names = new ArrayList<>();
        Constructor<?> constructor = type.isArray() ? null : constructorOf(type, names);
        // One with no fields may have constants that stand for it.
        if (constructor == null
                || names.size() != all.size()
                || names.size() > DirectType.MAX_FIELDS
                || (all.isEmpty() && !ClassFields.constants(type).isEmpty())) {
            return null;
        }
        Field[] fields = new Field[all.size()];
        DirectType[] parts = new DirectType[fields.length];
        for (Field field : all) {
            int index = names.indexOf(field.getName());
            DirectType part = ofPart(field.getGenericType());
            if (part == null || index < 0 || fields[index] != null || !Modifier.isFinal(field.getModifiers())) {
                return null;
            }
            // With Databind's rights, as a game on the module path opens its packages only to that.
            ClassUtil.checkAndFixAccess(field, true);
            fields[index] = field;
            parts[index] = part;
        }
        ClassUtil.checkAndFixAccess(constructor, true);
        List<String> order = names;
        if (needsAsking(type)) {
            order = mapping.databind().asked().fieldsOf(constructor, names);
        } else if (!ClassUtil.isRecordType(type) && NamedConstructors.isWrittenByName(type)) {
            order = new ArrayList<>(new TreeSet<>(names));
        }
        return order == null ? null : DirectType.ofRecord(constructor, fields, parts, order);
    }

    /** The constructor that Databind would call with all the fields, whose names are added; or null. */
    private static @Nullable Constructor<?> constructorOf(Class<?> type, List<String> names)
            throws NoSuchMethodException {
        if (ClassUtil.isJDKClass(type)) {
            return null;
        }
        if (ClassUtil.isRecordType(type)) {
            return canonical(type, names);
        }
        if (NamedConstructors.isRewrittenRecord(type) && ClassFields.of(type).isEmpty()) {
            return type.getDeclaredConstructor();
        }
        Constructor<?> chosen = ClassFields.jdkBase(type) == Object.class ? NamedConstructors.choose(type) : null;
        for (int i = 0; chosen != null && i < chosen.getParameterCount(); i++) {
            names.add(chosen.getParameters()[i].getName());
        }
        return chosen;
    }

    /** Android's build tools leave no record for this. */
    @NotOnAndroid
    private static Constructor<?> canonical(Class<?> record, List<String> names) throws NoSuchMethodException {
        RecordComponent[] components = record.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        for (int i = 0; i < types.length; i++) {
            names.add(components[i].getName());
            types[i] = components[i].getType();
        }
        return record.getDeclaredConstructor(types);
    }

    private boolean needsAsking(Class<?> type) {
        return hasModules || isAnnotated(type);
    }

    /** Looks at the class, its members and its supertypes. This library's own are passed over, as parsing their annotations is slow. */
    private static boolean isAnnotated(@Nullable Class<?> type) {
        if (type == null
                || ClassUtil.isJDKClass(type)
                || type.isAssignableFrom(UndoableCommand.class)
                || type == ReversibleCommand.class) {
            return false;
        }
        List<AnnotatedElement> elements = new ArrayList<>(Arrays.asList(type.getDeclaredFields()));
        Collections.addAll(elements, type.getDeclaredMethods());
        Collections.addAll(elements, type.getDeclaredConstructors());
        elements.add(type);
        boolean annotated = isAnnotated(type.getSuperclass());
        for (Class<?> base : type.getInterfaces()) {
            annotated |= isAnnotated(base);
        }
        for (AnnotatedElement element : elements) {
            annotated |= hasJacksons(element.getDeclaredAnnotations());
            if (element instanceof Constructor<?> constructor) {
                for (Annotation[] ofParameter : constructor.getParameterAnnotations()) {
                    annotated |= hasJacksons(ofParameter);
                }
            }
        }
        return annotated;
    }

    private static boolean hasJacksons(Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            Class<?> kind = annotation.annotationType();
            if (kind.isAnnotationPresent(JacksonAnnotation.class)
                    || kind.isAnnotationPresent(JacksonAnnotationsInside.class)
                    || kind.getName().startsWith("java.beans.")) {
                return true;
            }
        }
        return false;
    }
}
