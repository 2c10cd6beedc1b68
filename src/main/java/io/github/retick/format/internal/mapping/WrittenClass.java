package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.ser.PropertyWriter;
import com.fasterxml.jackson.databind.ser.impl.UnknownSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Databind writes the objects of one class. It is slow to ask, so {@link Databind#written} keeps the answer. */
final class WrittenClass {
    /** @param behind the field of a record's accessor, which may return a copy of it, or another value */
    record Property(
            String name, AnnotatedMember member, @Nullable Field behind, boolean customized) {
        @Nullable
        Object of(Object owner) {
            return behind == null ? member.getValue(owner) : ClassFields.get(behind, owner);
        }
    }

    /** Whether it is a collection or a map that no module writes. */
    final boolean byElements;

    final boolean byFields;
    final List<Property> properties = new ArrayList<>();

    WrittenClass(JsonSerializer<?> serializer, ClassTraits traits) {
        byElements = serializer instanceof OrderedSerializer;
        byFields = isByFields(serializer);
        serializer.properties().forEachRemaining(field -> {
            AnnotatedMember member = field.getMember();
            if (member.getMember() != null) {
                Field behind = member.getMember() instanceof Method ? traits.stored(member.getName()) : null;
                properties.add(new Property(field.getName(), member, behind, isCustomized(field)));
            }
        });
    }

    /** Whether the game has given a field a mapping of its own. */
    static boolean isCustomized(PropertyWriter field) {
        return field.getAnnotation(JsonSerialize.class) != null || field.getAnnotation(JsonDeserialize.class) != null;
    }

    /** Whether it writes an object's fields, of which it may see none. */
    static boolean isByFields(JsonSerializer<?> serializer) {
        return serializer instanceof BeanSerializerBase || serializer instanceof UnknownSerializer;
    }
}
