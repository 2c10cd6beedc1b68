package io.github.retick.state.internal.capture.load;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.jdk.ImmutableShape;
import io.github.retick.state.internal.capture.nodes.LoadProblems;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.OpaqueShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.report.StatePath;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;

/** Checks, before anything is made, that each object of a state fits its field, and each element its collection. */
final class TypeCheck {
    private record Claim(Node node, Type type) {}

    private final Set<Claim> seen = new HashSet<>();
    private final Deque<Claim> waiting = new ArrayDeque<>();

    private TypeCheck() {}

    static void run(List<Node> nodes) {
        TypeCheck check = new TypeCheck();
        for (Node node : nodes) {
            Shape shape = node.shape();
            for (int i = 0; i < node.children.length; i++) {
                Slot slot = i < shape.head.size() ? shape.head.get(i) : null;
                if (slot == null) {
                    check.require(node, i, Objects.requireNonNull(shape.tail).element());
                } else {
                    check.require(
                            node,
                            i,
                            slot.field() == null ? slot.type() : slot.field().getGenericType());
                }
            }
        }
        while (!check.waiting.isEmpty()) {
            check.checkElements(check.waiting.remove());
        }
    }

    private void require(Node owner, int place, Type type) {
        Node child = owner.children[place];
        if (child == null || child.shape instanceof OpaqueShape) {
            return;
        }
        if (!erasure(type).isAssignableFrom(child.type())) {
            String path = owner.path(StatePath.ROOT).of(owner.label(place));
            throw LoadProblems.describe(
                    null,
                    new Refusal(Text.show(path) + " takes a " + erasure(type).getName() + ", and not a "
                            + child.type().getName()));
        }
        // A failed test for an interface is slow, and most types are plain classes.
        if (!(type instanceof Class)) {
            claim(child, type instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : type);
        }
    }

    private void claim(Node node, Type type) {
        boolean generic = type instanceof GenericArrayType
                || (type instanceof ParameterizedType && AllowedClasses.isJdk(erasure(type)));
        if (!generic && type instanceof ParameterizedType declared && declared.getRawType() == node.shape().type) {
            checkValues(node, declared);
        }
        if (generic && node.children.length > 0 && seen.add(new Claim(node, type))) {
            waiting.add(new Claim(node, type));
        }
    }

    /** Of a game's generic class, only the boxes, strings and constants in fields of its type variables are checked. */
    private void checkValues(Node node, ParameterizedType declared) {
        List<?> variables = Arrays.asList(node.shape().type.getTypeParameters());
        for (int i = 0; i < node.shape().fields.slots.size(); i++) {
            Node child = node.children[i];
            int variable = child != null && child.isLeaf()
                    ? variables.indexOf(node.shape().fields.field(i).getGenericType())
                    : -1;
            if (variable >= 0
                    && declared.getActualTypeArguments()[variable] instanceof Class<?> argument
                    && child != null
                    && child.type() != Object.class) {
                require(node, i, argument);
            }
        }
    }

    private void checkElements(Claim claim) {
        Node node = claim.node;
        Shape shape = node.shape();
        Class<?> raw = erasure(claim.type);
        Type[] arguments = claim.type instanceof GenericArrayType array
                ? new Type[] {array.getGenericComponentType()}
                : ((ParameterizedType) claim.type).getActualTypeArguments();
        boolean container = raw.isArray() || Iterable.class.isAssignableFrom(raw) || Map.class.isAssignableFrom(raw);
        if (container && shape.tail != null) {
            for (int i = shape.head.size(); i < node.children.length; i++) {
                int argument = (i - shape.head.size()) % shape.tail.stride();
                require(node, i, argument < arguments.length ? arguments[argument] : Object.class);
            }
        } else if (shape.fields.slots.isEmpty() && shape.tail == null && AllowedClasses.isJdk(shape.type)) {
            Node first = node.children[0];
            if (container && first != null && shape instanceof ImmutableShape immutable && immutable.isView()) {
                // A view's elements are those of what is behind it.
                claim(first, claim.type);
            } else if (shape.has(TypeLayout.SLOTS_ARE_ELEMENTS)
                    || raw == Optional.class
                    || raw == AtomicReference.class
                    || raw == Map.Entry.class) {
                for (int i = 0; i < Math.min(arguments.length, node.children.length); i++) {
                    require(node, i, arguments[i]);
                }
            }
        }
    }

    private static Class<?> erasure(Type type) {
        if (type instanceof Class<?> plain) {
            return plain;
        } else if (type instanceof ParameterizedType parameterized) {
            return erasure(parameterized.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return Array.newInstance(erasure(array.getGenericComponentType()), 0)
                    .getClass();
        }
        return erasure(
                type instanceof WildcardType wildcard
                        ? wildcard.getUpperBounds()[0]
                        : ((TypeVariable<?>) type).getBounds()[0]);
    }
}
