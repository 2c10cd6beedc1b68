package io.github.retick.state.internal.capture.catalog;

import io.github.retick.internal.Text;
import io.github.retick.state.Capture;
import io.github.retick.state.internal.capture.code.LambdaShape;
import io.github.retick.state.internal.capture.code.Lambdas;
import io.github.retick.state.internal.capture.code.Origins;
import io.github.retick.state.internal.capture.jdk.JdkImmutables;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.jdk.ViewOwners;
import io.github.retick.state.internal.capture.schema.ConstantTable;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.capture.shapes.EnumStateShape;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.OpaqueShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.SaveContext;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.capture.shapes.StandInShape;
import io.github.retick.state.internal.capture.shapes.TopShape;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The shapes of one capture in one format, found by an object's class or by the name in a state. */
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

        int quickId(Object object) {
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

    /** False for the first format, that of state layouts 1 and 2. */
    public final boolean today;

    public final TopShape top;

    /** Stands in for the shape of an object that has been refused, although others of its class may not be. */
    public final Shape refused = new RefusedShape(Object.class, new Refusal("it has been refused"));

    private final ShapeChooser chooser;
    private final Map<Class<?>, ClassShapes> byClass = new HashMap<>();
    private final @Nullable ClassShapes[] cache = new ClassShapes[CACHE_SLOTS];
    private final Map<Class<?>, NamedShape> staticsOf = new HashMap<>();
    /** Classes whose objects all have one quick id, and those ids. */
    private final @Nullable Class<?>[] uniformTypes = new Class<?>[CACHE_SLOTS];

    private final int[] uniformIds = new int[CACHE_SLOTS];
    private final NamedShape constants;
    private final NamedShape singletons;
    private final Shape immutableList;
    private final Shape emptyList = JdkImmutables.emptyList(false);
    private final Shape emptyStreamList = JdkImmutables.emptyList(true);
    private final Shape detachedList = ViewOwners.newDetachedShape();
    private final IdentityHashMap<Object, Shape> enumStates = new IdentityHashMap<>();
    private Shape[] all = new Shape[16];
    private int size;

    public Shapes(Hints hints, boolean today) {
        this.hints = hints;
        this.today = today;
        chooser = new ShapeChooser(hints, today);
        immutableList = Objects.requireNonNull(chooser.sampled.named(JdkImmutables.LIST_OF));
        singletons = JdkImmutables.singletons(today);
        constants = new NamedShape(Object.class, ConstantTable.TYPE, today);
        for (int i = 0; i < hints.constants.size(); i++) {
            constants.add(hints.constants.get(i), i, "constant " + i);
        }
        List<Slot> statics = new ArrayList<>();
        for (Field field : hints.statics) {
            statics.add(Slot.of(
                    "." + field.getDeclaringClass().getSimpleName() + "." + field.getName(), Fields.open(field)));
            if (today && field.isEnumConstant() && Fields.read(field, null) instanceof Enum<?> constant) {
                enumStates.put(constant, register(new EnumStateShape(constant, hints)));
            }
        }
        top = new TopShape(hints.root, register(chooser.forRoot(hints.root)), new Fields(statics), today);
        Arrays.asList(top, constants, singletons, emptyList, emptyStreamList, refused)
                .forEach(this::register);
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

    /** The id of an object's shape, or -1 if that takes {@link #shapeOf}. */
    public int quickId(Object object) {
        Class<?> type = object.getClass();
        int slot = System.identityHashCode(type) & (CACHE_SLOTS - 1);
        return uniformTypes[slot] == type ? uniformIds[slot] : findQuickId(object, slot);
    }

    private int findQuickId(Object object, int slot) {
        ClassShapes known = of(object);
        if (known.exceptions.length == 0 && uniformTypes[slot] == null) {
            uniformTypes[slot] = known.type;
            uniformIds[slot] = known.simpleId;
        }
        return known.quickId(object);
    }

    /** The shape of any object but the root, or null if it is ignored. */
    public @Nullable Shape shapeOf(Object object) {
        ClassShapes known = of(object);
        if (known.usual == null) {
            return known.usual;
        }
        if (known.usual != immutableList) {
            return known.constants.getOrDefault(object, known.usual);
        }
        boolean ofStream = JdkImmutables.isOfStream((List<?>) object);
        // An empty one may or may not be shared, as the JDK pleases.
        if (((List<?>) object).isEmpty()) {
            return ofStream ? emptyStreamList : emptyList;
        }
        return known.constants.getOrDefault(object, ofStream ? named(JdkImmutables.STREAM_LIST) : known.usual);
    }

    /** The shape of most objects of a class that is not a lambda's, or null if they are ignored. */
    public @Nullable Shape usualShape(Class<?> type) {
        return Lambdas.isLambda(type) ? null : of(type, null).usual;
    }

    /** Finds the shape that a state names, and initializes no class that is not allowed. */
    public Shape named(String name) {
        Shape shape = fixedShape(name);
        shape = shape != null ? shape : chooser.knownAs(name);
        if (shape == null) {
            String className = name.substring(name.lastIndexOf(' ') + 1);
            boolean vouchedFor = name.startsWith(StandInShape.PREFIX) || className.equals(Capture.class.getName());
            Class<?> type = vouchedFor ? hints.allowed.loadAny(className) : hints.allowed.load(className);
            shape = name.startsWith(NamedShape.STATIC) ? allStaticsOf(type) : of(type, null).usual;
        }
        if (shape instanceof RefusedShape unfit) {
            throw new Refusal(unfit.type.getName() + " cannot be captured: "
                    + unfit.refusal().getMessage());
        }
        if (shape == null || !shape.name.equals(name)) {
            throw new Refusal("it is a " + Text.show(name) + ", which this build or its hints treat in another way");
        }
        return register(shape);
    }

    /** What finds the shapes of the views of one save. */
    public ViewOwners newViewOwners(SaveContext context) {
        return new ViewOwners(chooser.sampled, detachedList, context);
    }

    /** Gives a shape its id and its definition, unless it has them. */
    public Shape register(Shape shape) {
        if (all[shape.id] != shape) {
            all = size < all.length ? all : Arrays.copyOf(all, 2 * size);
            shape.define(
                    today,
                    !today
                            ? ""
                            : shape == constants ? ConstantTable.describe(hints.constantGroups) : Origins.of(shape));
            shape.id = size;
            all[size++] = shape;
        }
        return shape;
    }

    private @Nullable Shape fixedShape(String name) {
        for (Shape fixed : Arrays.asList(constants, singletons, emptyList, emptyStreamList)) {
            if (fixed.name.equals(name)) {
                return fixed;
            }
        }
        return enumStates.values().stream()
                .filter(state -> state.name.equals(name))
                .findAny()
                .orElse(null);
    }

    private ClassShapes of(Class<?> type, @Nullable Object sample) {
        ClassShapes known = byClass.get(type);
        if (known != null) {
            return known;
        }
        Shape usual = hints.ignores(type) ? null : register(chooser.choose(type, sample));
        known = new ClassShapes(type, usual);
        if (usual != null && usual.form == Shape.Form.NAMED) {
            known.constants.putAll(enumStates);
        } else if (usual != null && !(usual instanceof OpaqueShape) && !JdkValues.isValue(type)) {
            addConstants(known);
        }
        if (usual != null
                && usual.form != Shape.Form.VALUE
                && usual != immutableList
                && type != Capture.class
                && known.constants.size() <= MAX_SCANNED_CONSTANTS) {
            known.simpleId = usual.id;
            known.exceptions = known.constants.keySet().toArray();
        }
        byClass.put(type, known);
        return known;
    }

    /** Today a static field names an object before a hint does, so that adding the hint leaves older states loadable. */
    private void addConstants(ClassShapes known) {
        if (today) {
            addStatics(known);
        }
        for (NamedShape named : Arrays.asList(constants, singletons)) {
            for (Object constant : named.objects()) {
                if (constant.getClass() == known.type) {
                    known.constants.putIfAbsent(constant, named);
                }
            }
        }
        if (!today) {
            addStatics(known);
        }
    }

    private void addStatics(ClassShapes known) {
        // Lambdas that look alike are told apart by their places within the constants of the class that they stand in.
        boolean lambda = today && known.usual instanceof LambdaShape;
        for (Class<?> owner : Constants.owners(known.type, hints.root.getClass(), today)) {
            boolean host = lambda && owner == Lambdas.host(known.type);
            for (Field field : Constants.fieldsOf(owner)) {
                Object value = host || field.getType().isAssignableFrom(known.type) ? staticValue(field) : null;
                if (value != null) {
                    addStatic(known, field, "", value);
                    (host ? Lambdas.within(value) : Collections.<String, Object>emptyMap())
                            .forEach((part, object) -> addStatic(known, field, part, object));
                }
            }
        }
    }

    private void addStatic(ClassShapes known, Field field, String part, Object object) {
        if (object.getClass() == known.type && !known.constants.containsKey(object)) {
            NamedShape named = staticsOf.computeIfAbsent(
                    field.getDeclaringClass(),
                    key -> new NamedShape(Object.class, NamedShape.STATIC + key.getName(), today));
            named.add(object, field, part);
            known.constants.put(object, register(named));
        }
    }

    private @Nullable Shape allStaticsOf(Class<?> owner) {
        for (Field field : Constants.fieldsOf(owner)) {
            Object value = staticValue(field);
            if (value != null) {
                of(value);
                Lambdas.within(value).values().forEach(this::of);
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
}
