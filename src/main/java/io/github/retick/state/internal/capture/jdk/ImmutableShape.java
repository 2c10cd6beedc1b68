package io.github.retick.state.internal.capture.jdk;

import io.github.retick.queue.Order;
import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the JDK's objects that hold references and never change them: an immutable collection, a view, an optional. */
public final class ImmutableShape extends Shape {
    /** Takes an object apart. */
    public interface Reader extends BiFunction<Object, SaveContext, @Nullable Object[]> {}

    private final Reader reader;
    private final Function<@Nullable Object[], Object> builder;
    private Hashing hashing = Hashing.NONE;
    private Order order = Order.KEPT;

    /** Its parts are either the slots or the tail. */
    public ImmutableShape(
            Class<?> type,
            String name,
            List<Slot> slots,
            @Nullable ElementLayout tail,
            Reader reader,
            Function<@Nullable Object[], Object> builder) {
        super(Form.IMMUTABLE, type, name, Fields.NONE, slots, tail);
        needsCheck = tail == null;
        this.reader = reader;
        this.builder = builder;
    }

    /** Says that it hashes its keys. */
    public ImmutableShape hashed(Hashing how, Order kept) {
        hashing = how;
        order = kept;
        return this;
    }

    /** Its reader may refuse, and remembers what is slow to find out. */
    @Override
    @SuppressWarnings("ReturnValueIgnored")
    public void check(Object object, SaveContext context) {
        reader.apply(object, context);
    }

    /** Whether it is a collection or map whose entries are those of its first part. */
    public boolean isView() {
        return tail == null
                && !head.isEmpty()
                && head.get(0).label().isEmpty()
                && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type));
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        if (tail != null) {
            return builder.apply(in.entries(tail.stride()));
        }
        Object[] parts = new Object[head.size()];
        Arrays.setAll(parts, i -> in.get());
        return builder.apply(parts);
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        Object[] parts = reader.apply(object, out.context);
        if (tail != null) {
            out.putEntries(parts, tail.stride());
            return;
        }
        for (Object part : parts) {
            out.putReference(part);
        }
    }

    @Override
    public Order order() {
        return order;
    }

    @Override
    public boolean isSound(Object object) {
        return hashing == Hashing.NONE || !(object instanceof Set || object instanceof Map) || Entries.findsAll(object);
    }

    @Override
    public Hashing hashing() {
        return hashing;
    }

    @Override
    public String simpleName() {
        return name;
    }
}
