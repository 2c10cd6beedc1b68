package io.github.retick.state.internal.capture.patch;

import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.types.TypeSchema;
import java.util.HashMap;
import java.util.Map;

/** The arrays and collections of one graph that a {@link Transcoder} is to write otherwise than they are. */
final class Rewrites {
    /** For each element or pair to write, the index of the node's own; or -1 for an empty one. */
    final Map<Node, int[]> picks = new HashMap<>();

    /** The JDK's class that a collection is to have, with its usual settings. */
    final Map<Node, TypeSchema> types = new HashMap<>();

    /** Those that have been looked at, with what each needs. A state may share one any number of times. */
    final Map<Node, Remaking.Need> needs = new HashMap<>();
}
