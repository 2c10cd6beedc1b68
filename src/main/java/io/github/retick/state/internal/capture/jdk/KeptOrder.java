package io.github.retick.state.internal.capture.jdk;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;

/**
 * A set and a map that stand for hashed ones which have come from a file or a peer. They go through their entries in
 * the order that the original had, which no hash table could promise. As that order is an accident, a checksum treats
 * them as it does a {@code HashSet} and a {@code HashMap}.
 */
public final class KeptOrder {
    private KeptOrder() {}

    /** Stands for a hashed set. */
    public static final class HashedSet<E> extends LinkedHashSet<E> {
        private static final long serialVersionUID = 1;

        public HashedSet() {}
    }

    /** Stands for a hashed map. */
    public static final class HashedMap<K, V> extends LinkedHashMap<K, V> {
        private static final long serialVersionUID = 1;

        public HashedMap() {}
    }
}
