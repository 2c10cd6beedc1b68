package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An object for which the game gives a view to capture. */
public final class StandInShape extends Shape {
    public static final String PREFIX = "stand-in ";

    private final Hints.StandIn standIn;
    private final Maker maker;

    public StandInShape(Class<?> type, Hints.StandIn standIn, Maker maker) {
        super(
                Form.KEYED,
                type,
                PREFIX + type.getName(),
                Fields.NONE,
                Collections.singletonList(Slot.of("", Object.class, false)),
                null);
        this.standIn = standIn;
        this.maker = maker;
        needsCheck = true;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.make();
    }

    @Override
    public void check(Object object, SaveContext context) {
        Object view = context.view(object, standIn.view());
        if (view == null || view.getClass() == type) {
            throw new Refusal("the view of a standIn must be an object of another class. Return one");
        }
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        out.putReference(out.context.view(object, standIn.view()));
    }

    @Override
    public void fill(Object object, BodyReader in) {
        standIn.refill().accept(object, Objects.requireNonNull(in.get(), "the view is null"));
    }
}
