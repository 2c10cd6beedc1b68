package io.github.retick.state.internal.capture.order;

import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.jdk.BucketShape;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.shapes.Entries;
import io.github.retick.state.internal.capture.shapes.Outline;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.StandInShape;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Guesses what the hash code of a key is made from. The first format sorts a table if that may differ between processes.
 * Its checksums hold these guesses, wrong ones too, so they can never change.
 */
public final class KeyHashes {
    /** How far a hash code goes into an object that its owner refers to. */
    public enum Reach {
        NONE,
        /** It reads an array's elements, or some field of the object, but not the object's own hash code. */
        CONTENTS,
        HASH
    }

    private enum Author {
        /** That of {@code Object} or {@code Enum}, or one that calls it. */
        IDENTITY,
        JDK,
        COMPILER,
        GAME
    }

    private record Question(Shape owner, int slot, Class<?> child) {}

    /** A key with more parts than this, or deeper ones, counts as unstable. */
    private static final int MAX_PARTS = 10_000;

    static final int MAX_DEPTH = 200;

    private final Shapes shapes;
    private final HashProbe probe;
    private final Map<Class<?>, Author> authors = new HashMap<>();
    private final Map<Question, Reach> answers = new HashMap<>();
    private final Map<Question, Boolean> read = new HashMap<>();
    private int parts;

    public KeyHashes(Shapes shapes) {
        this.shapes = shapes;
        probe = new HashProbe(shapes);
    }

    boolean isByIdentity(Class<?> type) {
        return author(type) == Author.IDENTITY;
    }

    /** Whether the order of a container's entries may differ between processes, so that they must be sorted. */
    public boolean isUnordered(Shape shape, Object container, SaveContext context) {
        if (shape.order() == Shape.Order.KEPT || Entries.keys(container).size() < 2) {
            return false;
        }
        if (!(shape instanceof BucketShape table)) {
            return true;
        }
        for (Object key : Entries.keys(container)) {
            if (!isStable(key, context)) {
                return true;
            }
        }
        return table.isCrowded(container);
    }

    /** Whether a game's own hash code has been seen to read a slot. A load asks, to learn how much work that is. */
    public boolean reads(Shape owner, int slot, Class<?> child) {
        return read.computeIfAbsent(
                new Question(owner, slot, child),
                question -> author(owner.type) == Author.GAME && probe.reads(owner, slot, child));
    }

    /** How far the hash code of an owner goes into the child in a slot of its head, or with -1 in its tail. */
    public Reach reach(Shape owner, int slot, Class<?> child) {
        Author author = author(owner.type);
        if (slot < 0 || author == Author.COMPILER) {
            return Reach.HASH;
        } else if (owner.tail != null) {
            return Reach.NONE;
        } else if (author == Author.JDK || owner.fields.slots.size() <= slot) {
            return child.isArray() ? Reach.CONTENTS : Reach.HASH;
        }
        return answers.computeIfAbsent(
                new Question(owner, slot, child), question -> probe.reach(owner, slot, child, isByIdentity(child)));
    }

    /** Whether no identity hash goes into the hash code of {@code key}. */
    private boolean isStable(@Nullable Object key, SaveContext context) {
        parts = 0;
        return key == null || key instanceof String || isStable(key, Reach.HASH, 0, context);
    }

    private boolean isStable(Object object, Reach reach, int depth, SaveContext context) {
        boolean contents = reach == Reach.CONTENTS && object.getClass().isArray();
        if (!contents && isByIdentity(object.getClass())) {
            return reach == Reach.CONTENTS;
        }
        Shape shape = shapes.of(object).usual;
        if (shape == null || shape instanceof RefusedShape || depth > MAX_DEPTH || ++parts > MAX_PARTS) {
            return false;
        }
        if (!shape.hasReferences() || shape instanceof StandInShape) {
            return true;
        }
        List<@Nullable Object> references = new Outline(context).of(object, shape).references;
        for (int i = 0; i < references.size(); i++) {
            Object child = references.get(i);
            Reach next = child == null ? Reach.NONE : reach(shape, shape.slotOfReference(i), child.getClass());
            if (child != null && contents && child.getClass().isArray()) {
                next = Reach.CONTENTS;
            }
            if (child != null && next != Reach.NONE && !isStable(child, next, depth + 1, context)) {
                return false;
            }
        }
        return true;
    }

    private Author author(Class<?> type) {
        Author author = authors.get(type);
        if (author == null) {
            author = findAuthor(type);
            authors.put(type, author);
        }
        return author;
    }

    private Author findAuthor(Class<?> type) {
        try {
            Method method = type.getMethod("hashCode");
            Class<?> declaring = method.getDeclaringClass();
            if (declaring == Object.class || declaring == Enum.class || declaring == IdentityHashMap.class) {
                return Author.IDENTITY;
            } else if (AllowedClasses.isJdk(declaring)) {
                return Author.JDK;
            } else if (RecordShape.isRecord(type) && Modifier.isFinal(method.getModifiers())) {
                return Author.COMPILER;
            }
            return probe.differsBetweenTwins(type) ? Author.IDENTITY : Author.GAME;
        } catch (NoSuchMethodException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
