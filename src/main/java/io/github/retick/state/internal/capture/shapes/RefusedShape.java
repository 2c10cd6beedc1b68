package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** An object that cannot be captured. It is refused when its turn comes, since its path is known by then. */
public final class RefusedShape extends Shape {
    private final Refusal refusal;

    public RefusedShape(Class<?> type, Refusal refusal) {
        super(Form.MUTABLE, type, "refused " + type.getName(), Fields.NONE, Collections.emptyList(), null);
        this.refusal = refusal;
    }

    public Refusal refusal() {
        return refusal;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        throw refusal;
    }

    @Override
    public void write(Object object, BodyWriter out) {
        throw refusal;
    }
}
