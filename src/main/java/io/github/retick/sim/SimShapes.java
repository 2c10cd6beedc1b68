package io.github.retick.sim;

import io.github.retick.sim.internal.CallRouting;
import io.github.retick.sim.internal.ObjectWorld;
import io.github.retick.sim.internal.Thrown;
import io.github.retick.sim.internal.TickClock;
import io.github.retick.sim.internal.WorldLease;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a capture holds the classes of this package. A {@link SeededRandom} saves itself. */
enum SimShapes implements LibraryShape.Source {
    INSTANCE;

    @Override
    public List<Shape> shapes(Hints hints) {
        return Arrays.asList(new ViewShape(), new RateShape());
    }

    @Override
    public List<Class<?>> machinery() {
        return Arrays.asList(
                FixedTimestep.class,
                TickClock.class,
                ObjectWorld.class,
                WorldLease.class,
                CallRouting.class,
                ProxiedMethod.class,
                Thrown.class);
    }

    @Override
    public List<Class<?>> opaque() {
        return Arrays.asList(ExternalCalls.class, CallProxy.class);
    }

    private static final class ViewShape extends LibraryShape<RandomView> {
        ViewShape() {
            super(Form.IMMUTABLE, RandomView.class, "asRandom", null, Slot.of(".source", SeededRandom.class, true));
        }

        @Override
        protected void save(RandomView view, BodyWriter out) {
            out.putReference(view.source);
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return ((SeededRandom) required(in.get(), "its SeededRandom")).asRandom();
        }
    }

    private static final class RateShape extends LibraryShape<TickRate> {
        RateShape() {
            super(
                    Form.IMMUTABLE,
                    TickRate.class,
                    "TickRate",
                    null,
                    Slot.of(".ticks", int.class, true),
                    Slot.of(".seconds", int.class, true));
        }

        @Override
        protected void save(TickRate rate, BodyWriter out) {
            out.accept(rate.ticks());
            out.accept(rate.seconds());
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return TickRate.of(in.getAsInt(), in.getAsInt());
        }
    }
}
