package io.github.retick.state.internal.capture.catalog;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.jdk.JdkContainers;
import io.github.retick.state.internal.capture.jdk.JdkImmutables;
import io.github.retick.state.internal.capture.jdk.JdkMutables;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.shapes.ArrayShape;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.StandInShape;
import io.github.retick.state.internal.capture.shapes.WrittenShape;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides how a class is captured, or why it cannot be. */
final class ShapeChooser {
    private final Hints hints;
    private final JdkImmutables immutables = new JdkImmutables();
    private final Map<String, LambdaShape> lambdas = new HashMap<>();
    /** By name, since several classes may share a shape, as an enum does with the bodies of its constants. */
    private final Map<String, Shape> chosen = new HashMap<>();

    private final Shape immutableList = Objects.requireNonNull(immutables.named("List.of"));

    ShapeChooser(Hints hints) {
        this.hints = hints;
    }

    Shape immutableList() {
        return immutableList;
    }

    Shape streamList() {
        return Objects.requireNonNull(immutables.named(JdkImmutables.STREAM_LIST));
    }

    /** The root is walked even if it saves itself, since its own {@code save} may be a call of its capture. */
    Shape forRoot(Object root) {
        return choose(root.getClass(), root, true);
    }

    /** @param sample null if only the class is known, as a lambda's never is */
    Shape choose(Class<?> type, @Nullable Object sample) {
        return choose(type, sample, false);
    }

    /** The shapes whose names are not those of classes. */
    @Nullable
    Shape knownAs(String name) {
        if (!name.startsWith(LambdaShape.PREFIX)) {
            return immutables.named(name);
        }
        Shape shape = lambdas.get(name);
        if (shape == null) {
            throw new Refusal("it is a " + Text.show(name)
                    + ", and bytes can make only a lambda of which this world has" + " had one. " + LambdaShape.ADVICE);
        }
        return shape;
    }

    private Shape choose(Class<?> type, @Nullable Object sample, boolean root) {
        try {
            Shape shape = create(type, sample, root);
            return chosen.computeIfAbsent(shape.name, name -> shape);
        } catch (Refusal refusal) {
            return new RefusedShape(type, refusal);
        }
    }

    private Shape create(Class<?> type, @Nullable Object sample, boolean root) {
        Hints.StandIn standIn = hints.standInFor(type);
        Maker maker = new Maker(type, hints.factories.get(type), Object.class);
        if (standIn != null) {
            return new StandInShape(type, standIn, maker);
        } else if (type.isArray()) {
            Class<?> element = AllowedClasses.element(type);
            if (!AllowedClasses.isJdk(element) && hints.standInFor(element) == null) {
                requireAllowed(element);
            }
            return new ArrayShape(type);
        } else if (sample != null && Lambdas.isLambda(type)) {
            return lambda(sample);
        } else if (type == Capture.class) {
            return new WrittenShape(type, maker);
        }
        boolean jdk = AllowedClasses.isJdk(type);
        if (!jdk) {
            requireAllowed(type);
        }
        if (type != Enum.class
                && Enum.class.isAssignableFrom(type)
                && (!jdk || type.getName().startsWith("java."))) {
            return NamedShape.ofEnum(type.isEnum() ? type : type.getSuperclass());
        } else if (Modifier.isAbstract(type.getModifiers())) {
            throw new Refusal("it is abstract");
        } else if (!root && Restorable.class.isAssignableFrom(type) && !AllowedClasses.isLibraryInput(type)) {
            return new WrittenShape(type, maker);
        }
        Shape shape = jdk ? JdkValues.shapeOf(type, hints.allowed) : null;
        shape = shape != null ? shape : immutables.of(type);
        return shape != null ? shape : byLayout(new ClassLayout(type, hints), root);
    }

    private static Shape byLayout(ClassLayout subject, boolean root) {
        if (RecordShape.isRecord(subject.type)) {
            return new RecordShape(subject.type, subject.fields);
        } else if (subject.base == Object.class) {
            return new PlainShape(subject.type, subject.fields, subject.maker(Object.class));
        }
        Shape shape = JdkContainers.shapeOf(subject);
        shape = shape != null ? shape : JdkMutables.shapeOf(subject);
        if (shape != null) {
            return shape;
        } else if (subject.base == subject.type) {
            throw new Refusal("the JDK hides its state. " + alternativeTo(subject.type));
        }
        throw new Refusal("it extends " + subject.base.getName() + ", whose state the JDK hides. "
                + (root
                        ? "Leave that out with ignore(" + subject.base.getSimpleName() + ".class)"
                        : "Make it Restorable or give it a standIn"));
    }

    private static String alternativeTo(Class<?> type) {
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return "Keep a copy in a common collection, such as an ArrayList or a LinkedHashMap, or give it a standIn";
        }
        return type.getName().contains("Random") ? "Use a Random or a SeededRandom" : "Give it a standIn";
    }

    private Shape lambda(Object sample) {
        Lambdas.Description lambda = Lambdas.describe(sample);
        if (!AllowedClasses.isJdk(lambda.host())) {
            requireAllowed(lambda.host());
        }
        return lambdas.computeIfAbsent(LambdaShape.PREFIX + lambda.name(), name -> new LambdaShape(name, lambda))
                .add(lambda);
    }

    private void requireAllowed(Class<?> type) {
        if (!hints.allowed.contains(type.getName()) && AllowedClasses.isLibrary(type)) {
            throw new Refusal(
                    hints.allowed.refusal(type.getName()).getMessage() + ", and Retick's own machinery is no state");
        } else if (!hints.allowed.contains(type.getName())) {
            throw new Refusal(hints.allowed.refusal(type.getName()).getMessage() + ". If it is state, add allow(\""
                    + AllowedClasses.packageOf(type.getName()) + "\")");
        }
    }
}
