package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.BeanDeserializer;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.std.NumberDeserializers;
import com.fasterxml.jackson.databind.introspect.AnnotatedConstructor;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializer;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.std.BooleanSerializer;
import com.fasterxml.jackson.databind.ser.std.EnumSerializer;
import com.fasterxml.jackson.databind.ser.std.NumberSerializers;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the {@link FlatForm} of a type, from what Databind itself makes of it. */
final class FlatForms {
    /** The annotations of a class that change its JSON in ways that the checks of its fields would not notice. */
    private static final List<Class<?>> CUSTOMIZERS = Arrays.asList(
            JsonFormat.class, JsonIgnoreProperties.class, JsonIncludeProperties.class, JsonIdentityInfo.class);

    private FlatForms() {}

    /** Returns null if the type is not flat, or an annotation or a module has a say in how it is mapped. */
    static @Nullable FlatForm find(JavaType type, ObjectMapper mapper, DeserializationContext context)
            throws IOException, ReflectiveOperationException {
        Class<?> raw = type.getRawClass();
        SerializerProvider provider = mapper.getSerializerProviderInstance();
        if (raw.isEnum()) {
            FlatForm.Field only = field("", type, mapper);
            MethodHandle same = MethodHandles.identity(raw);
            return only == null ? null : new FlatForm(raw, Arrays.asList(only), Arrays.asList(same), same);
        }
        JsonSerializer<?> serializer = provider.findValueSerializer(type, null);
        if (!type.isRecordType()
                || CUSTOMIZERS.stream()
                        .anyMatch(mapper.getSerializationConfig()
                                .introspectClassAnnotations(type)
                                .getClassAnnotations()::has)
                || !(serializer instanceof BeanSerializer)
                || !(context.findContextualValueDeserializer(type, null).getDelegatee()
                        instanceof BeanDeserializer bean)
                || !(bean.getValueInstantiator().getWithArgsCreator() instanceof AnnotatedConstructor constructor)
                || constructor.getParameterCount() > FlatForm.MAX_FIELDS) {
            return null;
        }
        List<FlatForm.Field> fields = new ArrayList<>();
        List<MethodHandle> getters = new ArrayList<>();
        for (Iterator<PropertyWriter> all = serializer.properties(); all.hasNext(); ) {
            PropertyWriter writer = all.next();
            SettableBeanProperty reader = bean.findProperty(writer.getName());
            FlatForm.Field field = field(writer.getName(), writer.getType(), mapper);
            if (field == null
                    || writer.getClass() != BeanPropertyWriter.class
                    || isAnnotated(writer.getMember())
                    || reader == null
                    || isAnnotated(reader.getMember())
                    || reader.getCreatorIndex() != fields.size()
                    || !isStandard(reader.getValueDeserializer())
                    || !isStandard(((BeanPropertyWriter) writer).getSerializer())) {
                return null;
            }
            fields.add(field);
            // Databind has made the members accessible, so the game need not open its package to this module too.
            getters.add(
                    writer.getMember().getMember() instanceof java.lang.reflect.Field member
                            ? MethodHandles.lookup().unreflectGetter(member)
                            : MethodHandles.lookup()
                                    .unreflect((Method) writer.getMember().getMember()));
        }
        return fields.size() == constructor.getParameterCount()
                ? new FlatForm(
                        raw, fields, getters, MethodHandles.lookup().unreflectConstructor(constructor.getAnnotated()))
                : null;
    }

    private static FlatForm.@Nullable Field field(String name, JavaType type, ObjectMapper mapper) throws IOException {
        Scalar scalar = Scalar.of(type.getRawClass());
        if (scalar == null || !isStandard(mapper.getSerializerProviderInstance().findValueSerializer(type, null))) {
            return null;
        }
        List<String> constants = new ArrayList<>();
        if (scalar == Scalar.ENUM) {
            for (Object constant : type.getRawClass().getEnumConstants()) {
                String json = mapper.writeValueAsString(constant);
                if (!json.startsWith("\"")) {
                    return null;
                }
                constants.add(json);
            }
        }
        return new FlatForm.Field(new SerializedString(name), scalar, type, constants);
    }

    private static boolean isAnnotated(AnnotatedMember member) {
        return member.getAllAnnotations() != null && member.getAllAnnotations().size() > 0;
    }

    /** Null stands for one that Databind looks up by the type when it first needs it. */
    private static boolean isStandard(@Nullable Object mapping) {
        return mapping == null
                || mapping instanceof EnumSerializer
                || mapping instanceof BooleanSerializer
                || mapping instanceof com.fasterxml.jackson.databind.deser.std.EnumDeserializer
                || mapping.getClass().getEnclosingClass() == NumberSerializers.class
                || mapping.getClass().getEnclosingClass() == NumberDeserializers.class;
    }
}
