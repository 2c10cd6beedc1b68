package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContainerSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.ser.std.AsArraySerializerBase;
import com.fasterxml.jackson.databind.ser.std.MapSerializer;
import com.fasterxml.jackson.databind.ser.std.StaticListSerializerBase;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import io.github.retick.state.internal.words.StateLayout;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stands around Databind's serializer of a collection or a map, and says which {@link CollectionKind} it is:
 * <code>{"sorted":[...]}</code>, or for a map <code>["sorted",{...}]</code>. In a command, it says so only where the
 * declared type does not. In a state, it always does, and sorts a hashed one.
 */
final class OrderedSerializer extends ContainerSerializer<Object> implements ContextualSerializer {
    private static final long serialVersionUID = 1;

    /** Puts one around each of Databind's own. A module's serializer is left as it is. */
    static final class Wrapping extends BeanSerializerModifier {
        private static final long serialVersionUID = 1;

        @Override
        public JsonSerializer<?> modifyCollectionSerializer(
                SerializationConfig config, CollectionType type, BeanDescription bean, JsonSerializer<?> serializer) {
            boolean standard =
                    serializer instanceof AsArraySerializerBase || serializer instanceof StaticListSerializerBase;
            boolean sorted = type.isTypeOrSubTypeOf(Set.class) && !type.isTypeOrSubTypeOf(EnumSet.class);
            return standard ? new OrderedSerializer(serializer, type, sorted, null) : serializer;
        }

        @Override
        public JsonSerializer<?> modifyMapSerializer(
                SerializationConfig config, MapType type, BeanDescription bean, JsonSerializer<?> serializer) {
            return serializer instanceof MapSerializer
                    ? new OrderedSerializer(serializer, type, true, null)
                    : serializer;
        }
    }

    private final transient JsonSerializer<Object> plain;
    private final JavaType type;
    private final boolean sortedInFirstLayout;
    /** The field that holds the collection, however deep. */
    private final transient @Nullable BeanProperty field;
    /** False for a field that the game's own deserializer reads. */
    private final boolean namesKind;
    /** See {@link PlainForm#tellsLinked}. What has no field but a declared type is a key or a default. */
    private final boolean tellsLinked;

    @SuppressWarnings("unchecked") // Databind's serializers take any collection, or any map.
    private OrderedSerializer(
            JsonSerializer<?> plain, JavaType type, boolean sortedInFirstLayout, @Nullable BeanProperty field) {
        super(type);
        this.plain = (JsonSerializer<Object>) plain;
        this.type = type;
        this.sortedInFirstLayout = sortedInFirstLayout;
        this.field = field;
        namesKind = !PlainForm.hasOwnReader(field);
        tellsLinked = field == null || PlainForm.tellsLinked(field);
    }

    /** Sorts by a text that is costly to make. */
    static <E> List<E> sorted(Collection<E> items, Sameness.Spelling spelling) throws IOException {
        List<Map.Entry<String, E>> texts = new ArrayList<>();
        for (E item : items) {
            texts.add(new AbstractMap.SimpleEntry<>(spelling.of(item), item));
        }
        texts.sort(Map.Entry.comparingByKey());
        List<E> sorted = new ArrayList<>();
        texts.forEach(entry -> sorted.add(entry.getValue()));
        return sorted;
    }

    @Override
    public JsonSerializer<?> createContextual(SerializerProvider provider, @Nullable BeanProperty field)
            throws JsonMappingException {
        JsonSerializer<?> inner = provider.handlePrimaryContextualization(plain, field);
        if (field == null) {
            return new OrderedSerializer(inner, type, sortedInFirstLayout, null);
        }
        if (field.getAnnotation(JsonAnyGetter.class) != null) {
            return inner;
        }
        boolean linked = field.getType().hasRawClass(LinkedHashMap.class)
                || field.getType().hasRawClass(LinkedHashSet.class);
        return new OrderedSerializer(inner, type, sortedInFirstLayout && !linked, field);
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider provider) throws IOException {
        ValueWriter writer = ValueWriter.find(provider);
        if (writer == null) {
            plain.serialize(value, json, provider);
            return;
        }
        StateLayout layout = writer.layout();
        if (layout == null) {
            writeInCommand(value, json, writer, provider);
        } else if (StateLayout.FIRST.equals(layout)) {
            plain.serialize(sortedInFirstLayout ? sorted(value, true, writer, provider) : value, json, provider);
        } else {
            writeInState(value, CollectionKind.inState(value, layout), json, writer, provider);
        }
    }

    @Override
    public void serializeWithType(Object value, JsonGenerator json, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        plain.serializeWithType(value, json, provider, types);
    }

    @Override
    public JavaType getContentType() {
        return type.getContentType();
    }

    @Override
    public @Nullable JsonSerializer<?> getContentSerializer() {
        return null;
    }

    @Override
    public boolean hasSingleElement(Object value) {
        return false;
    }

    @Override
    protected ContainerSerializer<?> _withValueTypeSerializer(TypeSerializer types) {
        JsonSerializer<?> inner = plain;
        return inner instanceof ContainerSerializer<?> container
                ? new OrderedSerializer(container.withValueTypeSerializer(types), type, sortedInFirstLayout, field)
                : this;
    }

    /**
     * Databind chooses a serializer by the value's class, and does not pass on what it is declared as. That is the
     * content type of the collection around it, or else the type of its field.
     */
    private void writeInCommand(Object value, JsonGenerator json, ValueWriter writer, SerializerProvider provider)
            throws IOException {
        JavaType around = writer.expected();
        JavaType declared = PlainForm.collectionIn(around);
        if (declared == null && field != null) {
            declared = PlainForm.collectionIn(field.getType());
        }
        CollectionKind kind = value.getClass() == ArrayList.class
                ? null
                : CollectionKind.inCommand(value, value instanceof List ? value : Views.backing(value));
        boolean implied = declared != null && PlainForm.implies(kind, declared.getRawClass(), tellsLinked);
        boolean named = !implied
                && declared != null
                && kind != null
                && namesKind
                && !PlainForm.hasFormat(field)
                && kind.fits(declared.getRawClass(), value instanceof Map);
        if (!implied && !named) {
            writer.doubt();
        }
        writer.expect(declared == null ? null : PlainForm.contentOf(declared));
        try {
            write(named ? kind : null, value, json, provider);
        } finally {
            writer.expect(around);
        }
    }

    private void writeInState(
            Object value,
            @Nullable CollectionKind kind,
            JsonGenerator json,
            ValueWriter writer,
            SerializerProvider provider)
            throws IOException {
        boolean unordered = CollectionKind.isUnordered(value, kind);
        Object ordered = unordered ? sorted(value, false, writer, provider) : value;
        if (kind == CollectionKind.ENUM && ((Collection<?>) value).isEmpty()) {
            // It is loaded as one only if it is declared with its enum.
            writer.doubt();
        }
        write(namesKind ? kind : null, ordered, json, provider);
    }

    private void write(@Nullable CollectionKind kind, Object value, JsonGenerator json, SerializerProvider provider)
            throws IOException {
        if (kind == null) {
            plain.serialize(value, json, provider);
        } else if (value instanceof Map) {
            json.writeStartArray();
            json.writeString(kind.word);
            plain.serialize(value, json, provider);
            json.writeEndArray();
        } else {
            json.writeStartObject();
            json.writeFieldName(kind.word);
            plain.serialize(value, json, provider);
            json.writeEndObject();
        }
    }

    private Object sorted(Object value, boolean firstLayout, ValueWriter writer, SerializerProvider provider)
            throws IOException {
        if (!(value instanceof Map<?, ?> map)) {
            return sorted((Collection<?>) value, item -> text(Collections.singletonList(item), writer, provider));
        }
        Map<Object, Object> copy = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : sorted(new ArrayList<Map.Entry<?, ?>>(map.entrySet()), item -> {
            Object key = ((Map.Entry<?, ?>) item).getKey();
            if (key instanceof Enum<?> constant) {
                return constant.name();
            }
            boolean ownText = firstLayout || key instanceof String || key instanceof Integer || key instanceof Long;
            return ownText ? String.valueOf(key) : text(Collections.singletonMap(key, null), writer, provider);
        })) {
            copy.put(entry.getKey(), entry.getValue());
        }
        return copy;
    }

    private String text(Object single, ValueWriter writer, SerializerProvider provider) throws IOException {
        return writer.unmeteredText(json -> plain.serialize(single, json, provider));
    }
}
