package io.github.retick.state.internal.capture.order;

import static io.github.retick.state.internal.content.Hashes.mix;

import io.github.retick.state.internal.capture.shapes.Outline;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells apart the objects that can be reached only through unordered containers, by what they hold and how they are
 * linked. Each starts with a colour from its own words. In each round, it takes in the colours of its neighbours.
 */
final class Colouring {
    static final class Vertex {
        long colour;
        /** Counts from 1 in the order in which ties were broken; 0 before. */
        int rank;

        private long next;
        private boolean numbered;
        private final List<Link> links = new ArrayList<>(4);
    }

    /** @param label twice the reference's place in its owner, and one more if seen from the object that it leads to */
    private record Link(int label, Vertex other) {}

    private static final Comparator<Link> BY_LABEL_AND_COLOUR =
            Comparator.comparingInt(Link::label).thenComparingLong(link -> link.other.colour);
    private static final int MAX_ROUNDS = 32;
    private static final int MAX_SURVEYED_LINKS = 256;
    /** The place of every entry of an unordered container. */
    private static final int MEMBER = -1;

    private final Numbering writer;
    private final KeyHashes hashes;
    private final Outline leaves;
    private final IdentityHashMap<Object, Vertex> ofObject = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Long> digests = new IdentityHashMap<>();
    private final List<Vertex> vertices = new ArrayList<>();
    private final Set<Vertex> keys = new HashSet<>();
    private final Deque<Object> waiting = new ArrayDeque<>();
    private int ranks;

    Colouring(Numbering writer, KeyHashes hashes, SaveContext context) {
        this.writer = writer;
        this.hashes = hashes;
        leaves = new Outline(context);
        for (Object container : writer.waiting()) {
            Vertex vertex = add(container);
            vertex.numbered = true;
            vertex.colour = writer.numberOf(container);
        }
        Outline outline = new Outline(context);
        while (!waiting.isEmpty()) {
            expand(waiting.remove(), outline);
        }
        int colours = 0;
        for (int round = 0; round < MAX_ROUNDS && distinct(keys) < keys.size(); round++) {
            int before = colours;
            colours = distinct(vertices);
            if (colours == before) {
                break;
            }
            refine();
        }
        if (distinct(keys) < keys.size()) {
            vertices.forEach(vertex -> vertex.links.sort(BY_LABEL_AND_COLOUR));
        }
    }

    @Nullable
    Vertex vertexOf(Object object) {
        return ofObject.get(object);
    }

    /** A hash of how the vertices near one are linked. It shows what colours cannot, such as the length of a ring. */
    static long survey(Vertex first) {
        List<Vertex> found = new ArrayList<>();
        Map<Vertex, Integer> places = new HashMap<>();
        found.add(first);
        places.put(first, 0);
        long digest = 0;
        int left = MAX_SURVEYED_LINKS;
        for (int next = 0; next < found.size(); next++) {
            for (Link link : found.get(next).links) {
                if (left-- == 0) {
                    return digest;
                } else if (!link.other.numbered) {
                    if (places.putIfAbsent(link.other, found.size()) == null) {
                        found.add(link.other);
                    }
                    digest = mix(digest + places.getOrDefault(link.other, 0));
                }
            }
        }
        return digest;
    }

    /** Ranks a vertex, unless it has a rank, and then all that are linked to it, nearest first. */
    void rankFrom(Vertex first) {
        if (first.rank != 0) {
            return;
        }
        Deque<Vertex> ranked = new ArrayDeque<>();
        first.rank = ++ranks;
        ranked.add(first);
        while (!ranked.isEmpty()) {
            for (Link link : ranked.remove().links) {
                if (link.other.rank == 0 && !link.other.numbered) {
                    link.other.rank = ++ranks;
                    ranked.add(link.other);
                }
            }
        }
    }

    private Vertex add(Object object) {
        Vertex vertex = new Vertex();
        vertices.add(vertex);
        ofObject.put(object, vertex);
        waiting.add(object);
        return vertex;
    }

    private void expand(Object object, Outline outline) {
        Vertex vertex = Objects.requireNonNull(ofObject.get(object));
        Shape shape = Objects.requireNonNull(writer.shapeOf(object));
        boolean unordered = shape.mayBeUnordered() && hashes.isUnordered(shape, object, outline.context);
        List<@Nullable Object> references = outline.of(object, shape).references;
        vertex.colour = mix(vertex.colour + outline.digest(shape));
        int i = 0;
        for (; i < references.size() && (!unordered || shape.slotOfReference(i) >= 0); i++) {
            refer(vertex, i, references.get(i));
        }
        while (i < references.size()) {
            Vertex entry = new Vertex();
            vertices.add(entry);
            link(vertex, MEMBER, entry);
            Vertex key = refer(entry, 0, references.get(i++));
            if (key != null) {
                keys.add(key);
            }
            if (Objects.requireNonNull(shape.tail).stride() == 2) {
                refer(entry, 1, references.get(i++));
            }
        }
    }

    /** What already has a name goes into the owner's colour. Anything else is linked, and its vertex returned. */
    private @Nullable Vertex refer(Vertex owner, int place, @Nullable Object object) {
        Shape shape = object == null ? null : writer.shapeOf(object);
        long name = 0;
        Vertex other = null;
        if (object != null && shape != null) {
            if (shape.isLeaf()) {
                name = digests.computeIfAbsent(
                        object, leaf -> leaves.of(leaf, shape).digest(shape));
            } else if (writer.numberOf(object) > 0) {
                name = writer.numberOf(object);
            } else {
                name = -1;
                other = ofObject.containsKey(object) ? ofObject.get(object) : add(object);
                link(owner, place, Objects.requireNonNull(other));
            }
        }
        owner.colour = mix(owner.colour + name);
        return other;
    }

    private static void link(Vertex owner, int place, Vertex other) {
        owner.links.add(new Link(2 * place, other));
        other.links.add(new Link(2 * place + 1, owner));
    }

    private void refine() {
        for (Vertex vertex : vertices) {
            vertex.next = mix(vertex.colour);
            for (Link link : vertex.links) {
                vertex.next += mix(mix(link.other.colour) + link.label);
            }
        }
        vertices.forEach(vertex -> vertex.colour = vertex.next);
    }

    private static int distinct(Collection<Vertex> some) {
        long[] colours = some.stream().mapToLong(vertex -> vertex.colour).toArray();
        Arrays.sort(colours);
        int distinct = 0;
        for (int i = 0; i < colours.length; i++) {
            distinct += i == 0 || colours[i] != colours[i - 1] ? 1 : 0;
        }
        return distinct;
    }
}
