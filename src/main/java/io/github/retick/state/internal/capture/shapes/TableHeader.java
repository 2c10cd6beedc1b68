package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.weight.Holdings;
import io.github.retick.state.internal.words.ObjectTable;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The first slot of a capture's run in an {@code ObjectTable}. The objects follow by their numbers.
 *
 * @param shapes in the order in which the words define them
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record TableHeader(Hints hints, Shape[] shapes, UnwrittenObjects asides) implements ObjectTable.Header {
    public static TableHeader at(ObjectTable table, int base) {
        return (TableHeader) Objects.requireNonNull(table.slots()[base]);
    }

    @Override
    public void forEachOwner(Consumer<Object> action) {
        action.accept(hints.root);
        hints.statics.forEach(field -> action.accept(field.getDeclaringClass()));
        asides.forEachTable(inner -> inner.forEachOwner(action));
    }

    @Override
    public void addTo(Holdings holdings) {
        holdings.addRoot(hints.root);
        for (Shape shape : shapes) {
            if (shape instanceof NamedShape named) {
                holdings.addConstants(named.objects());
            }
        }
        asides.addTo(holdings);
    }
}
