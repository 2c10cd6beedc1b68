package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.format.internal.JsonOutput;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Databind's settings. */
final class StrictMapper {
    private StrictMapper() {}

    static ObjectMapper create(Registration registration) {
        Map<Class<?>, String> names = new HashMap<>();
        registration.types.forEach((name, type) -> names.put(type, name));
        StrictBeans beans = new StrictBeans();
        SimpleModule own = new SimpleModule("retick")
                .addSerializer(Sequence.class, new BuiltIns())
                .addSerializer(Undo.class, new BuiltIns())
                // A command's set comes back in the order in which the live game went through it.
                .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
                .setDeserializerModifier(beans)
                .setSerializerModifier(new StableOrder());
        return JsonMapper.builder(JsonOutput.factory())
                .annotationIntrospector(new EveryField())
                // Fields are the data; a method such as isNoop() is not.
                .visibility(PropertyAccessor.ALL, JsonAutoDetect.Visibility.NONE)
                .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
                .visibility(PropertyAccessor.CREATOR, JsonAutoDetect.Visibility.ANY)
                .disable(MapperFeature.USE_GETTERS_AS_SETTERS, MapperFeature.ALLOW_COERCION_OF_SCALARS)
                // Reflection lists the fields of a class in another order on Android.
                .enable(
                        MapperFeature.SORT_PROPERTIES_ALPHABETICALLY,
                        MapperFeature.SORT_CREATOR_PROPERTIES_BY_DECLARATION_ORDER)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
                .enable(
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .withCoercionConfig(
                        BigInteger.class, big -> big.setCoercion(CoercionInputShape.Float, CoercionAction.Fail))
                .setDefaultTyping(new NamedTyping(names))
                .addModules(registration.modules)
                .addModules(own, new SimpleModule("retick-subclasses").setSerializerModifier(beans.subclassGuard()))
                .build();
    }

    /** Every field is demanded when reading, so none may be left out when writing; and no file may name a class. */
    private static final class EveryField extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public JsonInclude.Value findPropertyInclusion(Annotated annotated) {
            return JsonInclude.Value.empty();
        }

        @Override
        public JsonTypeInfo.@Nullable Value findPolymorphicTypeInfo(MapperConfig<?> config, Annotated annotated) {
            JsonTypeInfo.Value info = super.findPolymorphicTypeInfo(config, annotated);
            if (info != null
                    && (info.getIdType() == JsonTypeInfo.Id.CLASS
                            || info.getIdType() == JsonTypeInfo.Id.MINIMAL_CLASS)) {
                throw new IllegalArgumentException("the @JsonTypeInfo of " + annotated.getName()
                        + " would let a file choose a class. Remove it, and use subtype(name, type)");
            }
            return info;
        }
    }
}
