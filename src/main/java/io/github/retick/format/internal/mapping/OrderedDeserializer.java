package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.SettableBeanProperty;
import com.fasterxml.jackson.databind.deser.std.ContainerDeserializerBase;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import io.github.retick.format.internal.JsonValues;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
    /** The field that holds the collection, however deep. */
    private final transient @Nullable BeanProperty field;
    /** See {@link PlainForm#tellsLinked}. A creator's argument is no field, and the writer does not know its type. */
    private final boolean tellsLinked;

    /** Whether no module writes the type. It is slow to find out. */
    private transient volatile @Nullable Boolean written;

    OrderedDeserializer(JsonDeserializer<?> plain, JavaType type) {
        this(plain, type, type.getRawClass(), null);
    }

    private OrderedDeserializer(
            JsonDeserializer<?> plain, JavaType type, Class<?> declared, @Nullable BeanProperty field) {
        super(plain);
        this.type = type;
        this.declared = declared;
        this.field = field;
        tellsLinked = field instanceof SettableBeanProperty && PlainForm.tellsLinked(field);
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
        return new OrderedDeserializer(plain, type, declared, field);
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
                field);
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
                || !readsKinds(reader)) {
            return fill(parser, context, ofState ? null : emptyInCommand(plainKind(reader)), into);
        }
        if (!entered) {
            parser.nextToken();
        }
        CollectionKind kind = kind(parser);
        parser.nextToken();
        Object value = fill(parser, context, ofState ? kind.create(map) : emptyInCommand(kind), into);
        if (!parser.nextToken().isStructEnd()) {
            throw JsonValues.expected("nothing more after the elements", parser);
        }
        return into == null && (ofState || kind != CollectionKind.HASH) ? byEnum(value, kind) : value;
    }

    private boolean readsKinds(ValueReader reader) throws IOException {
        if (reader.isOfState()) {
            return isWrittenWithKinds(reader);
        }
        return !List.class.isAssignableFrom(declared)
                && !PlainForm.hasFormat(field)
                && (_delegatee instanceof ContainerDeserializerBase || isWrittenWithKinds(reader));
    }

    private boolean isWrittenWithKinds(ValueReader reader) throws IOException {
        Boolean known = written;
        if (known == null) {
            known = reader.writesKinds(type);
            written = known;
        }
        return known;
    }

    /** What a command's collection is if no kind is named. Null leaves it to Databind. */
    private @Nullable CollectionKind plainKind(@Nullable ValueReader reader) throws IOException {
        if (!PlainForm.holdsEither(declared)) {
            return null;
        }
        boolean told = reader != null && (field == null ? reader.isInKey() : tellsLinked) && isWrittenWithKinds(reader);
        return told ? CollectionKind.HASH : CollectionKind.LINKED;
    }

    /** Null leaves it to Databind, as where an annotation has asked for a class of the game's. */
    private @Nullable Object emptyInCommand(@Nullable CollectionKind kind) {
        boolean chosen = (type.isMapLikeType() || type.isTypeOrSubTypeOf(Set.class))
                && !type.getRawClass()
                        .isAssignableFrom(type.isMapLikeType() ? LinkedHashMap.class : LinkedHashSet.class);
        return kind == null || (chosen && (kind == CollectionKind.HASH || kind == CollectionKind.LINKED))
                ? null
                : kind.createInCommand(type.isMapLikeType());
    }

    @SuppressWarnings("unchecked") // Databind's own deserializers fill any collection, or any map.
    private Object fill(
            JsonParser parser, DeserializationContext context, @Nullable Object empty, @Nullable Object given)
            throws IOException {
        Object into = given;
        if (into == null && _delegatee instanceof ContainerDeserializerBase && declared.isInstance(empty)) {
            into = empty;
        }
        return into == null
                ? _delegatee.deserialize(parser, context)
                : ((JsonDeserializer<Object>) _delegatee).deserialize(parser, context, into);
    }

    /** Constants hash by identity, so they go into collections that have the same order in every process. */
    private Object byEnum(Object value, CollectionKind kind) {
        Class<?> keys = (type.isMapLikeType() ? type.getKeyType() : type.getContentType()).getRawClass();
        Collection<?> all = value instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) value;
        boolean named = kind == CollectionKind.ENUM || kind == CollectionKind.ENUM_KEYS;
        if (named && !all.isEmpty() && all.iterator().next() instanceof Enum<?> first) {
            keys = first.getDeclaringClass();
        }
        if (!keys.isEnum()
                || (kind != CollectionKind.HASH && !named)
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
