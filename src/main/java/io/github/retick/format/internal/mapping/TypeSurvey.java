package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonAlias;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializer;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.format.internal.JsonOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;

/** One walk through all that a declared type may hold, to describe it and to see whether its mapping can be trusted. */
final class TypeSurvey {
    private static final List<Class<?>> EXACT =
            Arrays.asList(String.class, UUID.class, BigInteger.class, BigDecimal.class);

    private final Databind databind;
    private final SerializerProvider provider;
    /** The number that each bean got when it was first met, by which the description refers to it again. */
    private final Map<JavaType, Integer> beans = new HashMap<>();

    private final Set<Class<?>> openTypes = new HashSet<>();
    private final String description;
    private boolean plain = true;

    TypeSurvey(JavaType type, Databind databind) throws IOException {
        this.databind = databind;
        provider = databind.provider();
        description = walkValue(type, false);
        // A state codec's own type may be open too.
        walk(type, false);
        Set<Class<?>> done = new HashSet<>();
        for (boolean more = true; more; ) {
            more = false;
            for (Class<?> named : databind.registered()) {
                if (openTypes.stream().anyMatch(base -> base.isAssignableFrom(named)) && done.add(named)) {
                    walkValue(databind.type(named), false);
                    more = true;
                }
            }
        }
    }

    /** Such as <code>{"at":{"x":float,"y":float},"path":[int]}</code>. Types that have a name have one of their own. */
    String description() {
        return description;
    }

    /**
     * Whether Databind keeps every value of the type as it is, provided that its collections are of the usual classes and
     * its constructors store what they are given. A {@link DirectCopy} finds out both.
     */
    boolean isPlain() {
        return plain;
    }

    private String walk(JavaType type, boolean inKey) throws IOException {
        TypeSerializer names = provider.findTypeSerializer(type);
        if (names == null) {
            return walkValue(type, inKey);
        }
        plain &= NamedTyping.isBehind(names) && !inKey;
        openTypes.add(type.getRawClass());
        return "named";
    }

    private String walkValue(JavaType type, boolean inKey) throws IOException {
        Class<?> raw = type.getRawClass();
        Class<?> primitive = ClassUtil.primitiveType(raw);
        if (primitive != null || EXACT.contains(raw)) {
            plain = plain && databind.isStandard(type, false);
            return (primitive == null ? raw : primitive).getName();
        }
        if (raw.isEnum()) {
            List<String> constants = databind.constants(type);
            plain &= constants != null;
            return String.valueOf(constants);
        }
        if (type.isMapLikeType() && Map.class.isAssignableFrom(raw)) {
            plain = plain && databind.isStandard(type, false) && databind.isStandard(type.getKeyType(), true);
            return "{" + walk(type.getKeyType(), true) + ":" + walk(type.getContentType(), inKey) + "}";
        }
        if (type.isArrayType() || (type.isCollectionLikeType() && Collection.class.isAssignableFrom(raw))) {
            // Two keys that differ only by the identity of an array would have the same text.
            plain = plain && !inKey && databind.isStandard(type, false);
            return "[" + walk(type.getContentType(), inKey) + "]";
        }
        boolean recursive = Map.class.isAssignableFrom(raw) || Collection.class.isAssignableFrom(raw);
        if (!recursive
                && !ClassUtil.isJDKClass(raw)
                && !type.isAbstract()
                && WrittenClass.isByFields(provider.findValueSerializer(type, null))) {
            plain &= !inKey
                    || (ClassFields.overrides(raw, "equals", Object.class)
                            && ClassFields.of(raw).stream()
                                    .noneMatch(field -> field.getType().isArray()));
            return walkBean(type, provider.findValueSerializer(type, null), inKey);
        }
        plain &= type.isAbstract() && provider.findTypeSerializer(type) != null;
        return "other";
    }

    private String walkBean(JavaType type, JsonSerializer<?> bean, boolean inKey) throws IOException {
        Integer number = beans.putIfAbsent(type, beans.size());
        if (number != null) {
            return "#" + number;
        }
        plain &= !bean.usesObjectId()
                && ClassFields.unseen(type.getRawClass()).isEmpty()
                && !ClassFields.hasLookalikes(type.getRawClass());
        plain = plain && databind.learnRecipe(type, bean);
        StringJoiner fields = new StringJoiner(",", "{", "}");
        List<PropertyWriter> all = new ArrayList<>();
        bean.properties().forEachRemaining(all::add);
        if (bean instanceof BeanSerializer) {
            // Their order means nothing in a JSON object.
            all.sort(Comparator.comparing(PropertyWriter::getName));
        }
        for (PropertyWriter field : all) {
            boolean custom = field.getClass() != BeanPropertyWriter.class || WrittenClass.isCustomized(field);
            plain &= !custom
                    && !ClassFields.isAnnotated(
                            field.getMember().getAllAnnotations(), JsonProperty.class, JsonAlias.class);
            fields.add(JsonOutput.quote(field.getName()) + ":" + (custom ? "other" : walk(field.getType(), inKey)));
        }
        return fields.toString();
    }
}
