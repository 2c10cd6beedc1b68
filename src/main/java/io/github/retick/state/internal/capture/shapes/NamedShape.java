package io.github.retick.state.internal.capture.shapes;

import io.github.retick.internal.Text;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Objects that every process has, and that a state names by one word: an enum's constants, or any other's. */
public final class NamedShape extends Shape {
    public static final String STATIC = "static ";

    private record Name(int word, String text) {}

    private final IdentityHashMap<Object, Name> names = new IdentityHashMap<>();
    private final Map<Integer, Object> objects = new HashMap<>();

    public NamedShape(Class<?> type, String name) {
        super(Form.NAMED, type, name, Fields.NONE, Collections.singletonList(Slot.of("", int.class, true)), null);
        // Those that the game has named are taken at its word.
        needsCheck = type != Object.class || name.startsWith(STATIC);
    }

    public static NamedShape ofEnum(Class<?> type) {
        NamedShape shape = new NamedShape(type, type.getName());
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            shape.add(constant, name.hashCode(), name);
        }
        return shape;
    }

    public synchronized void add(Object object, int word, String text) {
        Object other = objects.putIfAbsent(word, object);
        if (other != null && other != object) {
            throw new Refusal("the names " + show(other) + " and " + text + " have the same hash code. Rename one");
        }
        names.putIfAbsent(object, new Name(word, text));
    }

    public Set<Object> objects() {
        return names.keySet();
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
    }

    /** A snapshot may be read on any thread, while its world meets more constants. */
    @Override
    public synchronized String show(Object object) {
        return Objects.requireNonNull(names.get(object)).text;
    }
}
