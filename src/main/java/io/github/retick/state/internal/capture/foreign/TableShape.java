package io.github.retick.state.internal.capture.foreign;

import io.github.retick.queue.Order;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A collection that keeps its entries in a structure of its own. It is written twice over. Its fields bring it back exactly,
 * with its order and its capacity, but are no content. Its entries are, and let it be filled anew where hash codes differ.
 */
final class TableShape extends Shape {
    private final Table table;
    private final Maker maker;
    private final Hashing hashing;
    private final int stride;

    /** The fields of a subclass, which has nothing to do with where the entries lie. */
    private final List<Field> added;

    TableShape(ClassLayout subject, Fields fields, List<Field> added, Table table) {
        super(
                Form.MUTABLE,
                subject.type,
                subject.name,
                fields,
                Collections.emptyList(),
                table.isMap() ? ElementLayout.PAIRS : ElementLayout.ELEMENTS);
        this.table = table;
        this.added = added;
        hashing = table.hashing();
        stride = table.isMap() ? 2 : 1;
        maker = subject.maker(Object.class).orByAnyConstructor();
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.make();
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        out.putEntries(table.entries(object), stride);
    }

    @Override
    public void restore(Object object, BodyReader in) {
        fields.restore(object, in);
        in.skipReferences(in.getAsInt() * stride);
    }

    @Override
    public void mend(Object object, BodyReader in) {
        in.skip(head);
        Object[] before =
                added.stream().map(field -> Fields.read(field, object)).toArray();
        table.mend(object, in.entries(stride));
        // A subclass's own clear or put may have changed its fields.
        for (int i = 0; i < before.length; i++) {
            if (!isSame(added.get(i), before[i], Fields.read(added.get(i), object))) {
                Fields.write(added.get(i), object, before[i]);
            }
        }
    }

    @Override
    public Hashing hashing() {
        return hashing;
    }

    @Override
    public Order order() {
        return table.order();
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Field field, @Nullable Object one, @Nullable Object other) {
        return field.getType().isPrimitive() ? Objects.equals(one, other) : one == other;
    }
}
