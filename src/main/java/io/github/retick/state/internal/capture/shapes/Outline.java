package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.content.Hashes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The words of one object with its references apart, for whatever must look at an object before its turn to be written. */
public final class Outline extends BodyWriter {
    public final List<@Nullable Object> references = new ArrayList<>();

    public Outline(SaveContext context) {
        super(context);
    }

    /** Replaces the contents with those of {@code object}. One that will be refused has none. */
    public Outline of(Object object, Shape shape) {
        count = 0;
        references.clear();
        try {
            shape.write(object, this);
        } catch (Refusal later) {
            count = 0;
            references.clear();
        }
        return this;
    }

    @Override
    public void putReference(@Nullable Object object) {
        references.add(object);
    }

    /** A hash of the shape's definition and the words, which is the same in every process. */
    public long digest(Shape shape) {
        long digest = 0;
        for (int word : shape.definition) {
            digest = Hashes.mix(digest + word);
        }
        for (int i = 0; i < count; i++) {
            digest = Hashes.mix(digest + words[i]);
        }
        return digest;
    }
}
