package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** An object of which a state holds only where it lies. A load from bytes takes the one that the world has in any of those places. */
public final class OpaqueShape extends Shape {
    public static final String NAME = "retick opaque";

    public OpaqueShape() {
        super(Form.IMMUTABLE, Object.class, NAME, Fields.NONE, Collections.emptyList(), null);
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        throw new Refusal(
                "it is opaque, as a texture is, and this world has none in its place. Keep one in a field of the root"
                        + " too; or ignore the field that leads to it, and set that with afterLoad");
    }

    @Override
    public String simpleName() {
        return "opaque";
    }
}
