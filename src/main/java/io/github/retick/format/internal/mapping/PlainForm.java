package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.util.Converter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * What a command's collection is if its JSON names no {@link CollectionKind}, and where a kind can be named. The writer
 * and the reader must agree on both, so both ask here.
 */
final class PlainForm {
    private PlainForm() {}

    /**
     * Whether a collection that is declared so needs no word to say that it is of this kind.
     *
     * @param tellsLinked false where hashed and linked ones are written alike, and both come back linked
     */
    static boolean implies(@Nullable CollectionKind kind, Class<?> declared, boolean tellsLinked) {
        if (SortedSet.class.isAssignableFrom(declared) || SortedMap.class.isAssignableFrom(declared)) {
            return kind == CollectionKind.SORTED;
        }
        if (PriorityQueue.class.isAssignableFrom(declared) || PriorityBlockingQueue.class.isAssignableFrom(declared)) {
            return kind == CollectionKind.HEAP;
        }
        if (EnumSet.class.isAssignableFrom(declared) || EnumMap.class.isAssignableFrom(declared)) {
            return kind == CollectionKind.ENUM;
        }
        if (Set.class.isAssignableFrom(declared) || Map.class.isAssignableFrom(declared)) {
            return kind == CollectionKind.HASH
                    || (kind == CollectionKind.LINKED && !(tellsLinked && holdsEither(declared)));
        }
        if (List.class.isAssignableFrom(declared) || Queue.class.isAssignableFrom(declared)) {
            return CollectionKind.isRow(kind);
        }
        return kind == null;
    }

    /** Whether it is a type of set or map that has both hashed and linked ones. */
    static boolean holdsEither(Class<?> declared) {
        return Map.class.isAssignableFrom(declared)
                ? declared.isAssignableFrom(HashMap.class)
                : Set.class.isAssignableFrom(declared) && declared.isAssignableFrom(HashSet.class);
    }

    /** Whether a field's linked sets and maps are named. They are not if code of the game's writes or reads them. */
    static boolean tellsLinked(BeanProperty field) {
        JsonSerialize out = field.getAnnotation(JsonSerialize.class);
        JsonDeserialize in = field.getAnnotation(JsonDeserialize.class);
        return collectionIn(field.getType()) != null
                && !hasOwnReader(field)
                && !hasFormat(field)
                && (in == null || noConverter(in.converter(), in.contentConverter()))
                && (out == null
                        || (out.using() == JsonSerializer.None.class
                                && out.contentUsing() == JsonSerializer.None.class
                                && noConverter(out.converter(), out.contentConverter())));
    }

    /** The game's own deserializer knows no kinds. */
    static boolean hasOwnReader(@Nullable BeanProperty field) {
        JsonDeserialize own = field == null ? null : field.getAnnotation(JsonDeserialize.class);
        return own != null
                && (own.using() != JsonDeserializer.None.class || own.contentUsing() != JsonDeserializer.None.class);
    }

    /** A format may have the only element of a collection written in its place, and that may be an object too. */
    static boolean hasFormat(@Nullable BeanProperty field) {
        return field != null && field.getAnnotation(JsonFormat.class) != null;
    }

    /** The first collection or map that a declared type leads to through arrays and references, or null. */
    static @Nullable JavaType collectionIn(@Nullable JavaType declared) {
        JavaType type = declared;
        while (type != null
                && !type.isCollectionLikeType()
                && !type.isMapLikeType()
                && !type.hasRawClass(Iterable.class)) {
            type = contentOf(type);
        }
        return type;
    }

    static @Nullable JavaType contentOf(JavaType type) {
        return type.hasRawClass(Iterable.class) ? type.containedType(0) : type.getContentType();
    }

    private static boolean noConverter(Class<?> ofValue, Class<?> ofContent) {
        return ofValue == Converter.None.class && ofContent == Converter.None.class;
    }
}
