package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.AnnotationIntrospector;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.MapperConfig;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.EnumSerializer;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.databind.util.Annotations;
import io.github.retick.command.internal.Sequence;
import io.github.retick.command.internal.Undo;
import io.github.retick.format.internal.JsonOutput;
import java.io.IOException;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Databind, set up to map a game's types strictly. Immutable, and may be shared by any threads. */
final class Databind {
    private final Map<Class<?>, String> names = new HashMap<>();
    private final ObjectMapper mapper;
    private final Map<Class<?>, ClassTraits> traits = new ConcurrentHashMap<>();
    private final Map<Class<?>, BeanRecipe> recipes = new ConcurrentHashMap<>();
    private final Map<Class<?>, WrittenClass> written = new ConcurrentHashMap<>();
    private final boolean hasModules;
    private final boolean hasOwnSettings;
    private final Map<Class<?>, DatabindForm> forms = new ConcurrentHashMap<>();
    private final Reachable reachable;

    Databind(Registration registration, Reachable reachable) {
        this.reachable = reachable;
        registration.types.forEach((name, type) -> names.put(type, name));
        hasModules = !registration.modules.isEmpty();
        StrictBeans beans = new StrictBeans();
        SimpleModule own = new SimpleModule("retick")
                .addSerializer(Sequence.class, new NamedTyping.BuiltIn())
                .addSerializer(Undo.class, new NamedTyping.BuiltIn())
                // Where no kind can be named, a command's set still has the order that the live game's had.
                .addAbstractTypeMapping(Set.class, LinkedHashSet.class)
                .setDeserializerModifier(beans)
                .setSerializerModifier(new OrderedSerializer.Wrapping());
        JsonMapper.Builder builder = JsonMapper.builder(JsonOutput.factory())
                .annotationIntrospector(
                        AnnotationIntrospector.pair(new EveryField(), new NamedConstructors(registration.modules)))
                // Fields are the data; a method such as isNoop() is not.
                .visibility(PropertyAccessor.ALL, JsonAutoDetect.Visibility.NONE)
                .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
                .visibility(PropertyAccessor.CREATOR, JsonAutoDetect.Visibility.ANY)
                .disable(MapperFeature.USE_GETTERS_AS_SETTERS, MapperFeature.ALLOW_COERCION_OF_SCALARS)
                // Reflection lists the fields of a class in another order on Android.
                .enable(
                        MapperFeature.SORT_PROPERTIES_ALPHABETICALLY,
                        MapperFeature.SORT_CREATOR_PROPERTIES_BY_DECLARATION_ORDER)
                .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS, SerializationFeature.FAIL_ON_SELF_REFERENCES)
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
                // Later modules are asked first, so the game's own mappings of keys win.
                .addModule(new MapKeys(this));
        List<Object> settings = settingsOf(builder.build());
        mapper = builder.addModules(registration.modules)
                .addModules(own, new SimpleModule("retick-subclasses").setSerializerModifier(beans.subclassGuard()))
                .build();
        mapper.getSerializerProvider().setNullKeySerializer(MapKeys.refusingNull());
        hasOwnSettings = settings.equals(settingsOf(mapper));
    }

    /** Whether no module has changed how values of every type are written or read. */
    boolean hasOwnSettings() {
        return hasOwnSettings;
    }

    DatabindAnswers asked() {
        return new DatabindAnswers(this);
    }

    DatabindForm form(Class<?> type) throws IOException {
        DatabindForm known = forms.get(type);
        if (known == null) {
            known = new DatabindForm(type(type), this);
            forms.put(type, known);
        }
        return known;
    }

    ObjectMapper mapper() {
        return mapper;
    }

    JavaType type(Type declared) {
        return mapper.constructType(declared);
    }

    ClassTraits traits(Class<?> type) {
        ClassTraits known = traits.get(type);
        return known != null ? known : traits.computeIfAbsent(type, ClassTraits::new);
    }

    WrittenClass written(Class<?> type) throws IOException {
        WrittenClass known = written.get(type);
        if (known == null) {
            known = new WrittenClass(provider().findValueSerializer(type, null), traits(type));
            written.put(type, known);
        }
        return known;
    }

    /** Null unless {@link #learnRecipe} has found one. */
    @Nullable
    BeanRecipe recipe(Class<?> type) {
        return recipes.get(type);
    }

    /** Returns whether the type, which is written field by field, has one. */
    boolean learnRecipe(JavaType type, JsonSerializer<?> writer) {
        try {
            BeanRecipe recipe = BeanRecipe.of(writer, context().findContextualValueDeserializer(type, null), this);
            if (recipe != null) {
                recipes.put(type.getRawClass(), recipe);
            }
            return recipe != null;
        } catch (IOException | RuntimeException unreadable) {
            return false;
        }
    }

    /** Whether no module has a say in how a string, a number, an array or a collection is written and read. */
    boolean isStandard(JavaType type, boolean asKey) {
        try {
            return !hasModules
                    || (isStandard(provider().findValueSerializer(type, null))
                            && isStandard(context().findContextualValueDeserializer(type, null))
                            && (!asKey
                                    || (isStandard(provider().findKeySerializer(type, null))
                                            && isStandard(context().findKeyDeserializer(type, null)))));
        } catch (IOException | RuntimeException unreadable) {
            return false;
        }
    }

    /** Whether a serializer or a deserializer is not a module's. Null stands for one that is yet to be chosen. */
    boolean isStandard(@Nullable Object handler) {
        if (handler instanceof OrderedDeserializer ordered) {
            return isStandard(ordered.getDelegatee());
        }
        return handler == null
                || !hasModules
                || handler instanceof OrderedSerializer
                || handler instanceof AllFields
                || handler.getClass().getEnclosingClass() == MapKeys.class
                || (handler.getClass().getName().startsWith("com.fasterxml.jackson.databind.")
                        && !(handler instanceof ToStringSerializer
                                || handler instanceof StdDelegatingSerializer
                                || handler instanceof StdDelegatingDeserializer));
    }

    Reachable reachable() {
        return reachable;
    }

    /** Every class that has been given a name. */
    Set<Class<?>> registered() {
        return names.keySet();
    }

    /** A new one, for one thread. */
    SerializerProvider provider() {
        return mapper.getSerializerProviderInstance();
    }

    /** A new one, for one thread, and only to look things up. */
    DefaultDeserializationContext context() {
        return ((DefaultDeserializationContext) mapper.getDeserializationContext())
                .createInstance(mapper.getDeserializationConfig(), null, null);
    }

    Annotations annotations(JavaType type) {
        return mapper.getSerializationConfig().introspectClassAnnotations(type).getClassAnnotations();
    }

    /** Has Databind look at the type now, so that what it cannot map fails early. */
    void prepare(JavaType type) throws IOException {
        context().findRootValueDeserializer(type);
        provider().findValueSerializer(type, null);
    }

    /** The JSON of each constant of an enum, by ordinal; null unless each is a string that is read as that constant. */
    @Nullable
    List<String> constants(JavaType type) throws IOException {
        Set<String> constants = new LinkedHashSet<>();
        JsonSerializer<?> serializer = provider().findValueSerializer(type, null);
        boolean standard = serializer instanceof EnumSerializer;
        for (Object constant : type.getRawClass().getEnumConstants()) {
            String json = standard ? mapper.writeValueAsString(constant) : "";
            if (!json.startsWith("\"") || !constants.add(json) || !isReadAs(json, type, constant)) {
                return null;
            }
        }
        return new ArrayList<>(constants);
    }

    private static List<Object> settingsOf(ObjectMapper mapper) {
        DeserializationConfig reading = mapper.getDeserializationConfig();
        return Arrays.asList(
                mapper.getSerializationConfig().getSerializationFeatures(),
                reading.getDeserializationFeatures(),
                Arrays.stream(MapperFeature.values()).filter(reading::isEnabled).collect(Collectors.toList()),
                mapper.getFactory().getGeneratorFeatures(),
                reading.getDefaultSetterInfo(),
                reading.getProblemHandlers() == null);
    }

    private boolean isReadAs(String json, JavaType type, Object constant) {
        try {
            return constant.equals(mapper.readValue(json, type));
        } catch (IOException | RuntimeException refused) {
            return false;
        }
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
                throw new SaveRefusals.BadType("the @JsonTypeInfo of " + annotated.getName()
                        + " would let a file choose a class. Remove it, and use subtype(name, type)");
            }
            return info;
        }
    }
}
