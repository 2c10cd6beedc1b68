package io.github.retick.state.internal.capture.save;

import io.github.retick.state.internal.capture.catalog.Shapes;
import io.github.retick.state.internal.capture.jdk.JdkValues;
import io.github.retick.state.internal.capture.nodes.Node;
import io.github.retick.state.internal.capture.nodes.NodeGraph;
import io.github.retick.state.internal.capture.schema.Advice;
import io.github.retick.state.internal.capture.schema.AllowedClasses;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Resources;
import io.github.retick.state.internal.capture.shapes.ContentNames;
import io.github.retick.state.internal.capture.shapes.Fields;
import io.github.retick.state.internal.capture.shapes.NamedShape;
import io.github.retick.state.internal.capture.shapes.PlainShape;
import io.github.retick.state.internal.capture.shapes.Primitives;
import io.github.retick.state.internal.capture.shapes.RecordShape;
import io.github.retick.state.internal.capture.shapes.RefusedShape;
import io.github.retick.state.internal.capture.shapes.Shape;
import io.github.retick.state.internal.content.Hashes;
import io.github.retick.state.internal.content.ObjectHashes;
import io.github.retick.state.internal.content.TypeLayout;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.words.LoadableState;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A state only names an enum's constant, or an object in a static final field of its class. That is right as long as
 * nothing in it changes, however deep. So this keeps how each was when it was first met. A save is refused once one has
 * changed, a restore in place puts it back, and a load in another process compares a fingerprint.
 */
public final class ConstantWatch {
    /**
     * Something in a constant that could change.
     *
     * @param field null for the whole of a constant that is more than its fields
     * @param saved null if nothing can change within the value
     */
    private record Part(
            @Nullable Field field,
            @Nullable Object value,
            long digest,
            @Nullable LoadableState saved) {}

    private static final class Watched {
        final List<Part> parts = new ArrayList<>();

        /** The constants that it leads to. */
        final IdentityHashMap<Object, NamedShape> others = new IdentityHashMap<>(2);

        int fingerprint;
        int checkedIn;
    }

    private final Hints hints;
    private final Supplier<Shapes> world;
    private final IdentityHashMap<Object, Watched> watched = new IdentityHashMap<>();
    private final IdentityHashMap<Object, StateSchema.Constant> descriptions = new IdentityHashMap<>();
    private final Runnable putBack = this::putAllBack;
    private @Nullable SideSaver insides;
    private @Nullable SideSaver values;

    /** The constant that is being saved whole, and so not by its name. */
    private @Nullable Object looked;

    private boolean anyChangeable;
    private int save;

    /** The shapes are those of today's format. */
    public ConstantWatch(Hints hints, Supplier<Shapes> world) {
        this.hints = hints;
        this.world = world;
    }

    /** The hash of one of the empty collections of which there is only one; 0 for any other constant. */
    static long hashIfEmpty(Object constant) {
        boolean container = constant instanceof Collection || constant instanceof Map;
        String name = constant.getClass().getName();
        boolean known = name.startsWith("java.util.Collections$Empty") || name.startsWith("kotlin.collections.Empty");
        return container && known ? Hashes.ofEmpty(ContentNames.of(constant.getClass())) : 0;
    }

    /** Throws a {@link Refusal} if a constant is not as it was in the process that gave it this fingerprint. */
    public void requireAsSaved(Object constant, NamedShape shape, int fingerprint) {
        int now = fingerprint == 0 ? 0 : inspect(constant).fingerprint;
        if (now != 0 && now != fingerprint) {
            Field field = shape.fieldOf(constant);
            throw new Refusal(shape.show(constant)
                    + " counts as a constant, so the state does not hold its fields. But they were others when it was saved. If they are state, save it with "
                    + (field == null ? "statics" : Advice.statics(field).code())
                    + ". If a patch has changed them, add constant("
                    + (constant instanceof Enum<?> named
                            ? named.getDeclaringClass().getSimpleName() + "."
                            : "") + shape.show(constant) + ")");
        }
    }

    /** Hears that a save starts which will call {@link #check}. */
    public void begin() {
        save++;
    }

    /** Throws a {@link Refusal} if a constant, or one that it leads to, has changed since it was first met. */
    public void check(Object constant, NamedShape shape) {
        Watched known = watch(constant);
        if (known.checkedIn == save) {
            return;
        }
        known.checkedIn = save;
        for (int i = 0; i < known.parts.size(); i++) {
            if (hasChanged(constant, known.parts.get(i))) {
                throw refusal(constant, shape, known.parts.get(i).field);
            }
        }
        if (!known.others.isEmpty()) {
            known.others.forEach(this::check);
        }
    }

    /** Of all in a constant that could change, as it was when it was first met; 0 if nothing could. */
    public int fingerprint(Object constant) {
        return watch(constant).fingerprint;
    }

    /** What a schema keeps of a constant. Its hash is that of an equal copy, such as a file gives for a record; 0 if there can be none. */
    public StateSchema.Constant describe(Object constant, NamedShape shape) {
        StateSchema.Constant known = descriptions.get(constant);
        if (known == null) {
            known = shape.describe(constant, constant instanceof Enum ? 0 : findValueHash(constant));
            descriptions.put(constant, known);
        }
        return known;
    }

    /** What undoes every change to the constants that have been met; null while none could change. */
    @Nullable
    Runnable putBack() {
        return anyChangeable ? putBack : null;
    }

    private Watched watch(Object constant) {
        Watched known = watched.get(constant);
        if (known == null) {
            known = inspect(constant);
            watched.put(constant, known);
            anyChangeable |= !known.parts.isEmpty();
        }
        return known;
    }

    private Watched inspect(Object constant) {
        Watched known = new Watched();
        Class<?> type = constant.getClass();
        if (hints.unchanging.contains(constant) || AllowedClasses.isJdk(type)) {
            return known;
        }
        Shape usual = constant instanceof Enum ? null : world.get().of(constant).usual;
        if (usual == null || usual instanceof PlainShape || usual instanceof RecordShape) {
            for (Field field : fieldsOf(type)) {
                addPart(known, constant, field);
            }
        } else {
            addPart(known, constant, null);
        }
        long sum = 0;
        for (Part part : known.parts) {
            // A field that a patch has added, and that holds nothing yet, is no change.
            boolean unset = part.field != null && Objects.equals(part.value, Primitives.zero(part.field.getType()));
            sum += unset
                    ? 0
                    : Hashes.mix(part.digest
                            + (part.field == null ? 0 : part.field.getName().hashCode()));
        }
        known.fingerprint = known.parts.isEmpty() ? 0 : (int) sum | 1;
        return known;
    }

    private List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !AllowedClasses.isJdk(owner); owner = owner.getSuperclass()) {
            for (Field field : Fields.declaredBy(owner)) {
                int modifiers = field.getModifiers();
                boolean fixedValue = Modifier.isFinal(modifiers)
                        && (field.getType().isPrimitive() || JdkValues.isValue(field.getType()));
                if ((modifiers & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
                        && !fixedValue
                        && !hints.ignores(type, field)
                        && Resources.kindOf(field.getType()) == null) {
                    fields.add(Fields.open(field));
                }
            }
        }
        return fields;
    }

    private void addPart(Watched known, Object constant, @Nullable Field field) {
        Object value = valueOf(constant, field);
        NodeGraph graph = insides().graphOf(value);
        boolean deep = false;
        for (Node node : graph.nodes.subList(1, graph.nodes.size())) {
            deep |= !node.shape().has(TypeLayout.IMMUTABLE);
            if (node.shape instanceof NamedShape named) {
                known.others.put(node.object, named);
            }
        }
        if (deep || (field != null && !Modifier.isFinal(field.getModifiers()))) {
            known.parts.add(new Part(
                    field,
                    value,
                    graph.hashes().digest(),
                    deep ? new LoadableState().set(insides().save(value)) : null));
        }
    }

    private @Nullable Object valueOf(Object constant, @Nullable Field field) {
        looked = field == null ? constant : null;
        return field == null ? constant : Fields.read(field, constant);
    }

    private boolean hasChanged(Object constant, Part part) {
        Object value = valueOf(constant, part.field);
        if (part.saved == null
                && (value == part.value
                        || (part.field != null
                                && part.field.getType().isPrimitive()
                                && Objects.equals(value, part.value)))) {
            return false;
        }
        return (part.saved == null || !insides().save(value).holds(part.saved.words(), part.saved.end()))
                && insides().graphOf(value).hashes().digest() != part.digest;
    }

    private void putAllBack() {
        watched.forEach((constant, known) -> {
            for (Part part : known.parts) {
                if (hasChanged(constant, part)) {
                    if (part.saved != null) {
                        part.saved.load(insides());
                    }
                    if (part.field != null && !Modifier.isFinal(part.field.getModifiers())) {
                        Fields.write(part.field, constant, part.value);
                    }
                }
            }
        });
    }

    private static Refusal refusal(Object constant, NamedShape shape, @Nullable Field changed) {
        Field holder = shape.fieldOf(constant);
        Refusal refusal = new Refusal(shape.show(constant) + " counts as a constant, but "
                + (changed == null ? "what it holds" : "its field " + changed.getName())
                + " has changed. If that is state, name the static field with statics"
                + (changed == null
                        ? ""
                        : "; if not, add ignore(" + changed.getDeclaringClass().getSimpleName() + ".class, \""
                                + changed.getName() + "\")"));
        return holder == null ? refusal : refusal.with(Advice.statics(holder));
    }

    /** It leaves out what the world rewinds itself, and what cannot be looked into. */
    private SideSaver insides() {
        if (insides == null) {
            Shapes shapes = new Shapes(hints.forWatching(), true);
            insides = new SideSaver(shapes, this, (object, shape) -> {
                Shape own = object == looked ? shapes.of(object).usual : shape;
                boolean state = object == hints.root
                        || hints.statics.stream()
                                .anyMatch(field -> Modifier.isFinal(field.getModifiers())
                                        && Fields.read(Fields.open(field), null) == object);
                return state || own instanceof RefusedShape ? null : own;
            });
        }
        return insides;
    }

    private long findValueHash(Object constant) {
        Shapes shapes = world.get();
        if (asValue(shapes, constant) == null) {
            return hashIfEmpty(constant);
        } else if (values == null) {
            values = new SideSaver(
                    shapes,
                    this,
                    (object, shape) -> shape instanceof NamedShape && asValue(shapes, object) != null
                            ? asValue(shapes, object)
                            : shape);
        }
        ObjectHashes hashes = values.graphOf(constant).hashes();
        return values.wasWhole() && hashes.isValue(2) ? hashes.exact(2) : 0;
    }

    /** The shape that a copy of a constant would have, if nothing could tell the two apart. That holds for a lambda too, since R8 may hide that it is a constant. */
    private static @Nullable Shape asValue(Shapes shapes, Object constant) {
        Shape usual = shapes.of(constant).usual;
        boolean value = usual != null
                && usual.has(TypeLayout.IMMUTABLE)
                && !(usual instanceof NamedShape)
                && hashIfEmpty(constant) == 0;
        return value ? usual : null;
    }
}
