package io.github.retick.state.internal.capture.catalog;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import io.github.retick.state.Restorable;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.foreign.ForeignShapes;
import io.github.retick.state.internal.capture.foreign.GuavaImmutables;
import io.github.retick.state.internal.capture.jdk.JdkContainers;
import io.github.retick.state.internal.capture.jdk.JdkMutables;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.jdk.KeptOrder;
import io.github.retick.state.internal.capture.jdk.SampledShapes;
import io.github.retick.state.internal.capture.jdk.ViewOwners;
import io.github.retick.state.internal.capture.schema.Advice;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Resources;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.ArrayShape;
import io.github.retick.state.internal.capture.shapes.ClassLayout;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Maker;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.OpaqueShape;
import io.github.retick.state.internal.capture.shapes.PendingShape;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.SimpleShape;
import io.github.retick.state.internal.capture.shapes.StandInShape;
import io.github.retick.state.internal.capture.shapes.WrittenShape;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides how a class is captured, or why it cannot be. For the first format, it must decide as it always has, since the
 * checksums of old recordings are those of their words.
 */
final class ShapeChooser {
    private static final String HASHED = "hashed ";

    final SampledShapes sampled;

    private final Hints hints;
    private final boolean today;
    /** Null for the first format, which walks the fields of the library's classes. */
    private final @Nullable LibraryShapes library;

    private final Map<String, LambdaShape> lambdas = new HashMap<>();

    /** By name, since several classes may share a shape, as an enum does with the bodies of its constants. */
    private final Map<String, Shape> chosen = new HashMap<>();

    ShapeChooser(Hints hints, boolean today) {
        this.hints = hints;
        this.today = today;
        library = today ? new LibraryShapes(hints) : null;
        sampled = new SampledShapes(hints.allowed, today);
    }

    /** The root is walked even if it saves itself, since its own {@code save} may be a call of its capture. */
    Shape forRoot(Object root) {
        return choose(root.getClass(), root, true);
    }

    /** The sample is null if only the class is known, as a lambda's never is. */
    Shape choose(Class<?> type, @Nullable Object sample) {
        return choose(type, sample, false);
    }

    /** The shapes whose names are not those of classes. */
    @Nullable
    Shape knownAs(String name) {
        if (name.startsWith(LambdaShape.PREFIX)) {
            return lambdaNamed(name);
        } else if (name.equals(OpaqueShape.NAME)) {
            return chosen.computeIfAbsent(name, same -> new OpaqueShape());
        } else if (today && name.equals(HASHED + ContentNames.SET)) {
            return choose(KeptOrder.HashedSet.class, null);
        } else if (today && name.equals(HASHED + ContentNames.MAP)) {
            return choose(KeptOrder.HashedMap.class, null);
        } else if (today && name.startsWith(GuavaImmutables.COPY_OF)) {
            return choose(hints.allowed.load(name.substring(GuavaImmutables.COPY_OF.length())), null);
        }
        Shape own = library == null ? null : library.named(name);
        return own != null ? choose(own.type, null) : sampled.named(name);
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
        Hints.Naming naming = hints.namings.get(type);
        if (naming != null) {
            return byName(type, naming);
        } else if (standIn != null) {
            return new StandInShape(type, standIn, maker);
        } else if (!root && isOpaque(type, sample)) {
            return new OpaqueShape();
        } else if (type.isArray()) {
            Class<?> element = AllowedClasses.element(type);
            if (!AllowedClasses.isJdk(element) && hints.standInFor(element) == null && !hints.isOpaque(element)) {
                requireAllowed(element);
            }
            return new ArrayShape(type);
        } else if (sample != null && Lambdas.isLambda(type)) {
            return lambda(Lambdas.describe(sample));
        } else if (today && Lambdas.isDesugared(type)) {
            return lambda(Lambdas.describeDesugared(type));
        } else if (type == Capture.class) {
            return new WrittenShape(type, maker);
        } else if (type == KeptOrder.HashedSet.class || type == KeptOrder.HashedMap.class) {
            return keptOrder(type);
        }
        Shape own = library == null ? null : library.of(type);
        if (own != null) {
            return own;
        }
        boolean jdk = AllowedClasses.isJdk(type);
        if (!jdk && !ViewOwners.mayBeView(type)) {
            requireAllowed(type);
        }
        Shape immutable = today ? GuavaImmutables.shapeOf(type) : null;
        if (immutable != null) {
            return immutable;
        } else if (type != Enum.class
                && Enum.class.isAssignableFrom(type)
                && (!jdk || type.getName().startsWith("java."))) {
            return NamedShape.ofEnum(type.isEnum() ? type : type.getSuperclass(), today);
        } else if (Modifier.isAbstract(type.getModifiers())) {
            throw new Refusal("it is abstract");
        } else if (!root && Restorable.class.isAssignableFrom(type) && !AllowedClasses.isLibraryInput(type)) {
            return new WrittenShape(type, maker);
        }
        Shape shape = jdk ? JdkValues.shapeOf(type, hints.allowed, today) : null;
        shape = shape != null ? shape : sampled.of(type);
        if (shape == null && today && !root && ViewOwners.mayBeView(type)) {
            return new PendingShape(type);
        }
        return shape != null ? shape : byLayout(new ClassLayout(type, hints, today), root);
    }

    private Shape byLayout(ClassLayout subject, boolean root) {
        if (RecordShape.isRecord(subject.type)) {
            return new RecordShape(subject.type, subject.fields);
        } else if (today && holdsNativeMemory(subject)) {
            throw new Refusal("it keeps its state in native memory").with(Advice.ignore(subject.type));
        } else if (subject.base == Object.class) {
            return today
                    ? ForeignShapes.of(subject, hints.allowed)
                    : new PlainShape(subject, subject.fields, Collections.emptyList());
        }
        Shape shape = JdkContainers.shapeOf(subject);
        shape = shape != null ? shape : JdkMutables.shapeOf(subject);
        if (shape != null) {
            return shape;
        } else if (subject.base == subject.type) {
            throw new Refusal("the JDK hides its state. " + alternativeTo(subject.type));
        }
        String reason = "it extends " + subject.base.getName() + ", whose state the JDK hides";
        if (root && Resources.kindOf(subject.base) != null) {
            throw new Refusal(reason + ". If none of that is state, leave it out with ignore("
                            + subject.base.getSimpleName() + ".class)")
                    .with(Advice.ignore(subject.base));
        }
        throw new Refusal(reason + (root ? ". Give it a standIn" : ". Make it Restorable or give it a standIn"));
    }

    private static <C> Shape byName(Class<C> type, Hints.Naming naming) {
        return SimpleShape.value(
                type,
                SimpleShape.Layout.array(char.class),
                (object, out) -> out.putText(naming.name().apply(object)),
                in -> {
                    String name = in.text();
                    Object found = naming.lookup().apply(name);
                    if (found == null) {
                        throw new Refusal("this build has no " + type.getName() + " of the name " + Text.quote(name));
                    }
                    return found;
                });
    }

    /** A long in a class that has native methods is an address, which means nothing in another process or at a later time. */
    private static boolean holdsNativeMemory(ClassLayout subject) {
        try {
            return subject.fields.slots.stream()
                    .map(Slot::field)
                    .anyMatch(field -> field != null
                            && field.getType() == long.class
                            && Arrays.stream(field.getDeclaringClass().getDeclaredMethods())
                                    .anyMatch(method -> Modifier.isNative(method.getModifiers())));
        } catch (LinkageError unresolved) {
            return false;
        }
    }

    private boolean isOpaque(Class<?> type, @Nullable Object sample) {
        Class<?> own = sample != null && Proxy.isProxyClass(type)
                ? Proxy.getInvocationHandler(sample).getClass()
                : type;
        return hints.isOpaque(type) || (library != null && library.isOpaque(own));
    }

    private static String alternativeTo(Class<?> type) {
        if (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return "Keep a copy in a common collection, such as an ArrayList or a LinkedHashMap, or give it a standIn";
        }
        return type.getName().contains("Random") ? "Use a Random or a SeededRandom" : "Give it a standIn";
    }

    /** Old recordings have had the linked collection that it extends. */
    private Shape keptOrder(Class<?> type) {
        Supplier<?> factory = type == KeptOrder.HashedSet.class ? KeptOrder.HashedSet::new : KeptOrder.HashedMap::new;
        return byLayout(
                today
                        ? new ClassLayout(type, HASHED + ContentNames.of(type), factory, hints, true)
                        : new ClassLayout(type.getSuperclass(), hints, false),
                false);
    }

    private Shape lambda(Lambdas.Description lambda) {
        Class<?> host = lambda.kind().host();
        // A shrinker may have moved a lambda anywhere. Bytes can then name it only once this world has had one.
        if (!AllowedClasses.isJdk(host) && host != lambda.type()) {
            requireAllowed(host);
        }
        return shapeOf(lambda.kind()).add(lambda);
    }

    private Shape lambdaNamed(String name) {
        String kind = name.substring(LambdaShape.PREFIX.length());
        if (!lambdas.containsKey(kind) && kind.startsWith("java.")) {
            Lambdas.ofJdk().forEach(sample -> choose(sample.getClass(), sample));
        }
        LambdaShape known = lambdas.get(kind);
        if (known != null) {
            return known;
        }
        return kind.contains("(")
                ? shapeOf(Lambdas.named(kind, hints.allowed))
                : choose(hints.allowed.load(kind), null);
    }

    private LambdaShape shapeOf(Lambdas.Kind kind) {
        return lambdas.computeIfAbsent(kind.name(), name -> new LambdaShape(kind));
    }

    private void requireAllowed(Class<?> type) {
        if (hints.allowed.contains(type.getName())) {
            return;
        }
        String reason = hints.allowed.refusal(type.getName()).getMessage();
        if (AllowedClasses.isLibrary(type)) {
            throw new Refusal(reason + ", and Retick's own machinery is no state");
        }
        Advice allow = Advice.allow(AllowedClasses.packageOf(type.getName()));
        throw new Refusal(reason + ". If it is state, add " + allow.code()).with(allow);
    }
}
