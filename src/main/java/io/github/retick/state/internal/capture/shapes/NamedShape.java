package io.github.retick.state.internal.capture.shapes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import io.github.retick.state.internal.types.StateSchema;
import io.github.retick.state.internal.types.TypeSchema;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Objects that every process has, and that a state names by one word: an enum's constants, or any other's. */
public final class NamedShape extends Shape {
    public static final String STATIC = "static ";

    /** The slot of the fingerprint, which is 0 for a constant in which nothing can change. */
    public static final int FINGERPRINT = 2;

    private static final List<Slot> SLOTS = Arrays.asList(
            Slot.of("", int.class, true),
            Slot.of(".hash", long.class, true).as(TypeSchema.Role.OWN_HASH),
            Slot.of(".fingerprint", int.class, true).accidental());

    /** @param holder the class whose static field holds it, and that field's name; or null */
    private record Name(
            int word, String name, String text, @Nullable Class<?> holder, String field) {}

    private final IdentityHashMap<Object, Name> names = new IdentityHashMap<>();
    private final Map<Integer, Object> objects = new HashMap<>();

    public NamedShape(Class<?> type, String name, boolean today) {
        super(Form.NAMED, type, name, Fields.NONE, SLOTS.subList(0, today ? SLOTS.size() : 1), null);
        needsCheck = true;
    }

    public static NamedShape ofEnum(Class<?> type, boolean today) {
        NamedShape shape = new NamedShape(type, type.getName(), today);
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            shape.add(constant, new Name(name.hashCode(), name, name, type, name));
        }
        return shape;
    }

    public void add(Object object, int word, String text) {
        add(object, new Name(word, text, text, null, ""));
    }

    /**
     * Adds what a static field holds.
     *
     * @param part tells apart the objects within that; empty for the field's own
     */
    public void add(Object object, Field field, String part) {
        Class<?> holder = field.getDeclaringClass();
        String name = field.getName() + part;
        add(object, new Name(name.hashCode(), name, holder.getSimpleName() + "." + name, holder, field.getName()));
    }

    private synchronized void add(Object object, Name name) {
        Object other = objects.putIfAbsent(name.word, object);
        if (other != null && other != object) {
            throw new Refusal(
                    "the names " + show(other) + " and " + name.text + " have the same hash code. Rename one");
        }
        names.putIfAbsent(object, name);
    }

    public Set<Object> objects() {
        return names.keySet();
    }

    /** The constant that this word names, or null. */
    public @Nullable Object find(int word) {
        return objects.get(word);
    }

    /** What a schema keeps of a constant. */
    public StateSchema.Constant describe(Object object, long hash) {
        Name known = Objects.requireNonNull(names.get(object));
        return new StateSchema.Constant(name, known.name, known.word, hash);
    }

    /** The static field that holds a constant, if that is how it is known. */
    public @Nullable Field fieldOf(Object object) {
        Name name = Objects.requireNonNull(names.get(object));
        try {
            return name.holder == null ? null : name.holder.getDeclaredField(name.field);
        } catch (NoSuchFieldException renamedByAShrinker) {
            return null;
        }
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        int word = in.getAsInt();
        Object object = objects.get(word);
        if (object == null) {
            throw new Refusal("this build or its hints have no such constant (" + Text.show(name) + ", " + word + ")");
        }
        return object;
    }

    @Override
    public void writeContents(Object object, BodyWriter out) {
        out.accept(Objects.requireNonNull(names.get(object)).word);
        if (head.size() > 1) {
            out.putFacts(object, this);
        }
    }

    /** A snapshot may be read on any thread, while its world meets more constants. */
    @Override
    public synchronized String show(Object object) {
        return Objects.requireNonNull(names.get(object)).text;
    }
}
