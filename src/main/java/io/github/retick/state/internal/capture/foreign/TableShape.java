package io.github.retick.state.internal.capture.foreign;

import io.github.retick.queue.Order;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.Collections;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A collection that keeps its entries in arrays of its own. It is written twice over. Its fields bring it back exactly,
 * with its order and its capacity, but are no content. Its entries are, and let it be filled anew where hash codes differ.
 */
final class TableShape extends Shape {
    private final Table table;
    private final Maker maker;
    private final Hashing hashing;

    TableShape(ClassLayout subject, Fields fields, ElementLayout entries, Table table, Hashing hashing) {
        super(Form.MUTABLE, subject.type, subject.name, fields, Collections.emptyList(), entries);
        this.table = table;
        this.hashing = hashing;
        maker = subject.maker(Object.class).orByAnyConstructor();
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.make();
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        out.putEntries(table.entries(object), stride());
    }

    @Override
    public void restore(Object object, BodyReader in) {
        fields.restore(object, in);
        in.skipReferences(in.getAsInt() * stride());
    }

    @Override
    public void mend(Object object, BodyReader in) {
        in.skip(head);
        table.mend(object, in.entries(stride()));
    }

    @Override
    public Hashing hashing() {
        return hashing;
    }

    @Override
    public Order order() {
        return has(TypeLayout.UNORDERED) ? Order.BY_HASH : Order.KEPT;
    }

    private int stride() {
        return Objects.requireNonNull(tail).stride();
    }
}
