package io.github.retick.state.internal.capture.load;

import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.UnwrittenObjects;
import io.github.retick.state.internal.content.TypeLayout;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Pairs wanted nodes with the objects that are in the same places of another graph, and decides which of those are kept.
 * An <i>own</i> object may be overwritten. Any other is kept only if it needs no change, since it may be shared with
 * anything, or be another entity with its own ignored fields.
 */
final class Pairing {
    /** Says which objects of the present graph are own, given that the one which refers to them is. */
    interface Ownership {
        /** Whether the child in a slot of a mutable object is a part of it. */
        boolean isPart(Slot slot, Node wanted, Node present);

        /** Whether it may be although it is not known to be. */
        default boolean mayBePart(Slot slot) {
            return false;
        }

        /** Whether an element of an immutable object is. */
        boolean isElement(Node wanted, Node present);

        /** Whether it is own although it is no part. */
        boolean isSameEntity(Node wanted, Node present, Predicate<Node> isOwn);

        /** Whether an object that the present graph has left out is one that hints ignore. */
        boolean mayKeep(Object leftOut);
    }

    private static final class Pair {
        final Node wanted;
        final Node present;

        /** Those that would have to change if this one were replaced, each with the child that it is there. */
        final List<Referrer> referrers = new ArrayList<>(1);

        /** Those that were found through this one. */
        final List<Pair> found = new ArrayList<>(0);

        int @Nullable [] places;
        boolean own;

        /** Whether it is not known to be own, but might be with class files to tell. */
        boolean mayBeOwn;

        boolean replaced;

        /** Whether it belongs to an object that is replaced, which must not have to share it with its successor. */
        boolean leftBehind;

        /** Whether it was found in a slot that is no content, as the array of a table is. */
        boolean accident;

        Pair(Node wanted, Node present) {
            this.wanted = wanted;
            this.present = present;
        }
    }

    private record Referrer(Pair pair, int child) {}

    private final NodeGraph wanted;
    private final NodeGraph present;
    private final Ownership ownership;

    /** Whether the two graphs are equal. Overwriting then changes nothing but accidents, so every object may be. */
    private final boolean equal;

    // By the nodes' numbers.
    private final @Nullable Pair[] ofWanted;
    private final @Nullable Pair[] ofPresent;

    private final List<Pair> all = new ArrayList<>();
    private final Deque<Pair> awaitingParts = new ArrayDeque<>();
    private final Deque<Pair> awaitingRest = new ArrayDeque<>();
    private final Deque<Pair> awaitingAccidents = new ArrayDeque<>();
    private final Deque<Pair> newlyReplaced = new ArrayDeque<>();

    Pairing(NodeGraph wanted, NodeGraph present, Ownership ownership, boolean equal) {
        this.wanted = wanted;
        this.present = present;
        this.ownership = ownership;
        this.equal = equal;
        ofWanted = new Pair[wanted.nodes.size() + 1];
        ofPresent = new Pair[present.nodes.size() + 1];
    }

    /**
     * Starts from two nodes that correspond. Gives each kept node its object, and returns those that are mutable.
     *
     * @param ignored gets the ignored objects that stay where they are, by their words
     */
    List<Object> run(Node first, Node presentFirst, Map<Integer, Object> ignored) {
        link(first, presentFirst, true);
        // An object that is a part of one thing and only referred to by another must be paired as the part.
        while (!awaitingParts.isEmpty() || !awaitingRest.isEmpty() || !awaitingAccidents.isEmpty()) {
            Deque<Pair> queue = !awaitingParts.isEmpty()
                    ? awaitingParts
                    : !awaitingRest.isEmpty() ? awaitingRest : awaitingAccidents;
            Pair pair = queue.remove();
            for (int i = 0; i < pair.wanted.children.length; i++) {
                boolean accident = i < pair.wanted.shape().head.size()
                        && !pair.wanted.shape().head.get(i).isContent();
                if (accident == (queue == awaitingAccidents)) {
                    linkChild(pair, i, queue == awaitingParts);
                }
            }
            if (queue != awaitingAccidents) {
                (queue == awaitingParts ? awaitingRest : awaitingAccidents).add(pair);
            }
        }
        all.forEach(this::compare);
        spreadReplacements();
        List<Object> kept = new ArrayList<>();
        for (Pair pair : all) {
            pair.wanted.object = pair.replaced ? null : pair.present.object;
            if (!pair.replaced && pair.wanted.shape().isMutable()) {
                kept.add(pair.present.object);
            }
            boolean container = pair.wanted.shape().tail != null && !pair.leftBehind;
            if (!pair.replaced || pair.own || container || pair.wanted.shape instanceof LambdaShape) {
                pair.wanted.previous = pair.present.object;
                keepIgnored(pair, ignored);
            }
        }
        return kept;
    }

    /** After the run, gives each node that will replace what may be a part, with that object. */
    void forEachDoubt(BiConsumer<Node, Object> action) {
        for (Pair pair : all) {
            if (pair.mayBeOwn && pair.replaced && !pair.own) {
                action.accept(pair.wanted, Objects.requireNonNull(pair.present.object));
            }
        }
    }

    private Pair link(Node node, Node other, boolean own) {
        Pair pair = new Pair(node, other);
        pair.own = own;
        ofWanted[node.number] = pair;
        ofPresent[other.number] = pair;
        all.add(pair);
        (own ? awaitingParts : awaitingRest).add(pair);
        return pair;
    }

    private void linkChild(Pair owner, int index, boolean partsOnly) {
        Node child = owner.wanted.children[index];
        Node other = child == null || child.object != null ? null : counterpart(owner, index);
        if (child == null
                || other == null
                || child.shape != other.shape
                || !Objects.equals(child.site, other.site)
                || !fits(child, other)) {
            return;
        }
        Pair known = ofWanted[child.number];
        if (known != ofPresent[other.number] || (known != null && known.own)) {
            return;
        }
        Shape shape = owner.wanted.shape();
        boolean part = owner.own
                && (index < shape.head.size()
                        ? ownership.isPart(shape.head.get(index), child, other)
                        : !shape.isMutable() && ownership.isElement(child, other));
        boolean own = part || (!partsOnly && ownership.isSameEntity(child, other, this::isOwn));
        // Two lambdas that look alike may be different ones.
        boolean doubtful = LambdaSites.UNKNOWN.equals(child.site) || (LambdaSites.TRUSTED.equals(child.site) && !part);
        if (known != null && own) {
            known.own = true;
            awaitingParts.add(known);
        } else if (known == null && (part || !partsOnly) && !doubtful) {
            Pair pair = link(child, other, own);
            pair.accident = index < shape.head.size() && !shape.head.get(index).isContent();
            pair.mayBeOwn = (owner.own || owner.mayBeOwn)
                    && (index < shape.head.size()
                            ? ownership.mayBePart(shape.head.get(index))
                            : owner.mayBeOwn && !shape.isMutable());
            owner.found.add(pair);
        }
    }

    private boolean isOwn(Node node) {
        boolean isWanted = node.number < ofWanted.length && wanted.nodes.get(node.number - 1) == node;
        Pair pair = (isWanted ? ofWanted : ofPresent)[node.number];
        return pair != null && pair.own;
    }

    private @Nullable Node counterpart(Pair pair, int index) {
        int place = placeOf(pair, index);
        return place < 0 ? null : pair.present.children[place];
    }

    private int placeOf(Pair pair, int index) {
        Shape shape = pair.wanted.shape();
        if (index < shape.head.size()) {
            return index;
        } else if (pair.places == null) {
            boolean byIndex =
                    pair.own && !shape.isMutable() && !shape.has(TypeLayout.UNORDERED) && !pair.wanted.isMap();
            pair.places = equal
                    ? Counterparts.of(
                            pair.wanted, wanted.hashes()::exact, pair.present, present.hashes()::exact, byIndex)
                    : Counterparts.of(
                            pair.wanted, wanted.hashes()::local, pair.present, present.hashes()::local, byIndex);
        }
        return pair.places[index];
    }

    /** Whether an object can take the wanted words at all, as an array of another length cannot. */
    private static boolean fits(Node node, Node other) {
        Shape shape = node.shape();
        for (int i = shape.fields.slots.size(); i < shape.head.size() && shape.isMutable(); i++) {
            if (shape.head.get(i).fixed() && shape.head.get(i).kind() != null && !node.hasSameBits(i, other)) {
                return false;
            }
        }
        return node.unsaved == null && (!shape.hasFixedLength() || node.count == other.count);
    }

    private void compare(Pair pair) {
        Node node = pair.wanted;
        Shape shape = node.shape();
        if (node.supplied != null || !hasSamePrimitives(node, pair.present)) {
            differs(pair, -1);
        }
        for (int i = 0; i < node.children.length; i++) {
            Node child = node.children[i];
            int place = placeOf(pair, i);
            Node other = place < 0 ? null : pair.present.children[place];
            Pair known = child == null ? null : ofWanted[child.number];
            if (place < 0 || (place != i && !shape.has(TypeLayout.UNORDERED))) {
                differs(pair, i);
            } else if (known != null && known.present == other) {
                known.referrers.add(new Referrer(pair, i));
            } else if ((child == null || other == null) ? child != other : !isSameObject(child, other)) {
                differs(pair, i);
            }
        }
    }

    private static boolean isSameObject(Node node, Node other) {
        return node.object == other.object
                || (node.shape().form == Shape.Form.VALUE
                        && node.shape == other.shape
                        && Objects.equals(node.object, other.object));
    }

    private static boolean hasSamePrimitives(Node node, Node other) {
        Shape shape = node.shape();
        boolean same = node.count == other.count;
        for (int i = 0; same && i < shape.head.size(); i++) {
            same = shape.head.get(i).kind() == null || node.hasSameBits(i, other);
        }
        for (int i = 1; same && shape.tail != null && shape.tail.kind() != null && node.countAt + i < node.end; i++) {
            same = node.words[node.countAt + i] == other.words[other.countAt + i];
        }
        return same;
    }

    /** Hears that an object is not as it is wanted: in a child, or with -1 in its own values. */
    private void differs(Pair pair, int child) {
        Node node = pair.wanted;
        boolean madeFrom = !node.shape().isMutable() || (child >= node.firstPart() && child < node.lastPart());
        if (!pair.replaced && (madeFrom || !(pair.own || equal))) {
            pair.replaced = true;
            newlyReplaced.add(pair);
        }
    }

    private void spreadReplacements() {
        while (!newlyReplaced.isEmpty()) {
            Pair pair = newlyReplaced.remove();
            pair.referrers.forEach(referrer -> differs(referrer.pair, referrer.child));
            // The elements of a container are things in their own right. What an entity holds may be its alone.
            boolean entity = pair.wanted.shape().isMutable() && pair.wanted.shape().tail == null;
            if (!equal) {
                for (Pair held : pair.found) {
                    if ((entity || pair.leftBehind || held.accident) && !held.own && !held.leftBehind) {
                        held.leftBehind = true;
                        held.replaced = true;
                        newlyReplaced.add(held);
                    }
                }
            }
        }
    }

    private void keepIgnored(Pair pair, Map<Integer, Object> ignored) {
        Shape shape = pair.wanted.shape();
        for (int i = 0; present.unwritten != UnwrittenObjects.NONE && i < pair.wanted.children.length; i++) {
            boolean reference = i >= shape.head.size() || shape.head.get(i).kind() == null;
            int place = reference && pair.wanted.children[i] == null ? placeOf(pair, i) : -1;
            Object object = place < 0 ? null : present.unwritten.at(pair.present.wordOf(place) - present.start());
            if (object != null && ownership.mayKeep(object)) {
                ignored.put(pair.wanted.wordOf(i) - wanted.start(), object);
            }
        }
    }
}
