package io.github.retick.state.internal.capture.catalog;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.jdk.JdkImmutables;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.StandInShape;
import io.github.retick.state.internal.capture.shapes.TopShape;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The shapes of one capture, found by an object's class or by the name in a state. */
public final class Shapes {
    /** What becomes of the objects of one class. */
    public static final class ClassShapes {
        public final Class<?> type;
        /** Null if they are ignored. */
        public final @Nullable Shape usual;
        /** Its constants, with the shapes that name them. */
        public final IdentityHashMap<Object, Shape> constants = new IdentityHashMap<>(2);
        /** The id of the usual shape, if every object but {@link #exceptions} has it and is known by its identity; or -1. */
        private int simpleId = -1;

        private Object[] exceptions = {};

        ClassShapes(Class<?> type, @Nullable Shape usual) {
            this.type = type;
            this.usual = usual;
        }

        /** The id of an object's shape, or -1 if that takes {@link Shapes#shapeOf}. */
        public int quickId(Object object) {
            for (Object exception : exceptions) {
                if (exception == object) {
                    return -1;
                }
            }
            return simpleId;
        }
    }

    private static final int CACHE_SLOTS = 512;
    private static final int MAX_SCANNED_CONSTANTS = 12;

    public final Hints hints;
    public final TopShape top;

    private final ShapeChooser chooser;
    private final Map<Class<?>, ClassShapes> byClass = new HashMap<>();
    private final @Nullable ClassShapes[] cache = new ClassShapes[CACHE_SLOTS];
    private final Map<Class<?>, NamedShape> staticsOf = new HashMap<>();
    private final NamedShape constants = new NamedShape(Object.class, "constant");
    private final NamedShape singletons = JdkImmutables.singletons();
    private final Shape emptyList = JdkImmutables.emptyList(false);
    private final Shape emptyStreamList = JdkImmutables.emptyList(true);
    private Shape[] all = new Shape[16];
    private int size;

    public Shapes(Hints hints) {
        this.hints = hints;
        chooser = new ShapeChooser(hints);
        for (int i = 0; i < hints.constants.size(); i++) {
            constants.add(hints.constants.get(i), i, "constant " + i);
        }
        List<Slot> statics = new ArrayList<>();
        for (Field field : hints.statics) {
            statics.add(Slot.of(
                    "." + field.getDeclaringClass().getSimpleName() + "." + field.getName(), Fields.open(field)));
        }
        top = new TopShape(hints.root, register(chooser.forRoot(hints.root)), new Fields(statics));
        Arrays.asList(top, constants, singletons, emptyList, emptyStreamList).forEach(this::register);
    }

    public int size() {
        return size;
    }

    public Shape withId(int id) {
        return all[id];
    }

    public ClassShapes of(Object object) {
        Class<?> type = object.getClass();
        int slot = System.identityHashCode(type) & (CACHE_SLOTS - 1);
        ClassShapes cached = cache[slot];
        if (cached == null || cached.type != type) {
            cached = of(type, object);
            cache[slot] = cached;
        }
        return cached;
    }

    /** The shape of any object but the root, or null if it is ignored. */
    public @Nullable Shape shapeOf(Object object) {
        ClassShapes known = of(object);
        if (known.usual == null) {
            return known.usual;
        }
        if (known.usual != chooser.immutableList()) {
            return known.constants.getOrDefault(object, known.usual);
        }
        boolean ofStream = JdkImmutables.isOfStream((List<?>) object);
        // An empty one may or may not be shared, as the JDK pleases.
        if (((List<?>) object).isEmpty()) {
            return ofStream ? emptyStreamList : emptyList;
        }
        return known.constants.getOrDefault(object, ofStream ? register(chooser.streamList()) : known.usual);
    }

    /** The shape of most objects of a class that is not a lambda's, or null if they are ignored. */
    public @Nullable Shape usualShape(Class<?> type) {
        return Lambdas.isLambda(type) ? null : of(type, null).usual;
    }

    /** Finds the shape that a state names, and initializes no class that is not allowed. */
    public Shape named(String name) {
        for (Shape fixed : Arrays.asList(constants, singletons, emptyList, emptyStreamList)) {
            if (fixed.name.equals(name)) {
                return fixed;
            }
        }
        Shape shape = chooser.knownAs(name);
        if (shape == null) {
            String className = name.substring(name.lastIndexOf(' ') + 1);
            boolean vouchedFor = name.startsWith(StandInShape.PREFIX) || className.equals(Capture.class.getName());
            Class<?> type = vouchedFor ? hints.allowed.loadAny(className) : hints.allowed.load(className);
            shape = name.startsWith(NamedShape.STATIC) ? allStaticsOf(type) : of(type, null).usual;
        }
        if (shape instanceof RefusedShape refused) {
            throw new Refusal(refused.type.getName() + " cannot be captured: "
                    + refused.refusal().getMessage());
        }
        if (shape == null || !shape.name.equals(name)) {
            throw new Refusal("it is a " + Text.show(name) + ", which this build or its hints treat in another way");
        }
        return register(shape);
    }

    private ClassShapes of(Class<?> type, @Nullable Object sample) {
        ClassShapes known = byClass.get(type);
        if (known != null) {
            return known;
        }
        Shape usual = hints.ignores(type) ? null : register(chooser.choose(type, sample));
        known = new ClassShapes(type, usual);
        if (usual != null && usual.form != Shape.Form.NAMED && !JdkValues.isValue(type)) {
            for (NamedShape named : Arrays.asList(constants, singletons)) {
                for (Object constant : named.objects()) {
                    if (constant.getClass() == type) {
                        known.constants.putIfAbsent(constant, named);
                    }
                }
            }
            addStatics(known);
        }
        if (usual != null
                && usual.form != Shape.Form.VALUE
                && usual != chooser.immutableList()
                && type != Capture.class
                && known.constants.size() <= MAX_SCANNED_CONSTANTS) {
            known.simpleId = usual.id;
            known.exceptions = known.constants.keySet().toArray();
        }
        byClass.put(type, known);
        return known;
    }

    private void addStatics(ClassShapes known) {
        for (Class<?> owner : Constants.owners(known.type)) {
            for (Field field : Constants.fieldsOf(owner)) {
                Object value = field.getType().isAssignableFrom(known.type) ? staticValue(field) : null;
                if (value != null && value.getClass() == known.type && !known.constants.containsKey(value)) {
                    NamedShape named = staticsOf.computeIfAbsent(
                            owner, key -> new NamedShape(Object.class, NamedShape.STATIC + key.getName()));
                    named.add(value, field.getName().hashCode(), owner.getSimpleName() + "." + field.getName());
                    known.constants.put(value, register(named));
                }
            }
        }
    }

    private @Nullable Shape allStaticsOf(Class<?> owner) {
        for (Field field : Constants.fieldsOf(owner)) {
            Object value = staticValue(field);
            if (value != null) {
                of(value);
            }
        }
        return staticsOf.get(owner);
    }

    /** Null if the field is itself state, or is none of this capture's business. */
    private @Nullable Object staticValue(Field field) {
        if (hints.statics.contains(field)
                || !hints.allowed.contains(field.getDeclaringClass().getName())) {
            return null;
        }
        try {
            return Fields.read(Fields.open(field), null);
        } catch (Refusal closed) {
            return null;
        }
    }

    private Shape register(Shape shape) {
        if (all[shape.id] != shape) {
            all = size < all.length ? all : Arrays.copyOf(all, 2 * size);
            shape.id = size;
            all[size++] = shape;
        }
        return shape;
    }
}
