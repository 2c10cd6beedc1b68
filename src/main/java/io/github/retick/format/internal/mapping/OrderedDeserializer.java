package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.std.ContainerDeserializerBase;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands around a deserializer of a collection or a map, and reads what an {@link OrderedSerializer} wrote. */
final class OrderedDeserializer extends DelegatingDeserializer {
    private static final long serialVersionUID = 1;

    /** What Databind would make: for an interface, its default class. */
    private final JavaType type;
    /** What the field is declared as, and so may hold. */
    private final Class<?> declared;
    /** Whether a command may name the kind here. */
    private final boolean readsKinds;

    OrderedDeserializer(JsonDeserializer<?> plain, JavaType type) {
        this(plain, type, type.getRawClass(), true);
    }

    private OrderedDeserializer(JsonDeserializer<?> plain, JavaType type, Class<?> declared, boolean readsKinds) {
        super(plain);
        this.type = type;
        this.declared = declared;
        this.readsKinds = readsKinds && plain instanceof ContainerDeserializerBase;
    }

    /** A format may have the only element of a collection written in its place, and that may be an object too. */
    static boolean readsKinds(@Nullable BeanProperty field) {
        return field == null || field.getAnnotation(JsonFormat.class) == null;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
        return new OrderedDeserializer(plain, type, declared, readsKinds);
    }

    @Override
    public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field)
            throws JsonMappingException {
        JavaType wanted = context.getContextualType();
        Class<?> holder = wanted == null ? declared : wanted.getRawClass();
        if (field != null && field.getMember() != null && field.getType().equals(wanted)) {
            // An annotation may have narrowed the field's type.
            holder = field.getMember().getRawType();
        }
        // A delegating creator asks with the type of its own class.
        boolean fits = holder != Object.class && holder.isAssignableFrom(type.getRawClass());
        return new OrderedDeserializer(
                context.handleSecondaryContextualization(_delegatee, field, type),
                type,
                fits ? holder : declared,
                readsKinds(field));
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return read(parser, context, null);
    }

    @Override
    public Object deserialize(JsonParser parser, DeserializationContext context, Object into) throws IOException {
        return read(parser, context, into);
    }

    private Object read(JsonParser parser, DeserializationContext context, @Nullable Object into) throws IOException {
        ValueReader reader = ValueReader.find(context);
        boolean map = type.isMapLikeType();
        boolean ofState = reader != null && reader.isOfState();
        // Databind enters an object before it calls a delegating creator.
        boolean entered = !map && parser.hasToken(JsonToken.FIELD_NAME);
        if (reader == null
                || !(entered || parser.hasToken(map ? JsonToken.START_ARRAY : JsonToken.START_OBJECT))
                || !(ofState ? reader.writesKinds(type) : readsKinds && !List.class.isAssignableFrom(declared))) {
            // A command's HashSet or HashMap comes back in the order in which the live game went through it.
            boolean hashed = !ofState && (type.hasRawClass(HashSet.class) || type.hasRawClass(HashMap.class));
            return fill(parser, context, hashed ? CollectionKind.LINKED : null, into);
        }
        if (!entered) {
            parser.nextToken();
        }
        CollectionKind kind = kind(parser);
        parser.nextToken();
        Object value = fill(parser, context, kind, into);
        if (!parser.nextToken().isStructEnd()) {
            throw JsonValues.expected("nothing more after the elements", parser);
        }
        return into == null ? byEnum(value, kind) : value;
    }

    @SuppressWarnings("unchecked") // Databind's own deserializers fill any collection, or any map.
    private Object fill(
            JsonParser parser, DeserializationContext context, @Nullable CollectionKind kind, @Nullable Object given)
            throws IOException {
        Object into = given;
        if (into == null && kind != null && _delegatee instanceof ContainerDeserializerBase) {
            Object empty = kind.create(type.isMapLikeType());
            into = declared.isInstance(empty) ? empty : null;
        }
        return into == null
                ? _delegatee.deserialize(parser, context)
                : ((JsonDeserializer<Object>) _delegatee).deserialize(parser, context, into);
    }

    /** Constants hash by identity, so they go into collections that have the same order in every process. */
    private Object byEnum(Object value, CollectionKind kind) {
        Class<?> keys = (type.isMapLikeType() ? type.getKeyType() : type.getContentType()).getRawClass();
        Collection<?> all = value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
        if (kind == CollectionKind.ENUM && !all.isEmpty() && all.iterator().next() instanceof Enum<?> first) {
            keys = first.getDeclaringClass();
        }
        if (!keys.isEnum()
                || (kind != CollectionKind.HASH && kind != CollectionKind.ENUM)
                || (value instanceof HashSet<?> set && set.contains(null))) {
            return value;
        }
        Object copy = copyOf(value, keys, kind);
        return declared.isInstance(copy) ? copy : value;
    }

    @SuppressWarnings("unchecked") // The keys are constants of that enum.
    private static <E extends Enum<E>> Object copyOf(Object value, Class<?> keys, CollectionKind kind) {
        Class<E> constants = (Class<E>) keys;
        if (value instanceof Map) {
            Map<E, Object> map = new EnumMap<>(constants);
            map.putAll((Map<E, ?>) value);
            return map;
        }
        // What was no EnumSet must not become one, as it would then be saved as another kind.
        Set<E> set = kind == CollectionKind.ENUM
                ? EnumSet.noneOf(constants)
                : Collections.newSetFromMap(new EnumMap<>(constants));
        set.addAll((Collection<E>) value);
        return set;
    }

    private static CollectionKind kind(JsonParser parser) throws IOException {
        for (CollectionKind kind : CollectionKind.values()) {
            if (kind.word.equals(parser.getText())) {
                return kind;
            }
        }
        throw JsonValues.expected("the kind of a collection", parser);
    }
}
