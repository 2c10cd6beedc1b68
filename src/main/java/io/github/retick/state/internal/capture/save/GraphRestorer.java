package io.github.retick.state.internal.capture.save;

import io.github.retick.state.internal.capture.shapes.BodyReader;
import io.github.retick.state.internal.capture.shapes.KeyedObjects;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.TableHeader;
import io.github.retick.state.internal.content.Marks;
import io.github.retick.state.internal.words.LoadableState;
import java.util.Arrays;
import java.util.List;

/** Gives the very objects that were saved their values back. It constructs nothing, and for most graphs allocates nothing. */
public final class GraphRestorer {
    private final BodyReader in = new BodyReader();
    private final KeyedObjects keyed = new KeyedObjects();
    private int[] postponed = new int[8];

    /** Returns the number of objects, which lie after {@code base} in the state's table. */
    public int restore(LoadableState state, int base) {
        TableHeader header = TableHeader.at(state.objects(), base);
        Shape[] shapes = header.shapes();
        int start = state.position();
        in.open(state.words(), start, state.objects().slots(), base, header.asides());
        in.whole = state;
        if (header.putBackConstants() != null) {
            header.putBackConstants().run();
        }
        int defined = 0;
        int next = 1;
        int waiting = 0;
        int resumed = 0;
        try {
            while (next <= in.last() || resumed < waiting) {
                int number = next <= in.last() ? next++ : postponed[resumed++];
                int type = in.getAsInt();
                if (type == Marks.POSTPONED) {
                    postponed = waiting < postponed.length ? postponed : Arrays.copyOf(postponed, 2 * waiting);
                    postponed[waiting++] = number;
                    continue;
                }
                if (type == Marks.NEW) {
                    in.take(shapes[defined].definition.length);
                    type = ++defined;
                }
                Shape shape = shapes[type - 1];
                if (shape.form == Shape.Form.KEYED || shape.form == Shape.Form.VIEW) {
                    keyed.add(shape, number, in.mark());
                    shape.skip(in);
                } else {
                    shape.restore(in.object(number), in);
                    next = shape instanceof PlainShape plain ? plain.restoreAlike(type, next, in) : next;
                }
            }
            state.skip(in.position() - start);
            keyed.fillAll(in);
            keyed.settle(in, number -> {});
            return next - 1;
        } finally {
            keyed.clear();
            in.close();
        }
    }

    /** The objects that the last restore could not bring back, and that must be replaced. */
    public List<Object> discarded() {
        return in.discarded();
    }
}
