package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.CreatorProperty;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.std.StdValueInstantiator;
import com.fasterxml.jackson.databind.introspect.AnnotatedConstructor;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializer;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.util.ClassUtil;
import io.github.retick.format.internal.direct.DirectType;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What Databind says to {@link DirectTypes} of a type on which a module or an annotation may have a say. */
record DatabindAnswers(Databind databind) {
    /** The annotations of a class that change its JSON in ways that the checks of its fields would not notice. */
    private static final List<Class<?>> CUSTOMIZERS = Arrays.asList(
            JsonFormat.class, JsonIgnoreProperties.class, JsonIncludeProperties.class, JsonIdentityInfo.class);

    /** Whether a number, a string or a list is mapped as it is with no module. */
    boolean leavesAlone(Type declared) throws IOException {
        JavaType type = databind.type(declared);
        DeserializationConfig config = databind.mapper().getDeserializationConfig();
        return databind.hasOwnSettings()
                && databind.isStandard(type, false)
                && config.findConfigOverride(type.getRawClass()) == null
                && !isNamedInAField(declared)
                && (!type.isContainerType()
                        || databind.context()
                                .getFactory()
                                .mapAbstractType(config, type)
                                .hasRawClass(List.class));
    }

    boolean isNamedInAField(Type declared) throws IOException {
        return databind.provider().findTypeSerializer(databind.type(declared)) != null;
    }

    /** What JSON calls each constant, or null unless each is a string that is read as that constant. */
    @Nullable
    List<String> constantsOf(Class<?> type) throws IOException {
        List<String> spellings = databind.constants(databind.type(type));
        if (spellings == null || !databind.isStandard(databind.type(type), false)) {
            return null;
        }
        List<String> names = new ArrayList<>();
        for (String json : spellings) {
            names.add(databind.mapper().readValue(json, String.class));
        }
        return names;
    }

    /** The parameters' names in the order of the JSON, or null unless Databind just writes those fields and calls that constructor. */
    @Nullable
    List<String> fieldsOf(Constructor<?> constructor, List<String> names) throws IOException {
        DatabindForm form = databind.form(constructor.getDeclaringClass());
        JavaType type = databind.type(constructor.getDeclaringClass());
        DeserializationConfig config = databind.mapper().getDeserializationConfig();
        BeanDeserializer bean = form.fields();
        JsonSerializer<?> serializer = form.serializer();
        if (bean == null
                || !databind.hasOwnSettings()
                || !form.isPlain()
                || !(serializer instanceof BeanSerializer)
                || CUSTOMIZERS.stream().anyMatch(databind.annotations(type)::has)
                || config.findConfigOverride(type.getRawClass()) != null
                || config.introspect(type).findAnySetterAccessor() != null
                || !(bean.getValueInstantiator().getWithArgsCreator() instanceof AnnotatedConstructor creator)
                || !creator.getAnnotated().equals(constructor)) {
            return null;
        }
        // A module's own way to call the constructor, such as Kotlin's, may refuse or replace a null.
        boolean callsPlainly = bean.getValueInstantiator().getClass() == StdValueInstantiator.class;
        List<String> order = new ArrayList<>();
        for (Iterator<PropertyWriter> all = serializer.properties(); all.hasNext(); ) {
            PropertyWriter writer = all.next();
            SettableBeanProperty reader = bean.findProperty(writer.getName());
            if (writer.getClass() != BeanPropertyWriter.class
                    || !(writer.getMember().getMember() instanceof Field field
                            && field.getName().equals(writer.getName()))
                    || !(reader instanceof CreatorProperty)
                    || ClassFields.isAnnotated(writer.getMember().getAllAnnotations())
                    || ClassFields.isAnnotated(reader.getMember().getAllAnnotations())
                    || !(writer.getType().isPrimitive()
                            || writer.getType().isEnumType()
                            || (callsPlainly
                                    && reader.getMetadata().getValueNulls() == null
                                    && reader.getMetadata().getContentNulls() == null))
                    || reader.getCreatorIndex() != names.indexOf(writer.getName())) {
                return null;
            }
            order.add(writer.getName());
        }
        return order.size() == names.size() ? order : null;
    }

    /**
     * The type as a peer has it whose class is direct, or null if there can be no such peer.
     *
     * @param known those met so far; null for one that is being looked at, and so would hold itself
     */
    @Nullable
    DirectType asOnAPeer(JavaType type, Map<JavaType, @Nullable DirectType> known) throws IOException {
        if (!known.containsKey(type)) {
            known.put(type, null);
            known.put(type, examine(type, known));
        }
        return known.get(type);
    }

    private @Nullable DirectType examine(JavaType type, Map<JavaType, @Nullable DirectType> known) throws IOException {
        Class<?> raw = type.getRawClass();
        if (DirectType.ofAtom(raw) != null) {
            return DirectType.ofAtom(raw);
        }
        if (raw.isEnum()) {
            List<String> names = constantsOf(raw);
            return names == null ? null : DirectType.ofEnum(raw, names);
        }
        if (type.isArrayType() || type.isCollectionLikeType()) {
            DirectType element = asOnAPeer(type.getContentType(), known);
            return element == null || element.width() == 0 ? null : DirectType.ofList(type, element);
        }
        if (ClassUtil.isJDKClass(raw)
                || type.isAbstract()
                || !WrittenClass.isByFields(databind.provider().findValueSerializer(type, null))) {
            return null;
        }
        List<String> names = new ArrayList<>();
        List<DirectType> parts = new ArrayList<>();
        for (Iterator<PropertyWriter> all =
                        databind.provider().findValueSerializer(type, null).properties();
                all.hasNext(); ) {
            PropertyWriter field = all.next();
            DirectType part = WrittenClass.isCustomized(field) ? null : asOnAPeer(field.getType(), known);
            if (part == null || names.size() == DirectType.MAX_FIELDS) {
                return null;
            }
            names.add(field.getName());
            parts.add(part);
        }
        return DirectType.ofForeignRecord(type, names, parts.toArray(new DirectType[0]));
    }
}
