package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.content.Marks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Object 1 of every capture. It refers to the root, and holds the static fields that are state. */
public final class TopShape extends Shape {

    private final Object root;
    private final Shape rootShape;
    private final Fields statics;

    public TopShape(Object root, Shape rootShape, Fields statics, boolean today) {
        super(Form.MUTABLE, Hints.class, today ? Marks.TOP : Marks.FIRST_TOP, Fields.NONE, slots(statics), null);
        this.root = root;
        this.rootShape = rootShape;
        this.statics = statics;
    }

    private static List<Slot> slots(Fields statics) {
        List<Slot> slots = new ArrayList<>();
        slots.add(Slot.of("", Object.class, true));
        slots.addAll(statics.slots);
        return slots;
    }

    public Shape rootShape() {
        return rootShape;
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        throw new Refusal("a capture cannot hold its own first object");
    }

    @Override
    public void writeContents(Object top, BodyWriter out) {
        out.putRoot(root, rootShape);
        statics.write(top, out);
    }

    @Override
    public void fill(Object top, BodyReader in) {
        in.skipReferences(1);
        statics.restore(top, in);
    }

    @Override
    public String simpleName() {
        return "a capture";
    }
}
