package io.github.retick.format.internal.mapping;

import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.JavaType;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A registered command or subtype.
 *
 * @param key the name, ready to write
 * @param defaults the JSON of each field that old files may lack
 * @param upgrade what makes today's command of it, if this is a type of older rules
 */
public record ValueType(
        SerializedString key,
        JavaType type,
        @Nullable FlatForm flat,
        Map<String, String> defaults,
        @Nullable Function<Object, ?> upgrade) {
    public String name() {
        return key.getValue();
    }
}
