package io.github.retick.state.internal.capture.order;

import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a save knows of its objects so far. */
public interface Numbering {
    /** The number of an object, or a negative one if it has none yet. */
    int numberOf(Object object);

    /** The shape that an object has or will have, or null if it is ignored. */
    @Nullable
    Shape shapeOf(Object object);

    /** The unordered containers that have yet to be written. */
    List<Object> waiting();
}
