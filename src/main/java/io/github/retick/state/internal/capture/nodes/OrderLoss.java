package io.github.retick.state.internal.capture.nodes;

import io.github.retick.state.internal.capture.jdk.BucketShape;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells, for a report, which containers may be walked in another order after a load or in another process. It errs towards yes. */
final class OrderLoss {
    /** A key with more parts is taken for one whose hash code may differ. */
    private static final int MAX_PARTS = 200;

    private OrderLoss() {}

    static boolean isPossible(Node container) {
        Shape shape = container.shape();
        if (container.count < 2 || shape.order() == Shape.Order.KEPT) {
            return false;
        } else if (shape.order() == Shape.Order.LOST) {
            return true;
        }
        for (int i = shape.head.size(); i < container.children.length; i += container.isMap() ? 2 : 1) {
            if (!hasSameHashEverywhere(container.children[i])) {
                return true;
            }
        }
        return shape instanceof BucketShape table && container.object != null && table.mayHaveTrees(container.object);
    }

    /** What a game's {@code hashCode} reads is not known, so it may be anything that the key leads to. */
    private static boolean hasSameHashEverywhere(@Nullable Node key) {
        List<@Nullable Node> parts = new ArrayList<>(Collections.singletonList(key));
        for (int next = 0; next < parts.size(); next++) {
            Node part = parts.get(next);
            if (part != null) {
                boolean ownHash = ClassLayout.hasOwnHashCode(part.type())
                        || (next > 0 && part.type().isArray());
                if (!ownHash || parts.size() > MAX_PARTS) {
                    return false;
                }
                Collections.addAll(parts, part.children);
            }
        }
        return true;
    }
}
