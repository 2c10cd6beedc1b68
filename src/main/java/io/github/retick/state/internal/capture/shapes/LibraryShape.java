package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.ElementLayout;
import io.github.retick.state.internal.capture.schema.Hints;
import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.capture.schema.Slot;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shape of one of the library's own classes, in today's format. Its name and its words are a file format, and the
 * fields of the class are not. The first format still walks those, so a field that only a shape needs is transient.
 *
 * @param <T> the class
 */
public abstract class LibraryShape<T> extends Shape {
    /** With its space, it keeps the names apart from those of a game's classes. */
    private static final String PREFIX = "retick ";

    /** What one package of the library says about its classes. */
    public interface Source {
        /** New shapes, for one capture. */
        List<Shape> shapes(Hints hints);

        /** The classes that are no state. Nor is a class within one of them, unless it has a shape or is an enum. */
        List<Class<?>> machinery();

        /** The classes that are opaque with no hint, as are the proxies that they handle. */
        default List<Class<?>> opaque() {
            return Collections.emptyList();
        }
    }

    protected LibraryShape(Form form, Class<?> type, String name, @Nullable ElementLayout tail, Slot... head) {
        super(form, type, PREFIX + name, Fields.NONE, Arrays.asList(head), tail);
    }

    protected abstract void save(T object, BodyWriter out);

    /** Gives a mutable object the values of its words, or throws a {@link Refusal}. */
    protected void load(T object, BodyReader in) {}

    @Override
    @SuppressWarnings("unchecked") // A shape is given only objects of its class.
    public final void writeContents(Object object, BodyWriter out) {
        save((T) object, out);
    }

    @Override
    @SuppressWarnings("unchecked") // The same.
    public final void fill(Object object, BodyReader in) {
        load((T) object, in);
    }

    @Override
    public final String simpleName() {
        return name.substring(PREFIX.length());
    }

    /** Returns what a reference leads to, which must not be null. */
    public static Object required(@Nullable Object object, String what) {
        if (object == null) {
            throw new Refusal(what + " is missing. The state is damaged, or a hint ignores it");
        }
        return object;
    }

    public static Refusal damaged(String how) {
        return new Refusal("the state is damaged: " + how);
    }
}
