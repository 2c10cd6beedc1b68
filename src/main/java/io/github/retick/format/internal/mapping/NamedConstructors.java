package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.PotentialCreator;
import com.fasterxml.jackson.databind.util.ClassUtil;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has Databind build a class through the constructor whose parameters are named and typed as its fields. That is how a
 * record looks once Android's tools have rewritten it, and how a Kotlin class does. The names are there only if the game
 * is compiled with {@code -parameters}.
 */
final class NamedConstructors extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;
    private static final List<String> GENERATED = Arrays.asList("equals", "hashCode", "toString");

    private final boolean hasKotlinModule;

    NamedConstructors(Collection<Module> modules) {
        // By its version, as a shrinker changes its name.
        hasKotlinModule = modules.stream()
                .anyMatch(module ->
                        "jackson-module-kotlin".equals(module.version().getArtifactId()));
    }

    @Override
    public @Nullable PotentialCreator findDefaultCreator(
            MapperConfig<?> config,
            AnnotatedClass type,
            List<PotentialCreator> constructors,
            List<PotentialCreator> factories) {
        Constructor<?> chosen = choose(type.getRawType());
        for (PotentialCreator candidate : constructors) {
            if (candidate.creator().getMember().equals(chosen)) {
                return candidate.overrideMode(JsonCreator.Mode.PROPERTIES);
            }
        }
        return null;
    }

    @Override
    public @Nullable String findImplicitPropertyName(AnnotatedMember member) {
        if (member instanceof AnnotatedParameter parameter
                && parameter.getMember() instanceof Constructor<?> constructor
                && constructor.equals(choose(constructor.getDeclaringClass()))) {
            return constructor.getParameters()[parameter.getIndex()].getName();
        }
        return null;
    }

    /**
     * A data class that can also be made from nothing has its fields by name, as any such class has. Kotlin's module has
     * always kept them as declared. Checksums depend on either order.
     */
    @Override
    public String @Nullable [] findSerializationPropertyOrder(AnnotatedClass type) {
        Class<?> raw = type.getRawType();
        return !hasKotlinModule && isWrittenByName(raw)
                ? ClassFields.of(raw).stream().map(Field::getName).sorted().toArray(String[]::new)
                : null;
    }

    static boolean isWrittenByName(Class<?> type) {
        return hasEmptyConstructor(type) && isDataClass(type) && choose(type) != null;
    }

    /** The one that sets the most fields, or null if the class has none, or is to be made in another way. */
    static @Nullable Constructor<?> choose(Class<?> type) {
        if (ClassUtil.isJDKClass(type)
                || ClassUtil.isRecordType(type)
                || ClassUtil.isEnumType(type)
                || (hasEmptyConstructor(type) && !isDataClass(type) && !isRewrittenRecord(type))
                || isAnnotated(type.getDeclaredConstructors())
                || isAnnotated(type.getDeclaredMethods())
                || isAnnotated(type.getDeclaredFields())) {
            return null;
        }
        Map<String, Class<?>> fields = new HashMap<>();
        for (Field field : ClassFields.of(type)) {
            if (!ClassFields.isTransient(field)) {
                fields.putIfAbsent(field.getName(), field.getType());
            }
        }
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(constructor -> constructor.getParameterCount() > 0 && !constructor.isSynthetic())
                .filter(constructor -> Arrays.stream(constructor.getParameters())
                        .allMatch(parameter ->
                                parameter.isNamePresent() && fields.get(parameter.getName()) == parameter.getType()))
                .max(Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
                        .thenComparing(Constructor::toString))
                .orElse(null);
    }

    private static boolean hasEmptyConstructor(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .anyMatch(constructor -> constructor.getParameterCount() == 0);
    }

    /** Kotlin adds an empty constructor where every parameter has a default, but {@code init} must see the values. */
    private static boolean isDataClass(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals("component1"));
    }

    /**
     * Android's tools give a record an empty superclass, which R8 renames, so it is known by its shape. It has an
     * accessor for each field, and a sign of a compiler's work: a synthetic superclass, or a final method of Object's.
     */
    static boolean isRewrittenRecord(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        if (!Modifier.isFinal(type.getModifiers())
                || parent == null
                || !Modifier.isAbstract(parent.getModifiers())
                || !ClassFields.of(parent).isEmpty()) {
            return false;
        }
        Set<String> accessors = new HashSet<>();
        boolean generated = parent.isSynthetic();
        for (Method method : type.getDeclaredMethods()) {
            if (method.getParameterCount() == 0) {
                accessors.add(method.getName());
            }
            generated |= Modifier.isFinal(method.getModifiers()) && GENERATED.contains(method.getName());
        }
        return generated
                && ClassFields.of(type).stream()
                        .allMatch(
                                field -> Modifier.isFinal(field.getModifiers()) && accessors.contains(field.getName()));
    }

    /** Whether the game has said how the class is made, or that it is written as one value. */
    private static boolean isAnnotated(AnnotatedElement[] members) {
        return Arrays.stream(members)
                .anyMatch(member ->
                        member.isAnnotationPresent(JsonCreator.class) || member.isAnnotationPresent(JsonValue.class));
    }
}
