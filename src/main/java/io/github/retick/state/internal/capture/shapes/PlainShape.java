package io.github.retick.state.internal.capture.shapes;

import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** An object that is nothing but its fields. */
public final class PlainShape extends Shape {
    public final Maker maker;

    public PlainShape(Class<?> type, Fields fields, Maker maker) {
        super(Form.MUTABLE, type, type.getName(), fields, Collections.emptyList(), null);
        this.maker = maker;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.make();
    }

    @Override
    public void write(Object object, BodyWriter out) {
        fields.write(object, out);
    }

    @Override
    public void restore(Object object, BodyReader in) {
        fields.restore(object, in);
    }
}
