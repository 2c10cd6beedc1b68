package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the sets and maps of a state sorted, as their own order can differ between processes. A field declared as a
 * {@link LinkedHashSet} or {@link LinkedHashMap} keeps its order, which is part of the state.
 */
final class StableOrder extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public JsonSerializer<?> modifyCollectionSerializer(
            SerializationConfig config, CollectionType type, BeanDescription bean, JsonSerializer<?> serializer) {
        boolean unordered = type.isTypeOrSubTypeOf(Set.class) && !type.isTypeOrSubTypeOf(EnumSet.class);
        return unordered ? new Sorting(serializer) : serializer;
    }

    @Override
    public JsonSerializer<?> modifyMapSerializer(
            SerializationConfig config, MapType type, BeanDescription bean, JsonSerializer<?> serializer) {
        return new Sorting(serializer);
    }

    private static final class Sorting extends JsonSerializer<Object> implements ContextualSerializer {
        private final JsonSerializer<Object> plain;

        @SuppressWarnings("unchecked") // Databind's serializers take any collection, or any map.
        Sorting(JsonSerializer<?> plain) {
            this.plain = (JsonSerializer<Object>) plain;
        }

        @Override
        public JsonSerializer<?> createContextual(SerializerProvider provider, @Nullable BeanProperty field)
                throws JsonMappingException {
            JsonSerializer<?> inner = provider.handlePrimaryContextualization(plain, field);
            boolean ordered = field != null
                    && (field.getType().hasRawClass(LinkedHashMap.class)
                            || field.getType().hasRawClass(LinkedHashSet.class));
            return ordered ? inner : new Sorting(inner);
        }

        @Override
        public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
            plain.serialize(ValueWriter.of(provider).isSorting() ? sorted(value, provider) : value, json, provider);
        }

        @Override
        public void serializeWithType(
                Object value, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
                throws IOException {
            plain.serializeWithType(value, json, provider, types);
        }

        private Object sorted(Object value, SerializerProvider provider) throws IOException {
            if (value instanceof Map<?, ?> map) {
                List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
                entries.sort(Comparator.comparing(
                        entry -> entry.getKey() instanceof Enum<?> key ? key.name() : String.valueOf(entry.getKey())));
                Map<Object, Object> copy = new LinkedHashMap<>();
                entries.forEach(entry -> copy.put(entry.getKey(), entry.getValue()));
                return copy;
            }
            List<Map.Entry<String, Object>> texts = new ArrayList<>();
            for (Object element : (Collection<?>) value) {
                String text = ValueWriter.of(provider)
                        .text(json -> plain.serialize(Collections.singletonList(element), json, provider));
                texts.add(new AbstractMap.SimpleEntry<>(text, element));
            }
            texts.sort(Map.Entry.comparingByKey());
            List<Object> copy = new ArrayList<>();
            texts.forEach(entry -> copy.add(entry.getValue()));
            return copy;
        }
    }
}
