package io.github.retick.state.internal.capture.shapes;

import io.github.retick.state.internal.capture.schema.Refusal;
import io.github.retick.state.internal.content.TypeLayout;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An object that is nothing but its fields. */
public final class PlainShape extends Shape {
    public final Maker maker;
    private final boolean mayCacheHash;
    private final Field[] caches;

    /** A restore empties the caches, since they may show what the fields held before. */
    public PlainShape(ClassLayout subject, Fields fields, List<Field> caches) {
        super(Form.MUTABLE, subject.type, subject.name, fields, Collections.emptyList(), null);
        this.caches = caches.toArray(new Field[0]);
        maker = subject.isValueLike() ? subject.maker(Object.class).orByAnyConstructor() : subject.maker(Object.class);
        mayCacheHash = subject.mayCacheHash();
        as(name, subject.isValueLike() ? TypeLayout.IMMUTABLE : 0);
    }

    @Override
    public Object make(BodyReader in, @Nullable Object present) {
        return maker.make();
    }

    @Override
    public boolean mayCacheHash() {
        return mayCacheHash;
    }

    @Override
    public void write(Object object, BodyWriter out) {
        fields.write(object, out);
    }

    @Override
    public void restore(Object object, BodyReader in) {
        fields.restore(object, in);
        for (Field cache : caches) {
            Fields.write(cache, object, null);
        }
    }

    /**
     * Restores the objects from the number {@code first} on, for as long as they have this shape and nothing is unusual. Returns the next number.
     *
     * @param type the word that stands before each of them
     */
    public int restoreAlike(int type, int first, BodyReader in) {
        MethodHandle restorer = caches.length == 0 ? fields.restorer() : null;
        int next = first;
        try {
            for (; restorer != null && next <= in.last() && in.words()[in.position()] == type; next++) {
                long start = in.mark();
                in.take(1);
                restorer.invokeExact((Object) in, in.object(next));
                if (in.differs) {
                    in.differs = false;
                    in.seek(start);
                    break;
                }
            }
        } catch (Throwable failure) {
            throw Refusal.unwrap(failure);
        }
        return next;
    }
}
