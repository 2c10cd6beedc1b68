package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** An object that cannot be captured. It is written with no body, so that the save can go on and find the other such objects. */
public final class RefusedShape extends Shape {
    private final Refusal refusal;

    public RefusedShape(Class<?> type, Refusal refusal) {
        super(Form.MUTABLE, type, "refused " + type.getName(), Fields.NONE, Collections.emptyList(), null);
        this.refusal = refusal;
        needsCheck = true;
    }

    public Refusal refusal() {
        return refusal;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        throw refusal;
    }

    @Override
    public void check(Object object, SaveContext context) {
        throw refusal;
    }
}
