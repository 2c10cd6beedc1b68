package io.github.retick.input;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.BodyWriter;
import io.github.retick.state.internal.capture.shapes.LibraryShape;
import io.github.retick.state.internal.content.Kind;
import io.github.retick.state.internal.content.TypeLayout;
import org.jspecify.annotations.Nullable;

/**
 * An {@link InputHistoryBuffer} in a capture: its counts and its entries, oldest first. An object has one kind of
 * element, so the ticks are a second object, and the buffer is filled after that.
 */
final class BufferShape extends LibraryShape<InputHistoryBuffer<Object>> {
    /** Carries a copy of the ticks into a state, and out again. It means nothing in between. */
    static final class Ticks {
        private long[] values;
        private int size;

        private Ticks(int room) {
            values = new long[room];
        }
    }

    BufferShape() {
        super(
                Form.KEYED,
                InputHistoryBuffer.class,
                "InputHistoryBuffer",
                ElementLayout.ELEMENTS,
                Slot.of(".recorded", long.class, false),
                Slot.of(".dropped", long.class, false),
                Slot.of(".capacity", int.class, true),
                Slot.of(".ticks", Ticks.class, true));
        // The padding keeps a few words from asking for a huge capacity.
        as(name, TypeLayout.PADDED);
    }

    @Override
    protected void save(InputHistoryBuffer<Object> buffer, BodyWriter out) {
        if (buffer.carrier == null) {
            buffer.carrier = new Ticks(buffer.capacity());
        }
        Ticks ticks = buffer.carrier;
        ticks.size = buffer.size();
        out.accept(buffer.recordedCount());
        out.accept(buffer.droppedCount());
        out.accept(buffer.capacity());
        out.putReference(ticks);
        int countAt = out.count;
        out.accept(ticks.size);
        for (int i = 0; i < ticks.size; i++) {
            ticks.values[i] = buffer.tickAt(i);
            out.putReference(buffer.get(i));
        }
        for (int zeros = padding(out.words, countAt); zeros > 0; zeros--) {
            out.accept(0);
        }
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        in.getAsLong();
        in.getAsLong();
        return new InputHistoryBuffer<>(in.getAsInt());
    }

    @Override
    protected void load(InputHistoryBuffer<Object> buffer, BodyReader in) {
        long recorded = in.getAsLong();
        long dropped = in.getAsLong();
        int capacity = in.getAsInt();
        Ticks ticks = (Ticks) required(in.get(), "its list of ticks");
        int countAt = in.position();
        int size = in.getAsInt();
        if (size != ticks.size || !buffer.canHold(size, dropped, recorded)) {
            throw damaged("a buffer of capacity " + capacity + " cannot hold " + size + " inputs and " + ticks.size
                    + " ticks, with " + dropped + " dropped of " + recorded);
        }
        buffer.clear();
        for (int i = 0; i < size; i++) {
            if (i > 0 && ticks.values[i] < ticks.values[i - 1]) {
                throw damaged("ticks decrease at entry " + i);
            }
            buffer.record(ticks.values[i], required(in.get(), "an input"));
        }
        buffer.setCounts(dropped, recorded);
        in.take(padding(in.words(), countAt));
    }

    static final class TicksShape extends LibraryShape<Ticks> {
        TicksShape() {
            super(Form.MUTABLE, Ticks.class, "InputHistoryBuffer ticks", ElementLayout.of(long.class));
        }

        @Override
        protected void save(Ticks ticks, BodyWriter out) {
            out.putArray(ticks.values, ticks.size, Kind.LONG);
        }

        @Override
        public Object make(BodyReader in, @Nullable Object present) {
            return new Ticks(0);
        }

        @Override
        protected void load(Ticks ticks, BodyReader in) {
            ticks.size = in.words()[in.position()];
            if (ticks.size > ticks.values.length) {
                ticks.values = new long[ticks.size];
            }
            in.fill(ticks.values, Kind.LONG);
        }
    }
}
