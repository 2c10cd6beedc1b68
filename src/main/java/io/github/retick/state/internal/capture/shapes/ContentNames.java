package io.github.retick.state.internal.capture.shapes;

import java.util.Map;
import java.util.Set;

/** The kinds of container that a checksum tells apart. Which class of a kind holds the elements makes no difference. */
public final class ContentNames {
    /** Also queues that keep the order of arrival, and arrays of objects. */
    public static final String LIST = "List";

    public static final String SET = "Set";
    public static final String MAP = "Map";
    public static final String HEAP = "Heap";

    /** Every lambda, since Android's build tools and shrinkers change all else about one. */
    public static final String LAMBDA = "lambda";

    private ContentNames() {}

    public static String of(Class<?> container) {
        return Map.class.isAssignableFrom(container) ? MAP : Set.class.isAssignableFrom(container) ? SET : LIST;
    }
}
