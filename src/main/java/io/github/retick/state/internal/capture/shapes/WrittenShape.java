package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.words.LoadableState;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An object that saves and loads itself. Its tail is what it writes. */
public final class WrittenShape extends Shape {
    public static final String PREFIX = "written ";

    private static final ObjectTable NO_OBJECTS = new ObjectTable();

    private final Maker maker;
    private final LoadableState part = new LoadableState();

    public WrittenShape(Class<?> type, Maker maker) {
        super(
                Form.MUTABLE,
                type,
                PREFIX + type.getName(),
                Fields.NONE,
                Collections.emptyList(),
                ElementLayout.of(int.class));
        this.maker = maker;
        as(name, TypeLayout.STATE);
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.make();
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        out.putPart((Restorable) object);
    }

    @Override
    public void fill(Object object, BodyReader in) {
        ObjectTable objects = in.aside() instanceof ObjectTable table ? table : NO_OBJECTS;
        int length = in.getAsInt();
        part.set(in.words(), in.take(length), length, objects)
                .within(Objects.requireNonNull(in.whole))
                .load((Restorable) object);
    }
}
