package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Hints;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One constant of an enum, whose fields the game has named as state. */
public final class EnumStateShape extends Shape {
    private final Enum<?> constant;

    @SuppressWarnings("GetClassOnEnum") // The body of a constant may have fields too.
    public EnumStateShape(Enum<?> constant, Hints hints) {
        super(
                Form.MUTABLE,
                constant.getClass(),
                "state of " + constant.getDeclaringClass().getName() + "." + constant.name(),
                new ClassLayout(constant.getClass(), hints, true).fields,
                Collections.emptyList(),
                null);
        this.constant = constant;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return constant;
    }

    @Override
    public String simpleName() {
        return constant.name();
    }
}
