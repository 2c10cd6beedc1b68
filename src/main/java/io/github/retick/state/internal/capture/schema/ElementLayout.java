package io.github.retick.state.internal.capture.schema;

import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.types.TypeSchema;
import org.jspecify.annotations.Nullable;

/**
 * What follows the head of an object's words: a count, and that many elements or pairs.
 *
 * @param kind how primitive elements are packed; null for references
 * @param stride 2 for a map, and else 1
 */
public record ElementLayout(Class<?> element, @Nullable Kind kind, int stride) {
    public static final ElementLayout ELEMENTS = of(Object.class);
    public static final ElementLayout PAIRS = new ElementLayout(Object.class, null, 2);

    public static ElementLayout of(Class<?> element) {
        return new ElementLayout(element, element == boolean.class ? Kind.BYTE : Slot.kindOf(element), 1);
    }

    public long words(int count) {
        return kind == null ? (long) count * stride : kind.words(count);
    }

    /** What a schema calls it. */
    public String name() {
        return kind != null ? element.getName() : stride == 2 ? TypeSchema.PAIRS : TypeSchema.REFERENCES;
    }
}
