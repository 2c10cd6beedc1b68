package io.github.retick.queue;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a capture holds an {@link OrderQueue}. Its waiting orders are an object of their own, since a game may keep that. */
enum QueueShapes implements LibraryShape.Source {
    INSTANCE;

    /** Within a shape, {@code Order} is another type. */
    private static final Class<?> ORDER = Order.class;

    @Override
    public List<Shape> shapes(Hints hints) {
        return Arrays.asList(new QueueShape<>(), new WaitingShape());
    }

    @Override
    public List<Class<?>> machinery() {
        return Collections.emptyList();
    }

    @SuppressWarnings("unchecked") // A state does not say what type of unit an order is for.
    private static final class QueueShape<O extends Order<Object>> extends LibraryShape<OrderQueue<Object, O>> {
        QueueShape() {
            super(
                    Form.MUTABLE,
                    OrderQueue.class,
                    "OrderQueue",
                    null,
                    Slot.of(".unit", Object.class, true),
                    Slot.of(".waiting", OrderRing.class, true),
                    Slot.of(".current", ORDER, false),
                    Slot.of(".elapsed", long.class, false));
            needsCheck = true;
        }

        @Override
        public int settings() {
            return 2;
        }

        @Override
        public void check(Object queue, SaveContext context) {
            if (((OrderQueue<?, ?>) queue).isInCallback()) {
                throw new Refusal("one of its orders is running. Save it between ticks");
            }
        }

        @Override
        protected void save(OrderQueue<Object, O> queue, BodyWriter out) {
            out.putReference(queue.unit());
            out.putReference(queue.waiting());
            out.putReference(queue.current());
            out.accept(queue.elapsed());
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return new OrderQueue<>(
                    required(in.get(), "its unit"), (OrderRing<O>) required(in.get(), "its list of waiting orders"));
        }

        @Override
        protected void load(OrderQueue<Object, O> queue, BodyReader in) {
            in.skipReferences(settings());
            O current = (O) in.get();
            long elapsed = in.getAsLong();
            if (elapsed < 0 || (current == null && elapsed > 0)) {
                throw damaged(elapsed + " ticks have elapsed" + (current == null ? ", and no order is current" : ""));
            }
            queue.resume(current, elapsed);
        }
    }

    private static final class WaitingShape extends LibraryShape<OrderRing<Object>> {
        WaitingShape() {
            super(Form.MUTABLE, OrderRing.class, "OrderQueue.waiting", ElementLayout.of(ORDER));
        }

        @Override
        protected void save(OrderRing<Object> orders, BodyWriter out) {
            out.accept(orders.size());
            for (int i = 0; i < orders.size(); i++) {
                out.putReference(orders.get(i));
            }
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return new OrderRing<>();
        }

        /** A list that keeps its size keeps its sublists alive. */
        @Override
        protected void load(OrderRing<Object> orders, BodyReader in) {
            int size = in.getAsInt();
            while (orders.size() > size) {
                orders.take(0);
            }
            for (int i = 0; i < size; i++) {
                Object order = required(in.get(), "an order");
                if (i < orders.size()) {
                    orders.overwrite(i, order);
                } else {
                    orders.put(i, order);
                }
            }
        }
    }
}
