package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** An object whose shape cannot be told before the rest of the world has been seen. It is never written with this one. */
public final class PendingShape extends Shape {
    public PendingShape(Class<?> type) {
        super(Form.MUTABLE, type, "pending " + type.getName(), Fields.NONE, Collections.emptyList(), null);
        needsCheck = true;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        throw new Refusal("a state cannot hold a " + name);
    }
}
